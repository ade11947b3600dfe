"""`validate`, `report` and `calibrate`."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from simcore.cells import one_line
from simcore.errors import RingsideError, explained
from simcore.files import refuse_what_must_stay
from simcore.game import LAST_SEED
from simcore.validation import MOST_RUNS, USUAL_HORIZON, Batch, Report
from workbench.cli.options import LightingOption, MaxTurns, Threads
from workbench.cli.output import Format, FormatOption, chosen, print_json, print_rows, print_warning
from workbench.cli.waiting import activity, progress_bar, unwinding_on_signals


def validate(
    size: Annotated[str, typer.Argument(help="VERY_SMALL, SMALL, MEDIUM, LARGE or VERY_LARGE.")],
    density: Annotated[str, typer.Argument(help='0 to 100, or by layer, as in "A20 B40".')],
    runs: Annotated[int, typer.Argument(min=1, max=MOST_RUNS, help="How many battles.")],
    seed: Annotated[int, typer.Argument(min=0, max=LAST_SEED, help="The first battle's; each next adds 1.")],
    lighting: LightingOption = None,
    max_turns: MaxTurns = None,
    threshold: Annotated[
        list[str] | None,
        typer.Option(metavar="GATE=VALUE", help="In place of a gate's own. Repeat it for more."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the report here too.")] = None,
    threads: Threads = None,
    style: FormatOption = None,
) -> None:
    """Play the built-in AI against itself, and check the gates. The exit status is 1 if one fails."""
    thresholds = dict(map(_threshold, threshold or ()))
    if out:
        with explained("write", out):
            refuse_what_must_stay(out)
    from simcore.lab import reports

    batch = Batch(size, density, runs, seed, lighting, max_turns, thresholds)
    with unwinding_on_signals(), progress_bar(activity(reports.validated_game(), "advance")) as progress:
        found = reports.validate(batch, threads, progress)
    path = None
    try:
        path = reports.save(found)
        if out:
            reports.save(found, out)
    finally:  # The battles took long to play, so the report is shown even if it cannot be written.
        _print(found, path, style)
    if not found.passed:
        raise typer.Exit(1)


def report(
    file: Annotated[Path | None, typer.Argument(help="By default, the latest in the reports folder.")] = None,
    style: FormatOption = None,
) -> None:
    """Print a report of validate again."""
    from simcore.lab import reports

    path = file or reports.saved()[-1]
    _print(reports.load(path), path, style)


def calibrate(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", help="Reports or folders; by default, the saved ones."),
    ] = None,
    min_horizon: Annotated[
        float, typer.Option(min=0, help="Leave out batches cut short of this share of the size's turns.")
    ] = USUAL_HORIZON,
    style: FormatOption = None,
) -> None:
    """Suggest each gate's threshold, by mission and size, from the reports of validate."""
    from simcore.lab import reports

    found = [msgspec.structs.replace(each, battles=[], side_strategies={}) for each in _reports_at(files)]
    kept = sum(each.horizon >= min_horizon for each in found)
    if not kept:
        short = f"each has a horizon under {min_horizon:g}; lower --min-horizon, or validate with more turns"
        raise RingsideError(f"there is no report to calibrate from{f': {short}' * bool(found)}")
    print_rows(reports.Suggestion._fields, reports.calibrate(found, min_horizon), style)
    left_out = f"; {len(found) - kept:,} with a horizon under {min_horizon:g} left out" * (kept < len(found))
    print(f"From {kept:,} report{'s' * (kept != 1)}{left_out}.", file=sys.stderr)


def _threshold(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, float(value)
    except ValueError:
        raise typer.BadParameter(f"write --threshold like attacks=0.1, not {text}") from None


def _reports_at(places: list[Path] | None) -> Iterator[Report]:
    """A file that was named must be one. Any other in a folder is passed over, with a warning."""
    from simcore.lab import reports

    named = {path.resolve(): path for path in places or () if not path.is_dir()}
    listed = [each for path in places for each in reports.reports_in(path)] if places else reports.saved()
    for real, path in ({path.resolve(): path for path in listed} | named).items():
        try:
            yield reports.load(path)
        except RingsideError as error:
            if real in named:
                raise
            print_warning(str(error))


def _print(found: Report, path: Path | None, style: Format | None) -> None:
    if chosen(style) is Format.JSON:
        print_json(msgspec.to_builtins(found) | {"report": path and str(path)})
        return
    if chosen(style) is Format.TSV:
        rows = [(g.name, g.value, g.bound, g.threshold, g.verdict, g.measure, g.note) for g in found.gates]
        print_rows(("gate", "value", "bound", "threshold", "verdict", "measure", "note"), rows, Format.TSV)
        print(*map(one_line, _closing(found, path)), sep="\n", file=sys.stderr)
        return
    print(*map(one_line, _opening(found)), sep="\n", end="\n\n")
    cells = [
        (
            g.name,
            f"{g.value:.3f}",
            f"{g.bound} {g.threshold:.4g}",
            g.verdict.replace("fail", "FAIL"),
            g.note or g.measure,
        )
        for g in found.gates
    ]
    print_rows(("gate", "value", "threshold", "verdict", ""), cells, Format.TABLE)
    print("", *map(one_line, _closing(found, path)), sep="\n")


def _opening(found: Report) -> Iterator[str]:
    seeds = f"seeds {found.seed} to {found.seed + found.runs - 1}" if found.runs > 1 else f"seed {found.seed}"
    field = f"{found.game_size}, density {found.density}; {found.lighting}"
    yield f"{field}; {seeds}; at most {found.max_turns:,} turns"
    yield f"Wins: {_counts(found.wins)}, after {found.turns / max(found.runs, 1):.1f} turns on average"
    yield f"Endings: {_counts(found.endings)}"
    done = dict(sorted(((kind, n) for kind, n in found.actions.items() if n), key=lambda pair: -pair[1]))
    yield f"Actions: {_counts(done)}; {found.failed_actions:,} failed"
    rates = (f"{name} {use.hits / max(use.hits + use.misses, 1):.0%}" for name, use in found.caches.items())
    yield f"Cache hits: {', '.join(rates)}"


def _closing(found: Report, path: Path | None) -> Iterator[str]:
    failed = [gate.name for gate in found.gates if gate.verdict == "fail"]
    skipped = sum(gate.verdict == "skipped" for gate in found.gates)
    passed = f"Passed {len(found.gates) - skipped} gates" + f", and skipped {skipped}" * bool(skipped)
    yield f"Failed: {', '.join(failed)}" if failed else passed
    if path:
        yield f"The report: {path}"


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in counts.items())
