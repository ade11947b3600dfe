"""Each seed's terrain and forces, through the engine."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import simcore
from simcore import terrain
from simcore.engine.lineup import Lineup
from simcore.games.tactics.muster import muster_of
from simcore.scenario import Scenario
from simcore.terrain.generating import generate
from simcore.terrain.ground import ground_of

BOTS = ["auto", "berserker"]
TINY = {"size": "very small"}


def lineup_of(text, **keywords):
    return Lineup.of([simcore.load_bot("auto")] * 2, scenario=Scenario("mine.toml", text), **keywords)


def rules_of(text, seed=0, **keywords):
    return lineup_of(text, **keywords).deal(seed).rule_sets()[0].rules


def ending(result):
    return result.winner, result.method, result.turns


def test_the_rules_record_has_the_scenarios_terms():
    rules = rules_of('size = "LARGE"\ndensity = 0\nlighting = "twilight"\nai = { beam = 5, caches = false }')
    names = ["visibility", "zone_depth", "max_turns", "trigger_turn", "headcount", "first_bravo"]
    assert [rules[name] for name in names] == [8, 8, 12, 8, 24, 12]
    assert [rules[name] for name in ("depth", "beam", "samples", "caching")] == [2, 5, 2, False]
    assert rules["profiles"]["side"][:24].tolist() == [0] * 12 + [1] * 12
    assert rules_of("ai.minimax = false")["depth"] == 0


def test_the_version_tells_deals_apart():
    written = 'mirror = true\nalpha.models = [{ archetype = "Elite" }]\n'
    others = [rules_of(written, 1), rules_of(written + 'lighting = "night"'), rules_of(written, max_turns=3)]
    assert len({rules["version"] for rules in (rules_of(written), *others)}) == 4
    fixed = written + "terrain_seed = 4"
    assert rules_of(fixed, 1)["version"] == rules_of(fixed, 2)["version"] != 0


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_ground_is_that_of_the_generated_field(seed):
    field = generate("MEDIUM", "A50 B20 W30 R50 S50 T50", seed)
    dealt = lineup_of('size = "MEDIUM"\ndensity = "A50 B20 W30 R50 S50 T50"').deal(seed)
    assert dealt.grounds.view("u1").tobytes() == ground_of(field).view("u1").tobytes()
    assert all(each == terrain.Piece.of(each.kind, each.centre, each.rotation) for each in field.pieces)


def test_each_thread_gets_its_own_desk():
    deal = lineup_of("").deal(0)
    with ThreadPoolExecutor(1) as pool:
        theirs = pool.submit(deal.rule_sets).result()[0]
    assert theirs.desk.base is not deal.rule_sets()[0].desk.base


def test_a_batch_plays_like_single_battles():
    many = simcore.play_many(BOTS, range(6), threads=2, **TINY)
    single = [ending(simcore.play(BOTS, seed, **TINY)) for seed in range(6)]
    assert list(zip(many.winner, many.method, many.turns, strict=True)) == single


def test_a_branch_with_another_seed_keeps_the_terrain_and_the_forces():
    replay = simcore.play(BOTS, 5, **TINY).replay
    branch = simcore.branch(replay, 3, seed=6, edits={"aa-00.FEAR": 1}).replay
    muster = muster_of(branch)
    assert muster == muster_of(replay) and muster.field == generate("VERY_SMALL", 50, 5)
    assert branch.frame(3)["AA-00.fear"] == 1 and set(branch.channel("deal")) == {5}
    resumed = simcore.Match.from_replay(branch, 8)
    assert resumed.position().rule_sets()[0].rules["profiles"]["bp"][:6].tolist() == [
        each.bp for each in muster.soldiers
    ]
    assert resumed.finish().replay.frame(-1)["dice"] == branch.frame(-1)["dice"]


def test_a_snapshot_brings_its_own_deal():
    match = simcore.Match(BOTS, 1, **TINY)
    other = simcore.Match(BOTS, 2, **TINY)
    other.restore(match.snapshot())
    other.finish(), match.finish()
    assert other.snapshot().world == match.snapshot().world


def test_a_saved_battlefield_plays_like_the_one_that_its_seed_generates(tmp_path):
    terrain.save(generate("VERY_SMALL", 50, 9), tmp_path / "kept.json.gz")
    ends = [simcore.Match(BOTS, 9, **each) for each in (TINY, {"battlefield": tmp_path / "kept.json.gz"})]
    assert ending(ends[0].finish()) == ending(ends[1].finish())
    assert ends[0].snapshot().world == ends[1].snapshot().world


def test_a_match_is_not_played_on_with_other_data_files():
    lineup = lineup_of("")
    with pytest.raises(simcore.RingsideError, match="data files"):
        Lineup(lineup.bots, replace(lineup.setup, numbers=(("version", 1.0),))).deal(0)


def test_experiments_take_the_keywords():
    table = simcore.tournament(BOTS, rounds=1, store=False, mirror=True, density=0, **TINY)
    replay = simcore.play(BOTS, scenario=table.matches(0)[0].lineup.setup.scenario).replay
    muster = muster_of(replay)
    assert not muster.field.pieces
    assert [each.bp for each in muster.soldiers[:3]] == [each.bp for each in muster.soldiers[3:]]
    with pytest.raises(TypeError, match="sise"):
        simcore.play(BOTS, sise="SMALL")
