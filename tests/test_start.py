"""The decisions of `start.py`, with the commands that it would run written down instead."""

import ast
import io
import os
import runpy
import shutil
import sys
from pathlib import Path

import pytest

import start
from workbench import system

GL = system.FOR_ANY_WINDOW[1]
INSTALL_GL = ["apt-get", "install", "-y", "libgl1"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no root")


class Machine:
    def __init__(self):
        self.ran, self.missing, self.failing = [], [], None

    def run(self, command):
        self.ran.append(command)
        if "venv" in command:
            start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
            start.PYTHON.touch()
        if command[-1] == "libgl1" and self.failing != "apt-get":
            self.missing = []
        return self.failing not in command

    def start(self, *arguments):
        """The last word of each command that was run, before the one that was handed over to."""
        self.ran = []
        self.handed = start.main(list(arguments))
        return [Path(command[-1]).name or "." for command in self.ran]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine, root = Machine(), tmp_path / "Ám é"
    root.mkdir()
    (root / "pyproject.toml").write_text("first")
    monkeypatch.chdir(tmp_path)
    for name in ("VENV", "PYTHON", "STAMP", "ROOT"):
        monkeypatch.setattr(start, name, root / getattr(start, name).relative_to(start.ROOT))
    monkeypatch.setattr(start, "_run", machine.run)
    monkeypatch.setattr(start, "_succeeds", lambda command: start.PYTHON.exists())
    monkeypatch.setattr(start, "hand_over", lambda command: command[1:])
    monkeypatch.setattr(system, "missing_libraries", lambda on_screen: machine.missing)
    monkeypatch.setattr(system, "missing_fonts", list)
    monkeypatch.setattr(shutil, "which", lambda name: name in ("apt-get", "sudo"))
    return machine


def test_it_installs_once_and_again_only_when_it_must(machine):
    assert machine.start("check", "a b.cfos") == [".venv", "."]
    assert machine.handed == ["-P", "-m", "workbench", "check", "a b.cfos"]
    assert machine.start() == []
    assert machine.start("test", "-x") == [".[dev]"]
    assert (machine.handed, Path.cwd()) == (["-m", "pytest", "-x"], start.ROOT)
    assert machine.start("test") == machine.start() == []
    (start.ROOT / "pyproject.toml").write_text("second")
    assert machine.start() == ["."]
    start.PYTHON.unlink()
    assert machine.start() == [".venv", "."]


def test_a_failed_install_is_explained_and_tried_again(machine):
    machine.start()
    machine.failing = "pip"
    with pytest.raises(start.SetupError, match="pip could not install"):
        machine.start("test")
    machine.failing = None
    assert machine.start() == ["."]


def test_the_path_to_the_project_is_kept_in_ascii(machine):
    pointer = start.VENV / "lib" / "site-packages" / "_editable_impl_ringside.pth"
    pointer.parent.mkdir(parents=True)
    pointer.write_text(str(start.ROOT), encoding="utf-8")
    machine.start()
    assert (pointer.parent / pointer.read_text(encoding="ascii").strip()).resolve() == start.ROOT


@pytest.mark.parametrize("module", ["venv", "ensurepip"])
def test_a_python_without_venv_is_told_what_to_install(machine, monkeypatch, module):
    monkeypatch.setattr(start, "find_spec", lambda name: name != module)
    with pytest.raises(start.SetupError, match=r"apt-get install python3\.\d+-venv"):
        machine.start()


def test_an_old_python_is_told_so(monkeypatch):
    ast.parse(Path(start.__file__).read_text(encoding="utf-8"), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 10, 0))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later"):
        runpy.run_path(start.__file__)


@posix_only
def test_root_installs_system_libraries_for_the_window_alone(machine, monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    machine.missing = [GL]
    assert machine.start("moves") == [".venv", "."]
    machine.start()
    assert machine.ran == [["apt-get", "update"], INSTALL_GL]
    assert " ".join(INSTALL_GL) in capsys.readouterr().err
    machine.missing, machine.failing = [GL], "apt-get"
    with pytest.raises(start.SetupError, match="sudo apt-get install -y libgl1"):
        machine.start("test")


@posix_only
@pytest.mark.parametrize(("terminal", "answer"), [(True, "y\n"), (True, "\n"), (True, ""), (False, "y\n")])
def test_sudo_is_used_only_with_consent(machine, monkeypatch, terminal, answer):
    machine.start()
    machine.missing = [GL]
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(
        sys, "stdin", type("Input", (io.StringIO,), {"isatty": lambda self: terminal})(answer)
    )
    if terminal and answer == "y\n":
        machine.start()
        assert machine.ran[-1] == ["sudo", *INSTALL_GL]
    else:
        with pytest.raises(start.SetupError, match="sudo apt-get install -y libgl1"):
            machine.start()
        assert machine.ran == []
