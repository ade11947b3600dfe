"""The skirmish's drawing board for scenarios."""

from workbench.gui.scenario_editor.board import Tool

NUDGES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

TOOLS = (
    (
        Tool("select", "Select and move", ("V",), "cursor-default-outline", "Select", is_switch=True),
        Tool("box", "Draw a box", ("R",), "vector-square", "Box", is_switch=True),
        Tool("red", "Place a red start", ("1",), "account-plus", "Red", is_switch=True),
        Tool("blue", "Place a blue start", ("2",), "account-plus-outline", "Blue", is_switch=True),
    ),
    (
        Tool("mirror", "Mirror the field and the teams", ("M",), "flip-horizontal", "Mirror", is_switch=True),
        Tool("snap", "Snap to the grid", ("G",), "magnet", "Snap", is_switch=True),
        Tool("cells", "Show the blocked cells", ("C",), "grid", "Cells", is_switch=True),
    ),
    (
        Tool("fit", "Show the whole field", ("Z",), "fit-to-screen-outline"),
        Tool("delete", "Delete the box or start", ("Del", "Backspace"), "trash-can-outline"),
        Tool("next", "Select the next box or start", ("N",)),
        *(Tool(way, f"Nudge {way}") for way in NUDGES),
    ),
)
