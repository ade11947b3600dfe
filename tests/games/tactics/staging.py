"""Small situations on a table, from which one step is played, on any dice."""

import json
from collections import namedtuple
from functools import cache

from simcore import compile_bot
from simcore.engine.driving import Senses
from simcore.engine.lineup import Lineup
from simcore.engine.orders import as_orders, commands_in
from simcore.engine.simulation import Simulation
from simcore.game import NOBODY, lists_among
from simcore.games.tactics import GAME
from simcore.games.tactics.names import Phase
from simcore.scenario import Scenario

SWORD, SPEAR, AXE, MACE, DAGGERS = "Sword, Broad", "Spear, Medium", "Axe", "Club, Mace", "Daggers"
BOW, CROSSBOW, RIFLE = "Bow, Medium", "Crossbow, Medium", "Rifle, Light, Single/A"
LIGHT, MEDIUM, HEAVY, SHIELD, HELMET = (
    "Armor, Light",
    "Armor, Medium",
    "Armor, Heavy",
    "Shield, Medium",
    "Helmet, Common",
)
IN_PLAY, KO, ELIMINATED = range(3)
_GEAR = """
weapons = [{ name = "Stick", damage = "STR", bp = 0 }, %s]
archetypes = [
    { name = "Fighter", traits = ["Fight"], bp = 30 },
    { name = "Marksman", traits = ["Shoot"], bp = 30 },
    { name = "Stoic", traits = ["Grit"], bp = 30 },
    { name = "Leader", traits = ["Leadership"], bp = 30 },
]
"""

_Model = namedtuple("Model", GAME.world["units"].base.names)
Happening = namedtuple("Happening", "kind unit other amount")
Rolled = namedtuple("Rolled", "trial unit other attributes score margin armour impact own theirs dice")


def model(x, y, *items, archetype="Average", **numbers):
    """With a plain stick, unless it is given something."""
    return {"archetype": archetype, "at": [x, y], "items": list(items or ["Stick"]), **numbers}


def piece(kind, x, y, turn=0):
    return {"kind": kind, "at": [x, y], "turn": turn}


def _toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list | tuple) else json.dumps(value)


@cache
def _bot(text):
    return compile_bot(text, game="tactics")


def _labelled(record):
    """As a dict, with names for numbers."""
    return {
        name: (None if value == NOBODY else GAME.labels[name][value]) if name in GAME.labels else value
        for name, value in zip(record.dtype.names, record.tolist(), strict=True)
    }


class Step:
    """The world after a frame. Indexing gives a model."""

    def __init__(self, world):
        self.world = world

    def __getitem__(self, unit):
        return _Model(*self.world["units"][unit].tolist())

    def __getattr__(self, name):
        if name in (lists := lists_among(self.world.dtype.names)):
            return list(map(_labelled, self.world[name][: self.world[lists[name]]]))
        value = self.world[name].tolist()
        return (None if value == NOBODY else GAME.labels[name][value]) if name in GAME.labels else value

    def at(self, unit):
        return self[unit].x, self[unit].y

    @property
    def happenings(self):
        return [
            Happening(GAME.events[each["kind"]].name, each["unit"], each["other"], each["amount"])
            for each in self.events
        ]

    @property
    def kinds(self):
        return [each.kind for each in self.happenings]

    def rolled(self, trial):
        """The first such test, or None. Modifiers are by reason, as in {"deflect": "+2m"}."""
        for number, test in enumerate(self.tests):
            if test["trial"] == trial:
                notes = [each for each in self.modifiers if each["test"] == number]
                return Rolled(
                    trial,
                    test["unit"],
                    test["other"],
                    (test["attribute"], test["other_attribute"]),
                    test["score"],
                    test["score"] - test["other_score"],
                    test["armour"],
                    test["impact"],
                    *(_worded([each for each in notes if each["party"] == party]) for party in (0, 1)),
                    [
                        (each["party"], each["die"], each["face"])
                        for each in self.rolls
                        if each["test"] == number
                    ],
                )
        return None


def _worded(notes):
    return {
        reason: "".join(f"{each['count']:+}{each['die']}" for each in notes if each["reason"] == reason)
        for reason in {each["reason"] for each in notes}
    }


class Table:
    """On a field of 40 by 40, at the start of the first model's activation in turn 1."""

    def __init__(self, alpha, bravo, *pieces, programs=("HOLD", "HOLD"), weapon="", **keys):
        keys |= {"alpha": {"models": alpha}, "bravo": {"models": bravo}}
        keys["battlefield"] = {"width": 40, "height": 40, "pieces": pieces}
        text = "".join(f"{key} = {_toml(value)}\n" for key, value in keys.items())
        text += _GEAR % (weapon and _toml({"name": "Custom", "bp": 0} | weapon))
        self.lineup = Lineup.of(list(map(_bot, programs)), scenario=Scenario("staged.toml", text))
        self.simulation = Simulation(self.lineup, 0)
        self.world(turn=1, phase=Phase.ACTION, actor=0, ap=2, initiative=0, next_side=1)

    @property
    def now(self):
        return Step(self.simulation.snapshot().world[0])

    def world(self, **fields):
        return self.set(None, **fields)

    def set(self, unit, **fields):
        snapshot = self.simulation.snapshot()
        record = snapshot.world[0] if unit is None else snapshot.world[0]["units"][unit]
        for name, value in fields.items():
            record[name] = value
        self.simulation.restore(snapshot)
        return self

    def afresh(self, side=0):
        """The next frame begins an activation of that side."""
        return self.world(actor=NOBODY, next_side=side)

    def all_done(self):
        """The next frame ends the turn."""
        for unit in range(len(self.lineup.roster)):
            self.set(unit, done=True)
        return self

    def do(self, order=None, unit=0):
        """One frame. With no order, the program decides."""
        if order is not None:
            self.simulation.give(as_orders(self.simulation.frame + 1, unit, commands_in(GAME, order)))
        self.simulation.step(1)
        return self.now

    def tries(self, order=None, count=60):
        """That frame on different dice, which leaves the table as it was."""
        before, steps = self.simulation.snapshot(), []
        for dice in range(count):
            steps.append(self.world(dice=dice * 7919).do(order))
            self.simulation.restore(before)
        return steps

    def once(self, order=None):
        return self.tries(order, 1)[0]

    def where(self, order, wanted, count=60):
        """Those tries for which it holds; there must be some."""
        found = [step for step in self.tries(order, count) if wanted(step)]
        assert found
        return found

    def sense(self, name, *arguments, unit=0):
        return Senses(self.lineup, self.simulation.snapshot().world, unit, 0)(name, *arguments)


def duel(attacker=(), defender=(), apart=1.25, *pieces, own=None, theirs=None, **keys):
    """Model 0 at (10, 10), and model 1 that far to its right."""
    alpha, bravo = model(10, 10, *attacker, **own or {}), model(10 + apart, 10, *defender, **theirs or {})
    return Table([alpha], [bravo], *pieces, **keys)
