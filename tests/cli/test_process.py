"""What shows only in a real process: imports, pipes, terminals, signals and limits."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import simcore
from simcore.replay import runs
from tests.cli.conftest import COMMAND, posix_only
from tests.replay.matches import IDLE

ENDLESS = ["run", "idle.cfos", "idle.cfos", "--max-turns", "10000000"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
STYLE = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")


def run(words, **options):
    return subprocess.run([*COMMAND, *words], **PIPES | options)


def limit(name, most):
    import resource

    resource.setrlimit(getattr(resource, name), (most, most))


def as_from_a_terminal():
    """A background job inherits ignored signals."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    limit("RLIMIT_CORE", 0)


def on_a_terminal(words, stream):
    """What appears on an 80-column terminal that is that stream, and what the other stream holds."""
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    environment = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
    options = PIPES | {stream: terminal, "stdin": subprocess.DEVNULL, "env": environment | {"TERM": "xterm"}}
    with subprocess.Popen([*COMMAND, *words], **options) as child:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # This is how Linux ends a terminal.
            while more := os.read(screen, 65536):
                shown += more
        os.close(screen)
        other = (child.stderr or child.stdout).read()
    assert child.returncode == 0
    return STYLE.sub("", shown.decode()), other


@pytest.mark.parametrize(
    "words", ["--help", "--version", "check headhunter", "moves", "replay dump bout.replay"]
)
def test_light_commands_load_neither_numba_nor_qt(words):
    ran = run(words.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in ran.stderr.splitlines()}
    assert ran.returncode == 0
    assert "simcore" in loaded
    assert not loaded & {"numba", "llvmlite", "PySide6", "pyqtgraph"}


@posix_only
@pytest.mark.parametrize(
    "words", ["--version", "moves --format table", "replay dump bout.replay --format json"]
)
def test_a_closed_pipe_ends_a_command_quietly(words):
    reading, writing = os.pipe()
    os.close(reading)
    ran = run(words.split(), stdout=writing)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (1, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("words", ["--version", "replay dump bout.replay"])
def test_output_to_a_full_disk_is_one_message(words):
    with Path("/dev/full").open("w") as full:
        ran = run(words.split(), stdout=full)
    assert (ran.returncode, ran.stderr) == (1, "error: cannot write the output: no space left on device\n")


def test_ctrl_c_while_loading_is_quiet():
    Path("typer.py").write_text("raise KeyboardInterrupt")  # `python -m` looks in the working folder first.
    ran = run(["--version"])
    assert (ran.returncode, ran.stdout, ran.stderr) == (130, "", "")


def test_json_is_valid_in_any_encoding():
    simcore.play([simcore.compile_bot(f"name: É 拳 😀\n{IDLE}")] * 2, max_turns=1).replay.save("a.replay")
    ran = run(
        ["replay", "roster", "a.replay", "--format=json"], env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert json.loads(ran.stdout)[0]["bot"] == "É 拳 😀"


@posix_only
def test_a_terminal_gets_a_table_that_fits_it():
    shown, errors = on_a_terminal(["moves"], "stdout")
    assert (errors, "\t" in shown, "…" in shown) == ("", False, False)
    assert re.match("command +needs +cost", shown)
    assert max(map(len, shown.splitlines())) <= 80


@posix_only
def test_progress_goes_to_standard_error_alone():
    shown, printed = on_a_terminal(["tournament", "headhunter", "limb_breaker", "--rounds", "50"], "stderr")
    assert "100/100" in shown
    assert "Headhunter" not in shown
    assert [line.split("\t")[0] for line in printed.splitlines()] == ["program", "Headhunter", "Limb Breaker"]


@posix_only
@pytest.mark.parametrize(
    ("name", "status", "cause"),
    [
        ("SIGKILL", -9, "Ringside was killed"),
        ("SIGSEGV", -11, "Segmentation fault"),
        ("SIGTERM", 130, "ended by the signal SIGTERM"),
        ("SIGHUP", 130, "ended by the signal SIGHUP"),
        ("SIGINT", 130, "interrupted with Ctrl+C"),
    ],
)
def test_a_signal_leaves_a_replay_and_a_note_of_the_cause(name, status, cause):
    with subprocess.Popen([*COMMAND, *ENDLESS], preexec_fn=as_from_a_terminal, **PIPES) as child:
        while child.poll() is None and not any(run.size > 200_000 for run in runs.list_runs()):
            time.sleep(0.02)
        child.send_signal(getattr(signal, name))
        assert child.communicate() == ("", "")
    assert child.returncode == status
    assert cause in cause_of_the_cut_off_run()


@posix_only
def test_a_failing_write_is_one_message_and_a_note():
    ran = run(ENDLESS, preexec_fn=lambda: limit("RLIMIT_FSIZE", 2_000_000))
    message = f"cannot write {runs.list_runs()[0].path}: file too large"
    assert (ran.returncode, ran.stdout, ran.stderr) == (1, "", f"error: {message}\n")
    assert cause_of_the_cut_off_run() == f"The recording stopped: {message}"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf_8(ringside):
    name = os.fsdecode(b"caf\xe9.replay")
    assert ringside("run headhunter limb_breaker --format json --out", name).json["replay"] == name
    assert ringside("replay info --format json", name).json["finished"]


def cause_of_the_cut_off_run():
    [kept] = runs.list_runs()
    with simcore.open_replay(kept.path) as replay:
        assert not replay.finished
        assert replay.channel("turn").tolist() == list(range(len(replay)))
    return runs.crash_cause(kept.path)
