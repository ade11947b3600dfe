"""The board for tactics scenarios: the field, the forces and the AI's settings."""

from workbench.gui.scenario_editor.board import Tool

TOOLS = (
    (
        Tool("copy", "Add a copy of the model", (), "account-plus-outline", "Add"),
        Tool("remove", "Take the model away", (), "account-minus-outline", "Remove"),
        Tool("deploy", "Start the model in its zone", (), "flag-outline", "To its zone"),
    ),
    (
        Tool("write", "Keep these forces for every seed", (), "pin-outline", "Keep forces"),
        Tool("draw", "Draw this side from each seed", (), "dice-5-outline", "Draw side"),
    ),
)
