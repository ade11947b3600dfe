"""Running one of the Lab's experiments in a terminal."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from simcore.game import Game
from workbench.cli.match_options import MatchOptions
from workbench.cli.output import print_warning
from workbench.cli.waiting import activity, progress_bar, unwinding_on_signals


@contextmanager
def experimenting(
    game: Game, setup: MatchOptions, threads: int | None, scheduler: str | None, no_store: bool
) -> Iterator[dict[str, Any]]:
    """An experiment's keywords, with a progress bar."""
    from simcore.lab.experiments import StoreWarning

    first_words = "Connecting" if scheduler else activity(game, "play_seeds")
    with (
        unwinding_on_signals(),
        progress_bar(first_words) as progress,
        warnings.catch_warnings(record=True) as heard,
    ):
        warnings.simplefilter("always", StoreWarning)
        where = {"threads": threads, "scheduler": scheduler, "store": not no_store}
        yield asdict(setup) | where | {"game": None, "progress": progress}  # The bots are loaded already.
    for each in heard:
        print_warning(str(each.message))
