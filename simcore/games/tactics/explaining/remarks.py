"""What became of a command."""

from collections.abc import Iterator

from simcore.declarations import Remark
from simcore.game import Row
from simcore.games.tactics.explaining.dice import contests_in

_REFUSALS = {
    "no AP": "it has too few action points left",
    "engaged": "it is engaged in melee, and must DISENGAGE first",
    "not engaged": "it is not engaged, so there is nobody to get away from",
    "no target": "nobody is there to do it to",
    "no way": "no path leads any nearer",
    "no ranged weapon": "it carries no ranged weapon",
    "not loaded": "its weapon is empty, and needs a RELOAD first",
    "already loaded": "its weapon is loaded already",
    "already hidden": "it is Hidden already",
    "in the open": "an enemy sees it without cover",
    "already waiting": "it is Waiting already",
    "outnumbered": "it is outnumbered in melee",
    "distracted": "it has a Delay token",
    "already pushed": "it has pushed once in this activation",
}
_WANTED = {
    "move": "no enemy is revealed to move by",
    "close_combat": "no revealed enemy is in melee range",
    "charge": "no revealed enemy is within one straight run over Clear ground",
    "ranged_combat": "no revealed enemy is in sight and in range",
    "detect": "no Hidden enemy is in sight",
    "rally": "neither it nor a Free friend in cohesion can be rallied",
    "revive": "neither it nor a Free friend in contact can be revived",
    "swap": "no Attentive, Free friend is in contact",
}
"""What an action lacks when it has no target."""


def why_refused(step: Row) -> str:
    """From a frame or an event. An audit's own words stay as they are."""
    refusal = step.get("refusal") or "no reason was recorded"
    if refusal == "no target" and step.get("action") in _WANTED:
        return _WANTED[step["action"]]
    return _REFUSALS.get(refusal, refusal)


def explain_refusal(event: Row) -> str:
    return f"refused: {why_refused(event)}"


def remarks(before: Row, after: Row, unit: str) -> Iterator[Remark]:
    deed = after[f"{unit}.deed"]
    if deed is None:
        return
    if deed == "THINK":
        yield Remark("only SET or GOTO, which is free: it decides again")
    elif after["refusal"]:
        yield Remark(f"{deed} costs nothing; CAN({deed}) would have told", failed=True)
    elif deed == "HOLD":
        yield Remark(f"HOLD: done, with {after['ap_before']} AP unspent")
    else:
        cause = "Fear compels " if after["chooser"] == "fear" else ""
        yield Remark(f"{cause}{deed}: {after['ap_before']} → {after['ap']} AP")
    for test in contests_in(after):
        if after["actor"] in (test.active.unit, test.passive.unit):
            scores = f"{test.active.score} against {test.passive.score}"
            yield Remark(f"{test.title.lower()} test, {scores}: {test.armour_text or test.verdict}")
