"""An audit as a replay: frame 0 is the start, and each step is a frame."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.game import LAST_SEED, NOBODY, NOT_RECORDED, Outcome, Setup
from simcore.games.tactics import GAME
from simcore.games.tactics.audit import columns, shape
from simcore.games.tactics.audit.cast import Cast
from simcore.games.tactics.audit.locating import locate
from simcore.games.tactics.audit.steps import Fields, StepReader, adopt, event
from simcore.games.tactics.audit.traces import LISTS, native_traces, renamed
from simcore.games.tactics.muster import Muster, muster_of
from simcore.games.tactics.names import ALPHA, BRAVO, SIDES, Status
from simcore.games.tactics.state import ACTIVATION_AP
from simcore.replay.building import outcome_columns, replay_of_batches
from simcore.replay.encoding import FRAMES_PER_BATCH
from simcore.replay.header import Entrant, Header
from simcore.replay.json_files import Misfit, decode_file
from simcore.replay.table import Replay
from simcore.terrain.kinds import VISIBILITY

FORMAT = GAME.foreign[0].name
RULES = "MEST Tactics"
USUAL_LIGHTING = next(iter(VISIBILITY))


class _Frame(NamedTuple):
    row: Fields
    models: NDArray[np.void]


def read_audit(path: Path) -> Replay:
    audit = decode_file(path, shape.Audit, FORMAT, shape.MOST_BYTES)
    if audit.turns is None and audit.dimensions is not None:
        raise RingsideError(f"{path} is a battlefield, not a {FORMAT}: it holds terrain, but no battle")
    try:
        reader = _Reader(audit, path.parent)
        return replay_of_batches(reader.header, reader.batches(), reader.outcome, path)
    except Misfit as misfit:
        place, cause = misfit.args
        raise RingsideError(
            f"cannot read the audit {path}: {f'at ${place}, ' if place else ''}{cause}"
        ) from None


def notes_of(replay: Replay) -> tuple[str, ...]:
    return muster_of(replay).notes


class _Reader:
    def __init__(self, audit: shape.Audit, folder: Path) -> None:
        if re.match(r"0*([2-9]|1\d)", str(audit.version)):
            raise Misfit(
                "", f"its format is version {audit.version!s:.20}, and Ringside reads {shape.VERSION}"
            )
        if audit.battlefield is None or audit.turns is None:
            raise Misfit(
                "", f"the field `{'battlefield' if audit.battlefield is None else 'turns'}` is missing"
            )
        self._turns, self._result = audit.turns, audit.result or shape.Result()
        self._numbers = _checked_numbers(audit.turns)
        self._cast = cast = Cast(audit.turns, audit.entities or shape.Entities())
        located, session = locate(audit.battlefield, audit.terrain, folder), audit.session or shape.Session()
        starts, notes = cast.starts(located.field)
        lighting = session.lighting or USUAL_LIGHTING
        mission = {"mission_id": session.mission_id, "mission": session.mission_name or session.mission_id}
        self._muster = Muster(
            field=located.field,
            lighting=lighting,
            visibility=session.visibility_or_mu or VISIBILITY.get(lighting, VISIBILITY[USUAL_LIGHTING]),
            soldiers=cast.soldiers,
            notes=(*located.notes, *notes),
            missing_field=located.missing,
            **{name: value for name, value in mission.items() if value},
        )
        last_turn = self._numbers[-1] if self._numbers else 0
        self.outcome = self._outcome(last_turn)
        self.header = Header(
            setup=Setup(GAME.name, RULES, (), max(last_turn, 1), (ALPHA, BRAVO)),
            revision=GAME.revision,
            seed=_seed(session.seed),
            bots=tuple(map(Entrant, cast.doctrines)),
            roster=cast.roster,
            origin=FORMAT,
            preamble=self._muster.preamble(),
        )
        self._models = np.zeros(len(cast.roster), columns.MODEL)
        for model, start, character in zip(self._models, starts, cast.characters, strict=True):
            model["x"], model["y"] = start.x, start.y
            adopt(model, character.state)
        self._totals = self._final_points()
        # What stands from one frame to the next.
        self._standing: Fields = dict.fromkeys(self._totals, 0)
        self._standing |= {"margin": 0.0} if any(turn.coordinator_decisions for turn in audit.turns) else {}
        self._extras = list(self._standing)
        self._standing |= {
            "turn": 0,
            "activation": 0,
            "actor": NOBODY,
            "target": NOBODY,
            **outcome_columns(None),
        }

    def batches(self) -> Iterator[pa.RecordBatch]:
        frames = self._frames()
        while some := list(islice(frames, FRAMES_PER_BATCH)):
            rows, models = [each.row for each in some], np.stack([each.models for each in some])
            yield columns.batch_of(rows, models, self._cast.roster, self._muster.soldiers, self._extras)

    def _outcome(self, turns: int) -> Outcome:
        result = self._result
        winner = self._cast.side(result.winner)
        if winner is None and (result.winner or "").strip().lower() not in ("", "draw", "tie"):
            raise Misfit(".result.winner", f"{result.winner} is neither of the sides")
        if not result.winner and not result.reason:
            return Outcome(None, NOT_RECORDED, turns)
        return Outcome(winner, result.reason or "the audit's account", turns)

    def _final_points(self) -> dict[str, int]:
        totals: dict[str, int] = {}
        for kind, given in (("vp", self._result.vp_by_side), ("rp", self._result.rp_by_side)):
            by_side = {self._cast.side(name): points for name, points in (given or {}).items()}
            if given:
                totals |= {f"{name.lower()}_{kind}": by_side.get(side, 0) for side, name in enumerate(SIDES)}
        return totals

    def _frames(self) -> Iterator[_Frame]:
        latest = self._frame({"phase": "deployment"})
        for place, (number, turn) in enumerate(zip(self._numbers, self._turns, strict=True)):
            self._standing["turn"], self._models["done"] = number, False
            for frame in self._frames_of(turn, f".turns[{place}]"):
                yield latest
                latest = frame
        latest.row.update(outcome_columns(self.outcome) | self._totals)
        yield latest

    def _frames_of(self, turn: shape.Turn, place: str) -> Iterator[_Frame]:
        """An activation with no steps joins the turn's next frame, or its last."""
        waiting: Fields = {
            "events": [],
            "activations": [],
            **self._coordinated(turn.coordinator_decisions or ()),
        }
        latest = None
        for order, activation in enumerate(turn.activations or ()):
            actor, steps = self._cast.unit(activation.model_id), activation.steps or []
            begun = self._activate(actor, activation)
            waiting["activations"].append(begun)
            waiting["events"].append(event("activate", actor, amount=begun["ap_start"]))
            self._models["done"][actor] = not steps
            for number, step in enumerate(steps):
                _check_end(step, f"{place}.activations[{order}].steps[{number}]")
                self._models["done"][actor] = step is steps[-1]
                was_in_play = self._models["status"] == Status.IN_PLAY
                row = StepReader(step, actor, self._cast, self._models).play()
                self._tally(row["events"], was_in_play)
                row |= {"phase": "action", "actor": actor, "events": waiting.pop("events") + row["events"]}
                if latest:
                    yield latest
                latest, waiting = self._frame(row | waiting), {"events": [], "activations": []}
        if latest:
            for name, more in waiting.items():
                latest.row[name] += more
        yield latest or self._frame(waiting | {"phase": "end"})

    def _frame(self, row: Fields) -> _Frame:
        return _Frame(self._standing | row, self._models.copy())

    def _activate(self, actor: int, given: shape.Activation) -> Fields:
        model = self._models[actor]
        delay = _first(given.delay_tokens_at_start, int(model["delay"]))
        was_waiting = _first(given.wait_at_start, bool(model["waiting"]))
        model["delay"] = _first(given.delay_tokens_after_upkeep, max(delay - ACTIVATION_AP, 0))
        model["waiting"] = was_waiting and _first(given.wait_maintained, True)
        self._standing["activation"] += 1
        first_ap = given.steps[0].ap_before if given.steps else None
        return {
            "number": self._standing["activation"],
            "unit": actor,
            "initiative": given.initiative,
            "ap_start": _first(given.ap_start, first_ap, max(ACTIVATION_AP - delay, 0)),
            "ap_end": given.ap_end,
            "delay_at_start": delay,
            "delay": int(model["delay"]),
            "was_waiting": was_waiting,
            "waiting": bool(model["waiting"]),
            "wait_paid": bool(given.wait_upkeep_paid),
            "skipped": given.skipped_reason,
        }

    def _tally(self, events: list[Fields], was_in_play: NDArray[np.bool_]) -> None:
        models, roster = self._models, self._cast.roster
        for each in events:
            kind, unit, other = each["kind"], each["unit"], each["other"]
            if unit == NOBODY:
                continue
            if kind == "hit":
                models["hits"][unit] += 1
            elif kind == "wound":
                models["dealt"][unit] += min(max(int(each["amount"]), 0), shape.MOST_TOKENS)
            elif kind in ("ko", "eliminated") and other != NOBODY:
                models["kills"][other] += was_in_play[unit] and roster[unit].side != roster[other].side
                was_in_play[unit] = False
            elif (points := f"{SIDES[roster[unit].side].lower()}_{kind}") in self._totals:
                self._standing[points] += min(max(int(each["amount"]), 0), shape.MOST_TOKENS)

    def _coordinated(self, decisions: Sequence[shape.Decision]) -> Fields:
        cast = self._cast
        by_side = {cast.side(each.side_id): each.trace for each in decisions}
        traces, scores = native_traces([by_side.get(ALPHA), by_side.get(BRAVO)])
        self._models[list(LISTS)] = 0
        for model_id, field, score in scores:
            if (unit := cast.unit(model_id)) != NOBODY:
                self._models[field][unit] = score
        self._standing["traces"] = traces
        if traces:
            self._standing["margin"] = traces[ALPHA]["margin"]

        def name_of(word: str) -> str:
            unit, side = cast.unit(word), cast.side(word)
            return cast.roster[unit].name if unit != NOBODY else word if side is None else SIDES[side]

        entries = [
            {
                "sideId": name_of(each.side_id or ""),
                "doctrine": each.doctrine,
                "trace": renamed(each.trace, name_of),
            }
            for each in decisions
        ]
        return {"coordinator": msgspec.json.encode(entries).decode()}


def _checked_numbers(turns: Sequence[shape.Turn]) -> list[int]:
    """Those of the turns, if the audit is within the limits."""
    activations = [each for turn in turns for each in turn.activations or ()]
    steps = sum(len(each.steps or ()) for each in activations)
    for what, count in (("steps", steps), ("activations", len(activations)), ("turns", len(turns))):
        if count > shape.MOST_STEPS:
            raise Misfit("", f"there are {count:,} {what}, and Ringside reads up to {shape.MOST_STEPS:,}")
    numbers: list[int] = []
    for place, turn in enumerate(turns):
        before = numbers[-1] if numbers else 0
        if numbers and turn.turn is not None and turn.turn <= before:
            raise Misfit(f".turns[{place}].turn", f"turn {turn.turn} follows turn {before}")
        numbers.append(_first(turn.turn, before + 1))
    return numbers


def _check_end(step: shape.Step, place: str) -> None:
    if step.actor_position_after is None and not (
        step.actor_state_after and step.actor_state_after.is_eliminated
    ):
        raise Misfit(place, "the field `actorPositionAfter` is missing")


def _seed(value: Any) -> int:
    """It only says where the battle came from."""
    return int(value) if isinstance(value, int | float) and 0 <= value <= LAST_SEED else 0


def _first(*values: Any) -> Any:
    return next(value for value in values if value is not None)
