"""Starting Qt where there may be no display."""

import sys

from simcore.errors import RingsideError
from workbench import system


def start_qt() -> None:
    """Call it before importing anything that draws, as that import fails without the system's libraries."""
    if missing := system.missing_libraries(on_screen=False):
        raise _lacking("system libraries", missing)
    from PySide6.QtGui import QFont, QFontMetrics
    from PySide6.QtWidgets import QApplication

    if QApplication.instance() is None:
        # Other systems always have their own platform, and Windows has its fonts only there. A desktop's
        # theme, such as GTK's, would want a display.
        offscreen = ["-platform", "offscreen", "-platformtheme", "none"] * (sys.platform == "linux")
        QApplication(["ringside", *offscreen])  # PySide keeps it.
    if not QFontMetrics(QFont()).inFontUcs4(ord("A")):  # Qt lists some families even when it has none.
        raise _lacking("a font", [system.FONT])


def _lacking(what: str, packages: list[system.Library]) -> RingsideError:
    command = " ".join(system.install_command(packages))
    return RingsideError(f"pictures need {what} that this computer lacks. To install:\n  sudo {command}")
