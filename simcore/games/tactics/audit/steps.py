"""One step of an audit, as the fields of a frame and as changes to the models."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from simcore.game import NOBODY
from simcore.games.tactics import state
from simcore.games.tactics.audit import shape
from simcore.games.tactics.audit.cast import Cast, sighted
from simcore.games.tactics.names import Status

Fields: TypeAlias = dict[str, Any]

STATE = ("status", "wounds", "fear", "delay", "hidden", "waiting")
"""The fields of a model that an audit's `state` gives."""
ATTACKS = ("close_combat", "ranged_combat", "charge")
LONGEST_TEXT = 500
_DEEDS = {"move": "MOVE_TO", "close_combat": "STRIKE", "ranged_combat": "SHOOT", "pushing": "PUSH"}
_PLAIN_EVENTS = {"wait": "wait", "hide": "hide", "pushing": "push"}
_CODE_PREFIX = re.compile(r"\w+=false:?(validation:)?")


def event(kind: str, unit: int, other: int = NOBODY, amount: float = 0.0, **more: str | None) -> Fields:
    return {"kind": kind, "unit": unit, "other": other, "amount": amount, **more}


def adopt(model: Any, given: shape.State | None) -> None:
    """Whatever the state gives. The simulator marks the eliminated as KO'd too."""
    if given is None:
        return
    values = (given.wounds, given.fear_tokens, given.delay_tokens, given.is_hidden, given.is_waiting)
    for name, value in zip(STATE[1:], values, strict=True):
        if value is not None:
            model[name] = value
    if given.is_eliminated:
        model["status"] = Status.ELIMINATED
    elif given.is_ko is not None:
        model["status"] = Status.KO if given.is_ko else Status.IN_PLAY


class StepReader:
    def __init__(self, step: shape.Step, actor: int, cast: Cast, models: NDArray[np.void]) -> None:
        self._step, self._actor, self._cast, self._models = step, actor, cast, models
        self._action = step.action_type.strip().lower()
        self._target = cast.target(step)
        self._details = step.details if isinstance(step.details, shape.Details) else shape.Details()
        reactions = (each for each in step.interactions or () if each.kind == "react")
        reactors = (cast.unit(each.source_model_id) for each in reactions if each.success is not False)
        self._reactor = next(reactors, NOBODY)
        self._end = step.actor_position_after or step.actor_position_before
        self._has_moved = self._end != step.actor_position_before

    def play(self) -> Fields:
        """The models are left as the step leaves them."""
        step, own = self._step, self._details.ringside
        earlier = self._models.copy()
        self._begin()
        start = self._models.copy()
        self._finish()
        waypoints = self._waypoints()
        events = list(map(self._by_places, own.events) if own else self._events(earlier, start, waypoints))
        refusals = (each.get("refusal") for each in events if each["kind"] == "refused")
        test, reach = step.opposed_test or shape.OpposedTest(), step.range_check or shape.RangeCheck()
        weapon = self._details.weapon_name
        return {
            "action": self._action,
            "deed": (own and own.deed) or _DEEDS.get(self._action, self._action.upper()),
            "chooser": own and own.chooser,
            "target": self._target,
            "refusal": None if step.success else next(refusals, None) or self._refusal(),
            "ap_before": step.ap_before,
            "ap": step.ap_after,
            "waypoints": waypoints,
            "sights": list(self._sights()),
            **self._dice(own.tests if own else list(self._scored_tests())),
            "events": events,
            "step": {
                **{name: start[self._actor][name].item() for name in ("x", "y", *STATE)},
                "status": Status.labels()[start[self._actor]["status"]],
                "result_code": (step.result_code or "")[:LONGEST_TEXT],
                "reason": (step.decision_reason or "")[:LONGEST_TEXT],
                "weapon": weapon[:LONGEST_TEXT] if isinstance(weapon, str) else None,
                "weapon_range": reach.weapon_or_mu,
                "effective_range": reach.effective_or_mu,
                "passed": test.passed,
                "margin": test.score,
            },
        }

    def _begin(self) -> None:
        """Models also change between steps, which shows only in what the next one finds."""
        step = self._step
        for unit, each in self._affected():
            adopt(self._models[unit], each.before)
        adopt(self._models[self._actor], step.actor_state_before)
        if self._target not in (NOBODY, self._actor) and (spot := sighted(step)):
            self._place(self._target, spot)
        self._place(self._actor, step.actor_position_before)

    def _finish(self) -> None:
        for unit, each in self._affected():
            adopt(self._models[unit], each.after)
            if each.position_after:
                self._place(unit, each.position_after)
        adopt(self._models[self._actor], self._step.actor_state_after)
        self._place(self._actor, self._end)
        if self._step.affected_models is None and self._target != NOBODY and self._attacks():
            fate = self._details.normalized
            if _part(fate, "eliminated") is True or _part(fate, "ko") is True:
                is_gone = _part(fate, "eliminated") is True
                self._models[self._target]["status"] = Status.ELIMINATED if is_gone else Status.KO

    def _affected(self) -> Iterator[tuple[int, shape.Mention]]:
        for each in self._step.affected_models or ():
            if (unit := self._cast.unit(each.model_id)) != NOBODY:
                yield unit, each

    def _place(self, unit: int, spot: shape.Point) -> None:
        self._models["x"][unit], self._models["y"][unit] = spot.x, spot.y

    def _waypoints(self) -> list[Fields]:
        """The positions are trusted; the vectors add the corners, or where a failed move was bound."""
        start, legs = self._step.actor_position_before, self._step.vectors or ()
        corners = [each.to for each in legs if each.kind == "movement" and each.to]
        if self._has_moved:
            corners = corners[: corners.index(self._end) + 1] if self._end in corners else [self._end]
        elif self._step.success and corners[-1:] != [start]:
            corners = []
        return [{"x": each.x, "y": each.y} for each in (start, *corners)] if corners else []

    def _sights(self) -> Iterator[Fields]:
        step, unit = self._step, self._cast.unit
        for each in step.vectors or ():
            if each.kind != "los" or each.start is None or each.to is None:
                continue
            is_own = each.start == step.actor_position_before and self._target != NOBODY
            viewer, seen = (
                (self._actor, self._target)
                if is_own or self._reactor == NOBODY
                else (self._reactor, self._actor)
            )
            if unit(each.source_model_id) != NOBODY:
                viewer, seen = unit(each.source_model_id), unit(each.target_model_id)
            orm = step.range_check.orm if each.orm is None and step.range_check and is_own else each.orm
            yield {
                **{"x": each.start.x, "y": each.start.y, "to_x": each.to.x, "to_y": each.to.y},
                **{"unit": viewer, "other": seen, "orm": orm},
                "cover": "blocking" if each.blocked else each.cover,
            }

    def _dice(self, tests: list[shape.Test]) -> Fields:
        def flat(parts: str) -> list[Fields]:
            return [
                {"test": number, **msgspec.structs.asdict(each)}
                for number, test in enumerate(tests)
                for each in getattr(test, parts)
            ]

        return {
            "tests": list(map(self._by_places, tests)),
            "rolls": flat("rolls"),
            "modifiers": flat("modifiers"),
        }

    def _scored_tests(self) -> Iterator[shape.Test]:
        """The simulator keeps the scores of an attack, but not its dice."""
        if self._target == NOBODY or not self._attacks():
            return
        attack = msgspec.json.decode(self._details.attack_result)
        attack = _part(attack, "result") or attack
        hit = "ranged_hit" if self._action == "ranged_combat" else "melee_hit"
        damage = _part(attack, "damageResolution", "damageTestResult")
        ids = [self._cast.characters[unit].id for unit in (self._actor, self._target)]
        for trial, test in ((hit, _part(attack, "hitTestResult")), ("damage", damage)):
            scores = {"score": _part(test, "p1FinalScore"), "otherScore": _part(test, "p2FinalScore")}
            with suppress(msgspec.ValidationError):  # It was not rolled, or was cut from the file.
                parties = {"trial": trial, "unit": ids[0], "other": ids[1]}
                yield msgspec.convert(parties | scores, shape.Test, strict=False)

    def _by_places(self, record: shape.Event | shape.Test) -> Fields:
        places = {"unit": self._cast.unit(record.unit), "other": self._cast.unit(record.other)}
        return msgspec.structs.asdict(record) | places

    def _events(self, earlier: NDArray[Any], start: NDArray[Any], path: list[Fields]) -> Iterator[Fields]:
        actor, step = self._actor, self._step
        for unit in np.flatnonzero(earlier["status"] != start["status"]).tolist():
            yield _fate(unit, start[unit], NOBODY)
        if not step.success:
            yield event("refused", actor, action=self._action, refusal=self._refusal())
        if self._has_moved:
            length = sum(math.dist(one.values(), other.values()) for one, other in pairwise(path))
            charges = self._action == "charge" and step.success and self._target != NOBODY
            yield (
                event("charge", actor, self._target, length)
                if charges
                else event("move", actor, amount=length)
            )
        if self._reactor != NOBODY:
            yield event("react", self._reactor, actor)
            if (hit := self._reaction_hit()) is not None:
                yield event("hit" if hit else "miss", self._reactor, actor)
        if step.success:
            yield from self._deed()
        for unit in np.flatnonzero(start[list(STATE)] != self._models[list(STATE)]).tolist():
            yield from self._changes(unit, start[unit], self._models[unit])

    def _deed(self) -> Iterator[Fields]:
        actor, action, target = self._actor, self._action, self._target
        if self._attacks():
            yield event("hit" if self._hit() else "miss", actor, target)
        elif action in _PLAIN_EVENTS:
            yield event(_PLAIN_EVENTS[action], actor)
        elif action == "swap" and target != NOBODY:
            yield event("swap", actor, target)
        elif action != "hold" and not (action in ("move", "charge") and self._has_moved):
            yield event("step", actor, target, action=action)

    def _changes(self, unit: int, before: Any, after: Any) -> Iterator[Fields]:
        culprit = self._reactor if unit == self._actor else self._actor if self._step.success else NOBODY
        if (wounds := int(after["wounds"]) - int(before["wounds"])) > 0:
            yield (
                event("strain", unit, amount=wounds)
                if culprit == NOBODY
                else event("wound", culprit, unit, wounds)
            )
        if after["fear"] > before["fear"]:
            yield event("fear", unit, amount=int(after["fear"]))
        if after["status"] != before["status"]:
            yield _fate(unit, after, culprit)
        elif before["hidden"] and not after["hidden"]:
            yield event("revealed", unit)

    def _attacks(self) -> bool:
        """A charge may hold no attack, and the test in any other step may be a reaction's."""
        if not self._step.success:
            return False
        if self._action in ATTACKS:
            return self._hit() is not None
        return self._reactor == NOBODY and self._target != NOBODY and self._stated_hit() is not None

    def _stated_hit(self) -> bool | None:
        hit = _part(self._details.normalized, "hit")
        return hit if isinstance(hit, bool) else None

    def _hit(self) -> bool | None:
        """`success` only says that it was carried out."""
        if (hit := self._stated_hit()) is not None:
            return hit
        test = self._step.opposed_test
        return test.passed if test and self._reactor == NOBODY else None

    def _reaction_hit(self) -> bool | None:
        if isinstance(hit := _part(self._details.react, "normalized", "hit"), bool):
            return hit
        if self._attacks():
            return None
        test, stated = self._step.opposed_test, self._stated_hit()
        return stated if stated is not None or test is None else test.passed

    def _refusal(self) -> str:
        code = _CODE_PREFIX.sub("", self._step.result_code or "", count=1)
        return code[:LONGEST_TEXT].strip(" .") or "no reason is given"


def _fate(unit: int, model: Any, culprit: int) -> Fields:
    if model["status"] == Status.IN_PLAY:
        return event("stand", unit)
    if model["status"] == Status.ELIMINATED and model["fear"] >= state.BROKEN:
        return event("broken", unit)
    return event("ko" if model["status"] == Status.KO else "eliminated", unit, culprit)


def _part(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
