import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import simcore
from simcore import library, registry
from simcore.replay import runs
from tests import toy_game
from tests.fuzzing.readers import with_row
from tests.replay.matches import IDLE, fight_pieces
from workbench import system

PAIR = ["headhunter", "limb_breaker"]
RUN = "run headhunter limb_breaker"
QUERIES = ["info", "roster", "frame 3", "step 3", "agent red", "events", "events blue", "dps", "dump"]


def test_version(ringside):
    assert ringside("--version") == (0, f"ringside {simcore.__version__}\n", "")


@pytest.mark.parametrize(
    "command", ["", "open", "check", "moves", "run", "tournament", "replay", "replay frame"]
)
def test_help(ringside, command):
    ran = ringside(f"{command} --help")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.startswith(f"Usage: ringside {command}")


def test_generic_code_names_no_game():
    root = Path(simcore.__file__).parent.parent
    games = registry.games().values()
    words = [word for game in games for word in (game.name, *list(game.rule_sets)[1:], *game.opening)]
    for folder in ("workbench/cli", "simcore/replay", "simcore/lab"):
        for path in (root / folder).glob("*.py"):
            assert [word for word in words if word in path.read_text(encoding="utf-8")] == [], path


def test_check_passes_good_bots_and_warnings(ringside):
    Path("warned.cfos").write_text("GUARD\n")
    ran = ringside("check headhunter warned.cfos")
    assert ran.status == 0
    assert ran.out.startswith("headhunter: no problems\nwarned.cfos:1:1: warning: ")
    assert ringside("check headhunter --format json").json == []


@pytest.mark.parametrize(
    ("text", "game"), [("TURN 5\nFIRE", "tank"), ("IF SELF FEAR THEN HOLD\nAUTO", "tactics")]
)
def test_a_bot_with_no_header_is_advised_one_game(ringside, text, game):
    Path("bare.cfos").write_text(text)
    assert set(re.findall(r'add "game: (\w+)"', ringside("run bare.cfos auto").err)) == {game}


def test_check_takes_each_file_for_what_it_is(ringside):
    Path("empty.toml").touch()
    Path("cut.replay").write_bytes(Path("bout.replay").read_bytes()[:200])
    Path("field.json").write_text('{"dimensions": {"width": 24, "height": 24}}')
    samples = Path(__file__).parent.parent / "games/tactics/samples"
    ran = ringside("check empty.toml bout.replay --format json", str(samples / "audit-1.0.json.gz"))
    assert ran.status == 0 and [row["file"] for row in ran.json] == ["empty.toml"]
    assert "no key tells which game it is for; it is valid for tactics" in ran.json[0]["message"]
    assert "teams is missing" in ringside("check empty.toml --game skirmish").out
    assert "was cut off" in ringside("check cut.replay").out
    assert "terrainInstances is missing" in ringside("check field.json").out


def test_frames_that_do_not_fit_together_give_a_message(ringside):
    with simcore.open_replay("bout.replay") as replay:
        with_row(replay, -1, replay.frame(-1) | {"red.facing": None}, Path("odd.replay"))
    ran = ringside("convert odd.replay odd.png")
    assert ran.status == 1 and "odd.replay seems damaged" in ran.err


def test_check_points_at_each_error_and_goes_on(ringside):
    Path("bad.cfos").write_text(f"{IDLE}\tIF DISTANC < 1 THEN JAB\n")
    ran = ringside("check missing.cfos bad.cfos idle.cfos")
    assert ran.status == 1
    assert ran.out.splitlines() == [
        "error: cannot read missing.cfos: no such file or directory",
        "bad.cfos:3:5: error: unknown name DISTANC; did you mean DISTANCE?",
        "     IF DISTANC < 1 THEN JAB",
        "        ^^^^^^^",
        "idle.cfos: no problems",
    ]
    [found] = ringside("check bad.cfos --format json").json
    assert (found["file"], found["line"], found["column"], found["severity"]) == ("bad.cfos", 3, 5, "error")
    assert ringside("check bad.cfos --format TSV").rows == [{key: str(value) for key, value in found.items()}]


@pytest.mark.parametrize("style", ["table", "tsv", "json"])
def test_moves_lists_every_word_of_any_game(ringside, style):
    with registry.registered(toy_game.GAME):
        for game in registry.games().values():
            ran = ringside(f"moves {'' if game.default else game.name} --format {style}")
            words = [command.name for command in game.vocabulary.commands]
            words += [sensor.signature for sensor in game.vocabulary.sensors]
            assert (ran.status, [word for word in words if word not in ran.out]) == (0, [])


def test_run_keeps_its_replay_and_reports_in_each_format(ringside):
    result = simcore.play(PAIR, 7, rules="classic", max_turns=20)
    expected = {"winner": result.winner, "method": result.method, "turns": result.turns}
    words = f"{RUN} --seed 7 --rules classic --max-turns 20"
    facts = ringside(f"{words} --format json").json
    assert facts.items() >= expected.items()
    assert [str(run.path) for run in runs.list_runs()] == [facts["replay"]]
    with simcore.open_replay(facts["replay"]) as replay:
        assert (replay.header, replay.outcome) == (result.replay.header, result.replay.outcome)
    [row] = ringside(words).rows
    assert row.items() >= {key: str(value) for key, value in expected.items()}.items()
    assert f"{result.replay.verdict}, at turn {result.turns}\n" in ringside(f"{words} --format table").out
    assert len(runs.list_runs()) == 3


def test_run_without_a_record(ringside, home):
    facts = ringside("run idle.cfos idle.cfos --max-turns 9 --no-record --format json").json
    assert (facts["winner"], facts["turns"], facts["replay"]) == (None, 9, None)
    assert ringside(f"{RUN} --no-record --out new/a.replay --format json").json["replay"] == str(
        Path("new/a.replay")
    )
    assert Path("new/a.replay").read_bytes() == Path("bout.replay").read_bytes()
    assert not home.exists()


def test_tournament(ringside):
    standings = simcore.tournament(PAIR, 9, "classic", 30, rounds=5)
    words = (
        "tournament headhunter limb_breaker --seed 9 --rules classic --max-turns 30 --rounds 5 --threads 2"
    )
    columns = ["program", "wins", "loss", "draw", "stop", "avg_t", "score"]
    expected = [[*(getattr(row, name) for name in columns), *row.rating] for row in standings]
    columns += ["rating", "low", "high"]
    assert ringside(words) == (
        0,
        "".join("\t".join(map(str, row)) + "\n" for row in [columns, *expected]),
        "",
    )
    assert [list(row.values()) for row in ringside(f"{words} --format json").json] == expected


def test_a_tournament_has_three_rounds_unless_told(ringside):
    row, _ = ringside("tournament headhunter limb_breaker --format json").json
    assert row["wins"] + row["loss"] + row["draw"] == 6


@pytest.mark.parametrize("query", QUERIES)
def test_each_replay_query_gives_the_same_rows_in_each_format(ringside, query):
    name, *argument = query.split()
    tsv, json, table = (
        ringside(f"replay {name} bout.replay", *argument, *style)
        for style in ([], ["--format=json"], ["--format=table"])
    )
    assert {(ran.status, ran.err) for ran in (tsv, json, table)} == {(0, "")}
    assert len(table.out.splitlines()) >= len(tsv.rows) == len(json.json) > 0
    if isinstance(json.json, dict):
        assert [row["key"] for row in tsv.rows] == list(json.json)
    else:
        assert list(tsv.rows[0]) == list(json.json[0])


def test_replay_queries_give_the_recorded_values(ringside):
    replay = simcore.play(PAIR).replay
    assert ringside("replay info bout.replay --format json").json["result"] == replay.verdict
    assert [row["bot"] for row in ringside("replay roster bout.replay").rows] == [
        "Headhunter",
        "Limb Breaker",
    ]
    assert ringside("replay frame bout.replay -1 --format json").json["turn"] == replay.outcome.turns
    assert ringside("replay frame bout.replay 0 --format json").json["red.sees.distance"] is None
    assert ringside("replay step bout.replay 5") == ringside("replay frame bout.replay 5")
    blue = ringside("replay agent bout.replay BLUE").rows
    assert [float(row["x"]) for row in blue] == replay.channel("blue.x").tolist()
    assert ringside("replay dump bout.replay").rows[1::2] == [row | {"unit": "blue"} for row in blue]
    events = ringside("replay events bout.replay 1").rows
    assert [row["text"] for row in events] == [event.text for event in replay.events if event.unit == 1]


def test_a_wide_table_breaks_no_number(ringside):
    lines = ringside("replay agent bout.replay red --format table").out.splitlines()
    assert len(lines) == 1 + len(simcore.play(PAIR).replay)


def test_a_cut_off_replay_answers_with_a_warning(ringside):
    Path("cut.replay").write_bytes(b"".join(fight_pieces()[:2]) + b"\xff" * 5)
    Path("cut.crash.txt").write_text("The cat did it.\nMore.")
    ran = ringside("replay info cut.replay --format json")
    assert (ran.status, ran.err) == (0, "warning: cut.replay is unfinished: it stops after frame 15\n")
    assert (
        ran.json.items()
        >= {"finished": False, "turns": 15, "method": None, "crash": "The cat did it."}.items()
    )


@pytest.mark.parametrize(
    ("name", "shown", "cell"),
    [
        ("[bold red]x[/] [/oops] :smile:",) * 3,
        ("a\tb", "a b", "a b"),
        ('"open', '"open', "'\"open"),
        ("=1+1", "=1+1", "'=1+1"),
        ("@cmd", "@cmd", "'@cmd"),
        ("a\x1b[2Jb\x9b", "a [2Jb", "a [2Jb "),
        ("Émile 拳 \\n {x}",) * 3,
    ],
    ids=["markup", "tab", "quote", "formula", "at", "escape", "foreign"],
)
def test_a_bots_name_stays_text(ringside, monkeypatch, name, shown, cell):
    bot = simcore.compile_bot(IDLE)
    object.__setattr__(bot, "name", name)  # Whatever the language allows, another program's log may hold it.
    monkeypatch.setattr("simcore.lab.players.load_bot", lambda *arguments: bot)
    run = "run a b --max-turns 2 --out named.replay"
    assert ringside(f"{run} --format json").json["bots"] == [name, name]
    for words in (
        run,
        "tournament a b --max-turns 2",
        "replay roster named.replay",
        "replay info named.replay",
    ):
        table, tsv = ringside(f"{words} --format table"), ringside(words)
        assert shown in table.out
        assert not set("\x1b\x9b\t") & set(table.out)
        assert not set("\x1b\x9b") & set(tsv.out)
        assert tsv.rows
    assert ringside("tournament a b --max-turns 2").rows[0]["program"] == cell
    assert ringside("replay roster named.replay").rows[0]["bot"] == cell


@pytest.mark.parametrize("words", ["", "open", "idle.cfos bout.replay", "open idle.cfos", "headhunter"])
def test_files_or_nothing_open_the_window(ringside, monkeypatch, words):
    opened = []
    app = SimpleNamespace(run_workbench=lambda paths: opened.append(paths) or 0)
    monkeypatch.setitem(sys.modules, "workbench.gui.app", app)
    monkeypatch.setattr(system, "obstacle", lambda: None)
    assert ringside(words) == (0, "", "")
    assert opened == [[library.find_bot(word) for word in words.split() if word != "open"]]


def test_moves_shows_the_arguments_of_a_command(ringside):
    commands = ringside("moves tank --format json").json["commands"]
    assert {row["command"]: row["arguments"] for row in commands}.items() >= {
        "MOVE": "distance",
        "FIRE": "[angle]",
    }.items()
    assert "TURN_TO  angle" in ringside("moves tank --format table").out
