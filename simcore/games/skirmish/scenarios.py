"""Reading a scenario's TOML, and naming its mistakes by file and key."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from simcore.errors import RingsideError, did_you_mean
from simcore.game import MOST_TURNS
from simcore.games.skirmish.grid import grid_shape
from simcore.games.skirmish.layout import Layout, facing_of, obstacle_at
from simcore.games.skirmish.parts import (
    EFFECT_KEYS,
    STOCK_ABILITIES,
    Ability,
    Amount,
    Dt,
    Field,
    Fighter,
    Part,
    Share,
    Stats,
)
from simcore.games.skirmish.state import (
    COLOURS,
    MOST_ABILITIES,
    MOST_CELLS,
    MOST_IN_A_TEAM,
    NEUTRAL,
    USUAL_DT,
)
from simcore.games.skirmish.vocabulary import VOCABULARY, WHO_WORDS
from simcore.lang.operators import FUNCTIONS
from simcore.lang.tokens import KEYWORDS
from simcore.scenario import Scenario
from simcore.schemas import Fault, converted, toml_table

USUAL_TICKS = 3750
MOST_FAULTS = 20
_ABILITY_NAME = re.compile(r"[A-Z][A-Z0-9_]{0,31}")
_TAKEN = frozenset({*KEYWORDS, *FUNCTIONS, *WHO_WORDS, *VOCABULARY.sensor_named})


class _Team(Part, frozen=True):
    units: Annotated[tuple[Fighter, ...], Meta(min_length=1, max_length=MOST_IN_A_TEAM)]
    stats: Stats = Stats()


class _Document(Part, frozen=True):
    teams: Annotated[tuple[_Team, ...], Meta(min_length=1, max_length=len(COLOURS))]
    name: str = ""
    about: str = ""
    max_ticks: Annotated[int, Meta(ge=1, le=MOST_TURNS)] = USUAL_TICKS
    dt: Dt = USUAL_DT
    jitter: Amount = 2.0
    spread: Share = 0.1
    field: Field = Field()
    stats: Stats = Stats()
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=MOST_ABILITIES - len(STOCK_ABILITIES))] = ()


@lru_cache(maxsize=32)
def layout_of(scenario: Scenario) -> Layout:
    try:
        document, written = converted(toml_table(scenario.text), _Document)
    except Fault as fault:
        raise _refusal(scenario, [fault]) from None
    own = [replace(each, name=each.name.upper()) for each in document.abilities]
    abilities = with_stock(own)
    teams = [
        tuple(
            fighter_of({**written.get("stats", {}), **team.get("stats", {}), **unit})
            for unit in team["units"]
        )
        for team in written["teams"]
    ]
    if len(teams) == 1:
        teams.append(tuple(map(_mirrored, teams[0])))
    faults = [*field_faults(document.field), *ability_faults(own), *_slot_faults(written, abilities)]
    if faults := faults or list(_start_faults(document, teams)):
        raise _refusal(scenario, faults)
    return Layout(
        title=document.name or scenario.stem,
        about=document.about,
        max_turns=document.max_ticks,
        dt=document.dt,
        jitter=document.jitter,
        spread=document.spread,
        field=document.field,
        teams=tuple(teams),
        abilities=abilities,
    )


def with_stock(own: Sequence[Ability]) -> tuple[Ability, ...]:
    """One with a stock ability's name takes its place."""
    return tuple({each.name: each for each in (*STOCK_ABILITIES, *own)}.values())


def fighter_of(keys: Mapping[str, Any]) -> Fighter:
    fighter, _ = converted(keys, Fighter)
    return replace(fighter, slots=tuple(name.strip().upper() for name in fighter.slots))


def field_faults(field: Field) -> Iterator[Fault]:
    if field.bounds is None:
        return
    low_x, low_z, high_x, high_z = field.bounds
    if low_x >= high_x or low_z >= high_z:
        yield Fault("field.bounds", "write the least x and z, then the greatest, as in [-12, -12, 12, 12]")
    elif (cells := math.prod(grid_shape(field))) > MOST_CELLS:
        yield Fault(
            "field.cell", f"the grid would have {cells:,} cells, and may have {MOST_CELLS:,}; use larger ones"
        )


def ability_faults(abilities: Sequence[Ability]) -> Iterator[Fault]:
    for number, ability in enumerate(abilities):
        place = f"abilities[{number}]"
        if not _ABILITY_NAME.fullmatch(ability.name):
            yield Fault(f"{place}.name", "a name is up to 32 letters, digits and _, and starts with a letter")
        elif ability.name in _TAKEN:
            yield Fault(f"{place}.name", f"{ability.name} already means something else in a bot")
        elif any(earlier.name == ability.name for earlier in abilities[:number]):
            yield Fault(f"{place}.name", f"there are two abilities called {ability.name}")
        else:
            yield from (Fault(f"{place}.{key}".rstrip("."), text) for key, text in _misfits(ability))


def _misfits(ability: Ability) -> Iterator[tuple[str, str]]:
    """The keys that would do nothing as the ability stands."""
    lasting = [key for key, usual in zip(EFFECT_KEYS, NEUTRAL, strict=True) if getattr(ability, key) != usual]
    given = [*lasting, *(key for key in ("range", "damage", "heal") if getattr(ability, key))]
    if ability.shot:
        yield from ((key, "a shot only does damage") for key in given if key != "damage")
        if ability.shot.splash and ability.shot.mode != "aoe":
            yield "shot.splash", 'only a shot with mode = "aoe" splashes'
        if ability.shot.max_hits and ability.shot.mode != "pierce":
            yield "shot.max_hits", 'only a shot with mode = "pierce" hits more than once'
    elif ability.range:
        yield from (
            (key, "one with a range acts on an enemy, and cannot heal") for key in given if "heal" in key
        )
    else:
        harmful = [key for key in given if key in ("damage", "damage_per_second")]
        yield from ((key, "to hurt an enemy it needs a range or a shot") for key in harmful)
    if lasting and not ability.duration and not ability.shot:
        yield "duration", f"{lasting[0]} needs a duration"
    if ability.duration and not lasting:
        yield "duration", f"nothing lasts; give one of {', '.join(EFFECT_KEYS)}"
    elif not set(given) - {"range"}:
        yield "", "it does nothing; give it damage, heal or an effect with a duration"


def slot_faults(key: str, slots: Sequence[str], abilities: Sequence[Ability]) -> Iterator[Fault]:
    known = [each.name for each in abilities]
    for name in slots:
        if name.strip().upper() not in ("", *known):
            advice = did_you_mean(name, known) or f"; the abilities are {', '.join(known)}"
            yield Fault(key, f"unknown ability {name}{advice}")


def _slot_faults(written: Mapping[str, Any], abilities: Sequence[Ability]) -> Iterator[Fault]:
    tables = {"stats": written.get("stats", {})}
    for side, team in enumerate(written["teams"]):
        tables[f"teams[{side}].stats"] = team.get("stats", {})
        tables |= {f"teams[{side}].units[{number}]": unit for number, unit in enumerate(team["units"])}
    for place, table in tables.items():
        yield from slot_faults(f"{place}.slots", table.get("slots", ()), abilities)


def _start_faults(document: _Document, teams: Sequence[Sequence[Fighter]]) -> Iterator[Fault]:
    for side, team in enumerate(teams):
        for number, fighter in enumerate(team):
            if obstacle := obstacle_at(document.field, fighter.at, fighter.radius):
                if side < len(document.teams):
                    yield Fault(f"teams[{side}].units[{number}].at", obstacle)
                elif not obstacle_at(document.field, teams[0][number].at, fighter.radius):
                    yield Fault(
                        f"teams[0].units[{number}].at", f"the other team is its mirror image, and {obstacle}"
                    )


def _mirrored(fighter: Fighter) -> Fighter:
    facing = None if fighter.facing is None else facing_of(fighter, 0) + 180
    return replace(fighter, at=(0.0 - fighter.at[0], 0.0 - fighter.at[1]), facing=facing)


def _refusal(scenario: Scenario, faults: Sequence[Fault]) -> RingsideError:
    return RingsideError("\n".join(f"{scenario.file}: error: {fault}" for fault in faults[:MOST_FAULTS]))
