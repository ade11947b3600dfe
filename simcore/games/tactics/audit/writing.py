"""A battle, played or imported, as an audit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import BinaryIO

import msgspec

from simcore.game import NOBODY
from simcore.games.tactics.audit import entities, shape
from simcore.games.tactics.audit.steps import Fields
from simcore.games.tactics.audit.telling import Model, Teller, present
from simcore.games.tactics.audit.traces import LISTS, trace_entries
from simcore.games.tactics.muster import muster_of
from simcore.games.tactics.names import SIDES
from simcore.replay.table import Replay

_COLUMNS = """turn phase activation actor action chooser target refusal ap_before ap waypoints sights tests
rolls modifiers events step activations coordinator"""
_SELDOM, _SCORES = "traces alpha_vp bravo_vp alpha_rp bravo_rp", (*LISTS, "attackers")
"""Those that are read only at the start of a turn, and at the end."""


def write_audit(replay: Replay, file: BinaryIO, frames: range) -> None:
    """The steps among those frames. Only an audit that reaches the end has the `result`."""
    muster, writer = muster_of(replay), _Writer(replay, range(max(frames.start - 1, 0), frames.stop))
    starts = [{"position": each.position, "state": each.state} for each in writer.known]
    outcome = replay.outcome if frames.stop == len(replay) else None
    audit = {
        "version": shape.VERSION,
        "session": entities.session(replay.header, muster),
        "battlefield": entities.battlefield(muster),
        "turns": list(writer.turns()),
        "terrain": entities.terrain(muster.field) if muster.missing_field is None else None,
        "entities": entities.entities(replay.header, muster.soldiers, starts),
        "combatMetrics": writer.metrics(),
        "result": entities.result(outcome, writer.frame(-1), muster.field),
    }
    file.write(msgspec.json.encode(present(audit), enc_hook=float) + b"\n")


class _Writer:
    def __init__(self, replay: Replay, frames: range) -> None:
        """The first of the frames only gives the state at the start."""
        self._replay, self._roster, self._muster = replay, replay.roster, muster_of(replay)
        self._teller, self._first = Teller(replay.roster, self._muster), frames.start
        known = set(replay.columns)
        shared = [name for name in _COLUMNS.split() if name in known]
        own = [f"{unit.name}.{field}" for unit in replay.roster for field in (*Model._fields, "deed")]
        seldom = _SELDOM.split() + [f"{unit.name}.{field}" for unit in replay.roster for field in _SCORES]
        seldom = [name for name in seldom if name in known]
        table = replay.table([*shared, *own, *seldom, "options"]).slice(frames.start, len(frames))
        self._seldom = table.select(seldom)
        self._rows: list[Fields] = table.select(shared).to_pylist()
        self._options = table["options"]
        self._deeds = [table[f"{unit.name}.deed"] for unit in replay.roster]
        lives = (
            map(
                Model._make,
                zip(
                    *(table[f"{unit.name}.{field}"].to_numpy().tolist() for field in Model._fields),
                    strict=True,
                ),
            )
            for unit in replay.roster
        )
        self._models: list[tuple[Model, ...]] = list(zip(*lives, strict=True))
        self.known = list(self._models[0])
        """The models as a reader of what is written so far has them."""
        self._sequence = 0
        self._untold: list[Fields] = self._rows[0]["events"] if frames.start == 0 else []
        """The events of frames that are no steps. They join the turn's next step, or its last."""

    def turns(self) -> Iterator[Fields]:
        for turn, some in groupby(range(1, len(self._rows)), lambda place: self._rows[place]["turn"]):
            places = list(some)
            start, end = self._models[places[0] - 1], self._models[places[-1]]
            yield {
                "turn": turn,
                "activations": self._activations(turn, places),
                "sideSummaries": [
                    {
                        "sideName": name,
                        "activeModelsStart": self._in_play(start, side),
                        "activeModelsEnd": self._in_play(end, side),
                    }
                    for side, name in enumerate(SIDES)
                ],
                "coordinatorDecisions": self._decisions(places[0]),
            }

    def frame(self, place: int) -> Fields:
        seldom: Fields = self._seldom.slice(place % len(self._rows), 1).to_pylist()[0]
        return self._rows[place] | seldom

    def metrics(self) -> Fields:
        """Of what the events tell."""
        events = [each for row in self._rows[1:] for each in row["events"]]
        counts = Counter(each["kind"] for each in events)
        damage = [each for row in self._rows[1:] for each in row["tests"] if each["trial"] == "damage"]
        passed = sum(each["score"] >= each["other_score"] for each in damage)
        wounds = sum(each["amount"] for each in events if each["kind"] in ("wound", "strain"))
        return {
            "hitTests": _rates(counts["hit"], counts["miss"]),
            "damageTests": _rates(passed, len(damage) - passed),
            "assignments": {"wounds": round(wounds)},
        }

    def _in_play(self, models: Sequence[Model], side: int) -> int:
        return sum(
            each.status == "in_play" and unit.side == side
            for each, unit in zip(models, self._roster, strict=True)
        )

    def _decisions(self, place: int) -> list[Fields]:
        row = self._rows[place]
        if "coordinator" in row:
            return list(map(present, msgspec.json.decode(row["coordinator"] or "[]")))
        doctrines = [bot.name for bot in self._replay.header.bots_in(self._first + place)]
        frame = self.frame(place)
        entries = trace_entries(frame, self._roster, doctrines) if row["phase"] == "initiative" else []
        return [{"sideId": each["sideId"], "doctrine": each["doctrine"], "trace": each} for each in entries]

    def _activations(self, turn: int, places: Sequence[int]) -> list[Fields]:
        told: list[Fields] = []
        last_step = None
        for place in places:
            row = self._rows[place]
            begun = row["activations"] if "activations" in row else self._begun(place)
            if (
                row["actor"] != NOBODY
                and not told
                and all(each["number"] != row["activation"] for each in begun)
            ):
                begun = [self._resumed(place), *begun]
            told += [self._activation(turn, each) for each in begun if each["number"] <= row["activation"]]
            if row["action"] is None:
                self._untold += row["events"]
            else:
                last_step = self._step(place, len(told[-1]["steps"]) + 1)
                told[-1]["steps"].append(last_step)
                told[-1]["apEnd"] = row["ap"] if "activations" not in row else told[-1]["apEnd"]
            told += [self._activation(turn, each) for each in begun if each["number"] > row["activation"]]
        if last_step:
            last_step["details"]["ringside"]["events"] += self._teller.events(self._untold)
            self._untold = []
        for each in told:
            if not each["steps"]:
                each["skippedReason"] = each["skippedReason"] or (
                    "no_executed_steps" if each["apStart"] else "no_ap"
                )
        return list(map(present, told))

    def _begun(self, place: int) -> list[Fields]:
        """A played battle's activation, in the terms of an imported one's."""
        row = self._rows[place]
        events = row["events"]
        if not events or events[0]["kind"] != "activate":
            return []
        model, upkeep = self._models[place - 1][row["actor"]], events[1] if len(events) > 1 else {}
        is_own = upkeep.get("unit") == row["actor"] and upkeep.get("other") == NOBODY
        is_lost = is_own and upkeep["kind"] == "wait_lost"
        return [
            self._resumed(place)
            | {
                "delay": 0,
                "waiting": model.waiting and not is_lost,
                "wait_paid": is_own and upkeep["kind"] == "wait_paid",
            }
        ]

    def _resumed(self, place: int) -> Fields:
        """One that has no upkeep, as where the first frame falls within it."""
        row = self._rows[place]
        model = self._models[place - 1][row["actor"]]
        return {
            "number": row["activation"],
            "unit": row["actor"],
            "initiative": self._muster.soldiers[row["actor"]].attributes.get("INT"),
            **dict.fromkeys(("ap_start", "ap_end"), row["ap_before"]),
            **dict.fromkeys(("delay_at_start", "delay"), model.delay),
            **dict.fromkeys(("was_waiting", "waiting"), model.waiting),
            "wait_paid": False,
            "skipped": None,
        }

    def _activation(self, turn: int, begun: Fields) -> Fields:
        number, unit = begun["unit"], self._roster[begun["unit"]]
        self._sequence += 1
        self.known[number] = self.known[number]._replace(delay=begun["delay"], waiting=begun["waiting"])
        return {
            "activationSequence": self._sequence,
            "turn": turn,
            "sideIndex": unit.side,
            "sideName": SIDES[unit.side],
            "modelId": unit.name,
            "modelName": unit.name,
            "initiative": begun["initiative"],
            "apStart": begun["ap_start"],
            "apEnd": begun["ap_end"],
            "delayTokensAtStart": begun["delay_at_start"],
            "delayTokensAfterUpkeep": begun["delay"],
            "waitAtStart": begun["was_waiting"],
            "waitMaintained": begun["waiting"],
            "waitUpkeepPaid": begun["wait_paid"],
            "skippedReason": begun["skipped"],
            "steps": [],
        }

    def _step(self, place: int, sequence: int) -> Fields:
        row, before, actor = self._rows[place], self.known, self._rows[place]["actor"]
        if given := row.get("step"):
            before[actor] = Model(*(given[name] for name in Model._fields))
        row["deed"] = self._deeds[actor][place].as_py()
        row["score"] = self._options[place][0]["final"].as_py() if len(self._options[place]) else None
        self.known = list(self._models[place])
        step = self._teller.step(row, sequence, before, self.known)
        step["details"]["ringside"]["events"][:0], self._untold = self._teller.events(self._untold), []
        return step


def _rates(passes: int, fails: int) -> Fields:
    return {
        "attempts": passes + fails,
        "passes": passes,
        "fails": fails,
        "passRate": passes / max(passes + fails, 1),
    }
