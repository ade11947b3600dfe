"""The opening bout as text, under each rule set.

After a deliberate change of rules, raise `GAME.revision`, run this, and review the diff:

    python -m tests.games.cage.playthrough
"""

from pathlib import Path

import simcore
from simcore.games.cage import GAME
from simcore.games.cage.state import CORNERS, CROWD_LEVELS, Part

FOLDER = Path(__file__).parent / "playthroughs"
GAUGES = ("processor", "stability", "shock", "heat", "score")


def path_of(rules):
    return FOLDER / f"{rules}.txt"


def playthrough(rules):
    replay = simcore.play(GAME.opening, seed=42, rules=rules).replay
    events = list(replay.events)
    yield f"{replay.title}: {rules} rules, revision {GAME.revision}, seed 42"
    yield f"Parts: {' '.join(part.name for part in Part)}. Crowd: {' '.join(CROWD_LEVELS)}."
    for number, frame in enumerate(replay.table().to_pylist()):
        crowd = " ".join(f"{frame[f'crowd_{level}']:.2f}" for level in CROWD_LEVELS)
        clinch = ", clinched" if frame["clinch"] else ""
        yield ""
        yield f"Turn {frame['turn']}: gap {frame['gap']:.3f}{clinch}, dice {frame['dice']}, crowd {crowd}"
        yield from (_robot(frame, corner) for corner in CORNERS)
        yield from (f"  * {CORNERS[event.unit]} {event.text}" for event in events if event.frame == number)
    yield ""
    yield replay.verdict


def _robot(frame, corner):
    own = {name.removeprefix(f"{corner}."): value for name, value in frame.items()}
    order = f"{own['command'] or '-'} {own['target'] or ''}"
    parts = " ".join(f"{own[part.name.lower()]:3}" for part in Part)
    gauges = " ".join(f"{gauge} {own[gauge]}" for gauge in GAUGES)
    place = f"{own['x']:6.3f} {own['y']:6.3f}"
    return f"  {corner:4} {order:15} at {place} | {parts} | {gauges}{' down' * own['down']}"


if __name__ == "__main__":
    for name in GAME.rule_sets:
        text = "".join(f"{line}\n" for line in playthrough(name))
        path_of(name).write_text(text, encoding="utf-8", newline="\n")
