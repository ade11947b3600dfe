"""Making a decision again, on the machine that played the match, to see its values."""

from dataclasses import replace

from simcore.debug.decisions import Decision, Step, recorded_decision, standing_decision
from simcore.debug.noting import Noting
from simcore.debug.thoughts import thought_behind
from simcore.engine.lineup import Lineup
from simcore.engine.orders import merged
from simcore.engine.simulation import Simulation
from simcore.engine.tape import blank_tape, rewind
from simcore.errors import RingsideError
from simcore.game import Row, whole
from simcore.lang.bytecode import MARK_LINE, VALUE_LINE
from simcore.replay import names
from simcore.replay.course import Course, course_of
from simcore.replay.queries import unit_called
from simcore.replay.resuming import resume
from simcore.replay.supplied import orders_in
from simcore.replay.table import Replay


class _Rerun:
    """One lineup, with code that notes its values. It plays any one frame."""

    def __init__(self, course: Course, lineup: Lineup) -> None:
        self._course = course
        try:
            notings = {bot: Noting(bot.program) for bot in set(lineup.bots)}
            noting = Lineup(
                tuple(replace(bot, program=notings[bot].program) for bot in lineup.bots), lineup.setup
            )
            self._tape = blank_tape(noting, 1)
        except RecursionError:
            raise RingsideError(
                "a line is nested too deeply to be explained; move a part into a LET"
            ) from None
        self._notings = [notings[lineup.bots[unit.bot]] for unit in lineup.roster]
        self._simulation = Simulation(noting, 0, self._tape)

    def steps(self, replay: Replay, number: int, unit: int, before: Row, after: Row) -> tuple[Step, ...]:
        resume(self._simulation, self._course, number - 1, before, merged(orders_in(replay, number, after)))
        rewind(self._tape)
        self._simulation.record(self._tape, 0, 1)
        journal, noting = self._tape.journal, self._notings[unit]
        notes = journal.notes[: journal.note_count[0]]
        notes = notes[notes["unit"] == unit]
        noted = notes[notes["line"] == VALUE_LINE]
        values = dict(zip(noted["y"].astype(int).tolist(), noted["x"].tolist(), strict=True))
        acted = [line for line in notes["line"].tolist() if line not in (MARK_LINE, VALUE_LINE)]
        if acted != after[names.lines(replay.roster[unit])]:
            raise RingsideError(
                "this frame does not play again as it was recorded, so it cannot be explained"
            )
        read = (
            noting.valued.get(int(number)) if line == VALUE_LINE else noting.unconditional.get(line)
            for line, number in notes[["line", "y"]].tolist()
        )
        return tuple(Step(wording, noting, values) for wording in read if wording)


class Explainer:
    """Making one compiles the replay's programs; each answer is then quick. For one thread at a time."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self.course = replay, course_of(replay)
        lineups = {
            self.course.lineup_after(frames.start - 1) for frames in replay.header.stretches(len(replay))
        }
        self._reruns = {lineup: _Rerun(self.course, lineup) for lineup in lineups}
        self.planning_units = sorted({unit for lineup in lineups for unit in lineup.planning_units})

    def decision(self, number: int, unit: int, before: Row, after: Row) -> Decision:
        """From the frame of that number and the one before it."""
        decision = recorded_decision(self._replay, number, unit, before, after)
        if not decision.made or decision.supplied is not None:
            return decision
        rerun = self._reruns[self.course.lineup_after(number - 1)]
        return replace(decision, steps=rerun.steps(self._replay, number, unit, before, after))


def why(replay: Replay, frame: int, unit: str | int = 0) -> Decision:
    """The decision by which a unit made that frame."""
    explainer = Explainer(replay)
    number = whole("the frame", frame, -len(replay), len(replay) - 1) % len(replay)
    place = unit_called(replay.roster, unit)
    decision = standing_decision(replay, number, place, replay.frame, explainer.decision)
    if decision.planned is None:
        return decision
    frames = replay.frame(decision.frame - 1), replay.frame(decision.frame)
    return replace(
        decision, candidates=thought_behind(explainer.course, decision.frame, place, *frames).candidates
    )
