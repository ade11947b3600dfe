"""The turns of a playthrough."""

from simcore.games.cage.state import CORNERS, CROWD_LEVELS, Part

LEGEND = f"Parts: {' '.join(part.name for part in Part)}. Crowd: {' '.join(CROWD_LEVELS)}."
GAUGES = ("processor", "stability", "shock", "heat", "score")


def lines(frame, events):
    crowd = " ".join(f"{frame[f'crowd_{level}']:.2f}" for level in CROWD_LEVELS)
    clinch = ", clinched" if frame["clinch"] else ""
    yield ""
    yield f"Turn {frame['turn']}: gap {frame['gap']:.3f}{clinch}, dice {frame['dice']}, crowd {crowd}"
    yield from (_robot(frame, corner) for corner in CORNERS)


def _robot(frame, corner):
    own = {name.removeprefix(f"{corner}."): value for name, value in frame.items()}
    order = f"{own['command'] or '-'} {own['target'] or ''}"
    parts = " ".join(f"{own[part.name.lower()]:3}" for part in Part)
    gauges = " ".join(f"{gauge} {own[gauge]}" for gauge in GAUGES)
    place = f"{own['x']:6.3f} {own['y']:6.3f}"
    return f"  {corner:4} {order:15} at {place} | {parts} | {gauges}{' down' * own['down']}"
