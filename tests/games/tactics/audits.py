"""Small audits in the simulator's manner, and the real ones where they are at hand."""

import json
from pathlib import Path

import pytest

import simcore

FOREIGN = Path(__file__).parents[4] / "shared" / "foreign" / "tactics"
needs_foreign = pytest.mark.skipif(not FOREIGN.is_dir(), reason="the simulator's own files are not here")
SAMPLES = Path(__file__).parent / "samples"

A1, A2, B1, B2 = (f"{side} Assembly-{n}-veteran-loadout" for side in ("Alpha", "Bravo") for n in (2, 10))
STARTS = {A1: (0, 0), A2: (0, 12), B1: (16, 0), B2: (16, 12)}
KO, GONE = {"isKOd": True, "wounds": 3}, {"isKOd": True, "isEliminated": True, "wounds": 6}


def point(x, y):
    return {"x": x, "y": y}


def vector(kind, start, end):
    return {"kind": kind, "from": point(*start), "to": point(*end)}


def mention(model, **more):
    return {"modelId": model, "modelName": "veteran-loadout", "side": model.split()[0], **more}


def step(action, at, to=None, success=True, **more):
    places = {"actorPositionBefore": point(*at), "actorPositionAfter": point(*(to or at))}
    return {"actionType": action, "success": success, **places, **more}


def attack(at, target, hit=True, after=None, action="close_combat", **more):
    affected = [mention(target, after=after)] if after else []
    details = {"normalized": {"hit": hit}, "attackResult": "[truncated]"}
    return step(action, at, targets=[mention(target)], affectedModels=affected, details=details, **more)


def activation(model, *steps, **more):
    return {"modelId": model, "sideName": model.split()[0], "steps": list(steps), **more}


def holding(*models):
    return [activation(model, step("hold", STARTS[model])) for model in models]


def audit(*turns, **more):
    table = {"widthMu": 18, "heightMu": 24, "exportPath": "/home/someone/data/field.json"}
    turns = [{"turn": number, "activations": each} for number, each in enumerate(turns, 1)]
    return {"version": "1.0", "battlefield": table, "turns": turns, **more}


def small(**more):
    """Two turns: AA-00 wounds BA-00 and knocks it out, and BA-10 eliminates AA-10."""
    return audit(
        [
            activation(B1, step("move", (16, 0), (10, 0)), step("move", (10, 0), success=False)),
            activation(A1, attack((0, 0), B1, after={"wounds": 2}, action="ranged_combat")),
            *holding(A2, B2),
        ],
        [
            activation(A1, attack((0, 0), B1, False), attack((0, 0), B1, after=KO)),
            activation(B2, attack((16, 12), A2, after=GONE)),
        ],
        **more,
    )


def opened(folder, content, name="audit.json"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return simcore.open_replay(path)


def told(replay, frame=None):
    """Its events but for activations, as sentences."""
    return [
        f"{replay.roster[event.unit].name} {event.text}"
        for event in replay.events
        if event.kind.name != "activate" and frame in (None, event.frame)
    ]
