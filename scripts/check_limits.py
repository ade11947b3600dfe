"""Give the command line input past each limit of docs/limits.md, under a memory cap. It needs Linux.

python -m scripts.check_limits [WORD]    # only the cases with that word in their names
"""

import gzip
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parent.parent
MB = 1_000_000
MOST_ADDRESS_SPACE = 2000 * MB
"""The libraries map nearly half of it."""
MOST_SECONDS = 10
CAPPED = f"""
import resource, sys, simcore, workbench.cli.main
resource.setrlimit(resource.RLIMIT_AS, ({MOST_ADDRESS_SPACE},) * 2)
resource.setrlimit(resource.RLIMIT_CPU, ({MOST_SECONDS},) * 2)
if sys.argv[1].startswith("simcore."):
    try:
        match = simcore.play(["headhunter"] * 2).replay
        eval(" ".join(sys.argv[1:]))
    except simcore.RingsideError as error:
        sys.exit(str(error))
else:
    workbench.cli.main.main()
"""


class Case(NamedTuple):
    name: str
    """Also that of its file, which stands for FILE in the command."""
    command: str
    """Or a call of `simcore`, for what the command line does not take."""
    says: str
    write: Callable[[Path], object] = lambda path: None


def text(make: Callable[[], str]) -> Callable[[Path], object]:
    return lambda path: path.write_text(make(), encoding="utf-8")


def huge(start: bytes) -> Callable[[Path], object]:
    def write(path: Path) -> None:
        with path.open("wb") as file:
            file.write(start)
            file.truncate(20_000 * MB)  # A hole, which takes no room.

    return write


def zipped(start: str, unit: str, megabytes: int, end: str = "") -> Callable[[Path], object]:
    """gzip's members follow one another, so a megabyte is compressed only once."""

    def write(path: Path) -> None:
        first, middle, last = (
            gzip.compress(each.encode()) for each in (start, unit * (MB // len(unit)), end)
        )
        path.write_bytes(first + middle * megabytes + last)

    return write


def many(part: str, count: int) -> str:
    return ",".join(part.replace("#", str(number)) for number in range(count))


def lines(line: str, count: int) -> Callable[[Path], object]:
    return text(lambda: "".join(line.replace("#", str(number)) + "\n" for number in range(count)))


def replay_with_a_bomb(path: Path) -> None:
    import msgspec

    from simcore import open_replay
    from simcore.replay.encoding import Encoder

    packer = zlib.compressobj()
    first, more = (packer.compress(b" " * MB) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    with open_replay(ROOT / "tests/games/tactics/samples/version-2.replay") as replay:
        batches = list(replay.batches())
        encoder = Encoder(
            msgspec.structs.replace(replay.header, preamble=first + more * 4000), batches[0].schema
        )
        path.write_bytes(b"".join([*map(encoder.batch, batches), encoder.end(replay.outcome)]))


def replay_with(events: int = 0, text: int = 0, batches: int = 1, turn: int = 1) -> Callable[[Path], object]:
    """A bout of one-frame batches, each with that many events and bytes of text, and with seals that fit."""

    def write(path: Path) -> None:
        import pyarrow as pa

        from simcore import open_replay
        from simcore.replay.encoding import Encoder

        with open_replay(ROOT / "tests/replay/samples/version-2.replay") as replay:
            first = next(replay.batches())
            columns = dict(zip(replay.columns, first.slice(1, 1).columns, strict=True))
            event = first["events"].flatten()[0]
            columns["events"] = pa.ListArray.from_arrays([0, events], pa.repeat(event, events))
            columns["ending"], columns["turn"] = pa.array([" " * text]), pa.array([turn])
            batch = pa.record_batch(columns)
            encoder = Encoder(replay.header, batch.schema)
            path.write_bytes(b"".join([*map(encoder.batch, [batch] * batches), encoder.end(replay.outcome)]))

    return write


def field(**more: Any) -> str:
    return json.dumps({"dimensions": {"width": 24, "height": 24}, "terrainInstances": [], **more})


CHECK, INFO, FIELD = "check FILE", "replay info FILE", "battlefield info FILE"
RUN = "run headhunter headhunter"
PIECES = '{"dimensions": {"width": 24, "height": 24}, "terrainInstances": ['
AUDIT = '{"battlefield": {"widthMu": 24, "heightMu": 24}, "turns": ['
ACTIVATION = '{"modelId": "m#", "sideName": "Alpha", "steps": []}'
STEP = '{"actionType": "hold", "success": true, "actorPositionBefore": {"x": 1, "y": 1}}'
STEPS = AUDIT + '{"turn": 1, "activations": [{"modelId": "m", "sideName": "Alpha", "steps": ['
SNAPSHOT = (
    '{"arenaWidth": 800, "arenaHeight": 600, "replay": [{"tick": 0, "bullets": [], "events": [], "robots": ['
)
ROBOT = '{"id":1,"x":1,"y":1,"energy":1}'
TEAM = "[[teams]]\nunits = [{ at = [-5, 0] }]\n"
SUMMARY = "replay summary FILE"
MODELS = "".join(f" --model {3 + number % 9 * 2},{3 + number // 9 * 2}" for number in range(65))
CASES = (
    Case("bot-size.cfos", CHECK, "1 MB", huge(b"STAND\n")),
    Case("bot-lines.cfos", CHECK, "5,000", lines("JAB", 250_000)),
    Case("bot-depth.cfos", CHECK, "64", text(lambda: "IF " + "(" * MB)),
    Case("bot-vars.cfos", CHECK, "64", lines("VAR v# = 0", 5000)),
    Case("bot-states.cfos", CHECK, "64", lines("STATE s#", 5000)),
    Case("bot-plots.cfos", CHECK, "256", lines("PLOT p# = 1", 5000)),
    Case("scenario-size.toml", CHECK, "3,000,000", huge(b"")),
    Case("scenario-brackets.toml", CHECK, "not TOML", text(lambda: "a = " + "[" * 2 * MB)),
    Case("scenario-dotted-key.toml", CHECK, "16 dots", text(lambda: "a." * MB + "a = 1")),
    Case("scenario-dotted-table.toml", CHECK, "16 dots", text(lambda: "[" + "a." * MB + "a]")),
    Case(
        "scenario-units.toml",
        CHECK,
        "at most 8",
        text(lambda: f"[[teams]]\nunits = [{many('{at=[1,1]}', 100_000)}]"),
    ),
    Case(
        "scenario-boxes.toml",
        CHECK,
        "at most 64",
        text(lambda: f"{TEAM}[field]\nboxes = [{many('[1,1,1,1]', 100_000)}]"),
    ),
    Case(
        "scenario-cells.toml",
        CHECK,
        "40,000",
        text(lambda: f"{TEAM}[field]\nbounds = [-9999, -9999, 9999, 9999]"),
    ),
    Case(
        "scenario-abilities.toml",
        CHECK,
        "at most 52",
        text(lambda: TEAM + '[[abilities]]\nname = "A"\n' * 50_000),
    ),
    Case(
        "battle-models.toml",
        CHECK,
        "20",
        text(lambda: '[alpha]\nmodels = [{ archetype = "Average", count = 1000000000 }]'),
    ),
    Case("battle-kits.toml", CHECK, "at most 100", lines('[[kits]]\nitems = ["Sword"]', 50_000)),
    Case("field-size.json", FIELD, "32 MB", huge(b"{")),
    Case("field-bomb.json.gz", FIELD, "32 MB", zipped("{", " ", 20_000)),
    Case("field-side.json", FIELD, "100", text(lambda: field(dimensions={"width": 1e9, "height": 1e9}))),
    Case(
        "field-objects.json.gz",
        FIELD,
        "1,000,000",
        zipped(PIECES, '{"typeRef":"Tree"},', 33, '{"typeRef":"Tree"}]}'),
    ),
    Case("field-empty-pieces.json.gz", FIELD, "1,000,000", zipped(PIECES, "{},", 33, "{}]}")),
    Case(
        "field-vertices.json.gz",
        FIELD,
        "1,000,000",
        zipped(PIECES + '{"typeRef":"Tree","vertices":[', '{"x":1,"y":1},', 33, '{"x":1,"y":2}]}]}'),
    ),
    Case(
        "field-pieces.json.gz",
        FIELD,
        "2,000",
        zipped(PIECES, '{"typeRef":"Tree"},', 18, '{"typeRef":"Tree"}]}'),
    ),
    Case(
        "field-outline.json.gz",
        FIELD,
        "64",
        zipped(PIECES + '{"typeRef":"Tree","vertices":[', '{"x":1,"y":1},', 13, '{"x":1,"y":2}]}]}'),
    ),
    Case("audit-size.json", INFO, "64 MB", huge(AUDIT.encode())),
    Case("audit-bomb.json.gz", INFO, "64 MB", zipped(AUDIT, " ", 20_000)),
    Case(
        "audit-models.json",
        INFO,
        "64",
        text(lambda: AUDIT + f'{{"turn": 1, "activations": [{many(ACTIVATION, 40_000)}]}}]}}'),
    ),
    Case("audit-steps.json.gz", INFO, "50,000", zipped(STEPS, STEP + ",", 63, STEP + "]}]}]}")),
    Case("audit-turns.json.gz", INFO, "objects and lists", zipped(AUDIT, "{},", 63, "{}]}")),
    Case("audit-more-turns.json.gz", INFO, "50,000", zipped(AUDIT, "{},", 15, "{}]}")),
    Case("unknown-bomb.json.gz", INFO, "200 MB", zipped("{", " ", 20_000)),
    Case("jrobots-size.json", INFO, "200 MB", huge(SNAPSHOT.encode())),
    Case("jrobots-bomb.json.gz", INFO, "200 MB", zipped(SNAPSHOT, " ", 20_000)),
    Case("jrobots-robots.json.gz", INFO, "8", zipped(SNAPSHOT, ROBOT + ",", 199, ROBOT + "]}]}")),
    Case("log-size.log", INFO, "100 MB", huge(b"CFA run log\n")),
    Case("log-line.log", INFO, "65,536", text(lambda: "CFA run log\n" + "x" * 99 * MB + "\n")),
    Case("report-bomb.json.gz", "report FILE", "50 MB", zipped("{", " ", 20_000)),
    Case(
        "bgar-roster.bgar",
        INFO,
        "roster",
        lambda path: path.write_bytes(b"BGAR\1" + bytes(35) + b"\xff" * 99),
    ),
    Case("replay-schema.replay", INFO, "cut off", huge(b"ARROW1\0\0\xff\xff\xff\xff\xf8\xff\xff\x7f")),
    Case("replay-preamble.replay", SUMMARY, "damaged", replay_with_a_bomb),
    Case("replay-batch.replay", SUMMARY, "256 MB", replay_with(text=300 * MB)),
    Case("replay-events.replay", SUMMARY, "8,000,000", replay_with(events=2 * MB)),
    Case("replay-ratio.replay", SUMMARY, "300 times", replay_with(text=50 * MB, batches=40)),
    Case("replay-turn.replay", SUMMARY, "column turn", replay_with(turn=2**40)),
    Case("turns", f"{RUN} --max-turns 10000001", "10000000"),
    Case("teams", f"{RUN} --teams 99v99", "teams"),
    Case("iterations", "run headhunter mcts:2000001", "2,000,000"),
    Case("entrants", "tournament" + " headhunter" * 33, "32"),
    Case("rounds", "tournament headhunter limb_breaker --rounds 100000001", "100,000,000"),
    Case("matches", "score headhunter --matches 100000001", "100000000"),
    Case("threads", "tournament headhunter limb_breaker --threads 1025", "1,024"),
    Case("runs", "validate SMALL 50 100001 1", "100000"),
    Case("opponents", "score headhunter --against" + " limb_breaker" * 33, "32"),
    Case("params.cfos", "tune FILE", "32", lines("PARAM p# = 1 IN 0..9\nIF DISTANCE > p# THEN ADVANCE", 33)),
    Case("weighed-rules.cfos", "worth FILE", "500", lines("JAB", 501)),
    Case("watch", "simcore.watch(match, '1+' * 10**7 + '1', unit=0)", "1,000"),
    Case("order", "simcore.branch(match, 1, orders={0: ['JAB;' * 10**7]})", "2,000"),
    Case("terrain-models", f"battlefield los SMALL 1,1 23,23{MODELS}", "64"),
    Case("terrain-route", "battlefield agility SMALL" + " 1,1 2,2" * 501, "1,000"),
)


def is_refused(case: Case, folder: Path) -> bool:
    path = folder / case.name
    # A process starts with its parent's peak of memory, so large files are written by another.
    writer = multiprocessing.get_context("fork").Process(target=case.write, args=(path,))
    writer.start()
    writer.join()
    words = [str(path) if word == "FILE" else word for word in case.command.split()]
    environment = os.environ | {"RINGSIDE_HOME": str(folder), "OPENBLAS_NUM_THREADS": "1"}
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        command = [sys.executable, "-c", CAPPED, *words]
        process = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        said = output.read().replace(str(path), "FILE")
    path.unlink(missing_ok=True)
    passed = process.returncode in (1, 2) and case.says in said and "Traceback" not in said
    cost = f"{usage.ru_utime + usage.ru_stime:4.1f} s {usage.ru_maxrss // 1000:5} MB"
    failure = "" if passed else f"  FAILED, status {process.returncode}: {said[-200:]!r}"
    print(f"{case.name:28} {cost}{failure}", flush=True)
    return passed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        results = [is_refused(case, Path(scratch)) for case in CASES if "".join(sys.argv[1:]) in case.name]
    sys.exit(not all(results))
