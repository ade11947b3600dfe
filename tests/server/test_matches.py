import base64
import json
from contextlib import closing

import pytest

import simcore
from simcore import library, registry, terrain
from simcore.terrain.writing import essentials
from tests.server.serving import answer_on, serving
from workbench.server.limits import LONGEST_TEXT, MOST_BOTS, Limits

SCANNER = "game: tank\nname: <b>Mïne</b>\nIF SCAN(SELF HEADING) > 0 THEN FIRE\nTURN 5"
SLOW = {"bots": ["game: tank\nPLAN 4000"] * 8, "replay": "none"}
FROSTY = """
[[abilities]]
name = "FROST"
cooldown = 6
mana = 12
range = 7
damage = 10

[[teams]]
units = [{ at = [-2, 0], slots = ["FROST"] }]

[[teams]]
units = [{ at = [2, 0] }]
"""


def converted(result, path):
    simcore.convert(result.replay, path)
    return json.loads(path.read_bytes())


@pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.name)
def test_posted_text_plays_as_it_does_in_python(server, game):
    bots = [library.load_bot(name, game.name) for name in game.opening]
    turns = 2 if game.turn_taking else 200
    own = simcore.play(bots, seed=5, max_turns=turns)
    played = server.play(*(bot.text for bot in bots), seed=5, maxTurns=turns, replay="file").json
    replay = simcore.Replay.from_bytes(base64.b64decode(played.pop("replay")))
    assert played == {
        **{"game": game.name, "rules": "standard", "seed": 5, "bots": [bot.name for bot in bots]},
        **{"teams": [0, 1], "winner": own.winner, "method": own.method, "turns": own.turns},
        **{"verdict": own.replay.verdict, "diagnostics": [], "replayFormat": "file"},
    }
    assert repr(replay.frame(-1)) == repr(own.replay.frame(-1))
    assert list(server.data.iterdir()) == []


def test_a_tank_match_comes_as_jrobots_json(server, tmp_path):
    saved = "\ufeff" + SCANNER.replace("\n", "\r\n")
    played = server.play(saved, " Spinner ", rules="classic", maxTurns=300).json
    own = simcore.play([simcore.compile_bot(SCANNER), "spinner"], rules="classic", max_turns=300)
    assert (played["replayFormat"], played["bots"][0]) == ("JRobots replay", "<b>Mïne</b>")
    assert played["replay"] == converted(own, tmp_path / "own.json")


def test_a_battle_takes_the_setups_keywords_and_comes_as_an_audit(server, tmp_path):
    setup = {"size": "VERY_SMALL", "density": "W20", "lighting": "night", "mirror": True}
    played = server.play("auto", "berserker", maxTurns=1, **setup).json
    own = simcore.play(["auto", "berserker"], max_turns=1, **setup)
    assert played["replay"] == converted(own, tmp_path / "own.json")


def test_a_battle_is_fought_on_a_served_or_a_posted_battlefield(server):
    field = terrain.Battlefield(18, 24, [terrain.Piece.of("Tree", (9, 12))])
    terrain.save(field, server.data / "copse.json")
    for choice in ({"battlefieldId": "copse"}, {"battlefield": essentials(field)}):
        audit = server.play("auto", "auto", maxTurns=1, **choice).json["replay"]
        assert [piece["meta"]["name"] for piece in audit["terrain"]] == ["Tree"]


def test_a_game_with_no_json_of_its_own_comes_as_columns(server):
    replay = server.play("headhunter", "limb_breaker").json["replay"]
    own = simcore.play(["headhunter", "limb_breaker"]).replay
    assert (replay["frames"], list(replay["columns"])) == (len(own), own.columns)
    assert replay["roster"] == [{"name": "red", "side": 0, "bot": 0}, {"name": "blue", "side": 1, "bot": 1}]
    assert replay["columns"]["red.heat"] == own.channel("red.heat").tolist()
    long = server.play("game: tank\nWAIT", "WAIT", maxTurns=1200, replay="columns").json["replay"]
    assert long["columns"]["turn"] == list(range(1201))


def test_teams_and_planners_play(server):
    played = server.play("mcts:20", "spinner", teams="2v1", maxTurns=20, replay="columns").json
    own = simcore.play(["mcts:20", "spinner"], teams="2v1", max_turns=20).replay
    assert (played["bots"][:2], played["teams"]) == (["mcts:20"] * 2, [0, 0, 1])
    assert all(
        played["replay"]["columns"][name] == own.channel(name).tolist()
        for name in own.columns
        if name.endswith(".x")
    )


def test_the_games_are_listed_with_what_a_match_may_name(server):
    games = {game["name"]: game for game in server.get("/api/games").json}
    assert list(games) == list(registry.games())
    assert (games["tank"]["rules"], games["cage"]["replayFormat"]) == (["standard", "classic"], "columns")
    assert {"auto", "berserker", "mcts"} < set(games["tactics"]["bots"])
    assert (games["tank"]["mostIterations"], games["tactics"]["mostIterations"]) == (10_000, 1000)
    assert "lanes" in games["skirmish"]["scenarios"]


def test_a_bot_that_does_not_compile_gets_its_diagnostics(server):
    answer = server.play(SCANNER, "game: tank\nTURN 5\nFIER\nIF THEN")
    assert answer.error(400).startswith("bots[1], line 3, column 1: ")
    first, second = json.loads(answer.body)["diagnostics"]
    assert "did you mean FIRE?" in first.pop("message")
    assert (first, second["line"]) == ({"bot": 1, "line": 3, "column": 1, "severity": "error"}, 4)


def test_warnings_come_with_the_result(server):
    played = server.play(f"name: Old\n{SCANNER}", "spinner", seed=None, replay="none").json
    assert [(each["line"], each["severity"]) for each in played["diagnostics"]] == [(1, "warning")]
    assert (played["seed"], played["replay"]) == (42, None)


def test_a_posted_scenario_lends_its_abilities(server):
    bot = "game: skirmish\nscenario: ambush.toml\nCAST FROST"
    played = server.play(bot, "brawler", scenarioText=FROSTY, maxTurns=50).json
    assert played["diagnostics"] == []
    assert "FROST" in json.dumps(played["replay"]["columns"]["events"])


def test_nothing_posted_names_a_file(server, tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in (tmp_path, home / "scenarios", home / "bots", server.data / "scenarios"):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "own.toml").write_text(FROSTY)
        (folder / "clash.toml").write_text(FROSTY)
        (folder / "own.cfos").write_text("game: skirmish\nname: Secret\nCAST 1")
    (tmp_path / "brawler").write_text("game: skirmish\nname: Secret\nCAST 1")
    terrain.save(terrain.load("SMALL"), tmp_path / "own.json")
    for name in ("own", "own.toml", "clash", str(tmp_path / "own.toml"), "../own.toml"):
        assert "is not bundled" in server.play("brawler", "brawler", scenario=name).error(400)
        for start in (
            "scenario:",
            "\ufeff\ufeffscenario:",
            "name: x\r\t SCENARIO :",
            "scenario: lanes\nscenario:",
        ):
            assert "is not bundled" in server.play(f"{start} {name}\nCAST 1", "brawler").error(400)
    for name in ("own", "own.cfos", str(tmp_path / "own.cfos")):
        assert "post a program's text" in server.play("brawler", name).error(400)
    for name in ("own", "own.json", str(tmp_path / "own.json")):
        assert server.play("auto", "auto", battlefieldId=name).error(404)
        assert "should be a JSON object" in server.play("auto", "auto", battlefield=name).error(400)
    played = server.play("scenario: Lanes\nCAST 1", "brawler", maxTurns=1, replay="file").json
    assert played["bots"][1] == "Brawler"
    assert simcore.Replay.from_bytes(base64.b64decode(played["replay"])).header.setup.scenario.stem == "lanes"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"bots": ["spinner"]}, "bots should have at least 2"),
        ({"bots": ["spinner"] * (MOST_BOTS + 1)}, "bots should have at most 16"),
        ({"bots": ["spinner"] * 9}, "takes 2 to 8 bots"),
        ({"bots": ["spinner", "#" * (LONGEST_TEXT + 1)]}, "bots[1] should have at most 100000"),
        ({"bots": ["spinner", "spiner"]}, "did you mean spinner?"),
        ({"bots": ["spinner", "headhunter"]}, "plays cage, not tank"),
        ({"bots": ["spinner", "game: cage\nSTAND"]}, "bots[1] plays cage, not tank"),
        ({"bots": ["spinner", "mcts:0"]}, "iterations must be"),
        ({"scenarioText": "#" * (LONGEST_TEXT + 1)}, "scenarioText should have at most 100000"),
        ({"game": "chess"}, "unknown game chess"),
        ({"rules": "house"}, "no rules house"),
        ({"maxTurns": Limits.turns + 1}, "1 to 20,000 turns"),
        ({"turns": 5}, "turns is no field"),
        ({"teams": {}}, 'teams should be text such as "2v2"'),
        ({"size": "SMALL"}, "that is for tactics"),
        ({"scenario": "lanes"}, "has no scenarios"),
        ({"bots": ["brawler"] * 2, "scenarioText": f"max_ticks = 20001\n{FROSTY}"}, "1 to 20,000 turns"),
        ({"bots": ["brawler"] * 2, "scenarioText": "teams = 3"}, "posted.toml: error: teams"),
        (
            {"bots": ["spinner", "VAR n = 5000\nPLAN n * 2 + 1"]},
            "10,001 iterations; this server allows 10,000",
        ),
    ],
)
def test_a_mistake_or_an_excess_is_named(server, body, words):
    assert words in server.post("/api/matches", {"bots": ["spinner", "spinner"], **body}).error(400)


def test_a_search_is_capped_whenever_it_comes(server):
    bots = ["game: tank\nIF TICK < 10 THEN PLAN 5\nIF TICK >= 10 THEN PLAN TICK * 2000"] * 2
    assert server.play(*bots, maxTurns=10).json["turns"] == 10
    assert "this server allows 10,000" in server.play(*bots, maxTurns=20).error(400)


def test_time_and_the_replays_size_are_capped(tmp_path):
    with serving(tmp_path, match_seconds=0.05) as server:
        assert "took over 0.05 seconds" in server.post("/api/matches", SLOW).error(400)
    with serving(tmp_path, replay_bytes=100_000) as server:
        for form in ("json", "columns", "file"):
            assert server.play("spinner", "spinner", maxTurns=20, replay=form).json["turns"] == 20
            answer = server.play("spinner", "spinner", teams="4v4", replay=form)
            assert "over 100,000 bytes" in answer.error(400)


def test_a_long_match_blocks_nothing_and_ends_with_its_client_or_the_server(tmp_path):
    def begin():
        connection = server.connect()
        connection.request("POST", "/api/matches", json.dumps(SLOW))
        assert server.get("/api/health").json["status"] == "ok"  # By now the match has its place.
        return connection

    def brief():
        return server.play("spinner", "spinner", maxTurns=1)

    with serving(tmp_path, matches=1, waiting=0, match_seconds=3600) as server:
        with closing(begin()):
            assert "try again" in brief().error(503)
            assert server.get("/api/battles").json == []
        assert any(brief().status == 200 for _ in range(5000))
        last = begin()
    with closing(last):
        assert "the server is closing" in answer_on(last).error(503)
