"""The records of a battle. Lengths are in MU from the top left."""

import numpy as np

from simcore.game import Fields, event_record, fields_of, world_record
from simcore.games.tactics.names import DICE, SIDES, Factor, Key, Trait

MOST_IN_A_FORCE = 20
MOST_UNITS = MOST_IN_A_FORCE * len(SIDES)
MOST_OPTIONS = 8
"""Of the AI's candidates, those that a frame keeps."""
ATTRIBUTES = ("cca", "rca", "ref", "int", "pow", "str", "for", "mov", "siz")
CCA, RCA, REF, INT, POW, STR, FOR, MOV, SIZ = range(len(ATTRIBUTES))

FACE_SUCCESSES = ((0, 0, 0, 1, 1, 1), (0, 0, 0, 1, 1, 2), (0, 0, 0, 1, 1, 3))
"""By kind of die, and by face from 1."""
LEAST_CARRIED = (6, 6, 4)
LAST_ENDING_FACE = 3

ACTIVATION_AP = 2
MOST_DELAY = 2
DISORDERED, PANICKED, BROKEN = 2, 3, 4
"""By Fear."""
ELIMINATED_PAST_SIZ = 3
MOST_FAILURES, MOST_DECISIONS = 3, 12
MOST_ORM = 3
FAR = 999.0


def _record(*fields: Fields) -> np.dtype[np.void]:
    return np.dtype([field for some in fields for field in some], align=True)


WEAPON = _record(
    [("range", "f8")],  # Its OR, with any STR added; 0 in melee, and for want of a ranged weapon.
    fields_of("i2", "impact", "damage"),  # The damage is flat, with any STR added.
    [("accuracy_dice", "i2", len(DICE)), ("damage_dice", "i2", len(DICE))],  # Below 0 is a penalty.
    [("traits", "i2", len(Trait))],
)
PROFILE = _record(
    fields_of("f8", "radius", "start_x", "start_y"),  # The start is NaN unless the scenario gives it.
    fields_of("i2", "side", "bp", "threat", "armour", "armour_concentrated"),
    [("attributes", "i2", len(ATTRIBUTES))],
    [("traits", "i2", len(Trait))],  # Of its archetype and its armour, and the Laden of all that it carries.
    [("melee", WEAPON), ("ranged", WEAPON)],
)
"""A model's fixed numbers. `threat` is the AI's factor of that name."""

RULES = _record(
    [("version", "u8")],  # A hash of the terrain and of all else here, for the AI's caches.
    fields_of("f8", "visibility", "zone_depth"),
    fields_of("i4", "max_turns", "trigger_turn"),
    fields_of("i4", "headcount", "first_bravo"),  # Alpha's models come first.
    fields_of("i4", "depth", "beam", "samples"),  # Of minimax-lite, which a depth of 0 turns off.
    [("caching", "?"), ("profiles", PROFILE, MOST_UNITS)],
)

MODEL = _record(
    fields_of("f8", "x", "y", "lean_x", "lean_y"),
    fields_of("f8", "commitment", "scrum", "lane"),  # The enemy coordinator's scores for it,
    [("attackers", "i8")],  # a bit for each model that added to them,
    fields_of("i4", "commitment_turn", "scrum_turn", "lane_turn"),  # and when each last grew.
    fields_of("i2", "hits", "dealt", "kills"),
    fields_of("i1", "deed", "status", "wounds", "fear", "delay", "reload", "reactions"),
    fields_of("?", "done", "hidden", "waiting", "leaning", "crossed", "shaken"),
    fields_of("?", "fear_tested", "rallied", "revived", "defended"),  # In this turn.
)
"""`deed` is NOBODY but for the frame's actor. `reload` counts the steps that are still needed."""

WAYPOINT = _record(fields_of("f8", "x", "y"))
"""The actor's path, from where it began. A move that was refused has the straight line that was asked for."""
SIGHT = _record(fields_of("f8", "x", "y", "to_x", "to_y"), fields_of("i1", "unit", "other", "cover", "orm"))
"""The line of a shot or a Detect, from the eye. Where `cover` is blocking, the shot was refused."""
TEST = _record(
    fields_of("i1", "trial", "unit", "other"),  # `other` is NOBODY in an unopposed test.
    fields_of("i2", "attribute", "other_attribute", "score", "other_score"),
    fields_of("i2", "armour", "impact"),  # Of a damage test.
)
ROLL = _record(fields_of("i1", "test", "party", "die", "face"))
"""One die of the test at that place in `tests`. An end die has no kind."""
MODIFIER = _record(fields_of("i1", "test", "party", "reason", "die", "count"))
"""A count below 0 is a penalty, which the other party rolls."""
OPTION = _record(
    fields_of("f8", "x", "y", "score", "final"),
    [("factors", "f8", len(Factor))],
    fields_of("i1", "deed", "target", "patch"),  # It has a patch only if minimax-lite looked at it.
)
"""The best first, which was played. The factors before SWING add up to `score`, and all to `final`."""
TRACE = _record(
    fields_of("f8", "margin", "potential", "rival_potential", "urgency"),
    [("predicted", "f8", len(Key))],
    fields_of("i1", "priority", "potential_directive", "pressure_directive"),
)
"""By side, as at the start of the turn."""

WORLD = world_record(
    [
        ("dice", "u8"),
        ("deal", "u4"),
        ("phase", "i1"),
        ("initiative", "i1"),  # The side that last won it.
        ("next_side", "i1"),
        ("ip", "i2", len(SIDES)),
        ("vp", "i2", len(SIDES)),
        ("rp", "i2", len(SIDES)),
        ("alpha_keys", "i1", len(Key)),  # The VP earned, by key.
        ("bravo_keys", "i1", len(Key)),
        *fields_of("?", "anyone_crossed", "anyone_fallen"),
        # The activation, counted from 1 through the battle. It is over once its actor is done.
        ("activation", "i4"),
        *fields_of("i1", "actor", "ap", "owed", "decisions", "failures"),
        *fields_of("i1", "attacks", "disengages", "detects", "swaps"),
        *fields_of("?", "has_pushed", "has_moved", "has_wounded"),
        # This frame's step. With no `action`, nothing was tried; with a `refusal`, it failed.
        *fields_of("f8", "goal_x", "goal_y", "pick"),
        *fields_of("i1", "action", "chooser", "target", "refusal", "ap_before"),
    ],
    units=(MODEL, MOST_UNITS),
    waypoints=(WAYPOINT, 48),
    sights=(SIGHT, 4),
    tests=(TEST, 48),
    rolls=(ROLL, 384),
    modifiers=(MODIFIER, 192),
    options=(OPTION, MOST_OPTIONS),
    traces=(TRACE, len(SIDES)),
    events=(event_record(fields_of("i1", "action", "refusal", "key")), 96),
)

VIEW = _record(
    [("margin", "f8"), ("bp", "i2", len(SIDES)), ("predicted_vp", "f8", len(SIDES))],
    [("units", _record([("distance", "f8"), ("siz", "i1"), ("engaged", "?")]), MOST_UNITS)],
)
"""`margin` is Alpha's, `bp` is what is in play, and `distance` is to the nearest enemy."""
