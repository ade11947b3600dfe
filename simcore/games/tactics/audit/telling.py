"""A frame as a step of an audit."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from simcore.game import NOBODY, Unit
from simcore.games.tactics.audit.entities import LOF_WIDTH, SAMPLE_STEP
from simcore.games.tactics.audit.steps import ATTACKS, Fields
from simcore.games.tactics.muster import Muster
from simcore.games.tactics.names import SIDES
from simcore.games.tactics.state import DISORDERED

DECIMALS = 4
"""Of lengths and samples. Positions are written in full."""
MOST_SAMPLES = 400


class Model(NamedTuple):
    x: float
    y: float
    status: str
    wounds: int
    fear: int
    delay: int
    hidden: bool
    waiting: bool

    @property
    def position(self) -> Fields:
        return {"x": self.x, "y": self.y}

    @property
    def state(self) -> Fields:
        is_in_play = self.status == "in_play"
        return {
            "wounds": self.wounds,
            "delayTokens": self.delay,
            "fearTokens": self.fear,
            "isKOd": self.status == "ko",
            "isEliminated": self.status == "eliminated",
            "isHidden": self.hidden,
            "isWaiting": self.waiting,
            "isAttentive": is_in_play and not self.delay,
            "isOrdered": is_in_play and self.fear < DISORDERED,
        }


class Teller:
    def __init__(self, roster: Sequence[Unit], muster: Muster) -> None:
        self._roster, self._muster = roster, muster
        self._ids = {NOBODY: None} | {number: unit.name for number, unit in enumerate(roster)}

    def step(self, row: Fields, sequence: int, before: Sequence[Model], after: Sequence[Model]) -> Fields:
        """`row` has the columns of a frame, the actor's `deed`, and any `score` that the AI gave it."""
        actor, action, refusal, given = row["actor"], row["action"], row["refusal"], row.get("step")
        ap_before, ap = row["ap_before"], row["ap"]
        spent = None if None in (ap_before, ap) else max(ap_before - ap, 0)
        code = f"{action}=true" if refusal is None else f"{action}=false:{refusal}"
        told = {
            "sequence": sequence,
            "actionType": action,
            "success": refusal is None,
            "resultCode": given["result_code"] if given else code,
            "decisionReason": given["reason"] if given else _reason(row),
            "apBefore": ap_before,
            "apAfter": ap,
            "apSpent": spent,
            "actorPositionBefore": before[actor].position,
            "actorPositionAfter": after[actor].position,
            "actorStateBefore": before[actor].state,
            "actorStateAfter": after[actor].state,
            "vectors": [*_movement(row["waypoints"]), *self._lines(row["sights"])],
            "targets": [self._mention(row["target"], actor)] if row["target"] != NOBODY else [],
            "affectedModels": list(self._affected(row, before, after)),
            "interactions": list(self._interactions(row)),
            "opposedTest": self._opposed_test(row),
            "rangeCheck": self._range_check(row),
            "details": self._details(row),
        }
        return present(told)

    def events(self, events: Sequence[Fields]) -> list[Fields]:
        """An activation's own record stands for its event."""
        return [self._by_ids(each) for each in events if each["kind"] != "activate"]

    def _by_ids(self, record: Fields) -> Fields:
        return present(record | {"unit": self._ids[record["unit"]], "other": self._ids[record["other"]]})

    def _mention(self, unit: int, actor: int) -> Fields:
        name, side = self._roster[unit].name, self._roster[unit].side
        relation = "self" if unit == actor else "ally" if side == self._roster[actor].side else "enemy"
        return {"modelId": name, "modelName": name, "side": SIDES[side], "relation": relation}

    def _affected(self, row: Fields, before: Sequence[Model], after: Sequence[Model]) -> Iterator[Fields]:
        for unit, (old, new) in enumerate(zip(before, after, strict=True)):
            if old == new:
                continue
            was, now = old.state, new.state
            is_displaced = unit != row["actor"] and old.position != new.position
            if was != now or is_displaced:
                yield {
                    **self._mention(unit, row["actor"]),
                    **({"relation": "target"} if row["actor"] != unit == row["target"] else {}),
                    "before": was,
                    "after": now,
                    "changed": [name for name in now if was[name] != now[name]],
                    **({"positionAfter": new.position} if is_displaced else {}),
                }

    def _lines(self, sights: Sequence[Fields]) -> Iterator[Fields]:
        for each in sights:
            start, end = {"x": each["x"], "y": each["y"]}, {"x": each["to_x"], "y": each["to_y"]}
            line, is_blocked = (
                {"from": start, "to": end, "distanceMu": _length(start, end)},
                each["cover"] == "blocking",
            )
            more = {"sourceModelId": self._ids[each["unit"]], "targetModelId": self._ids[each["other"]]}
            yield present(
                {
                    "kind": "los",
                    **line,
                    "blocked": is_blocked,
                    **more,
                    "cover": each["cover"],
                    "orm": each["orm"],
                }
            )
            if not is_blocked:
                yield {"kind": "lof", **line, "widthMu": LOF_WIDTH}

    def _interactions(self, row: Fields) -> Iterator[Fields]:
        def interaction(kind: str, unit: int, other: int, success: bool, detail: str) -> Fields:
            ids = {"sourceModelId": self._ids[unit], "targetModelId": self._ids[other]}
            return present({"kind": kind, **ids, "success": success, "detail": detail})

        for each in row["events"]:
            if each["kind"] == "react":
                yield interaction("react", each["unit"], each["other"], True, "react=true")
        tests = _opposed(row)
        for test in tests:
            margin = test["score"] - test["other_score"]
            yield interaction("opposed_test", test["unit"], test["other"], margin >= 0, f"score={margin}")
        if not tests and (given := self._opposed_test(row)):
            yield interaction(
                "opposed_test", row["actor"], row["target"], given["pass"], f"score={given['score']:g}"
            )

    def _opposed_test(self, row: Fields) -> Fields | None:
        """The actor's own, or else that of a reaction."""
        if given := row.get("step"):
            is_whole = given["passed"] is not None and given["margin"] is not None
            return {"pass": given["passed"], "score": _plain(given["margin"])} if is_whole else None
        tests = sorted(_opposed(row), key=lambda test: test["unit"] != row["actor"])
        margins = [test["score"] - test["other_score"] for test in tests]
        return {"pass": margins[0] >= 0, "score": margins[0]} if margins else None

    def _range_check(self, row: Fields) -> Fields | None:
        sight = next((each for each in row["sights"] if each["unit"] == row["actor"]), None)
        if sight is None or row["action"] != "ranged_combat":
            return None
        reach, is_concentrated = self._muster.soldiers[row["actor"]].optimal_range, row["deed"] == "SNIPE"
        effective = min(reach, self._muster.visibility) * (1 + is_concentrated)
        if given := row.get("step"):
            reach, effective = given["weapon_range"], given["effective_range"]
        return present(
            {
                "distanceMu": round(
                    math.hypot(sight["to_x"] - sight["x"], sight["to_y"] - sight["y"]), DECIMALS
                ),
                "weaponOrMu": reach,
                "visibilityOrMu": self._muster.visibility,
                "effectiveOrMu": effective,
                "orm": sight["orm"],
            }
        )

    def _details(self, row: Fields) -> Fields:
        actor, events, soldier = row["actor"], row["events"], self._muster.soldiers[row["actor"]]
        attack = _outcome_of(actor, row["target"], events) if row["refusal"] is None else None
        reactions = (_outcome_of(each["unit"], actor, events) for each in events if each["kind"] == "react")
        weapon = soldier.ranged if row["action"] == "ranged_combat" else soldier.melee
        if given := row.get("step"):
            weapon = given["weapon"]
        reaction = next(reactions, None)
        own = {"deed": row["deed"], "chooser": row["chooser"], "events": self.events(events)}
        return present(
            {
                "weaponName": weapon if row["action"] in ATTACKS and weapon else None,
                "normalized": attack,
                "react": reaction and {"normalized": reaction},
                "ringside": present(own | {"tests": list(self._tests(row)) or None}),
            }
        )

    def _tests(self, row: Fields) -> Iterator[Fields]:
        for number, test in enumerate(row["tests"]):
            told = self._by_ids(test)
            yield {
                name.replace("other_a", "otherA").replace("other_s", "otherS"): told[name] for name in told
            } | {
                part: [present(each | {"test": None}) for each in row[part] if each["test"] == number]
                for part in ("rolls", "modifiers")
            }


def present(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if value is not None}


def _opposed(row: Fields) -> list[Fields]:
    """An audit's opposed test is the one that decides the action, not that for damage."""
    return [test for test in row["tests"] if test["other"] != NOBODY and test["trial"] != "damage"]


def _outcome_of(attacker: int, target: int, events: Sequence[Fields]) -> Fields | None:
    """None if it made no attack."""
    done = {each["kind"] for each in events if (each["unit"], each["other"]) == (attacker, target)}
    suffered = {each["kind"] for each in events if (each["unit"], each["other"]) == (target, attacker)}
    if not done & {"hit", "miss"} and "eliminated" not in suffered:
        return None
    return {"hit": "hit" in done, "ko": "ko" in suffered, "eliminated": "eliminated" in suffered}


def _reason(row: Fields) -> str:
    if row["chooser"] == "auto" and row["score"] is not None:
        return f"AUTO chose {row['deed']} (score: {row['score']:.2f})"
    return f"{'Fear compelled' if row['chooser'] == 'fear' else 'The program gave'} {row['deed']}"


def _movement(waypoints: Sequence[Fields]) -> Iterator[Fields]:
    for start, end in pairwise(waypoints):
        length = _length(start, end)
        shares = [
            step * SAMPLE_STEP / length for step in range(min(math.ceil(length / SAMPLE_STEP), MOST_SAMPLES))
        ]
        samples = [
            {axis: round(start[axis] + share * (end[axis] - start[axis]), DECIMALS) for axis in "xy"}
            for share in shares
        ]
        line = {"kind": "movement", "from": start, "to": end, "distanceMu": length}
        yield line | {"sampleStepMu": SAMPLE_STEP, "sampledPoints": [*samples, end]}


def _length(start: Fields, end: Fields) -> float:
    return round(math.hypot(end["x"] - start["x"], end["y"] - start["y"]), DECIMALS)


def _plain(number: float) -> Any:
    return int(number) if number.is_integer() else number
