"""A game unlike the cage, to keep generic code generic: squads on a line, where one unit acts per frame.

Play it inside `simcore.registry.registered(GAME)`.
"""

from simcore.declarations import Channel, Ending, EventKind, Mark, RuleSet
from simcore.game import Game, Unit
from simcore.vocabulary import Command, Parameter, Sensor, Vocabulary
from tests.toy_game import state
from tests.toy_game.state import FIELD_LENGTH, FULL_HP, MOST_SIDES, MOVE, SQUAD, Deed, Pick, Reading

_HP = {"low": 0, "high": FULL_HP, "whole": True}
_PLACE = {"unit": "m", "low": 0, "high": FIELD_LENGTH}
_COUNT = {"low": 0, "high": SQUAD * (MOST_SIDES - 1), "whole": True}
_WHICH = (Parameter("number"),)

VOCABULARY = Vocabulary(
    sensors=(
        Sensor("ROUND", Reading.ROUND, "The round being played, from 1.", low=1, whole=True, eager=True),
        Sensor("SELF HP", Reading.SELF_HP, "This unit's health.", ("ME HP",), eager=True, **_HP),
        Sensor("SELF X", Reading.SELF_X, "Where this unit stands.", eager=True, **_PLACE),
        Sensor("ENEMIES", Reading.ENEMIES, "How many enemies live.", **_COUNT),
        Sensor("GAP", Reading.GAP, "The distance to the nearest enemy.", **_PLACE),
        Sensor(
            "WITHIN", Reading.WITHIN, "How many are that near.", parameters=(Parameter("range"),), **_COUNT
        ),
        Sensor("ENEMY HP", Reading.ENEMY_HP, "A living enemy's health, from 0.", leading=_WHICH, **_HP),
        Sensor("ENEMY X", Reading.ENEMY_X, "Where a living enemy stands.", leading=_WHICH, **_PLACE),
    ),
    commands=(
        Command("WAIT", Deed.WAIT, "Do nothing.", kind="deed"),
        Command(
            "SHOOT",
            Deed.SHOOT,
            "Fire at an enemy. More power, up to 4, misses more often.",
            ("FIRE",),
            (
                Parameter("target", {pick.name: pick.value for pick in Pick}, default=Pick.NEAREST.value),
                Parameter("power", default=2),
            ),
            "deed",
            {"most damage": 4},
        ),
        Command("HEAL", Deed.HEAL, "Regain a point of health.", kind="deed"),
        Command("MOVE", MOVE, "Walk up to 3 m either way.", parameters=(Parameter("step"),), kind="move"),
    ),
)


def _roster(setup):
    return tuple(
        Unit(f"{'abc'[bot]}{number}", side, bot)
        for bot, side in enumerate(setup.teams)
        for number in range(SQUAD)
    )


GAME = Game(
    name="toy",
    title="Toy",
    revision=1,
    kernels="tests.toy_game.kernels",
    world=state.WORLD,
    rules=state.RULES,
    view=state.VIEW,
    rule_sets={
        "standard": RuleSet("Shots carry 8 m.", max_turns=40, numbers={"reach": 8}),
        "close": RuleSet("Shots carry 3 m.", max_turns=60, numbers={"reach": 3}),
    },
    bots=range(2, MOST_SIDES + 1),
    roster=_roster,
    decisions_per_frame=1,
    vocabulary=VOCABULARY,
    endings=(Ending("wipeout", "by wipeout"), Ending("time_limit", "time ran out", stoppage=False)),
    events=(
        EventKind("hit", "Shots", "hits the {pick} for {amount:.0f}", Mark.HIT, harms=True),
        EventKind("miss", "Shots", "misses the {pick}", failed=True),
        EventKind("death", "Deaths", "dies", Mark.DEATH),
        EventKind("heal", "Healing", "regains {amount:.0f}"),
    ),
    labels={"deed": tuple(deed.name for deed in Deed), "pick": tuple(pick.name for pick in Pick)},
    channels={
        "hp": Channel("health", "points", (0, FULL_HP), settable=(1, FULL_HP)),
        "x": Channel("place", "m", settable=(0, FIELD_LENGTH)),
        "health": Channel("share of health"),
        "alive": Channel("units alive"),
    },
    default_plots=("hp", "alive"),
    command_field="deed",
    turn_word="round",
    frame_seconds=0.2,
)

SAMPLE_BOTS = [
    """\
name: Hunter
game: toy
PARAM close = 5 IN 1..8
VAR shots = 0
LET toward = SIGN(ENEMY(0) X - SELF X)
DO PLOT fired = shots; MARK ENEMY(0) X, SELF INDEX

STATE approach
IF GAP <= close THEN GOTO attack; SHOOT
MOVE 3 * toward

STATE attack
IF WITHIN(8) == 0 THEN GOTO approach; MOVE toward
SHOOT NEAREST 3; SET shots = shots + 1
SHOOT WEAKEST; SET shots = shots + 1
""",
    """\
name: Gambler
game: toy
TEAM VAR heals = 0
LET roll = RANDOM()
DO PLOT roll = roll
WHEN GAP > 3 DO MOVE ENEMY(0) X - SELF X
IF SELF INDEX == 0 AND SELF HP < 6 AND heals < 4 THEN HEAL; SET heals = heals + 1
IF roll < 0.3 THEN SHOOT NEAREST 4
SHOOT NEAREST 1 + SELF INDEX
""",
    """\
name: Sentry
game: toy
IF ENEMY(2) HP > 8 AND WITHIN(8) > 1 THEN FIRE WEAKEST, 3
IF WITHIN(8) > 0 THEN FIRE
MOVE 10 - SELF X
HEAL
""",
]
