"""The Terrain menu, and what the usual commands do on that page."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from workbench.gui.actions.action import SEPARATOR, Action, Menu

if TYPE_CHECKING:
    from workbench.gui.terrain.page import TerrainPage
    from workbench.gui.window import Window

OnPage: TypeAlias = "Callable[[TerrainPage], object]"
TURN_DEGREES = 15
OVERLAY_ACTIONS = {"mesh": "Delaunay mesh", "grid": "0.5 MU grid", "zones": "Deployment zones"}


def _on_page(
    id: str,
    title: str,
    run: OnPage,
    *keys: str,
    icon: str = "",
    when: OnPage = bool,
    checked: "OnPage | None" = None,
) -> Action:
    def there(test: OnPage) -> "Callable[[Window], object]":
        return lambda w: w.pages.is_on_terrain and w.pages.terrain is not None and test(w.pages.terrain)

    return Action(id, title, there(run), keys, icon, there(when), checked and there(checked))


def _tool(name: str, title: str, key: str) -> Action:
    return _on_page(
        f"{name.lower()}_tool",
        title,
        lambda p: p.use(name),
        key,
        checked=lambda p: p.survey.question.tool.value == name,
    )


def _overlay(id: str, key: str, icon: str) -> Action:
    title = OVERLAY_ACTIONS[id]
    made = _on_page(id, title, lambda p: p.toggle(title), key, icon=icon, checked=lambda p: p.shows(title))
    return replace(made, short=id.title())


def _with_piece(id: str, title: str, run: OnPage, key: str, icon: str) -> Action:
    return _on_page(id, title, run, key, icon=icon, when=lambda p: p.table.piece)


def _is_checking(page: "TerrainPage") -> bool:
    return page.others.isVisibleTo(page)


_OPEN = Action(
    "open_field",
    "Open a battlefield…",
    lambda w: w.pages.show_terrain().open(),
    icon="folder-open-outline",
    short="Open",
)
_SAVE = _on_page("save_field", "Save the battlefield", lambda p: p.save(), icon="content-save-outline")
_EXPORT = _on_page(
    "export_field", "Export the map as PNG or SVG…", lambda p: p.export(), icon="image-outline"
)
_DRAW = _on_page("draw_field", "Another battlefield", lambda p: p.draw_seed(), icon="dice-5-outline")

TERRAIN: Menu = (
    Action(
        "terrain",
        "Terrain",
        lambda w: w.pages.show_terrain(),
        ("Ctrl+3",),
        checked=lambda w: w.pages.is_on_terrain,
    ),
    SEPARATOR,
    _DRAW,
    _OPEN,
    replace(_SAVE, short="Save"),
    replace(_EXPORT, short="Export"),
    _on_page("fight_here", "Fight on this battlefield", lambda p: p.fight(), icon="sword-cross"),
    SEPARATOR,
    _tool("Pieces", "Arrange the pieces", "1"),
    _tool("Path", "Check a path", "2"),
    _tool("Sight", "Check sight and cover", "3"),
    SEPARATOR,
    _on_page(
        "next_piece",
        "Select the next piece",
        lambda p: p.table.select_next(1),
        "N",
        when=lambda p: not _is_checking(p),
    ),
    _with_piece(
        "turn_left", "Turn the piece left", lambda p: p.table.turn(-TURN_DEGREES), "Shift+R", "rotate-left"
    ),
    _with_piece(
        "turn_right", "Turn the piece right", lambda p: p.table.turn(TURN_DEGREES), "R", "rotate-right"
    ),
    _with_piece("delete_piece", "Delete the piece", lambda p: p.table.delete(), "Del", "trash-can-outline"),
    _on_page("add_model", "Add a model", lambda p: p.survey.add_model(), "A", icon="plus", when=_is_checking),
    _on_page(
        "remove_model",
        "Remove the model",
        lambda p: p.survey.remove_model(),
        "Shift+A",
        icon="trash-can-outline",
        when=lambda p: p.survey.model is not None,
    ),
    SEPARATOR,
    _overlay("mesh", "M", "vector-triangle"),
    _overlay("grid", "G", "grid"),
    _overlay("zones", "Z", "flag-outline"),
)

INSTEAD = {
    "open": _OPEN,
    "save": _SAVE,
    "save_as": _on_page("", "Save the battlefield as…", lambda p: p.save_as()),
    "export_picture": _EXPORT,
    "draw_seed": _DRAW,
    "fit": _on_page("", "Show the whole table", lambda p: p.canvas.camera.fit()),
    "undo": _on_page("", "Undo", lambda p: p.table.travel(back=True), when=lambda p: p.table.past),
    "redo": _on_page("", "Redo", lambda p: p.table.travel(back=False), when=lambda p: p.table.future),
}
