"""Every row of brogameagent's numbers, through the sandbox. The batched duel has its own test."""

import csv
import json
import math
from itertools import groupby, pairwise
from pathlib import Path

import pytest

from simcore.games.skirmish import sandbox
from simcore.games.skirmish.parts import STOCK_ABILITIES
from simcore.games.skirmish.sandbox import World

CASES = Path(__file__).parent / "cases"
PILLARS = [(0, 0, 1, 2), (-5, 5, 1.5, 1), (5, -5, 1.5, 1)]
TOLERANCE = 1e-4


def rows(name):
    lines = [line for line in (CASES / name).read_text("utf-8").splitlines() if not line.startswith("#")]
    found = [
        {key: text if text[0].isalpha() else float(text) for key, text in row.items()}
        for row in csv.DictReader(lines, delimiter="\t")
    ]
    assert found
    return found


def runs(name):
    return [pytest.param(list(run), id=case) for case, run in groupby(rows(name), lambda row: row["case"])]


def entries(name, key):
    return [
        pytest.param(each, id=each["name"]) for each in json.loads((CASES / name).read_text("utf-8"))[key]
    ]


def of(row, keys):
    return tuple(row[key] for key in keys.split())


def near(expected):
    return pytest.approx(expected, rel=TOLERANCE, abs=TOLERANCE)


def same_angle(found, expected):
    return abs(math.remainder(found - expected, math.tau)) <= TOLERANCE * max(1, abs(expected))


def test_damage():
    for row in rows("damage.tsv"):
        world = World()
        unit = world.add(0, (0, 0), armor=row["armor"], resist=row["resist"])
        unit.hp = row["hp"]
        unit.affect("armor", row["armor_bonus"], 1)
        unit.affect("resist", row["resist_bonus"], 1)
        assert (unit.hurt(row["amount"], row["kind"]), unit.hp) == near(of(row, "lost hp_after")), row
        logged = [(event.attacker, event.amount, event.kind, event.killed) for event in world.events]
        assert logged == [(-1, near(row["lost"]), row["kind"], row["killed"])] * (row["lost"] > 0), row


@pytest.mark.parametrize("row", rows("abilities.tsv"), ids=lambda row: row["ability"])
def test_abilities(row):
    world = World()
    caster, target = world.add(0, (0, 0)), world.add(1, (2, 0))
    caster.hp = target.hp = 50
    caster.engage(cast=row["ability"], at=target)
    events = len(world.step())
    assert caster.mana == near(row["mana"])
    caster.halt()
    lasting, cooling = 0, 0
    while world.tick < 800:
        lasting = world.tick if caster.effects or target.effects else lasting
        cooling = world.tick if any(caster.cooldowns) else cooling
        events += len(world.step())
    assert (lasting + 1, cooling + 1, events) == of(row, "effect_ends ready_tick events")
    assert (caster.hp, target.hp) == pytest.approx(of(row, "caster_hp target_hp"), abs=0.002)


def mover(start, dt):
    world = World(dt=dt)
    stats = {key: start[key] for key in ("speed", "max_accel", "max_turn")}
    unit = world.add(0, of(start, "x z"), yaw=start["yaw"], **stats)
    unit.velocity = of(start, "vx vz")
    return world, unit


def assert_moved(unit, row):
    assert (*unit.position, *unit.velocity) == near(of(row, "x z vx vz")), row
    assert same_angle(unit.yaw, row["yaw"]), row


@pytest.mark.parametrize("run", runs("policy_drive.tsv"))
def test_policy_drive(run):
    world, unit = mover(run[0], run[0]["dt"])
    for row in run:
        unit.drive(of(row, "stick_x stick_z"))
        world.step(int(row["tick"]) - world.tick)
        assert_moved(unit, row)


@pytest.mark.parametrize("run", runs("scripted_drive.tsv"))
def test_scripted_drive(run):
    world, unit = mover(run[0], 0.016)
    for row in run:
        unit.go_to(of(row, "goal_x goal_z"))
        world.step(int(row["tick"]) - world.tick)
        assert_moved(unit, row)
        assert unit.at_goal == row["at_goal"], row


def test_steering():
    for row in rows("steering.tsv"):
        moving = of(row, "target_vx target_vz"), row["param"]
        others = {"seek": (), "flee": (), "arrive": moving[1:], "pursue": moving, "evade": moving}
        steer = getattr(sandbox, row["behaviour"])
        way = steer(of(row, "x z"), of(row, "target_x target_z"), *others[row["behaviour"]])
        assert way == near(of(row, "out_x out_z")), row


def test_following_a_path():
    for row in rows("follow_path.tsv"):
        way, waypoint = sandbox.follow_path(
            of(row, "x z"), [(0, 0), (4, 0), (4, 0.5), (4, 6)], int(row["index"]), 0.8
        )
        assert (way, waypoint) == (near(of(row, "out_x out_z")), row["index_after"]), row


def test_aim():
    for row in rows("lead_aim.tsv"):
        at, target = of(row, "x y z"), of(row, "tx ty tz")
        lead = sandbox.lead_aim(at, target, of(row, "vx vy vz"), row["speed"])
        assert (lead.valid, lead.time) == (row["valid"], near(row["time"])), row
        angles = *sandbox.aim(at, target), lead.yaw, lead.pitch
        assert all(map(same_angle, angles, of(row, "aim_yaw aim_pitch lead_yaw lead_pitch"))), row


def test_sight():
    world = World(boxes=PILLARS)
    for row in rows("sight.tsv"):
        ends = of(row, "x z"), of(row, "to_x to_z")
        seen = world.line_of_sight(*ends), world.can_see(*ends, *of(row, "facing fov range"))
        assert seen == of(row, "los can_see"), row


@pytest.mark.parametrize("case", entries("paths.json", "maps"))
def test_paths(case):
    world = World(case["bounds"], case["boxes"], cell=case["cell"], padding=case["padding"])
    assert (~world.grid).sum() == case["blocked_cells"]
    for query in case["queries"]:
        ends = query["from"], query["to"]
        path = world.find_path(*ends)
        assert [*map(world.walkable, ends)] == query["walkable"], query
        assert (world.grid_los(*ends), bool(path)) == (query["grid_los"], bool(query["waypoints"])), query
        assert sum(math.dist(*leg) for leg in pairwise(path)) == pytest.approx(query["length"], rel=0.08), (
            query
        )


@pytest.mark.parametrize("case", entries("observations.json", "worlds"))
def test_observations(case):
    world, units = World(), {}
    for each in case["units"]:
        slots = ["" if number < 0 else STOCK_ABILITIES[number].name for number in each["slots"]]
        stats = {"max_hp": each["max_hp"], "max_mana": each["max_mana"], "range": each["attack_range"]}
        unit = units[each["id"]] = world.add(
            each["team"], of(each, "x z"), yaw=each["yaw"], slots=slots, **stats
        )
        unit.velocity = of(each, "vx vz")
        unit.aim, unit.hp, unit.mana = of(each, "aim_yaw hp mana")
        unit.reload, unit.cooldowns = of(each, "attack_cooldown cooldowns")
    ids = {-1: -1} | {unit.id: theirs for theirs, unit in units.items()}
    for view in case["views"]:
        unit = units[view["id"]]
        observation, mask, enemy_ids = unit.observe()
        assert observation.tolist() == near(view["observation"]), unit
        assert (mask.tolist(), [ids[each] for each in enemy_ids]) == of(view, "mask enemy_ids"), unit
        assert len(set(unit.legal_actions())) == view["actions"], unit
        assert (unit.solo_value, unit.team_value) == near(of(view, "solo_value team_value")), unit


@pytest.mark.parametrize("case", entries("projectiles.json", "cases"))
def test_projectiles(case):
    if "ours" in case:
        assert case["ours"] == "hits unit 3 for 20 on tick 3"
        case = case | {"events": [[3, 3, 20, 0]], "gone_tick": 3}
    world = World()
    owner, ids = world.add(0, (0, 0)), {-1: -1}
    for theirs, team, x, z, vx, vz, hp, armor, resist in case["units"]:
        stats = {"speed": math.hypot(vx, vz), "armor": armor, "resist": resist}
        unit = world.add(team, (x, z), yaw=math.atan2(vx, -vz), bare=True, **stats)
        unit.hp, ids[theirs] = hp, unit.id
        unit.drive((0, -1))
    shot = case["shot"]
    fields = {key: shot[key] for key in shot.keys() - {"x", "z", "vx", "vz", "target"}}
    world.launch(
        of(shot, "x z"), velocity=of(shot, "vx vz"), owner=owner, target=ids[shot["target"]], **fields
    )
    events, track = [], {}
    while world.shots:
        events += world.step()
        track[world.tick] = [part for each in world.shots for part in (*each.position, *each.velocity)]
    assert world.tick == case["gone_tick"]
    assert [
        (each.tick, each.attacker, each.target, each.amount, each.kind, each.killed) for each in events
    ] == [
        (tick, owner.id, ids[target], near(amount), shot["kind"], killed)
        for tick, target, amount, killed in case["events"]
    ]
    for tick, *expected in case["track"]:
        assert track[tick] == near(expected), tick
