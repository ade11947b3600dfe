"""Battlefields for the tabletop: generating them, and checking paths, sight and cover.

from simcore import terrain

field = terrain.generate("SMALL", "B40 W40 T20", seed=7)
terrain.path(field, (2, 1), (20, 23)).cost
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simcore.terrain.battlefield import Battlefield
    from simcore.terrain.generating import generate
    from simcore.terrain.kernels.records import Cover, Movement
    from simcore.terrain.leaping import agility
    from simcore.terrain.models import Model
    from simcore.terrain.moving import path, reach
    from simcore.terrain.pieces import Piece, Point
    from simcore.terrain.reading import load
    from simcore.terrain.seeing import sight, view
    from simcore.terrain.writing import save

__all__ = [
    "Battlefield",
    "Cover",
    "Model",
    "Movement",
    "Piece",
    "Point",
    "agility",
    "generate",
    "load",
    "path",
    "reach",
    "save",
    "sight",
    "view",
]

# As in `simcore` itself: to generate or read a field never loads numba.
_HOMES = {
    "battlefield": ("Battlefield",),
    "generating": ("generate",),
    "kernels.records": ("Cover", "Movement"),
    "leaping": ("agility",),
    "models": ("Model",),
    "moving": ("path", "reach"),
    "pieces": ("Piece", "Point"),
    "reading": ("load",),
    "seeing": ("sight", "view"),
    "writing": ("save",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
