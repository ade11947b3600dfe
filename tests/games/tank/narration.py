"""The ticks of a playthrough in which something happened."""

LEGEND = "Each tank: x, y, heading, energy."


def lines(frame, events):
    if events or frame["turn"] == 0:
        tanks = (
            f"{name} "
            + " ".join(f"{frame[f'{name}.{field}']:8.3f}" for field in ("x", "y", "heading", "energy"))
            for name in ("red", "blue")
        )
        yield f"Tick {frame['turn']:4}: {' | '.join(tanks)} | {len(frame['bullets'])} in flight"
