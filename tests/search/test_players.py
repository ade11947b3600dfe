"""PLAN, and the built-in players around it."""

from dataclasses import replace

import numpy as np
import pytest

import simcore
from simcore import RingsideError, library, registry
from simcore.declarations import Searching
from simcore.engine import planning
from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.lab import limits
from simcore.lab.players import as_bots
from simcore.vocabulary import Vocabulary, plan_command
from tests import toy_game
from tests.search.test_planners import GAMES, every_game

SHORT = {"cage": 12, "tank": 60, "skirmish": 200, "tactics": 1}


def short(game, players=None, **keywords):
    return simcore.play(players or ["mcts:20", game.opening[0]], max_turns=SHORT[game.name], **keywords)


def last_state(replay):
    return {name: value for name, value in replay.frame(-1).items() if name.endswith((".x", "dice"))}


@every_game
def test_a_replay_holds_the_answers_and_a_fork_without_them_finds_the_same(game, tmp_path, monkeypatch):
    result = short(game)
    result.replay.save(tmp_path / "planned.replay")
    with simcore.open_replay(tmp_path / "planned.replay") as replay:
        orders, x = (f"{replay.roster[0].name}.{field}" for field in ("orders", "x"))
        planned = np.flatnonzero(replay.table([orders])[orders].is_valid())
        frame = int(planned[len(planned) // 2])
        rethought = simcore.branch(replay, frame - 1, edits={x: replay.frame(frame - 1)[x]}).replay
        assert last_state(rethought) == last_state(replay)
        monkeypatch.setattr(planning, "search_for", None)
        assert simcore.Match.from_replay(replay, frame).finish() == result
        assert simcore.watch(replay, "1")[frame] == 1


@every_game
def test_a_batch_agrees_with_single_matches_on_any_threads(game):
    players = [game.opening[0], "mcts:20"]
    single = [short(game, players, seed=seed) for seed in range(4)]
    for threads in (1, 3):
        many = simcore.play_many(players, range(4), threads=threads, max_turns=SHORT[game.name])
        assert many.turns.tolist() == [each.turns for each in single]
        assert many.winner.tolist() == [-1 if each.winner is None else each.winner for each in single]


@pytest.mark.parametrize("game", [game for game in GAMES if not game.players], ids=lambda game: game.name)
def test_it_beats_the_bundled_bots(game):
    """Where they are no built-in AI. Against that of tactics it takes many more iterations."""
    assert (
        simcore.score(
            "mcts:300" if game.default else "mcts:30", game=game.name, matches=42 if game.default else 12
        ).score.value
        > 70
    )


def test_a_match_may_be_looked_at_while_its_planner_thinks():
    lineup = Lineup.of(as_bots(["mcts:20", "headhunter"], None), max_turns=4)
    watched, alone, frames = Simulation(lineup, 1), Simulation(lineup, 1), []
    watched.heartbeat = lambda: frames.append(watched.snapshot().frame)
    for each in (watched, alone):
        each.step(4)
    assert frames == [0, 1, 2, 3]
    assert watched.orders.tobytes() == alone.orders.tobytes()


def test_a_program_runs_once_around_its_plan():
    text = "VAR n = 0\nDO SET n = n + 1\nIF TURN % 2 THEN PLAN 10 * n\nGUARD"
    replay = simcore.play([simcore.compile_bot(text), "headhunter"], max_turns=4).replay
    assert replay.channel("red.var.n").tolist() == [0, 1, 2, 3, 4]
    assert [replay.frame(number)["red.lines"] for number in (1, 2)] == [[2, 3], [2, 4]]
    assert replay.frame(3)["red.orders"][0]["arguments"][1] == 30 and replay.frame(2)["red.orders"] is None
    assert simcore.why(replay, 3).planned and simcore.why(replay, 2).planned is None


def test_a_planner_that_decides_second_does_not_see_the_firsts_order():
    def against(order):
        match = simcore.Match(["headhunter", "mcts:50"], max_turns=6)
        match.step(4)
        match.change(orders={"red": [order]})
        return match.finish().replay.frame(5)["blue.orders"]

    assert against("RETREAT") == against("R_CROSS") == against("GUARD")


def test_a_team_has_one_search_a_window_and_a_solo_planner_one_each(monkeypatch):
    searches, search_for = [], planning.search_for
    monkeypatch.setattr(
        planning,
        "search_for",
        lambda *given, **more: searches.append(given[4].method) or search_for(*given, **more),
    )
    for line in ("PLAN 5", "PLAN SOLO 5", "PLAN LAYERED 5", "PLAN TACTIC 5", "PLAN DECOUPLED 5"):
        simcore.play(
            [simcore.compile_bot(line, game="skirmish"), "brawler"], scenario="crossing", max_turns=4
        )
    assert searches == ["team", *["solo"] * 3, "layered", "tactic", *["decoupled"] * 3]


def test_it_plays_a_game_whose_units_move_in_turn():
    words = toy_game.VOCABULARY
    game = replace(
        toy_game.GAME,
        name="planned_toy",
        vocabulary=Vocabulary(words.sensors, (*words.commands, plan_command())),
        search=Searching(
            "tests.toy_game.choices",
            settings={"opponent": "program", "rollout": "aggressive", "horizon": 6, "uct": 0.3},
        ),
    )
    with registry.registered(game):
        hunter = simcore.compile_bot(toy_game.SAMPLE_BOTS[0].replace("game: toy", "game: planned_toy"))
        blind, seeing = (simcore.play_many([f"mcts:{n}", hunter], range(20)).winner for n in (1, 200))
        assert (blind == 0).sum() <= 2 and (seeing == 0).sum() >= 10
        assert simcore.play(["mcts-decoupled:20", hunter]).turns > 0


def test_a_built_in_player_takes_the_game_of_its_opponent_and_thinker_is_no_sparring_partner():
    assert simcore.Match(["MCTS-Team:5", "rammer"]).snapshot().lineup.game.name == "tank"
    assert simcore.score("mcts:1", ["rammer"], matches=2, max_turns=10).matches == 2
    skirmish = registry.game_named("skirmish")
    assert set(library.bundled_bots(skirmish)) - set(library.sparring_partners(skirmish)) == {"thinker"}
    assert simcore.play(["thinker", "brawler"]).winner == 0


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("mcts-layered", "the cage game has no planner mcts-layered; it has mcts, mcts-solo"),
        *(
            (f"mcts:{count}", "whole number from 1 to 2,000,000")
            for count in ("0", "", "1.5", "many", "9" * 5000)
        ),
    ],
    ids=lambda text: text[:12],
)
def test_a_name_that_is_wrong(name, message):
    with pytest.raises(RingsideError, match=message):
        simcore.load_bot(name)


def test_only_a_program_can_plan():
    with pytest.raises(RingsideError, match="only a program can PLAN"):
        simcore.play([lambda see: "PLAN", "headhunter"])


def test_the_lab_plays_fewer_matches_with_a_planner(monkeypatch):
    monkeypatch.setattr(limits, "SCORE_MATCHES", 600)
    scores = (simcore.score(bot, ["headhunter"], store=False) for bot in ("mcts:30", "limb_breaker"))
    assert [each.matches for each in scores] == [6, 600]


@pytest.mark.parametrize(
    ("bots", "frame"),
    [(["mcts:40", "headhunter"], 3), (["mcts:40", "sniper"], 6), (["mcts-layered:40"] * 4, 202)],
)
def test_why_searches_again_and_finds_what_was_played(bots, frame):
    game = "skirmish" if len(bots) > 2 else None
    replay = simcore.play(bots, max_turns=frame + 2, game=game).replay
    decision = simcore.why(replay, frame, 1 if game else 0)
    assert decision.candidates[0].order == decision.planned
    assert sum(each.visits for each in decision.candidates) == 40
    assert f"{decision.planned}: {decision.candidates[0].visits} visits" in str(decision)
