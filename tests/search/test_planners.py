"""The tree and its planners, through the Python API."""

import math
from pathlib import Path

import numpy as np
import pytest

import simcore
from simcore import RingsideError, registry
from simcore.engine.orders import order_text
from simcore.search import growing
from simcore.search.planner import Search
from simcore.search.settings import Settings
from tests.engine.test_contract import state_of
from tests.games.skirmish.staging import IDLE, bot, scenario
from tests.games.staging import small_scenario

GAMES = [game for game in registry.games().values() if game.search]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def under_way(game, seed=1):
    match = simcore.Match(game.opening, seed, scenario=small_scenario(game))
    match.step(2 * game.search.held)
    return match


def first_to_decide(match):
    """Its place and its name. Where nobody is about to, the match is played on."""
    roster = match.snapshot().lineup.roster
    while not (deciding := list(filter(match.position().choices, range(len(roster))))):
        match.step()
    return deciding[0], roster[deciding[0]].name


def brawl(red=((0, 0), (0, 1)), blue=((2, 0), (2, 1)), **stats):
    return simcore.Match([bot(IDLE), bot(IDLE)], scenario=scenario(red, blue, stats={"slots": []} | stats))


def visits(advice, unit):
    return [each.visits for each in advice.candidates[unit]]


@every_game
@pytest.mark.parametrize("method", ["solo", "decoupled", "team"])
def test_an_answer_follows_from_the_seed_on_any_threads_and_leaves_the_match_alone(game, method, monkeypatch):
    match, settings = under_way(game), {"iterations": 150, "horizon": 4, "trees": 3, "opponent": "program"}
    (_, name), before = first_to_decide(match), state_of(match)
    advice = simcore.Planner(method, threads=1, **settings).search(match)
    assert advice.iterations == sum(visits(advice, name)) == 450
    assert advice != simcore.Planner(method, seed=5, **settings).search(match)
    monkeypatch.setattr(growing, "LARGEST_SLICE", 7)
    assert advice == simcore.Planner(method, threads=3, **settings).search(match)
    assert state_of(match) == before
    assert all(-1 <= each.value <= 1 for each in advice.candidates[name])


@every_game
def test_a_planner_sees_neither_the_dice_nor_the_bots_random_streams(game):
    match = under_way(game)
    other = match.fork()
    other.change(seed=77)
    assert match.snapshot().world["dice"] != other.snapshot().world["dice"]
    one, two = (simcore.Planner(iterations=100, opponent="program").search(each) for each in (match, other))
    assert one == two


@every_game
def test_each_choice_is_an_order_that_does_what_the_search_saw(game):
    """The first step has no chance in it, so the order leaves the unit where the search left it."""
    match = simcore.Match(game.opening)
    (hero, name), position = first_to_decide(match), match.position()
    search = Search(Settings.of(iterations=len(position.choices(hero)), horizon=1, opponent="program"))
    futures = search.run(position, [hero], futures=search.settings.iterations).futures
    candidates = simcore.Planner(iterations=search.settings.iterations, horizon=1, opponent="program").search(
        match
    )
    assert sorted(futures.choices) == sorted(position.choices(hero))
    assert len({each.order for each in candidates.candidates[name]}) == len(futures.choices)
    for choice, places in list(zip(futures.choices.tolist(), futures.places, strict=True))[:20]:
        (commands,) = position.spelled(hero, [choice])
        future = match.fork()
        future.change(
            orders={hero: [order_text(game, commands), *[""] * (game.search.held // game.window - 1)]}
        )
        future.step(game.search.held)
        unit = future.snapshot().world["units"][0, hero]
        assert [unit[axis] for axis in game.floor] == pytest.approx(places[1, hero], abs=1e-3)


def test_root_parallel_trees_are_independent_searches_summed():
    match, settings = brawl(), {"iterations": 60, "horizon": 3}
    together = simcore.Planner(trees=2, seed=9, **settings).search(match)
    apart = [simcore.Planner(seed=seed, **settings).search(match) for seed in (9, 9 + 1_000_003)]
    for order, count, _ in together.candidates["red1"]:
        assert count == sum(
            each.visits for advice in apart for each in advice.candidates["red1"] if each.order == order
        )


def test_uct_tries_all_once_and_then_adds_a_node_each_time():
    advice = simcore.Planner(iterations=27).search(brawl())
    assert (visits(advice, "red1"), advice.nodes) == ([1] * 27, 28)
    values = [each.value for each in advice.candidates["red1"]]
    assert values == sorted(values, reverse=True)


@pytest.mark.parametrize("method", ["solo", "decoupled", "team"])
def test_widening_admits_choices_slowly_and_the_likeliest_first(method):
    advice = simcore.Planner(method, iterations=100, widening=0.5, puct=20, prior="attack").search(brawl())
    assert len(advice.candidates["red1"]) == math.ceil(99**0.5)
    assert all("ATTACK" in each.order for each in advice.candidates["red1"])


def test_puct_shares_visits_by_the_prior():
    advice = simcore.Planner("team", iterations=2000, puct=1000, prior="attack", horizon=0).search(brawl())
    attacks, others = (
        [each.visits for each in advice.candidates["red1"] if ("ATTACK" in each.order) == kind]
        for kind in (True, False)
    )
    assert (np.mean(attacks) + 1) / (np.mean(others) + 1) == pytest.approx(4, rel=0.05)


def test_each_side_of_a_decoupled_search_plays_for_itself():
    advice = simcore.Planner("decoupled", iterations=2000, horizon=0, uct=0.3).search(
        brawl([(0, 0)], [(2, 0)], max_hp=5)
    )
    assert all("ATTACK" in order for order in advice.orders.values()) and list(advice.orders) == [
        "red",
        "blue",
    ]


def test_a_team_gets_a_table_each_and_a_tactic_search_one_for_all():
    match = brawl(blue=[(2, 0), {"at": (2, 1), "max_hp": 10}])
    team, tactic, layered = (
        simcore.Planner(each, iterations=200, horizon=2).search(match)
        for each in ("team", "tactic", "layered")
    )
    assert list(team.orders) == ["red1", "red2"] and team.candidates["red1"] != team.candidates["red2"]
    assert (
        tactic.orders == {"red1": "TACTIC FOCUS", "red2": "TACTIC FOCUS"}
        and len(tactic.candidates["red1"]) == 4
    )
    assert layered.iterations == 250 and layered.orders["red1"].startswith("HOLD; ATTACK")
    assert len(simcore.Planner("tactic", iterations=20).search(brawl(blue=[(9, 0)])).candidates["red1"]) == 3


def test_a_reused_tree_keeps_what_lies_below_the_orders_played():
    match, planner = brawl([(0, 0)], [(20, 0)]), simcore.Planner(iterations=500, horizon=2)
    for _ in range(3):
        advice = planner.search(match)
        kept = advice.candidates["red"][0].visits - 1
        match.change(orders=advice.orders)
        match.step(4)
        planner.advance(advice)
        after = planner.search(match)
        assert (sum(visits(after, "red")), after.nodes) == (kept + 500, kept + 501)
    assert sum(visits(planner.search(match), "red")) == 500, "with nothing played, it starts afresh"


def test_a_reused_root_is_dropped_if_its_choices_are_no_longer_the_legal_ones():
    planner = simcore.Planner(iterations=300, horizon=1)
    planner.advance(planner.search(brawl([(0, 0)], [(20, 0)])))
    assert sum(visits(planner.search(brawl([(0, 0)], [(2, 0)])), "red")) == 300


def test_a_time_budget_stops_a_search(monkeypatch):
    clock = iter(np.arange(0, 100, 0.001))
    monkeypatch.setattr(growing.time, "perf_counter", lambda: float(next(clock)))
    advice = simcore.Planner(iterations=0, budget_ms=6).search(brawl())
    assert growing.FIRST_SLICE < advice.iterations == sum(visits(advice, "red1")) < 500


def test_a_bot_serves_as_a_policy_and_its_plan_falls_back():
    match = brawl([(0, 0)], [(2, 0)])

    def value(**policies):
        return simcore.Planner(iterations=18, horizon=20, **policies).search(match).candidates["red"][0].value

    assert (
        value(rollout="idle", opponent=bot("ATTACK"))
        < -0.05
        < 0.05
        < value(rollout=bot("ATTACK"), opponent="idle")
    )
    assert value(rollout="idle", opponent=bot("PLAN")) == value(rollout="idle", opponent="aggressive")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: simcore.Planner("deep"), "method: use one of"),
        (lambda: simcore.Planner(iterations=0), "needs at least one"),
        (lambda: simcore.Planner(iteration=5), "did you mean iterations"),
        (lambda: simcore.Planner(puct=math.nan), "puct: expected a number"),
        (lambda: simcore.Planner().search("match"), "needs a Match"),
        (lambda: simcore.Planner("layered").search(simcore.Match(["rammer", "sniper"])), "has no tactics"),
        (
            lambda: simcore.Planner(opponent=simcore.load_bot("rammer")).search(brawl()),
            "plays tank, not skirmish",
        ),
    ],
)
def test_mistakes(mistake, message):
    with pytest.raises(RingsideError, match=message):
        mistake()


def test_the_manuals_example(capsys):
    page = (Path(__file__).parents[2] / "docs" / "planner.md").read_text(encoding="utf-8")
    example = page.split("```python")[1].split("```")[0]
    exec(example, {})
    assert capsys.readouterr().out == example.rpartition("# ")[2]


def test_there_is_no_search_between_decisions():
    match = brawl()
    match.step(1)
    with pytest.raises(RingsideError, match="red1 does not decide in frame 2"):
        simcore.Planner().search(match)
