import math
from collections import Counter

import numpy as np
import pytest

import simcore
from simcore import RingsideError, registry
from simcore.engine import batch
from simcore.engine.batch import RESULT
from simcore.lab import chance, limits
from simcore.lab.bench import Piece
from simcore.lab.estimates import any_time, fixed_size
from simcore.lab.field import Field
from simcore.lab.scoring import comparisons
from simcore.lab.series import Series
from simcore.lab.trial import Trial
from tests import toy_game

IDLE = simcore.compile_bot("GUARD")


class Coins:
    """In place of a bench: each bot wins with a known chance, and no luck is shared."""

    def __init__(self, chances, seed):
        self.chances, self.random = chances, np.random.default_rng(seed)

    def play(self, requests):
        for number, (lineup, _, rounds) in enumerate(requests):
            side = int(lineup.bots[0] not in self.chances)
            results = np.zeros(len(rounds), RESULT)
            results["winner"] = (
                self.random.random(len(rounds), np.float32) > self.chances[lineup.bots[side]]
            ) ^ side
            results["turns"][0] = 1
            yield Piece(number, rounds.start, results)


def verdicts(gap, trials):
    new, old = simcore.compile_bot("JAB"), simcore.compile_bot("R_HOOK")
    field, found = Field.for_bots([new], [IDLE] * 3), Counter()
    for seed in range(trials):
        bench, pair = (
            Coins({new: 0.5 + gap / 100, old: 0.5}, seed),
            (Trial(bot, field, Series(0)) for bot in (new, old)),
        )
        found[list(comparisons(bench, *pair, limits.COMPARE_MATCHES))[-1].verdict] += 1
    return found


def test_equals_are_seldom_told_apart():
    """The `verdicts` benchmark makes a thousand trials."""
    found = verdicts(0, 150)
    assert found["better"] + found["worse"] <= 0.05 * 150 and not found["undecided"]


def test_a_gap_of_two_points_is_found():
    assert verdicts(2, 100)["better"] >= 90 and verdicts(-2, 50)["worse"] >= 45


@pytest.mark.parametrize("chance", [0.5, 0.02, 0.0005])
def test_the_interval_holds_however_often_one_looks(chance):
    random, misses = np.random.default_rng(1), 0
    for _ in range(200):
        values = 100.0 * (random.random(3000) < chance)
        looks = (any_time(values[: round(1.3**n)], 100) for n in range(31))
        misses += any(not each.low <= 100 * chance <= each.high for each in looks)
    assert misses <= 10


@pytest.mark.parametrize(("chance", "count"), [(0.5, 500), (0.1, 60), (0.99, 100), (0.5, 3)])
def test_a_scores_interval_holds_19_times_in_20(chance, count):
    samples = 100.0 * (np.random.default_rng(2).random((2000, count)) < chance)
    found = [fixed_size(values, 100) for values in samples]
    assert np.mean([each.low <= 100 * chance <= each.high for each in found]) > 0.92


def test_real_bots_that_differ_only_in_their_luck_are_the_same():
    one, other = (simcore.compile_bot(f"IF RANDOM() {sign} 0.5 THEN R_HOOK\nADVANCE") for sign in "<>")
    found = simcore.compare(one, other, ["headhunter"], store=False)
    assert found.verdict == "same" and -1 <= found.low < found.difference < found.high <= 1
    assert found.difference != 0 and not found.note


def test_the_figures_are_those_of_the_matches():
    found = simcore.compare(
        "joint_reaper", "headhunter", ["cross_guard", "shock_clinch"], seed=9, matches=4000
    )
    seeds = Series(9).seeds(range(500))

    def score(bot, opponent):
        first, second = (simcore.play_many(pair, seeds).winner for pair in ([bot, opponent], [opponent, bot]))
        return 50 * ((first == 0).mean() + (second == 1).mean()) + 25 * (
            (first < 0).mean() + (second < 0).mean()
        )

    gaps = [
        score("joint_reaper", each) - score("headhunter", each) for each in ("cross_guard", "shock_clinch")
    ]
    assert [rung.change.value for rung in found.opponents] == pytest.approx(gaps)
    assert (found.verdict, found.difference, found.matches) == ("better", pytest.approx(np.mean(gaps)), 4000)
    assert str(found).startswith(f"The new bot is better, by {found.difference:.1f} points (95% interval")
    assert simcore.compare(
        "headhunter", "joint_reaper", ["cross_guard", "shock_clinch"], seed=9, matches=4000
    ).high == pytest.approx(-found.low)


def test_threads_change_nothing():
    one, two = (
        simcore.compare("cross_guard", "counter_guard", ["headhunter"], threads=n, store=False)
        for n in (1, 2)
    )
    assert one == two


def test_where_the_seed_changes_nothing_repeats_count_once():
    found = simcore.compare("rammer", "spinner", ["spinner", "wall_hugger"], rules="classic")
    assert found.matches == 8 and found.low == found.difference == found.high
    assert found.verdict != "undecided" and "repeats count once" in str(found)
    some = simcore.compare("rammer", "spinner", ["spinner", "dodger"], rules="classic", matches=800)
    assert some.matches == 404 and "in 4 of 8 pairings" in some.note and some.low < some.high


def test_a_rare_chance_is_not_taken_for_none():
    rare = simcore.compile_bot(
        "game: tank\nVAR on = 0\nWHEN NOT on DO SET on = 1 + (RANDOM() < 0.005)\nIF on > 1 THEN FIRE\nWAIT"
    )
    field = Field.for_bots([rare], ["spinner"], "classic")
    assert not any(map(chance.ignores_the_seed, field.pairings(rare)))


@pytest.mark.parametrize(
    ("arguments", "keywords", "verdict"),
    [
        (("joint_reaper", IDLE, [IDLE]), {"max_turns": 300}, "better"),
        ((IDLE, simcore.compile_bot("STAND"), [IDLE]), {"max_turns": 9}, "same"),
        (("headhunter", "cross_guard", ["joint_reaper"]), {"matches": 1}, "undecided"),
        (("headhunter", "headhunter"), {}, "same"),
    ],
    ids=["shut-out", "all draws", "one round", "itself"],
)
def test_extremes_give_finite_sensible_answers(arguments, keywords, verdict):
    found = simcore.compare(*arguments, **keywords)
    assert found.verdict == verdict and -100 <= found.low <= found.difference <= found.high <= 100
    assert all(map(math.isfinite, (*found.new, *found.old))) and "nan" not in str(found)


def test_the_ladder_runs_from_the_easiest_to_the_next_to_work_on():
    found = simcore.score("headhunter", matches=14_000)
    values = [rung.score.value for rung in found.ladder]
    assert values == sorted(values, reverse=True) and np.mean(values) == pytest.approx(found.score.value)
    assert (found.ladder[0].opponent, found.next_rung.opponent) == ("Limb Breaker", "Counter Guard")
    assert found.matches == 14_000 and found.score.margin < 1


def test_a_lines_worth_is_what_comparing_without_it_finds():
    text = "VAR n = 0\nIF TURN > 9999 THEN RETREAT\nIF DISTANCE > 0.5 THEN ADVANCE\nR_HOOK"
    terms = {"against": ["cross_guard", "limb_breaker"], "max_turns": 200}
    idle, advance, hook = simcore.worth(simcore.compile_bot(text), matches=2000, **terms).lines
    without = simcore.compile_bot(text.replace("R_HOOK", ""))
    assert (idle.line, idle.change.value, idle.change.sign, advance.line, hook.change.sign) == (
        2,
        0,
        0,
        3,
        -1,
    )
    assert (
        hook.change.value
        == simcore.compare(without, simcore.compile_bot(text), matches=4000, **terms).difference
    )
    assert simcore.worth(IDLE, matches=1, max_turns=5).lines[0].change is None


def test_any_game_and_teams_can_be_measured():
    with registry.registered(toy_game.GAME):
        bots = [simcore.compile_bot(text) for text in toy_game.SAMPLE_BOTS]
        assert simcore.compare(bots[0], bots[1], bots, matches=500).matches <= 500
    assert simcore.score("dodger", ["spinner"], teams="2v2", matches=40).score.value > 90


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"against": []}, "1 to 32 opponents, not 0"),
        ({"against": ["rammer"]}, "no file or bundled bot is called rammer"),
        ({"matches": 0}, "the number of matches"),
        ({"seed": -1}, "a seed"),
        ({"teams": "1v1v1"}, "two sides"),
        ({"scheduler": 8786}, "an address"),
        ({"store": None}, "True, False or a path"),
    ],
)
def test_bad_arguments_are_explained(keywords, message):
    with pytest.raises(RingsideError, match=message):
        simcore.compare("headhunter", "cross_guard", **keywords)


@pytest.mark.parametrize("rounds", [16, 100, 1000])
@pytest.mark.parametrize("expected_wins", [1.95, 3.8])
def test_a_near_shut_out_has_an_honest_interval(rounds, expected_wins):
    wins = np.random.default_rng(0).random((2000, rounds)) < expected_wins / rounds
    found = [fixed_size(100.0 * each, 100) for each in wins]
    assert np.mean([each.low <= 100 * expected_wins / rounds <= each.high for each in found]) > 0.94


def test_looking_for_repeats_can_be_cancelled_between_short_chunks(monkeypatch):
    idle = simcore.compile_bot("game: tank\nWHEN RANDOM() > 2 DO FIRE\nWAIT")
    lineup, steps = Field.for_bots([idle], [idle], "classic", 10).pairings(idle)[0], []
    monkeypatch.setattr(batch, "TURNS_PER_CHUNK", 1000)
    monkeypatch.setattr(
        chance, "play_chunk", lambda chunk: steps.append(len(chunk.seeds)) or batch.play_chunk(chunk)
    )
    assert chance.ignores_the_seed(lineup, lambda: steps.append("beat"))
    assert steps == ["beat"] * chance.WORLDS_COMPARED + [100, "beat"] * 20
