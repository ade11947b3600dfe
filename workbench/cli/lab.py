"""`score`, `compare`, `worth` and `tune`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from simcore import library
from simcore.cells import one_line
from simcore.errors import RingsideError, explained
from simcore.files import refuse_what_must_stay, replacing, unused_path
from simcore.lab import limits
from simcore.lab.estimates import Estimate
from simcore.lang.bot import Bot
from simcore.lang.source import ENDING, read_source
from simcore.variations import varying_game
from workbench.cli.bots import load_bots
from workbench.cli.experimenting import experimenting
from workbench.cli.match_options import MatchOptions, with_match_options
from workbench.cli.options import Against, NoStore, Scheduler, Threads
from workbench.cli.output import Format, FormatOption, chosen, print_json, print_note, print_rows

if TYPE_CHECKING:
    from simcore.lab.scoring import Rung

OneBot = Annotated[str, typer.Argument(metavar="BOT", help="A path, or the name of a bundled bot.")]


def _matches(help: str, usual: int) -> Any:
    shown = f"{usual:,}; with a planner or in {varying_game().name}, {usual // limits.PLANNER_DIVISOR:,}"
    return typer.Option(min=1, max=limits.MOST_MATCHES, help=help, show_default=shown)


@with_match_options
def score(
    bot: OneBot,
    against: Against = None,
    matches: Annotated[int | None, _matches("How many to play.", limits.SCORE_MATCHES)] = None,
    *,
    setup: MatchOptions,
    threads: Threads = None,
    scheduler: Scheduler = None,
    no_store: NoStore = False,
    style: FormatOption = None,
) -> None:
    """Score a bot against a field, and list its opponents from the easiest to the hardest."""
    player, *field = _load([bot], against, setup.game)
    from simcore.lab import experiments

    with experimenting(player.game, setup, threads, scheduler, no_store) as terms:
        found = experiments.score(player, field or None, matches=matches, **terms)
    words = f"{player.name} scores {found.score} of 100 over {found.matches:,} matches."
    words += f" Next to work on: {found.next_rung.opponent}." if found.next_rung else ""
    facts = {**_spread("score", found.score), "matches": found.matches}
    _print(words, facts, found.note, "opponents", list(map(_rung, found.ladder)), style)


@with_match_options
def compare(
    new: Annotated[str, typer.Argument(metavar="NEW", help="The bot after a change.")],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bot before it.")],
    against: Against = None,
    matches: Annotated[
        int | None, _matches("Stop at so many, even if undecided.", limits.COMPARE_MATCHES)
    ] = None,
    *,
    setup: MatchOptions,
    threads: Threads = None,
    scheduler: Scheduler = None,
    no_store: NoStore = False,
    style: FormatOption = None,
) -> None:
    """Find out whether one bot is better than another, against the same opponents on the same seeds."""
    ours, theirs, *field = _load([new, old], against, setup.game)
    from simcore.lab import experiments

    with experimenting(ours.game, setup, threads, scheduler, no_store) as terms:
        found = experiments.compare(ours, theirs, field or None, matches=matches, **terms)
    facts = {name: getattr(found, name) for name in ("verdict", "difference", "low", "high", "matches")}
    facts |= {"new": found.new.value, "old": found.old.value}
    _print(
        str(replace(found, note="")), facts, found.note, "opponents", list(map(_rung, found.opponents)), style
    )


@with_match_options
def worth(
    bot: OneBot,
    against: Against = None,
    matches: Annotated[int | None, _matches("How many to play for each line.", limits.WORTH_MATCHES)] = None,
    *,
    setup: MatchOptions,
    threads: Threads = None,
    scheduler: Scheduler = None,
    no_store: NoStore = False,
    style: FormatOption = None,
) -> None:
    """Show how a bot's score changes when each of its rules is removed."""
    player, *field = _load([bot], against, setup.game)
    from simcore.lab import experiments

    with experimenting(player.game, setup, threads, scheduler, no_store) as terms:
        found = experiments.worth(player, field or None, matches=matches, **terms)
    words = f"{player.name} scores {found.score}. Where the change is below 0, the line helps."
    if any(each.change is None for each in found.lines):
        words += " Where it is blank, the bot would not compile without the line."
    rows = [{"line": line, **_spread("change", change), "text": text} for line, text, change in found.lines]
    _print(
        words,
        {"score": found.score.value, "matches": found.matches},
        found.note,
        "lines",
        rows,
        style,
        as_tsv=rows,
    )


@with_match_options
def tune(
    bot: OneBot,
    against: Against = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default NAME_tuned.cfos, if there is a gain.")
    ] = None,
    matches: Annotated[int | None, _matches("About how many to play.", limits.TUNE_MATCHES)] = None,
    *,
    setup: MatchOptions,
    threads: Threads = None,
    scheduler: Scheduler = None,
    style: FormatOption = None,
) -> None:
    """Search a bot's PARAM ranges for better numbers, and write a copy with them."""
    player, *field = _load([bot], against, setup.game)
    path = library.find_bot(bot, setup.game)
    source = read_source(path)
    if out:
        with explained("write", out):
            refuse_what_must_stay(out)
    from simcore.lab import experiments
    from simcore.lab.tuning import in_full

    with experimenting(player.game, setup, threads, scheduler, no_store=True) as terms:
        found = experiments.tune(player, field or None, matches=matches, **terms)
    assert found.gain and found.old_score and found.new_score
    if found.improved and not out:
        is_bundled = path in library.bundled_bots(player.game).values()
        out = unused_path(Path() if is_bundled else path.parent, f"{path.stem}_tuned", ENDING)
    facts: dict[str, Any] = {
        "improved": found.improved,
        **_spread("gain", found.gain),
        "matches": found.matches,
    }
    facts |= {"old": found.old_score.value, "new": found.new_score.value, "out": out and str(out)}
    shown = float if chosen(style) is Format.JSON else in_full
    rows: list[dict[str, Any]] = [
        {"param": name, "before": shown(old), "after": shown(found.after[name])}
        for name, old in found.before.items()
    ]
    if chosen(style) is Format.JSON:
        facts["history"] = [each._asdict() for each in found.history]
        for row, sweep in zip(rows, found.sweeps.values(), strict=True):
            row["sweep"] = [{"value": at, **_spread("score", each)} for at, each in zip(*sweep, strict=True)]
    try:
        if out:
            with replacing(out) as file:
                file.write(replace(source, text=found.text).encode())
    except RingsideError:
        facts["out"] = None
        raise
    finally:  # The numbers took long to find, so they are shown even if they cannot be written.
        words = str(replace(found, note="")) + f" Wrote {out}" * bool(facts["out"])
        _print(words, facts, found.note, "params", rows, style)


def _load(bots: Sequence[str], against: Iterable[str] | None, game: str | None) -> list[Bot]:
    return load_bots([*bots, *(against or ())], game)


def _spread(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    return dict(zip((name, "low", "high"), estimate or (None, None, None), strict=True))


def _rung(rung: "Rung") -> dict[str, Any]:
    if rung.old is None:
        return {"opponent": rung.opponent, **_spread("score", rung.score)}
    scores = {"new": rung.score.value, "old": rung.old.value}
    return {"opponent": rung.opponent, **scores, **_spread("difference", rung.change)}


def _print(
    words: str,
    facts: Mapping[str, Any],
    note: str,
    parts: str,
    rows: Sequence[Mapping[str, Any]],
    style: Format | None,
    as_tsv: Sequence[Mapping[str, Any]] = (),
) -> None:
    """A pipe gets one table: the facts, unless `as_tsv` is given."""
    match chosen(style):
        case Format.JSON:
            print_json({**facts, "summary": f"{words} {note}".strip(), "note": note, parts: rows})
        case Format.TSV:
            table = as_tsv or [facts]
            print_rows(list(table[0]), [list(row.values()) for row in table], Format.TSV)
            print_note(note)
        case Format.TABLE:
            print(*map(one_line, filter(None, (words, note))), sep="\n", end="\n\n")
            cells = [[round(v, 1) if isinstance(v, float) else v for v in row.values()] for row in rows]
            print_rows(list(rows[0]), cells, Format.TABLE)
