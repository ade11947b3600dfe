"""Every parser and reader, with valid samples, and with what Ringside goes on to do with their results."""

import gzip
import json
import random
import sqlite3
import zlib
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import msgspec
import numpy as np
import pyarrow as pa
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

import simcore
from simcore import folders, registry, terrain
from simcore.engine.orders import commands_in
from simcore.errors import RingsideError
from simcore.games.skirmish.editing.sketch import sketch_of
from simcore.lab import reports
from simcore.replay import queries
from simcore.replay.encoding import Encoder
from simcore.replay.exporting import formats_for
from simcore.replay.opening import distrusting, open_for_queries
from simcore.teams import sides_of
from simcore.terrain import writing
from simcore.terrain.densities import densities_of
from tests.fuzzing.mutations import NUMBERS, TEXTS, of_bytes, of_json, of_row, of_text
from tests.games.cage.sample_logs import BOUT
from tests.games.skirmish.bgar_samples import DUEL
from tests.games.tactics import audits
from tests.games.tank import test_jrobots
from workbench.cli import bots, validate
from workbench.cli.output import Format
from workbench.gui.arena.camera import Camera
from workbench.gui.arena.picture import MARKS, paint_scene
from workbench.gui.arena.scene import Moment, Scene
from workbench.gui.drawing import painting
from workbench.gui.games import painter_for
from workbench.gui.look import Theme
from workbench.gui.state import history, session
from workbench.gui.state.settings import SettingsFile
from workbench.gui.state.workspace import Workspace

TESTS = Path(__file__).parent.parent
ROOT = TESTS.parent
PAIR = ["headhunter", "limb_breaker"]


class Reader(NamedTuple):
    file: str
    samples: Callable[[], list[bytes]]
    mutate: Callable[[bytes, random.Random], bytes]
    use: Callable[[Path], object]


def spoilt(name, seed):
    """The same bytes for the same seed."""
    reader, chance = READERS[name], random.Random(f"{name} {seed}")
    data = chance.choice(samples_of(name))
    for _ in range(chance.choice((1, 1, 1, 2, 3))):
        data = reader.mutate(data, chance)
    return data


def is_accepted(name, data, folder):
    """The rule: a result or a `RingsideError`. Any other exception comes through."""
    path = folder / READERS[name].file
    path.write_bytes(data)
    try:
        READERS[name].use(path)
    except RingsideError as error:
        assert str(error), "a refusal says why"
        return False
    return True


@cache
def samples_of(name):
    return READERS[name].samples()


def _files(*patterns):
    return lambda: [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def _texts(*texts):
    return lambda: [text.encode() for text in texts]


def _words(parse):
    """As an argument on the command line, which need not be UTF-8."""
    return lambda path: parse(path.read_bytes().decode(errors="surrogateescape"))


# Bots and scenarios


def _bot(path):
    try:
        bot = simcore.load_bot(path)
    except simcore.BotError as error:
        bots.explain(error)
        raise
    if not bot.program.plans:
        _reopen(simcore.play([bot, bot], max_turns=2 if bot.game.turn_taking else 30).replay)


def _reopen(replay):
    """A file is checked more strictly than a replay in memory, but what Ringside writes must pass."""
    path = folders.home() / "reopened.replay"
    replay.save(path)
    try:
        with simcore.open_replay(path) as again:
            again.verify()
            if not again.header.origin:
                simcore.Match.from_replay(again, -1)
    except RingsideError as error:
        raise AssertionError(f"its own file is refused: {error}") from error


def _order(text):
    refusals = []
    for game in registry.games().values():
        try:
            commands_in(game, text)
        except RingsideError as error:
            refusals.append(error)
    if len(refusals) == len(registry.games()):
        raise refusals[0]


def _skirmish(path):
    with suppress(RingsideError):
        sketch_of(path.read_bytes().decode(errors="replace"))
    _play(["brawler", "marksman"], scenario=path, max_turns=30)


def _battle(path):
    _play(["picket", "berserker"], scenario=path, max_turns=1, lighting="twilight")


def _play(names, **setup):
    replay = simcore.play(names, **setup).replay
    simcore.summarise(replay)
    _paint(replay)
    _reopen(replay)


def _data_files():
    return [b'size = "VERY_SMALL"\n' + each for each in _files("resources/tactics/*.toml")()]


# Recordings


def _recording(path, frame=0):
    with closing(open_for_queries(path)) as source:
        if not isinstance(source, simcore.Replay):
            for report in (source.info(), source.roster(), source.events(None), source.dps(), source.dump()):
                deque(report.tsv, 0)
    with simcore.open_replay(path) as replay:
        if replay.is_own:
            _reopen(replay)
        queries.info(replay)
        queries.frame(replay, -1)
        for query in (queries.roster, queries.events, queries.dps, queries.dump):
            deque(query(replay).rows, 0)
        simcore.summarise(replay).as_json()
        _paint(replay, frame)
        for foreign in replay.game.foreign:
            if foreign.ending in formats_for(replay.game):
                simcore.convert(replay, path.with_name(f"converted{foreign.ending}"))
        with suppress(RingsideError):
            simcore.why(replay, frame + 1)


def _paint(replay, frame=0):
    game, box = painter_for(replay), QRectF(0, 0, 400, 400)
    to_pixels, overlays = Camera().transform(game.bounds, box, y_down=game.y_down), [*game.overlays, MARKS]
    image = QImage(box.size().toSize(), QImage.Format.Format_RGB32)
    for position in (min(frame + 0.8, len(replay) - 1), len(replay) - 1):
        moment = Moment(replay, replay.glance, position)
        scene = Scene(moment, _theme(), box, to_pixels, 0, dict.fromkeys(overlays, True))
        with painting(image) as painter:
            paint_scene(painter, scene)


@cache
def _theme():
    return Theme(dark=True)


def _audits():
    return [gzip.decompress(*_files("tests/*/*/samples/audit*.gz")()), json.dumps(audits.small()).encode()]


@cache
def _matches():
    """A short one of each game, and a branch."""
    played = [
        simcore.play(game.opening[:2], max_turns=1 if game.turn_taking else 20).replay
        for game in registry.games().values()
    ]
    return [*played, simcore.branch(played[0], 5, seed=7).replay]


def _heads():
    def head(number, replay):
        parts = {"match": number, "header": replay.header, "outcome": replay.outcome}
        return msgspec.json.encode(parts)

    return [head(*each) for each in enumerate(_matches())]


def resealed(replay, header, outcome, path, batches=None):
    """Under another header or with other frames, and with seals that fit, as another program might write."""
    batches = batches or list(replay.batches())
    encoder = Encoder(header, batches[0].schema)
    path.write_bytes(b"".join([*map(encoder.batch, batches), encoder.end(outcome)]))
    return path


def _with_head(path):
    try:
        parts = json.loads(path.read_bytes())
        replay = _matches()[parts["match"]]
        header, outcome = (msgspec.Raw(json.dumps(parts[key]).encode()) for key in ("header", "outcome"))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise RingsideError("the harness cannot make a replay of this") from None
    _recording(resealed(replay, header, outcome, path.with_suffix(".replay")))


@cache
def _recordings():
    """Those, a planner's match, and an import of each game."""
    folder = folders.home()
    folder.mkdir(parents=True, exist_ok=True)
    imports = []
    for name in ("log", "jrobots", "bgar", "audit"):
        (folder / READERS[name].file).write_bytes(samples_of(name)[-1])
        imports.append(simcore.open_replay(folder / READERS[name].file))
    return [*_matches(), simcore.play(["headhunter", "mcts:5"], max_turns=5).replay, *imports]


def _rows():
    """The first, the last and the busiest frame of each."""
    return [
        json.dumps({"match": number, "frame": frame, "row": replay.frame(frame)}, default=list).encode()
        for number, replay in enumerate(_recordings())
        for frame in (0, len(replay) - 1, int(np.bincount(replay.events.frames, minlength=1).argmax()))
    ]


def with_row(replay, frame, row, path):
    """A column that the row lacks is left out. A value of another type takes the place of a whole column."""
    table, columns = replay.table(), {}
    for name in filter(row.__contains__, replay.columns):
        values = table[name].to_pylist()
        values[frame] = row[name]
        try:
            columns[name] = pa.array(values, table[name].type)
        except (pa.ArrowException, TypeError, OverflowError):
            columns[name] = pa.array([row[name]] * len(values))
    return resealed(replay, replay.header, replay.outcome, path, [pa.record_batch(columns)])


def _with_row(path):
    parts, path = json.loads(path.read_bytes()), path.with_suffix(".replay")
    try:
        with_row(_recordings()[parts["match"]], parts["frame"], parts["row"], path)
    except (pa.ArrowException, TypeError, OverflowError, UnicodeError):
        raise RingsideError("the harness cannot make a replay of this") from None
    with distrusting(path):  # As in the terminal. What is left to find is a crash, a hang or a flood.
        _recording(path, parts["frame"])


def _battle_played():
    return next(replay for replay in _matches() if replay.header.preamble)


def _with_preamble(path):
    replay = _battle_played()
    header = msgspec.structs.replace(replay.header, preamble=zlib.compress(path.read_bytes()))
    _recording(resealed(replay, header, replay.outcome, path.with_suffix(".replay")))


# Terrain, and what Ringside keeps for itself


def _battlefield(path):
    field = terrain.load(path)
    writing.encode(field)
    terrain.path(field, (1, 1), (field.width - 1, field.height - 1))
    terrain.sight(field, (1, 1), (field.width - 1, field.height - 1))


def _report(path):
    report = reports.load(path)
    reports.calibrate([report], 0)
    validate.report(path, Format.TABLE)


def _settings(path):
    """They are never refused: the window must open."""
    file = SettingsFile(path)
    try:
        workspace = Workspace(SimpleNamespace(submit=lambda task: None), file, file.load()[0])
        session.begin(workspace, [])
        session.remember(workspace)
    except RingsideError as error:
        raise AssertionError("the window would not open") from error


def _all_settings():
    (sample,) = _files("tests/gui/samples/settings*")()
    more = json.loads(sample) | {"watches": {"cage": [{"expression": "GAP"}]}, "fields": {"tank": ["rammer"]}}
    documents = [{"file": "brawler.cfos", "bundled": True}, {"file": "a.cfos", "path": "a.cfos", "base": "0"}]
    scenario = {"file": "lanes.toml", "game": "skirmish", "bundled": True, "unsaved": "dt = 1", "text": "#"}
    more["session"] |= {"game": "skirmish", "rules": "standard", "documents": documents, "matchup": [0, 0]}
    more["session"] |= {"teams": [0, 1], "max_turns": 50, "scenarios": [scenario], "scenario": 0}
    return [sample, json.dumps(more).encode()]


def _history(path):
    bot = path.with_suffix(".cfos")
    history.folder_of(bot).mkdir(parents=True, exist_ok=True)
    path.replace(history.folder_of(bot) / "000001-abc.json")
    found, unread = history.versions(bot)
    assert len(found) + unread == 1


@cache
def _standings():
    return simcore.tournament(PAIR, rounds=20, store=False)


def _store(path):
    """It only saves work, so whatever it holds, the answer is the same."""
    assert simcore.tournament(PAIR, rounds=20, threads=1, store=path) == _standings()


def _stores():
    path = folders.home() / "sample.sqlite"
    for rounds in (5, 12, 20):
        simcore.tournament(PAIR, rounds=rounds, store=path)
    return [path.read_bytes()]


def _of_store(data, chance):
    """Its pages are mostly empty, so damage goes where something is written."""
    if chance.randrange(2):
        place = chance.choice([place for place, byte in enumerate(data) if byte] or [0])
        return (
            data[:place] + of_bytes(data[place : place + 8], chance).ljust(8, b"\0")[:8] + data[place + 8 :]
        )
    with closing(sqlite3.connect(":memory:")) as connection, suppress(sqlite3.Error, UnicodeError):
        connection.deserialize(data)
        column = chance.choice(("stop", "results", "series"))
        value = chance.choice((*(n for n in NUMBERS if abs(n) < 2**63), *TEXTS, 0.5, b"", zlib.compress(b"")))
        connection.execute(f"UPDATE pieces SET {column} = ? WHERE rowid = ?", (value, chance.randint(1, 6)))
        connection.commit()
        return connection.serialize()
    return data


_ORDERS = ("L_JAB HEAD", "TURN 6; FIRE", "MOVE -2.5; FIRE 90", "ATTACK NEAREST", "MOVE_TO 3, 4", "HOLD")
READERS = {
    "bot": Reader("bot.cfos", _files("command_sets/*/*.cfos", "resources/*/*.cfos"), of_text, _bot),
    "order": Reader("order", _texts(*_ORDERS), of_text, _words(_order)),
    "teams": Reader("teams", _texts("2v2", "1 vs 3", "0,1,0,1", "us,them,us"), of_text, _words(sides_of)),
    "densities": Reader(
        "densities", _texts("A20 B40 W0", "50%", "trees=20, rock: 5"), of_text, _words(densities_of)
    ),
    "skirmish": Reader("own.toml", _files("resources/scenarios/skirmish/*"), of_text, _skirmish),
    "battle": Reader("own.toml", _files("resources/scenarios/tactics/*"), of_text, _battle),
    "data": Reader("own.toml", _data_files, of_text, _battle),
    "battlefield": Reader("field.json", _files("tests/terrain/samples/*.json"), of_json, _battlefield),
    "audit": Reader("audit.json", _audits, of_json, _recording),
    "gzip": Reader("audit.json.gz", _files("tests/*/*/samples/audit*.gz"), of_bytes, _recording),
    "report": Reader("report.json", _files("tests/*/*/samples/report*.json"), of_json, _report),
    "jrobots": Reader("match.json", _texts(json.dumps(test_jrobots.small())), of_json, _recording),
    "log": Reader("run.log", _texts(BOUT), of_text, _recording),
    "bgar": Reader("duel.bgar", lambda: [DUEL.packed()], of_bytes, _recording),
    "replay": Reader("match.replay", _files("tests/replay/samples/*.replay"), of_bytes, _recording),
    "header": Reader("head.json", _heads, of_json, _with_head),
    "frames": Reader("row.json", _rows, of_row, _with_row),
    "preamble": Reader(
        "preamble.json", lambda: [zlib.decompress(_battle_played().header.preamble)], of_json, _with_preamble
    ),
    "settings": Reader("settings.json", _all_settings, of_json, _settings),
    "history": Reader("version.json", _files("tests/gui/samples/history*"), of_json, _history),
    "store": Reader("results.sqlite", _stores, _of_store, _store),
}
