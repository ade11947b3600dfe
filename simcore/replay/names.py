"""The names of the columns that hold a unit's program at work. They are the same in every game."""

from simcore.game import Game, Unit


def lines(unit: Unit) -> str:
    """The lines that acted in a frame, in order."""
    return f"{unit.name}.lines"


def orders(unit: Unit) -> str:
    """What it was told from outside; null in a frame where its program decided. Most replays lack it."""
    return f"{unit.name}.orders"


def marks(unit: Unit) -> str:
    return f"{unit.name}.marks"


def state(unit: Unit) -> str:
    return mind(unit, "state")


def mind(unit: Unit, field: str) -> str:
    return f"{unit.name}.mind.{field}"


def variable(unit: Unit, name: str) -> str:
    return f"{unit.name}.var.{name.lower()}"


def plot(unit: Unit, name: str) -> str:
    """NaN in a frame where it was not plotted."""
    return f"{unit.name}.plot.{name.lower()}"


def witness(game: Game, unit: Unit) -> str:
    """One that is NaN just where the unit did not decide."""
    return sensor(unit, game.vocabulary.recorded_sensors[0].name)


def sensor(unit: Unit, name: str) -> str:
    """What the unit read as it decided; NaN in a frame where it did not decide."""
    return f"{unit.name}.sees.{name.lower().replace(' ', '_')}"
