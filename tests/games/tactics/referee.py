"""Checks every frame of a battle against the rules, with shapely and numpy in place of the kernels.

The tests referee a few battles of each size. For more:

    python -m tests.games.tactics.referee 200
"""

import sys

import numpy as np
import shapely

from simcore import compile_bot, load_bot
from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.engine.tape import blank_tape, lists_on, worlds_on
from simcore.games.tactics import GAME
from simcore.games.tactics.battle.dealing import deal
from simcore.games.tactics.battle.grounds import field_for
from simcore.games.tactics.names import Action, Chooser, Event, Order, Phase, Status, Trait, Trial
from simcore.games.tactics.state import MOV, SIZ
from simcore.scenario import Scenario
from simcore.terrain import Movement
from simcore.terrain.kinds import SIZES, VISIBILITY

SLACK = 1e-3
MOST_FRAMES = 6000
COSTS = {
    **dict.fromkeys(Order, (1,)),
    **dict.fromkeys((Order.SMASH, Order.SNIPE, Order.CHARGE, Order.WAIT), (2,)),
    **dict.fromkeys((Order.DISENGAGE, Order.HIDE, Order.DETECT, Order.SWAP), (0, 1)),
    Order.HOLD: (0,),
    Order.PUSH: (-1,),
}
NEEDS_TO_BE_FREE = {
    Action.CHARGE,
    Action.RANGED_COMBAT,
    Action.RELOAD,
    Action.HIDE,
    Action.DETECT,
    Action.RALLY,
}
_WHIMS = "ADVANCE WEAKEST|RETREAT|TAKE_COVER|STRIKE|SMASH|STRIKE DOWNED|CHARGE FOCUS|SHOOT STRONGEST"
_WHIMS += "|SNIPE|DISENGAGE|RELOAD|HIDE|DETECT|WAIT|PUSH|RALLY|REVIVE|SWAP"
_WHIMS += "|MOVE_TO 90 * RANDOM() - 9, 60 * RANDOM() - 6"
WHIMSICAL = "".join(f"IF RANDOM() < 0.04 THEN {order}\n" for order in _WHIMS.split("|")) + "AUTO\n"


def battle(size, seed):
    """The built-in AI against each bundled bot, itself, and one that gives every command at random."""
    rivals = ["operative", None, "berserker", "picket", None, "wolf_pack"]
    rival = rivals[seed % len(rivals)]
    bots = [load_bot("operative"), load_bot(rival) if rival else compile_bot(WHIMSICAL, game="tactics")]
    density = "A40 B40 W40 R40 S40 T40" if seed % 5 == 1 else "50"
    text = f'size = "{size}"\ndensity = "{density}"\nlighting = "{list(VISIBILITY)[seed % 7 % 3]}"'
    return Lineup.of(bots[:: 1 if seed % 4 < 2 else -1], scenario=Scenario("refereed.toml", text))


def referee(lineup, seed):
    """Returns the actions that were carried out."""
    tape = blank_tape(lineup, MOST_FRAMES)
    simulation = Simulation(lineup, seed, tape)
    worlds = worlds_on(tape, lineup, 1 + simulation.record(tape, 1, MOST_FRAMES))
    assert simulation.outcome and simulation.outcome.turns <= lineup.setup.max_turns
    lists = {
        name: np.split(elements, np.cumsum(worlds[count])[:-1])
        for name, count, elements in lists_on(tape, GAME)
    }
    judge = _Judge(deal(lineup.setup, lineup.rules, seed))
    judge.standing(worlds["units"])
    for frame in np.flatnonzero(worlds["phase"] == Phase.ACTION):
        judge.step(worlds[frame - 1], worlds[frame], {name: each[frame] for name, each in lists.items()})
    for frame in np.flatnonzero(worlds["phase"] == Phase.END)[:-1]:
        units = worlds["units"][frame]
        assert (units["done"] | (units["status"] != Status.IN_PLAY)).all(), "everyone activates"
    done = worlds[(worlds["action"] >= 0) & (worlds["refusal"] < 0)]
    assert not ((worlds["chooser"] != Chooser.BOT) & (worlds["refusal"] >= 0)).any(), "the engine never fails"
    return {Action(each) for each in done["action"]}


def _places(units):
    return units["x"] + 1j * units["y"]


class _Judge:
    def __init__(self, dealt):
        self.rules, self.field = dealt.rules[0], field_for(dealt.battle, dealt.seed)
        self.profiles = self.rules["profiles"][: self.rules["headcount"]]
        self.radii, self.siz = self.profiles["radius"], self.profiles["attributes"][:, SIZ]
        self.ranges = 0.5 + self.profiles["melee"]["traits"][:, Trait.REACH]
        solid = [each.polygon for each in self.field.pieces if each.kind.movement is Movement.IMPASSABLE]
        self.solid = shapely.STRtree(solid)

    def standing(self, units):
        present, places = units["status"] != Status.ELIMINATED, _places(units)
        gaps = abs(places[:, :, None] - places[:, None]) - self.radii - self.radii[:, None]
        pairs = present[:, :, None] & present[:, None] & ~np.eye(len(self.radii), dtype=bool)
        assert gaps[pairs].min() > -SLACK, "bases apart"
        edges = (units["x"], units["y"], self.field.width - units["x"], self.field.height - units["y"])
        assert (np.min(edges, 0) > self.radii - SLACK).all(), "on the table"
        for unit, radius in enumerate(self.radii):
            spots = np.unique(places[:, unit])
            assert not self.solid.query(
                shapely.points(spots.real, spots.imag), "dwithin", radius - SLACK
            ).size
        fighting, fallen = units["status"] == Status.IN_PLAY, units["status"] == Status.KO
        assert (units["wounds"] < self.siz)[fighting].all() and (units["wounds"] >= self.siz)[fallen].all()
        assert (units["wounds"] < self.siz + 3)[fallen].all()
        assert 0 <= units["delay"].min() <= units["delay"].max() <= 2 and units["fear"].min() >= 0
        assert units["fear"].max() <= 3
        assert not any(units[token][~fighting].any() for token in ("fear", "delay", "hidden", "waiting"))

    def gaps(self, units, unit):
        return abs(_places(units) - _places(units)[unit]) - self.radii - self.radii[unit]

    def step(self, before, after, lists):
        unit, old, new = after["actor"], before["units"], after["units"]
        assert old["status"][unit] == Status.IN_PLAY and not old["done"][unit]
        if after["activation"] == before["activation"]:
            assert after["ap_before"] == before["ap"]
        else:
            paid = (lists["events"]["kind"] == Event.WAIT_PAID).sum()
            assert after["ap_before"] == 2 - old["delay"][unit] - paid
        moved = set(np.flatnonzero(_places(old) != _places(new)))
        if after["action"] < 0 or after["refusal"] >= 0:
            assert after["ap"] == after["ap_before"] and not moved and not len(lists["tests"])
            return
        order, action = Order(new["deed"][unit]), Action(after["action"])
        is_cut_short = order == Order.PUSH and new["status"][unit] != Status.IN_PLAY
        assert after["ap"] >= 0 and (is_cut_short or after["ap_before"] - after["ap"] in COSTS[order])
        is_enemy = self.profiles["side"] != self.profiles["side"][unit]
        engaging = is_enemy & (old["status"] == Status.IN_PLAY) & (old["fear"] < 3)
        engaging &= self.gaps(old, unit) < self.ranges - SLACK
        assert not (
            engaging.any() and (action in NEEDS_TO_BE_FREE or order in (Order.MOVE_TO, Order.RETREAT))
        )
        assert moved <= ({unit, after["target"]} if action == Action.SWAP else {unit})
        if moved and action != Action.SWAP:
            self.path(old, new, unit, action, lists["waypoints"])
        self.attacks(old, new, unit, order, lists)

    def path(self, old, new, unit, action, waypoints):
        points = _places(waypoints)
        assert action in (Action.MOVE, Action.CHARGE, Action.DISENGAGE)
        assert (points[0], points[-1]) == (_places(old)[unit], _places(new)[unit])
        most = self.profiles["attributes"][unit, MOV] + (0 if action == Action.DISENGAGE else 2)
        assert abs(np.diff(points)).sum() <= most + SLACK, "within the allowance"
        line = shapely.linestrings(points.real, points.imag)
        assert not self.solid.query(line, "dwithin", self.radii[unit] / 2 - 0.03).size, "round what is solid"
        is_enemy = (self.profiles["side"] != self.profiles["side"][unit]) & (old["status"] == Status.IN_PLAY)
        apart = shapely.distance(line, shapely.points(old["x"], old["y"]))
        assert (apart > self.radii)[is_enemy].all(), "round enemies"

    def attacks(self, old, new, actor, order, lists):
        for test in lists["tests"][np.isin(lists["tests"]["trial"], (Trial.MELEE_HIT, Trial.RANGED_HIT))]:
            unit, target = test["unit"], test["other"]
            assert self.profiles["side"][unit] != self.profiles["side"][target]
            assert unit == actor or old["waiting"][unit], "only the Waiting react"
            assert unit != actor or not old["hidden"][target]
            if test["trial"] == Trial.RANGED_HIT:
                self.shot(old, unit, order if unit == actor else None, lists["sights"])
            elif unit == actor:
                assert self.gaps(new, unit)[target] <= self.ranges[unit] + SLACK, "in melee range"

    def shot(self, old, unit, order, sights):
        (sight,), profile = sights[sights["unit"] == unit], self.profiles[unit]
        optimal = min(profile["ranged"]["range"], self.rules["visibility"] * (1 + old["waiting"][unit]))
        apart = abs(complex(sight["to_x"], sight["to_y"]) - _places(old)[unit])
        most = {None: 2, Order.SHOOT: 4 + profile["traits"][Trait.SHOOT], Order.SNIPE: np.inf}[order]
        assert old["reload"][unit] == 0 and 0 < apart <= most * optimal + SLACK, "loaded, and in range"


if __name__ == "__main__":
    for name in SIZES:
        count = int(sys.argv[1])
        actions = set().union(*(referee(battle(name, seed), seed) for seed in range(count)))
        print(f"{name}: {count} battles with no rule broken, and {len(actions)} of {len(Action)} actions")
