"""A unit's decisions in a replay: what it chose, what else it could have, and the words for both."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from simcore.debug.decisions import Step
from simcore.debug.explaining import Explainer
from simcore.debug.noting import Role
from simcore.engine.orders import Act, order_text
from simcore.game import Game
from simcore.lab.coach.rollouts import Rollouts
from simcore.replay import names
from simcore.replay.table import Replay
from simcore.search.records import AS_IT_DID
from simcore.vocabulary import PLAN_CODE

NO_COMMAND = "no command"


def deciding_frames(replay: Replay, unit: int) -> NDArray[np.int64]:
    """Those that a decision of the unit made, or of its crew."""
    columns = [names.witness(replay.game, replay.roster[each]) for each in replay.crew_of(unit)]
    witnesses = np.array([each.to_numpy() for each in replay.table(columns).columns])
    return np.flatnonzero(~np.isnan(witnesses[:, 1:]).all(axis=0)) + 1


def played_choice(rollouts: Rollouts, frame: int) -> int | None:
    """What to force so that it decides as it did. None for a supplied order that is none of its choices."""
    orders, unit = rollouts.course.orders, rollouts.decider(frame)
    own = orders[(orders["frame"] == frame) & (orders["unit"] == unit)]
    if not len(own):
        return AS_IT_DID
    commands = own[(own["act"] == Act.COMMAND) & (own["code"] != PLAN_CODE)]
    position, game = rollouts.position(frame - 1), rollouts.replay.game
    given, choices = order_text(game, commands[["code", "a", "b", "c"]].tolist()), position.choices(unit)
    texts = [order_text(game, each) for each in position.spelled(unit, choices)]
    return choices[texts.index(given)] if given in texts else None


def line_and_command(explainer: Explainer, replay: Replay, frame: int, unit: int) -> tuple[int | None, str]:
    """The last line that gave commands, and their words; or else the last that acted at all."""
    decision = explainer.decision(frame, unit, replay.frame(frame - 1), replay.frame(frame))
    acted = [step for step in decision.steps if step.held]
    if decision.supplied is not None or not acted:
        return None, decision.supplied or NO_COMMAND
    for step in reversed(acted):
        if commands := _commands_of(step, replay.game):
            return step.line, decision.planned or commands
    return acted[-1].line, NO_COMMAND


def numbered_target(replay: Replay, unit: int, commands: Iterable[Sequence[float]]) -> str:
    """A `who` that is a number is a place in the enemy's force, which no view shows."""
    enemies = [each.name for each in replay.roster if each.side != replay.roster[unit].side]
    by_code = {command.code: command for command in replay.game.vocabulary.commands}
    for code, *arguments in commands:
        for parameter, value in zip(by_code[int(code)].parameters, arguments, strict=False):
            if parameter.name == "who" and parameter.or_number and 0 <= value < len(enemies):
                return enemies[int(value)]
    return ""


def _commands_of(step: Step, game: Game) -> str:
    actions = "".join(piece.text for piece in step.actions if piece.role is not Role.VALUE).split(";")
    named = game.vocabulary.command_named
    return "; ".join(each.strip() for each in actions if any(word in named for word in each.split()[:1]))
