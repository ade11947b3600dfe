"""Changing a scenario's text. Only what differs is touched, so comments stay."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from simcore import folders
from simcore.errors import RingsideError
from simcore.games.tactics.battle.fields import field_text
from simcore.games.tactics.battle.scenarios import Battle, battle_of, density_written, lighting_named
from simcore.games.tactics.battle.tables import ModelTable
from simcore.games.tactics.names import SIDES
from simcore.scenario import Scenario
from simcore.terrain.battlefield import Battlefield
from simcore.terrain.densities import densities_of
from simcore.terrain.kinds import size_named
from simcore.terrain.reading import load
from simcore.toml_text import as_spelt, inline_table, parsed

_FIELD = re.compile(r"^\[battlefield\].*?(?=^[ \t]*\[+[ \t]*[a-z]|\Z)", re.I | re.M | re.S)
"""It may be long, and tomlkit is slow, so it is set aside."""


def vary(scenario: Scenario, given: Mapping[str, Any]) -> str:
    """With the keywords of a `Variation`."""
    before, keys, field = battle_of(scenario), dict[str, Any](), None
    if "battlefield" in given:
        if "density" in given:
            raise RingsideError("a battlefield has its own terrain, so give it or a density, not both")
        field = field_text(*_loaded(given["battlefield"]))
        keys = dict.fromkeys(("size", "density", "terrain_seed"))
    elif before.field and given.keys() & {"size", "density"}:
        field, keys = "", {"size": before.size.name}
    if "size" in given:
        keys["size"] = size_named(str(given["size"])).name
    if "density" in given:
        keys["density"] = density_written(densities_of(given["density"]))
    if "lighting" in given:
        keys["lighting"] = lighting_named(str(given["lighting"]))
    if "mirror" in given:
        if given["mirror"] not in (True, False):
            raise RingsideError(f"mirror must be True or False, not {given['mirror']!r}")
        if given["mirror"] != before.document.mirror:
            keys["mirror"] = bool(given["mirror"])
    text = with_keys(scenario.text, keys, field)
    battle_of(Scenario(scenario.file, text))
    return text


def with_keys(text: str, keys: Mapping[str, Any], field: str | None = None) -> str:
    """A key may be dotted, and None removes it. `field` takes the place of the battlefield's table."""

    def change(document: Any) -> None:
        for key, value in keys.items():
            _set(document, key.split("."), value)

    return _edited(text, change, field)


def with_models(text: str, side: int, place: int, models: Sequence[ModelTable], battle: Battle) -> str:
    """Those in the stead of that model of a written side."""
    tables, number = list((battle.document.alpha, battle.document.bravo)[side].models), 0
    while place >= tables[number].count:
        place, number = place - tables[number].count, number + 1
    table = tables[number]
    before, after = (msgspec.structs.replace(table, count=n) for n in (place, table.count - place - 1))
    parts = [each for each in (before, *models, after) if each.count]

    def change(document: Any) -> None:
        owner = document[as_spelt(document, SIDES[side].lower())]
        listed = owner[as_spelt(owner, "models")]
        if not isinstance(listed, Array):
            owner[as_spelt(owner, "models")] = models_array([*tables[:number], *parts, *tables[number + 1 :]])
        elif parts:
            listed[number] = _inline(parts[0])
            for offset, part in enumerate(parts[1:], 1):
                listed.insert(number + offset, _inline(part))
        else:
            del listed[number]

    return _edited(text, change)


def models_array(models: Sequence[ModelTable]) -> Array:
    array = tomlkit.array().multiline(True)
    array.extend(map(_inline, models))
    return array


def _inline(model: ModelTable) -> Any:
    usual = msgspec.to_builtins(ModelTable(archetype=""))
    own = {key: value for key, value in msgspec.to_builtins(model).items() if value != usual[key]}
    return inline_table(own)


def _edited(text: str, change: Callable[[Any], None], field: str | None = None) -> str:
    found = _FIELD.search(text)
    head = text[: found.start()] + text[found.end() :] if found else text
    try:
        document = parsed(head)
        change(document)
        if field is not None:
            _set(document, ["battlefield"], None)
        head = tomlkit.dumps(document)
    except (TOMLKitError, ValueError):  # TOML has layouts that tomlkit cannot add to.
        raise RingsideError("that change cannot be written into this scenario; make it in its text") from None
    field = (found[0] if found else "") if field is None else field
    return f"{head.rstrip()}\n\n{field}".lstrip("\n") if field else head.rstrip() + "\n" * bool(head)


def _set(table: Any, path: Sequence[str], value: Any) -> None:
    key = as_spelt(table, path[0])
    if path[1:]:
        if key not in table and value is not None:
            table[key] = tomlkit.table()
        if key in table:
            _set(table[key], path[1:], value)
            if not table[key]:
                del table[key]
    elif value is None:
        table.pop(key, None)
    elif table.get(key) != value:
        table[key] = value


def _loaded(choice: Any) -> tuple[Battlefield, str]:
    """And its name. A file may be in the user's folder of them."""
    if isinstance(choice, Battlefield):
        choice.check_pieces()
        return choice, choice.stem
    if not isinstance(choice, str | os.PathLike):
        raise RingsideError(f"a battlefield must be a path or a Battlefield, not {choice!r}")
    places = (Path(choice), folders.battlefields() / choice)
    path = next(filter(os.path.isfile, places), places[0])
    return load(path), path.name
