"""A user's mistake gets one message on standard error, the right exit status, and harms nothing."""

from pathlib import Path

import pytest

from tests.replay.matches import IDLE
from workbench import system

RUN = "run headhunter limb_breaker"


@pytest.fixture(autouse=True)
def bad_files(folder):
    Path("bad.cfos").write_text(f"{IDLE}JABB\n")
    Path("binary.cfos").write_bytes(bytes(range(256)))
    Path("empty.replay").touch()
    Path("folder.replay").mkdir()
    data = bytearray(Path("bout.replay").read_bytes())
    Path("stub.replay").write_bytes(data[:5000])
    data[len(data) // 2] ^= 1
    Path("damaged.replay").write_bytes(data)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run missing.cfos missing.cfos --out bout.replay", "cannot read missing.cfos: no such file"),
        ("run binary.cfos headhunter", "is not UTF-8 text"),
        ("tournament bout.replay headhunter", "is not UTF-8 text"),
        ("run folder.replay headhunter", "cannot read folder.replay"),
        ("run hedhunter headhunter", "did you mean headhunter?"),
        ("run headhunter --out new.replay", "takes 2 bots, not 1"),
        ("tournament headhunter", "takes 2 to 32 bots, not 1"),
        (f"{RUN} --rules modern --out bout.replay", "has no rules modern; use standard or classic"),
        (f"{RUN} --game chess", "unknown game chess"),
        (f"{RUN} --out idle.cfos", "must end in .replay"),
        (f"{RUN} --out idle.cfos/a.replay", "cannot create the folder idle.cfos: a file is in the way"),
        (f"{RUN} --out folder.replay", "it is a folder"),
        ("check idle.cfos idle.cfos --game chess", "unknown game chess"),
        ("moves chess", "unknown game chess"),
        ("missing.cfos", "cannot read missing.cfos"),
        ("replay info missing.replay", "cannot read missing.replay"),
        ("replay info folder.replay", "cannot read folder.replay"),
        ("replay info empty.replay", "empty.replay is empty"),
        ("replay info binary.cfos", "binary.cfos is not a replay"),
        ("replay info stub.replay", "was cut off before its first batch"),
        *((f"replay {query} damaged.replay", "is damaged") for query in ("info", "events", "dps", "dump")),
        *((f"replay {query} damaged.replay 1", "is damaged") for query in ("frame", "step", "agent")),
        ("replay dump damaged.replay --format json", "is damaged"),
        ("replay frame bout.replay 9999", "has frames 0 to"),
        ("replay step bout.replay 9999", "a turn of this replay must be"),
        ("replay agent bout.replay green", "its units are red, blue"),
        ("replay events bout.replay blu", "did you mean blue?"),
        ("replay info a\x1b[2J.replay", "cannot read a [2J.replay"),
    ],
)
def test_the_input_is_at_fault(ringside, words, message):
    before = files()
    ran = ringside(words)
    assert (ran.status, ran.out) == (1, "")
    [line] = ran.err.splitlines()
    assert message in line
    assert line.count("error: ") == 1
    assert files() == before


@pytest.mark.parametrize("command", ["run", "tournament"])
def test_a_bad_program_is_shown_once(ringside, command):
    ran = ringside(f"{command} bad.cfos bad.cfos")
    assert ran == (
        1,
        "",
        "bad.cfos:3:1: error: unknown command JABB; did you mean JAB?\n    JABB\n    ^^^^\n",
    )


def test_an_unwritable_home_stops_only_what_needs_it(ringside, home):
    home.write_text("mine")
    before = files()
    ran = ringside(f"{RUN} --out bout.replay")
    assert ran == (1, "", f"error: cannot create the folder {home / 'runs'}: a file is in the way\n")
    assert files() == before
    assert ringside(f"{RUN} --no-record").status == 0


def test_a_cache_that_cannot_be_searched_stops_nothing(ringside, monkeypatch):
    monkeypatch.setenv("RINGSIDE_CACHE", "x" * 300)  # Root may search any folder, but none has such a name.
    assert ringside(RUN).status == 0


def test_what_keeps_the_window_from_opening_is_said(ringside, monkeypatch):
    monkeypatch.setattr(system, "obstacle", lambda: "there is no display")
    assert ringside("") == (1, "", "error: there is no display\n")


@pytest.mark.parametrize(
    "words",
    [
        "chek idle.cfos",
        "--nonsense",
        "check",
        "run",
        "replay",
        "replay nonsense bout.replay",
        "replay frame bout.replay",
        "replay frame bout.replay last",
        f"{RUN} --format xml",
        f"{RUN} --seed -1",
        f"{RUN} --seed 4294967296",
        f"{RUN} --max-turns 0",
        "tournament headhunter limb_breaker --rounds 0",
        "tournament headhunter limb_breaker --threads 0",
    ],
)
def test_wrong_usage(ringside, words):
    ran = ringside(words)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith("Usage: ringside")
    assert ran.err.count("Error: ") == 1
