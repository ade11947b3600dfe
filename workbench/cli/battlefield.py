"""`battlefield`: generating a table, and checking paths, Agility and sight on one."""

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console

from simcore import folders, terrain
from simcore.errors import RingsideError
from simcore.files import unused_path
from simcore.terrain import limits
from simcore.terrain.densities import LAYER_NAMED, USUAL_DENSITY
from simcore.terrain.kernels.records import is_compiled
from simcore.terrain.kinds import SIZES, size_key
from workbench.cli.output import (
    Format,
    FormatOption,
    chosen,
    print_facts,
    print_json,
    print_rows,
    print_warning,
)

if TYPE_CHECKING:
    from simcore.terrain import Battlefield, Model
    from simcore.terrain.routes import Leg

app = typer.Typer(name="battlefield", help="Generate and check tabletop terrain.", no_args_is_help=True)

File = Annotated[str, typer.Argument(metavar="FILE", help="A battlefield; or a size, for its empty field.")]
Ends = Annotated[list[str], typer.Argument(metavar="X,Y X,Y", help="From and to, in MU from the top left.")]
Mov = Annotated[int, typer.Option(help="Agility is half of it.")]
Siz = Annotated[int, typer.Option(help="0 to 9. It gives the base's diameter and the model's height.")]
_NEGATIVE_NUMBERS = {"ignore_unknown_options": True}


def _models(help: str) -> Any:
    return typer.Option(metavar="X,Y[,SIZ]", help=f"{help} Give it once for each.")


@app.command()
def generate(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SIZE] [DENSITY...]", help="As in: SMALL A20 B40 W0 R20 S0 T0"),
    ] = None,
    size: Annotated[str | None, typer.Option(help=", ".join(SIZES), show_default=limits.USUAL_SIZE)] = None,
    density: Annotated[
        str | None,
        typer.Option(
            help="The same; a lone number sets rocks, shrubs and trees.", show_default=str(USUAL_DENSITY)
        ),
    ] = None,
    seed: int = limits.USUAL_SEED,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            help="A .json, .svg or .png; it may be repeated.", show_default="your battlefields folder"
        ),
    ] = None,
    style: FormatOption = None,
) -> None:
    """Strew a table with terrain. The letters are Area, Building, Wall, Rocks, Shrub and Tree."""
    words = list(words or ())
    if size_key(" ".join(words[:2])) in SIZES:  # As in: very small
        words[:2] = [" ".join(words[:2])]
    if words and not re.search(r"\d", words[0]) and words[0].lower().rstrip(":") not in LAYER_NAMED:
        if size:
            raise typer.BadParameter("the size is given twice")
        size = words.pop(0)
    make, start = terrain.generate, time.perf_counter()
    field = make(size or limits.USUAL_SIZE, " ".join([*words, density or ""]).strip() or USUAL_DENSITY, seed)
    milliseconds = (time.perf_counter() - start) * 1000
    files = out or [unused_path(folders.battlefields(), field.stem, ".json")]
    for file in files:
        terrain.save(field, file)
    _warn(field)
    print_facts(_facts(field) | {"milliseconds": milliseconds, "files": list(map(str, files))}, style)


@app.command()
def info(
    file: File,
    out: Annotated[list[Path] | None, typer.Option(help="Also write it as .json, .svg or .png.")] = None,
    style: FormatOption = None,
) -> None:
    """Give its size, pieces, coverage and fitness."""
    field = _loaded(file)
    for each in out or ():
        terrain.save(field, each)
    print_facts(_facts(field), style)


@app.command(context_settings=_NEGATIVE_NUMBERS)
def path(
    file: File,
    ends: Ends,
    footprint: Annotated[float, typer.Option(help="The base's diameter, 0.5 to 3.")] = limits.USUAL_FOOTPRINT,
    allowance: Annotated[float, typer.Option(help="In MU, 1 to 12.")] = limits.USUAL_ALLOWANCE,
    enemy: Annotated[list[str] | None, _models("A model to go round.")] = None,
    friend: Annotated[list[str] | None, _models("A model to cross as Rough.")] = None,
    style: FormatOption = None,
) -> None:
    """Find the cheapest path, and how far an allowance goes along it."""
    (start, end), others = _points(ends, 2), [*_parsed(enemy), *_parsed(friend, enemy=False)]
    with _checking(file) as field:
        found = terrain.path(field, start, end, footprint, allowance, others=others)
    facts = {
        "summary": found.summary,
        "reachable": found.reachable,
        "length": found.length if found.points else None,
        "cost": found.cost if found.points else None,
        "remaining": found.remaining,
        "stop": found.stop,
        "enters_difficult": found.halt,
    }
    _report(facts, "legs", _rows(found.legs), style, points=found.points)


@app.command(context_settings=_NEGATIVE_NUMBERS)
def agility(
    file: File,
    points: Annotated[list[str], typer.Argument(metavar="X,Y X,Y...", help="It goes straight between them.")],
    mov: Mov = limits.USUAL_MOV,
    siz: Siz = limits.USUAL_SIZ,
    cheapest: Annotated[bool, typer.Option("--cheapest", help="Take the cheapest path between two.")] = False,
    style: FormatOption = None,
) -> None:
    """List where a route can be bypassed, climbed or jumped."""
    route: Sequence[Sequence[float]] = _points(points, 2 if cheapest else None)
    with _checking(file) as field:
        if cheapest:
            way = terrain.path(
                field, route[0], route[1], min(2 * terrain.Model(0, 0, siz).radius, limits.FOOTPRINTS[1])
            )
            if not (route := way.points):
                raise RingsideError(str(way.problem))
        found = terrain.agility(field, route, mov, siz)
    facts = {name: getattr(found, name) for name in ("summary", "base_cost", "cost", "saved", "optimal")}
    _report(facts, "opportunities", [each._asdict() for each in found.opportunities], style, points=route)


@app.command(context_settings=_NEGATIVE_NUMBERS)
def los(
    file: File,
    ends: Ends,
    siz: Siz = limits.USUAL_SIZ,
    target_siz: int = limits.USUAL_SIZ,
    location: Annotated[bool, typer.Option("--location", help="The target is a spot, not a model.")] = False,
    lean: Annotated[bool, typer.Option("--lean", help="The viewer leans, if it touches terrain.")] = False,
    mov: Mov = limits.USUAL_MOV,
    visibility: Annotated[float, typer.Option(help="The length of the 60° arc.")] = limits.USUAL_VISIBILITY,
    model: Annotated[list[str] | None, _models("Another model.")] = None,
    distracted: Annotated[list[str] | None, _models("A Distracted one, which gives cover.")] = None,
    style: FormatOption = None,
) -> None:
    """Check line of sight and cover, from a viewer to a target."""
    (start, end), others = _points(ends, 2), [*_parsed(model), *_parsed(distracted, distracted=True)]
    viewer, target = terrain.Model(*start, siz), end if location else terrain.Model(*end, target_siz)
    with _checking(file) as field:
        found = terrain.sight(
            field, viewer, target, leaning=lean, mov=mov, visibility=visibility, others=others
        )
    facts = {
        "summary": found.summary,
        "los": found.has_los,
        "blocker": found.blocker and str(found.blocker),
        "cover": found.result.name.lower(),
        "direct_cover": found.direct.name.lower(),
        "direct_cover_from": found.direct_piece and str(found.direct_piece),
        "intervening_cover": found.intervening.name.lower(),
        "intervening_cover_from": found.intervener and str(found.intervener),
        "distance": found.distance,
        "points_seen": sum(found.seen),
        "points": len(found.seen),
        "obscured_by": found.obscured,
        "leans_to": found.leans_to,
        "in_arc": list(map(str, found.in_arc)),
    }
    _report(facts, "", [], style)


def _loaded(file: str) -> "Battlefield":
    field = terrain.load(file)
    _warn(field)
    return field


def _warn(field: "Battlefield") -> None:
    for warning in field.warnings:
        print_warning(warning)


@contextmanager
def _checking(file: str) -> Iterator["Battlefield"]:
    field = _loaded(file)
    with Console(stderr=True).status(
        "Checking" if is_compiled() else "Compiling the checks (only the first time)"
    ):
        yield field


def _facts(field: "Battlefield") -> dict[str, Any]:
    return {
        "width": field.width,
        "height": field.height,
        "size": field.size and field.size.name,
        "pieces": len(field.pieces),
        **field.counts,
        "coverage": field.coverage,
        "fitness": field.fitness,
        "densities": None if field.densities is None else str(field.densities),
        "seed": field.seed,
    }


def _numbers(text: str) -> list[float]:
    try:
        return [float(word) for word in re.findall(r"[^\s,()]+", text)]
    except ValueError:
        if flag := re.search(r"--\S*", text):
            raise typer.BadParameter(f"there is no option {flag[0]}") from None
        raise typer.BadParameter(f"write a place as X,Y in numbers, not {text}") from None


def _points(words: Sequence[str], count: int | None) -> list[tuple[float, float]]:
    numbers = _numbers(" ".join(words))
    if len(numbers) % 2 or len(numbers) < 4 or (count and len(numbers) != 2 * count):
        raise typer.BadParameter(f"give {count or 'two or more'} places, as in 2,3 10.5,12")
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _parsed(models: Sequence[str] | None, **traits: Any) -> Iterator["Model"]:
    for text in models or ():
        numbers = _numbers(text)
        if len(numbers) not in (2, 3) or not all(each.is_integer() for each in numbers[2:]):
            raise typer.BadParameter(f"write a model as X,Y or X,Y,SIZ, not {text}")
        yield terrain.Model(numbers[0], numbers[1], *map(int, numbers[2:]), **traits)


def _rows(legs: Sequence["Leg"]) -> list[dict[str, Any]]:
    return [leg._asdict() | {"terrain": leg.terrain.name.lower(), "cost": leg.cost} for leg in legs]


def _report(
    facts: Mapping[str, Any], name: str, rows: Sequence[Mapping[str, Any]], style: Format | None, **more: Any
) -> None:
    """JSON has it all, and TSV the facts. A terminal gets the facts that apply, and then the rows."""
    if chosen(style) is Format.JSON:
        print_json({**facts, **({name: rows} if name else {}), **more})
    elif chosen(style) is Format.TSV:
        print_facts(
            {key: list(value) if isinstance(value, tuple) else value for key, value in facts.items()}, style
        )
    else:
        print_facts({key: _shown(value) for key, value in facts.items() if value not in (None, [])}, style)
        if rows:
            print()
            print_rows(list(rows[0]), [list(map(_shown, row.values())) for row in rows], style)


def _shown(value: Any) -> Any:
    return str(value) if isinstance(value, tuple) else value
