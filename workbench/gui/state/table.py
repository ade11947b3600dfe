"""The battlefield on the Terrain page: generating it, editing it, undoing, and its file."""

import time
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from psygnal import Signal

from simcore import terrain
from simcore.errors import RingsideError
from simcore.terrain import Battlefield, Piece, Point
from simcore.terrain.densities import AnyDensities, Densities
from simcore.terrain.kinds import Kind
from simcore.terrain.limits import USUAL_SEED, USUAL_SIZE
from simcore.terrain.reading import BUNDLED, decode
from simcore.terrain.writing import essentials
from workbench.gui.state.settings import RememberedTable
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Workspace

MOST_UNDONE, MOST_WARNINGS = 200, 3
FIRST_DENSITIES = Densities(40, 20, 20, 20, 20, 20)


class Recipe(NamedTuple):
    size: str = USUAL_SIZE
    densities: Densities = FIRST_DENSITIES
    seed: int = USUAL_SEED


class Version(NamedTuple):
    field: Battlefield
    path: Path | None = None
    is_edited: bool = False
    """By hand, since it was generated, opened or saved."""
    seconds: float | None = None
    """That it took to generate."""


class Table:
    changed = Signal()
    """The field, or its file."""
    controls_changed = Signal()
    """The recipe, or what is selected or in hand."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.recipe, self.now = Recipe(), Version(terrain.load(USUAL_SIZE))
        self.past: list[Version] = []
        self.future: list[Version] = []
        self.selected: int | None = None
        self.in_hand: Kind | None = None
        """What a click on the table puts down."""
        self._gesture: Hashable = None
        self._replaced: str | None = None
        self._is_fetching = False
        self._next: tuple[Callable[[], Version], Hashable] | None = None
        self._restore(workspace.settings.table)

    @property
    def field(self) -> Battlefield:
        return self.now.field

    @property
    def piece(self) -> Piece | None:
        return None if self.selected is None else self.field.pieces[self.selected]

    @property
    def title(self) -> str:
        return (self.now.path.name if self.now.path else "Unsaved battlefield") + " •" * self.now.is_edited

    def generate(self, gesture: Hashable = None, **changes: Any) -> None:
        """Changes with the same gesture, such as one drag, are one step of undo."""
        recipe = self.recipe = self.recipe._replace(**changes)
        self.controls_changed.emit()

        self._fetch(lambda: _generated(*recipe), gesture)

    def open(self, path: Path) -> None:
        own = None if path.resolve().parent == BUNDLED.resolve() else path.absolute()
        self._fetch(lambda: Version(terrain.load(path), own), None)

    def save(self, path: Path) -> None:
        if path.suffix.lower() not in (".json", ".gz"):
            raise RingsideError(f"cannot write {path}: a battlefield's name must end in .json")
        self._workspace.trying.emit()
        terrain.save(self.field, path)
        for versions in (self.past, self.future):  # The file no longer holds them.
            versions[:] = [each._replace(is_edited=True) if each.path == path else each for each in versions]
        self._gesture = None
        self._show(self.now._replace(path=path, is_edited=False))
        self._workspace.tell(f"Saved {path}")

    def select(self, number: int | None) -> None:
        self.selected, self.in_hand = number, None
        self.controls_changed.emit()

    def select_next(self, step: int) -> None:
        if count := len(self.field.pieces):
            self.select(0 if self.selected is None else (self.selected + step) % count)

    def take(self, kind: Kind | None) -> None:
        self.selected, self.in_hand = None, kind
        self.controls_changed.emit()

    def add(self, kind: Kind, at: Point) -> None:
        field = self.field.with_pieces(Piece.of(kind, at))
        self.selected = len(field.pieces) - 1
        self._edit(field)

    def change(self, piece: Piece, gesture: Hashable = None) -> None:
        """The selected one. Its middle stays on the table."""
        if self.selected is not None and piece != self.piece:
            self._edit(self.field.changed(self.selected, self.kept_on(piece)), gesture)

    def kept_on(self, piece: Piece) -> Piece:
        inside = self.clamped(piece.centre)
        return (
            piece
            if inside == piece.centre
            else piece.moved(inside.x - piece.centre.x, inside.y - piece.centre.y)
        )

    def clamped(self, point: Point) -> Point:
        return Point(min(max(point.x, 0), self.field.width), min(max(point.y, 0), self.field.height))

    def turn(self, degrees: float) -> None:
        if self.piece:
            self.change(self.piece.turned(degrees))

    def delete(self) -> None:
        if (number := self.selected) is not None:
            self.selected = None
            self._edit(self.field.without(number))

    def travel(self, *, back: bool) -> None:
        source, other = (self.past, self.future) if back else (self.future, self.past)
        if source:
            other.append(self.now)
            self._gesture = None
            if len(source[-1].field.pieces) != len(self.field.pieces):
                self.selected = None
            self._follow(source[-1].field)
            self._show(source.pop())

    def _fetch(self, work: Callable[[], Version], gesture: Hashable) -> None:
        """Each is shown before the next begins, or a slider that keeps moving would show none."""
        if self._is_fetching:
            self._next = work, gesture
            return

        def finish(outcome: Version | RingsideError) -> None:
            waiting, self._next, self._is_fetching = self._next, None, False
            if isinstance(outcome, RingsideError):
                self._workspace.complain(outcome)
            else:
                self.selected = None
                if not waiting:
                    self._follow(outcome.field)
                self._commit(outcome, gesture)
                if outcome.field.warnings:
                    self._workspace.tell("; ".join(outcome.field.warnings[:MOST_WARNINGS]))
            if waiting:
                self._fetch(*waiting)

        self._is_fetching = True
        self._workspace.trying.emit()
        self._workspace.runner.submit(Task("battlefield", lambda _: _measured(work()), finish, finish))

    def _follow(self, field: Battlefield) -> None:
        seed = self.recipe.seed if field.seed is None else field.seed
        # Another program's file names no densities, and with none the die would give a bare table.
        densities = field.densities or (self.recipe.densities if field.pieces else Densities())
        self.recipe = Recipe(field.nearest_size.name, densities, seed)

    def _edit(self, field: Battlefield, gesture: Hashable = None) -> None:
        self._commit(Version(field, self.now.path, is_edited=True), gesture)

    def _commit(self, version: Version, gesture: Hashable) -> None:
        if gesture is None or gesture != self._gesture:
            self.past = [*self.past[1 - MOST_UNDONE :], self.now]
        if self.now.is_edited and not version.is_edited:
            self._replaced = _as_text(self.field)
        self.future, self._gesture = [], gesture
        self._show(version)

    def _show(self, version: Version) -> None:
        self.now = version
        self._workspace.settings.table = RememberedTable(
            self.recipe.size,
            str(self.recipe.densities),
            self.recipe.seed,
            str(version.path) if version.path else None,
            _as_text(version.field) if version.is_edited else None,
            self._replaced,
        )
        self.changed.emit()
        self.controls_changed.emit()

    def _restore(self, kept: RememberedTable | None) -> None:
        with self._workspace.reporting():
            if kept and kept.replaced:
                self._replaced, self.past = kept.replaced, [Version(decode(kept.replaced), is_edited=True)]
            if kept is None:
                self.now = _generated(*self.recipe)
            elif kept.unsaved is not None:
                self.now = Version(
                    decode(kept.unsaved), Path(kept.path) if kept.path else None, is_edited=True
                )
            elif kept.path:
                self.now = Version(terrain.load(kept.path), Path(kept.path))
            else:
                self.now = _generated(kept.size, kept.densities, kept.seed)
        self._follow(self.field)


def _as_text(field: Battlefield) -> str:
    return msgspec.json.encode(essentials(field)).decode()


def _generated(size: str, densities: AnyDensities, seed: int) -> Version:
    generate, start = terrain.generate, time.perf_counter()
    return Version(generate(size, densities, seed), seconds=time.perf_counter() - start)


def _measured(version: Version) -> Version:
    """Away from the interface thread."""
    version.field.check_pieces()
    _ = version.field.fitness
    return version
