"""Each game's opening match as text, under each rule set. A game's `narration` module words the frames.

After a deliberate change of rules, raise `GAME.revision`, run this, and review the diff:

    python -m tests.games.playthrough
"""

from importlib import import_module
from pathlib import Path

import simcore
from simcore import registry

RULE_SETS = [(game, rules) for game in registry.games().values() for rules in game.rule_sets]


def path_of(game, rules):
    return Path(__file__).parent / game.name / "playthroughs" / f"{rules}.txt"


def playthrough(game, rules):
    narration = import_module(f"tests.games.{game.name}.narration")
    replay = simcore.play(game.opening, seed=42, rules=rules).replay
    events = list(replay.events)
    yield f"{replay.title}: {rules} rules, revision {game.revision}, seed 42"
    yield narration.LEGEND
    for number, frame in enumerate(replay.table().to_pylist()):
        happened = [event for event in events if event.frame == number]
        yield from narration.lines(frame, happened)
        yield from (
            f"  * {replay.roster[event.unit].name if event.unit >= 0 else '-'} {event.text}"
            for event in happened
        )
    yield ""
    yield replay.verdict


if __name__ == "__main__":
    for game, rules in RULE_SETS:
        text = "".join(f"{line}\n" for line in playthrough(game, rules))
        path_of(game, rules).parent.mkdir(exist_ok=True)
        path_of(game, rules).write_text(text, encoding="utf-8", newline="\n")
