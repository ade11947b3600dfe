"""The sizes, terrains and lights on offer, by their names in the window."""

import os
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QWidget

from simcore import folders
from simcore.games.tactics.battle.scenarios import Battle, density_written
from simcore.terrain.densities import LANDSCAPES as ALL_LANDSCAPES
from simcore.terrain.densities import PRESETS, densities_of
from simcore.terrain.kinds import SIZES as ALL_SIZES
from simcore.terrain.kinds import VISIBILITY

MOST_SAVED = 20
OPEN = "Open a battlefield…"


def size_word(name: str) -> str:
    return name.replace("_", " ").capitalize()


SIZES = {f"{size_word(name)}, {size.width} × {size.height}": name for name, size in ALL_SIZES.items()}
DENSITIES = {f"Density {each}" if each else "Open ground": densities_of(each) for each in PRESETS}
LANDSCAPES = {name: each for name, each in ALL_LANDSCAPES.items() if each not in DENSITIES.values()}
LIGHTS = {f"{name.partition(',')[0]}, sight {far:g} MU": name for name, far in VISIBILITY.items()}


def terrain_name(battle: Battle) -> str:
    if battle.field:
        return str(battle.facts["battlefield"])
    known = (name for name, each in (DENSITIES | LANDSCAPES).items() if each == battle.densities)
    written = density_written(battle.densities)
    return next(known, f"Density {written}" if isinstance(written, int) else written)


def name_of(value: Any, offered: dict[str, Any]) -> str:
    return next(name for name, each in offered.items() if each == value)


def saved_fields() -> dict[str, Path]:
    """The latest in the user's folder."""
    try:
        found = [path for pattern in ("*.json", "*.json.gz") for path in folders.battlefields().glob(pattern)]
        return {path.name: path for path in sorted(found, key=os.path.getmtime, reverse=True)[:MOST_SAVED]}
    except OSError:
        return {}


def ask_for_field(parent: QWidget) -> Path | None:
    filters = "Battlefields (*.json *.json.gz);;All files (*)"
    name = QFileDialog.getOpenFileName(parent, "Open a battlefield", str(folders.battlefields()), filters)[0]
    return Path(name) if name else None
