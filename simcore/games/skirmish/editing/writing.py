"""Writing a sketch back into a scenario's text. Only what differs is touched, so comments and keys stay."""

from collections.abc import Container, Iterable, Sequence
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Comment, Table, Whitespace

from simcore.errors import RingsideError
from simcore.games.skirmish.editing.sketch import Sketch, Start, sketch_of
from simcore.toml_text import as_spelt, inline_table, parsed


def written(text: str, sketch: Sketch) -> str:
    """`sketch` is what came of editing that text's."""
    old = sketch_of(text)
    if old == sketch:
        return text
    try:
        document = parsed(text)
        for key in ("name", "about"):
            if getattr(sketch, key) != getattr(old, key):
                document[as_spelt(document, key)] = getattr(sketch, key)
        _write_teams(document[as_spelt(document, "teams")], old, sketch)
        if (sketch.bounds, sketch.boxes) != (old.bounds, old.boxes):
            _write_field(document.setdefault(as_spelt(document, "field"), tomlkit.table()), old, sketch)
        result = tomlkit.dumps(document)
        if _shapes(sketch_of(result)) == _shapes(sketch):
            return result
    except (TOMLKitError, RingsideError, ValueError):
        pass  # TOML has layouts that tomlkit cannot add to. Refusing is better than spoiling the text.
    raise RingsideError("that change cannot be written into this text; make it on the TOML tab")


def _shapes(sketch: Sketch) -> object:
    starts = [(pick, start.at, start.facing) for pick, start in sketch.starts()]
    return sketch.name, sketch.about, sketch.bounds, len(sketch.boxes), starts


def _write_field(field: Any, old: Sketch, new: Sketch) -> None:
    key = as_spelt(field, "bounds")
    if new.bounds and old.bounds:
        _renumber(field[key], new.bounds)
    elif new.bounds:
        field[key] = _plain(new.bounds)
    elif old.bounds:
        del field[key]
    if new.boxes == old.boxes:
        return
    key = as_spelt(field, "boxes")
    if key not in field:
        field[key] = tomlkit.array().multiline(True)
    boxes = field[key]
    for box in new.boxes:
        if box.origin is None:
            boxes.append(_plain(box.rect.numbers))
        elif box != old.boxes[box.origin]:
            _renumber(boxes[box.origin], box.rect.numbers)
    _keep_only(boxes, len(old.boxes), {box.origin for box in new.boxes})


def _write_teams(teams: Any, old: Sketch, new: Sketch) -> None:
    if len(new.listed) > len(old.listed):
        _append(teams, _image_of(teams[0].unwrap(), old.teams[1], inline=not isinstance(teams, AoT)))
    for team, before, after in zip(teams, old.teams, new.listed, strict=False):
        units = team[as_spelt(team, "units")]
        for start in after:
            if start.origin is None:
                unit = tomlkit.table() if isinstance(units, AoT) else inline_table({"at": _plain(start.at)})
                _place(unit, start, None)
                _append(units, unit)
            else:
                _place(units[start.origin], start, before[start.origin])
        _keep_only(units, len(before), {start.origin for start in after})
    _keep_only(teams, len(old.listed), set(range(len(new.listed))))


def _place(unit: Any, start: Start, before: Start | None) -> None:
    if before is None or start.at != before.at:
        if (key := as_spelt(unit, "at")) in unit:
            _renumber(unit[key], start.at)
        else:
            unit[key] = _plain(start.at)
    if start.facing is not None and (before is None or start.facing != before.facing):
        unit[as_spelt(unit, "facing")] = _plain([start.facing])[0]


def _image_of(team: dict[str, Any], starts: Sequence[Start], *, inline: bool) -> Any:
    """The second team written out, with the first's stats and slots."""
    key, units = as_spelt(team, "units"), tomlkit.array().multiline(not inline)
    for keys, start in zip(team[key], starts, strict=True):
        units.append(inline_table(keys))
        _place(units[-1], start, None)
    table = tomlkit.inline_table() if inline else tomlkit.table()
    for name, value in team.items():
        table[name] = units if name == key else inline_table(value) if isinstance(value, dict) else value
    return table


def _append(items: Any, item: Any) -> None:
    tail = _cut_tail(items[-1]) if isinstance(items, AoT) else []
    items.append(item)
    if tail:
        _last_table(items[-1]).value.body.extend(tail)


def _keep_only(items: Any, count: int, kept: Container[int | None]) -> None:
    """Among the first `count`."""
    for place in reversed(range(count)):
        if place not in kept:
            if isinstance(items, AoT) and place:
                tail = _cut_tail(items[place])
                if any(isinstance(item, Comment) for _, item in tail) or place == len(items) - 1:
                    above = _cut_tail(items[place - 1])
                    has_words = any(isinstance(item, Comment) for _, item in above)
                    _last_table(items[place - 1]).value.body.extend([*(above if has_words else ()), *tail])
            del items[place]


def _cut_tail(table: Table) -> list[Any]:
    """Comments after a table's last key are about what follows it, though tomlkit counts them as its own."""
    body, tail = _last_table(table).value.body, list[Any]()
    while body and isinstance(body[-1][1], Comment | Whitespace):
        tail.insert(0, body.pop())
    return tail


def _last_table(table: Table) -> Table:
    key, last = table.value.body[-1] if table.value.body else (None, None)
    last = last[-1] if isinstance(last, AoT) else last
    return _last_table(last) if isinstance(last, Table) and key and not key.is_dotted() else table


def _renumber(array: Any, numbers: Iterable[float]) -> None:
    for place, number in enumerate(_plain(numbers)):
        if array[place] != number:
            array[place] = number


def _plain(numbers: Iterable[float]) -> list[float]:
    return [int(number) if number == int(number) else number for number in numbers]
