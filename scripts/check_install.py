"""Install Ringside from a wheel and from a git URL, and use each install read-only, away from the checkout.

python -m scripts.check_install [--python PATH]

It installs the last commit, fetches the dependencies and compiles every game, so it takes some minutes. The
window needs a display, or QT_QPA_PLATFORM=offscreen. Run as root, it uses the install as `nobody`; then name
a Python that this user may run.
"""

import argparse
import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
NOBODY = 65534
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
MATCHES = ("headhunter limb_breaker", "rammer spinner", "brawler marksman", "auto picket --size VERY_SMALL")


def run(*command: object, **options: Any) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    if done.returncode or "Traceback" in done.stderr:
        sys.exit(f"failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return str(done.stdout)


def set_writable(folder: Path, writable: bool) -> None:
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            mode = path.stat().st_mode
            path.chmod(mode | stat.S_IWUSR if writable else mode & ~0o222)


def check(source: str, python: str, base: Path) -> None:
    """The kernel cache goes by the install's path, so every install has the same one."""
    venv, own = base / "the environment", base / "Zoë's files"
    programs = venv / ("Scripts" if sys.platform == "win32" else "bin")
    print(f"Installing {source}", flush=True)
    run(python, "-m", "venv", "--clear", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv, "install", source, cwd=base)
    shutil.rmtree(own / "home", ignore_errors=True)
    own.mkdir(exist_ok=True)
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "XDG"))
    }
    environment |= {
        "HOME": str(own),
        "RINGSIDE_HOME": str(own / "home"),
        "RINGSIDE_CACHE": str(own / "cache"),
    }
    as_user: dict[str, Any] = {"cwd": own, "env": environment | {"PYTHONIOENCODING": "utf-8"}}
    if IS_ROOT:
        os.chown(own, NOBODY, NOBODY)
        as_user |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    set_writable(venv, False)
    try:
        for match in MATCHES:
            result = json.loads(
                run(programs / "ringside", "run", *match.split(), "--format", "json", **as_user)
            )
            run(programs / "ringside", "replay", "summary", result["replay"], **as_user)
            print(f"  terminal: {result['game']}, {result['method']} after {result['turns']}", flush=True)
        probe = shutil.copy(Path(__file__).with_name("install_probe.py"), base)
        print(run(programs / "python", probe, **as_user), end="", flush=True)
    finally:
        set_writable(venv, True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="the one to make the environments with")
    python = parser.parse_args().python
    with tempfile.TemporaryDirectory(prefix="ringside été à ") as scratch:
        base = Path(scratch)
        base.chmod(0o755)
        run("git", "clone", ROOT, base / "a clone")
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", base, base / "a clone")
        (wheel,) = base.glob("*.whl")
        print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB")
        for source in (str(wheel), f"git+{(base / 'a clone').as_uri()}"):
            check(source, python, base)
    print("Both installs work.")


if __name__ == "__main__":
    main()
