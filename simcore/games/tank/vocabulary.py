"""What a tank can read and do."""

import math
from typing import Any

from simcore.games.tank import state
from simcore.games.tank.state import Order, Reading
from simcore.vocabulary import Command, Parameter, Sensor, Vocabulary, plan_command

DEGREES, PACE = "°", "px/tick"
_SPEED: dict[str, Any] = {"unit": PACE, "low": -state.TOP_SPEED, "high": state.TOP_SPEED}
_ENERGY: dict[str, Any] = {"low": 0, "high": state.FULL_ENERGY}


def _own(reading: Reading, text: str, **details: Any) -> Sensor:
    return Sensor(f"SELF {reading.name}", reading, text, eager=True, **details)


def _around(reading: Reading, text: str, **details: Any) -> Sensor:
    return Sensor(reading.name.replace("_", " "), reading, text, eager=True, **details)


def _scanned(reading: Reading, text: str, **details: Any) -> Sensor:
    text += " Always 0 under classic rules."
    return Sensor(reading.name.replace("_", " "), reading, text, steady=False, **details)


_SENSORS = (
    _own(Reading.X, "From the left wall to this tank's centre.", unit="px", low=0, high=state.WIDTH),
    _own(Reading.Y, "From the top wall down to its centre.", unit="px", low=0, high=state.HEIGHT),
    _own(Reading.HEADING, "Where it points: 0 is right and 90 is down. It is never wrapped.", unit=DEGREES),
    _own(Reading.ENERGY, "Both health and ammunition. At 0 the tank dies.", **_ENERGY),
    _own(Reading.SPEED, "How far it really moved last tick; negative in reverse.", **_SPEED),
    _own(Reading.RELOAD, "How long until it can fire; 0 when ready.", unit="ticks", low=0, whole=True),
    _own(Reading.TRAVEL_LEFT, "The part of its MOVEs that is still to be driven.", unit="px"),
    _own(Reading.TURN_LEFT, "The part of its TURNs that is still to be made.", unit=DEGREES),
    _own(Reading.HIT, "The energy that it lost last tick to bullets, rams and walls.", low=0),
    _own(
        Reading.HIT_BEARING, "The angle that its latest damage came from.", unit=DEGREES, low=-180, high=180
    ),
    Sensor(
        "SCAN",
        Reading.SCAN,
        "From centre to centre, the nearest enemy within half_width of that angle; or −1. "
        f"half_width is {state.NARROWEST:g} to {state.WIDEST:g}; "
        f"left out, or under classic rules, it is {state.USUAL_HALF_WIDTH:g}.",
        unit="px",
        low=state.NOTHING_SEEN,
        high=math.hypot(state.WIDTH, state.HEIGHT),
        parameters=(Parameter("angle"), Parameter("half_width", default=state.USUAL_HALF_WIDTH)),
        peek_code=Reading.PEEK,
    ),
    _scanned(Reading.SCANNED_HEADING, "The heading of the tank that SCAN last found.", unit=DEGREES),
    _scanned(Reading.SCANNED_SPEED, "Its speed when it was found.", **_SPEED),
    _scanned(Reading.SCANNED_ENERGY, "Its energy when it was found.", **_ENERGY),
    _around(
        Reading.WALL, "From this tank's centre to the nearest wall.", unit="px", low=0, high=state.HEIGHT / 2
    ),
    _around(Reading.ARENA_WIDTH, f"Always {state.WIDTH:g}.", unit="px"),
    _around(Reading.ARENA_HEIGHT, f"Always {state.HEIGHT:g}.", unit="px"),
    _around(Reading.ENEMIES, "How many enemies are alive.", low=1, high=state.MOST_TANKS - 1, whole=True),
    _around(Reading.TICK, "The tick being decided, from 0.", low=0, whole=True),
)


def _command(order: Order, text: str, *parameters: Parameter) -> Command:
    return Command(order.name, order, text, parameters=parameters)


_COMMANDS = (
    _command(
        Order.MOVE,
        f"Add to the distance to drive, at {state.TOP_SPEED:g} a tick. A negative one reverses.",
        Parameter("distance"),
    ),
    _command(
        Order.TURN,
        f"Add to the turn to make, at {state.TURN_RATE:g}° a tick. A positive one is clockwise.",
        Parameter("degrees"),
    ),
    _command(Order.TURN_TO, "Replace the turn to make with the short way to that angle.", Parameter("angle")),
    _command(Order.STOP, "Forget all driving and turning that is still to do."),
    _command(
        Order.FIRE,
        "Shoot, if loaded, along that angle. With no angle, or under classic rules, straight ahead.",
        Parameter("angle", default=math.nan),
    ),
    _command(Order.WAIT, "Give no order. Earlier ones go on."),
)

VOCABULARY = Vocabulary(_SENSORS, (*_COMMANDS, plan_command()))
