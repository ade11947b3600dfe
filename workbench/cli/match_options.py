"""The options that set up a match, declared once for every command that plays one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from simcore.game import DEFAULT_SEED
from simcore.variations import Variation
from workbench.cli import options
from workbench.cli.bots import GameOption


@dataclass(frozen=True)
class MatchOptions:
    """Each is named as the experiments' keyword for it is."""

    seed: options.Seed = DEFAULT_SEED
    rules: options.Rules = None
    max_turns: options.MaxTurns = None
    teams: options.TeamsOption = None
    scenario: options.ScenarioOption = None
    size: options.SizeOption = None
    density: options.DensityOption = None
    lighting: options.LightingOption = None
    battlefield: options.BattlefieldOption = None
    mirror: options.MirrorOption = None
    game: GameOption = None

    @property
    def variation(self) -> dict[str, Any]:
        return {keyword: getattr(self, keyword) for keyword in Variation.__annotations__}


def with_match_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of options, so it is shown their fields in place of the parameter `setup`."""
    fields = inspect.signature(MatchOptions).parameters
    shown = [
        each.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for own in inspect.signature(command).parameters.values()
        for each in (fields.values() if own.name == "setup" else [own])
    ]

    @wraps(command)
    def gathering(**given: Any) -> None:
        setup = MatchOptions(**{name: given.pop(name) for name in fields})
        command(setup=setup, **given)

    gathering.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    gathering.__annotations__ = {each.name: each.annotation for each in shown}
    return gathering
