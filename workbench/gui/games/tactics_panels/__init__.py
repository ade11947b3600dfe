"""The roster and the dice of a battle, and the gallery of portraits."""

from workbench.gui.game_dock import Panels

PANELS = Panels(
    "Roster and dice", f"{__name__}.panel:BattlePanel", {"Portrait gallery": f"{__name__}.gallery:Gallery"}
)
