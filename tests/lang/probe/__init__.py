"""A game with no rules: its sensors read a script, and it writes down every command. Two units to a bot."""

from dataclasses import replace

import numpy as np

from simcore.declarations import Ending, RuleSet
from simcore.engine.lineup import Lineup
from simcore.game import Game, Unit, event_record, world_record
from simcore.vocabulary import Command, Parameter, Sensor, Vocabulary

SQUAD = 2
UNITS = 2 * SQUAD
FRAMES = 12
MOST_ORDERS = 64

SCRIPTED = (
    Sensor("FAR", 0, "Any number."),
    Sensor("LEVEL", 1, "From 0 to 3.", low=0, high=3, eager=True),
    Sensor("SELF COUNT", 2, "A whole number from -1 to 2.", low=-1, high=2, whole=True, eager=True),
)
BLEND, PAIR, TONE = range(len(SCRIPTED), len(SCRIPTED) + 3)
COLOURS = {"RED": 1, "BLUE": 2, "N": 3}

_X, _Y, _COLOUR = Parameter("x"), Parameter("y", default=7), Parameter("colour", COLOURS, default=0)
VOCABULARY = Vocabulary(
    (
        *SCRIPTED,
        Sensor("BLEND", BLEND, "x / 2 - y / 4", parameters=(_X, _Y)),
        Sensor("PAIR WITH", PAIR, "x / 4 - y / 2", leading=(_X,), parameters=(_Y,)),
        Sensor("TONE", TONE, "The number of a colour.", parameters=(Parameter("colour", COLOURS),)),
    ),
    (
        Command("PING", 0, ""),
        Command("SAY", 1, "", parameters=(_X, _Y)),
        Command("PAINT", 2, "", parameters=(_COLOUR, _Y)),
        Command("SPRAY", 3, "", parameters=(_X, _COLOUR, _Y)),
        Command("MIX", 4, "", parameters=(_COLOUR, _COLOUR, _Y)),
    ),
)

_UNIT = np.dtype([("count", "i4"), ("deed", "i1"), ("orders", "f8", (MOST_ORDERS, 4))], align=True)

GAME = Game(
    name="probe",
    title="Probe",
    revision=1,
    kernels="tests.lang.probe.kernels",
    world=world_record([], units=(_UNIT, UNITS), events=(event_record([]), 1)),
    rules=np.dtype([("max_turns", "i4"), ("script", "f8", (FRAMES, UNITS, len(SCRIPTED)))], align=True),
    view=np.dtype([("nothing", "i1")]),
    rule_sets={"standard": RuleSet("", FRAMES, {})},
    bots=range(2, 3),
    roster=lambda setup: tuple(Unit(f"u{n}", setup.teams[n // SQUAD], n // SQUAD) for n in range(UNITS)),
    decisions_per_frame=UNITS,
    vocabulary=VOCABULARY,
    endings=(Ending("time_limit", "time ran out", stoppage=False),),
    events=(),
    channels={},
    default_plots=(),
    command_field="deed",
    frame_seconds=1,
)


def lineup(bots, script=0.0, teams=(0, 1)):
    """`script` holds the scripted sensors by frame and unit."""
    return Lineup(tuple(bots), replace(GAME.setup(2), numbers=(("script", script),), teams=teams))


def orders_in(unit):
    """Each as (code, a, b, c)."""
    return [tuple(order) for order in unit["orders"][: unit["count"]].tolist()]
