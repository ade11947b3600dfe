import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from workbench import system

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux leaves Qt's needs to the user")


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def needs(path):
    """Each library that loading it brings in, with where it was found."""
    listed = subprocess.run(["ldd", path], capture_output=True, text=True, check=True).stdout
    return dict(re.findall(r"^\s(\S+) => (.+?)(?: \(0x.*)?$", listed, re.MULTILINE))


@pytest.mark.parametrize("plugin", ["offscreen", "xcb"])
def test_the_lists_cover_all_that_qt_loads(plugin):
    if system.missing_libraries(on_screen=plugin == "xcb"):
        pytest.skip("ldd cannot follow a library that is not installed")
    qt = Path(find_spec("PySide6").origin).parent / "Qt"
    needed = needs(qt / "plugins" / "platforms" / f"libq{plugin}.so") | needs(
        qt / "lib" / "libQt6Widgets.so.6"
    )
    listed = {library.file for library in system.FOR_ANY_WINDOW + system.FOR_X11 * (plugin == "xcb")}
    covered = listed.union(*(needs(needed[name]) for name in listed & set(needed)))
    covered |= {name for name, place in needed.items() if place.startswith(str(qt))}
    assert {
        name
        for name in set(needed) - covered
        if not re.match(r"lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.", name)
    } == set()


@pytest.mark.parametrize(
    ("manager", "line"),
    [
        ("apt-get", "sudo apt-get install -y libxcb-cursor0"),
        ("dnf", "sudo dnf install -y xcb-util-cursor"),
        ("pacman", "sudo pacman -S --needed --noconfirm xcb-util-cursor"),
    ],
)
def test_a_missing_library_gives_the_line_that_installs_it(monkeypatch, manager, line):
    monkeypatch.setattr(system, "_loads", lambda library: "cursor" not in library.file)
    monkeypatch.setattr(shutil, "which", lambda name: name == manager)
    assert system.obstacle().endswith(f"\n  {line}")
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert system.obstacle() is None


def test_no_display_is_an_obstacle_unless_wayland_runs(monkeypatch):
    monkeypatch.setattr(system, "_loads", lambda library: True)
    monkeypatch.setattr(system, "_display_answers", lambda: False)
    assert system.obstacle().startswith("there is no display")
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert system.obstacle() is None


def test_any_font_will_do(tmp_path, monkeypatch):
    monkeypatch.setattr(system, "FONT_FOLDERS", (tmp_path / "missing", tmp_path))
    assert system.missing_fonts() == [system.FONT]
    (tmp_path / "any.otf").touch()
    assert system.missing_fonts() == []
