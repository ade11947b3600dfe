"""What Qt needs from a Linux system. Without it Qt aborts, so this is asked first.

Only the standard library is used: `start.py` imports this before anything is installed.
"""

import ctypes
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple


class Library(NamedTuple):
    file: str
    apt: str
    dnf: str
    pacman: str


FOR_ANY_WINDOW = (
    Library("libEGL.so.1", "libegl1", "libglvnd-egl", "libglvnd"),
    Library("libGL.so.1", "libgl1", "libglvnd-glx", "libglvnd"),
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus-libs", "dbus"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig", "fontconfig"),
    Library("libgthread-2.0.so.0", "libglib2.0-0", "glib2", "glib2"),
    Library("libX11.so.6", "libx11-6", "libX11", "libx11"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    Library("libzstd.so.1", "libzstd1", "libzstd", "zstd"),
)
FOR_X11 = (
    Library("libX11-xcb.so.1", "libx11-xcb1", "libX11-xcb", "libx11"),
    Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    Library("libxcb-randr.so.0", "libxcb-randr0", "libxcb", "libxcb"),
    Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb", "libxcb"),
    Library("libxcb-sync.so.1", "libxcb-sync1", "libxcb", "libxcb"),
    Library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb", "libxcb"),
    Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
)
FONT = Library("DejaVuSans.ttf", "fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")
_INSTALLERS = {
    "apt": ["apt-get", "install", "-y"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
}


def missing_libraries(*, on_screen: bool) -> list[Library]:
    if sys.platform != "linux":
        return []
    return [library for library in FOR_ANY_WINDOW + (FOR_X11 if on_screen else ()) if not _loads(library)]


def missing_fonts() -> list[Library]:
    """Qt brings none. Without one a window opens, but its text is empty boxes."""
    found = (font for folder in FONT_FOLDERS for font in Path(folder).expanduser().rglob("*.[ot]t[fc]"))
    return [] if sys.platform != "linux" or any(found) else [FONT]


def uses_x11() -> bool:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    return platform.startswith("xcb") or not (platform or os.environ.get("WAYLAND_DISPLAY"))


def install_command(libraries: list[Library]) -> list[str]:
    """For this system's package manager, or else for Debian's. It must be run as root."""
    manager = next((name for name, command in _INSTALLERS.items() if shutil.which(command[0])), "apt")
    return _INSTALLERS[manager] + sorted({getattr(library, manager) for library in libraries})


def advice(libraries: list[Library]) -> str:
    command = " ".join(install_command(libraries))
    return f"the window needs system packages that are missing. Install them with:\n  sudo {command}"


def obstacle() -> str | None:
    """Why no window can open, if that is so."""
    on_x11 = uses_x11()
    if missing := missing_libraries(on_screen=on_x11):
        return advice(missing)
    if sys.platform == "linux" and on_x11 and not _display_answers():
        named = f"the display {os.environ['DISPLAY']} does not answer" if os.environ.get("DISPLAY") else None
        return (
            f"{named or 'there is no display'}, so no window can open. `ringside --help` lists the commands"
        )
    return None


def _loads(library: Library) -> bool:
    try:
        ctypes.CDLL(library.file)
    except OSError:
        return False
    return True


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed
