"""What Qt needs from a Linux system. Without it Qt aborts, so this is asked first.

Only the standard library is used: `start.py` imports this before anything is installed.
"""

import ctypes
import os
import shutil
import sys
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
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2", "glib2"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon", "libxkbcommon"),
)
FOR_X11 = (
    Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb", "libxcb"),
    Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
)
_INSTALLERS = {
    "apt": ["apt-get", "install", "-y"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
}


def missing_libraries(*, on_screen: bool) -> list[Library]:
    if sys.platform != "linux":
        return []
    return [library for library in FOR_ANY_WINDOW + (FOR_X11 if on_screen else ()) if not _loads(library)]


def install_command(libraries: list[Library]) -> list[str]:
    """For this system's package manager, or else for Debian's. It must be run as root."""
    manager = next((name for name, command in _INSTALLERS.items() if shutil.which(command[0])), "apt")
    return _INSTALLERS[manager] + sorted({getattr(library, manager) for library in libraries})


def advice(libraries: list[Library]) -> str:
    command = " ".join(install_command(libraries))
    return f"the window needs system libraries that are missing. Install them with:\n  sudo {command}"


def obstacle() -> str | None:
    """Why no window can open, if that is so."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    on_x11 = platform.startswith("xcb") or not (platform or os.environ.get("WAYLAND_DISPLAY"))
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
