"""Set Ringside up in `.venv`, beside this file, and run it. Only Python itself is needed.

python start.py                       open the workbench
python start.py ARGS                  run `ringside ARGS`
python start.py test [PYTEST ARGS]    run the tests
"""

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

# An old Python must get this far, so the file keeps to the syntax of 3.6.
OLDEST_PYTHON = (3, 11)
if sys.version_info < OLDEST_PYTHON:
    sys.exit(
        f"error: Ringside needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
        "Get one from https://www.python.org/downloads/ and run start.py with it."
    )

from workbench import system  # noqa: E402

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
STAMP = VENV / "ringside-installed"
"""Says what was installed. It is written last, so an interrupted install leaves none."""
INTERRUPTED = 130
IN_PARALLEL = ("--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile")


class SetupError(Exception):
    """The message is complete."""


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    install(dev=testing)
    if testing or not arguments or arguments[0] == "open" or Path(arguments[0]).suffix:
        provide_for_qt(on_screen=not testing and system.uses_x11())
    if testing:
        os.chdir(ROOT)
        return hand_over([str(PYTHON), "-m", "pytest", *(arguments[1:] or IN_PARALLEL)])
    # -P: a random.py in the user's folder must not stand in for Python's own.
    return hand_over([str(PYTHON), "-P", "-m", "workbench", *arguments])


def install(*, dev: bool) -> None:
    project = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    wanted = ".[dev]" if dev else "."
    installed = STAMP.read_text(errors="replace").split() if STAMP.exists() else []
    usable = _succeeds([str(PYTHON), "-c", f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"])
    if usable and installed in ([project, wanted], [project, ".[dev]"]):
        return
    _say(f"Setting Ringside up in {VENV}. The first time, this takes a few minutes.")
    STAMP.unlink(missing_ok=True)
    if not usable or not _succeeds([str(PYTHON), "-m", "pip", "--version"]):
        _make_venv(afresh=not usable)
    if not _run([str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--editable", wanted]):
        raise SetupError(
            "pip could not install Ringside; its reason is above. "
            "Check the network and the free disk space, then run this again."
        )
    _point_at_the_project_in_ascii()
    STAMP.write_text(f"{project} {wanted}\n")


def provide_for_qt(*, on_screen: bool) -> None:
    """Install what the system lacks, as root or with the user's consent. Only a font may stay missing."""
    missing = system.missing_libraries(on_screen=on_screen) + system.missing_fonts()
    if not missing:
        return
    command = system.install_command(missing)
    prefix = _as_root(command) if shutil.which(command[0]) else None
    if prefix is not None:
        if command[0] == "apt-get":  # A new machine has no package lists.
            _run([*prefix, "apt-get", "update"])
        _run([*prefix, *command])
    libraries, fonts = system.missing_libraries(on_screen=on_screen), system.missing_fonts()
    if libraries:
        raise SetupError(system.advice(libraries + fonts))
    if fonts:
        _say(f"warning: {system.advice(fonts)}")


def hand_over(command: list[str]) -> int:
    """Become the command, so that it gets the signals and gives the exit status."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda number, frame: None)  # Windows sends Ctrl+C to the child too.
    return subprocess.call(command)


def _make_venv(*, afresh: bool) -> None:
    if not (find_spec("venv") and find_spec("ensurepip")):
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        raise SetupError(
            "this Python lacks its venv or ensurepip module. "
            f"On Debian and Ubuntu, install them with:\n  sudo apt-get install {package}"
        )
    if afresh:
        command = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    else:
        command = [str(PYTHON), "-m", "ensurepip", "--upgrade"]
    if not _run(command):
        raise SetupError(f"cannot set up {VENV}; the reason is above. Delete it, then run this again.")


def _point_at_the_project_in_ascii() -> None:
    """pip writes the project's path in UTF-8, but Python 3.11 reads it in the system's encoding."""
    if not str(ROOT).isascii():
        for pointer in VENV.glob("**/site-packages/*ringside*.pth"):
            pointer.write_text(os.path.relpath(ROOT, pointer.parent) + "\n")


def _as_root(command: list[str]) -> list[str] | None:
    """What goes before a command to run it as root; None where that is impossible or unwanted."""
    needed = f"The window needs system packages that are missing:\n  {shlex.join(command)}"
    if sys.platform != "win32" and os.geteuid() == 0:
        _say(f"{needed}\nInstalling them.")
        return []
    if not (sys.stdin.isatty() and shutil.which("sudo")):
        return None
    _say(f"{needed}\nInstall them now, with sudo? [y/N]")
    return ["sudo"] if sys.stdin.readline().strip().lower() in ("y", "yes") else None


def _run(command: list[str]) -> bool:
    """Its output goes to standard error, which keeps a pipe such as `--format json | jq` clean."""
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode == 0


def _succeeds(command: list[str]) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0
    except OSError:
        return False


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetupError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        _say("Interrupted. Run this again to carry on.")
        sys.exit(INTERRUPTED)
