"""Skirmishes in scenarios that a test writes for itself."""

import tomlkit

import simcore
from simcore.scenario import Scenario

IDLE = "HOLD"


def scenario(red, blue, **keys):
    """Each team is a list of (x, z), or of a unit's table."""
    teams = [
        {"units": [each if isinstance(each, dict) else {"at": each} for each in team]} for team in (red, blue)
    ]
    return Scenario("staged.toml", tomlkit.dumps({"jitter": 0, "spread": 0, "teams": teams} | keys))


def bot(text):
    return simcore.compile_bot(text, game="skirmish")


def played(red, blue, where, ticks, seed=0):
    return simcore.play([bot(red), bot(blue)], seed, scenario=where, max_turns=ticks).replay


def events(replay, kind):
    return [event for event in replay.events if event.kind.name == kind]
