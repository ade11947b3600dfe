"""The ticks of a playthrough in which more happened than damage over time."""

LEGEND = "Each unit: x, z, health, mana."


def lines(frame, events):
    if frame["turn"] == 0 or any(event.kind.name != "dot" for event in events):
        units = (
            f"{name} " + " ".join(f"{frame[f'{name}.{field}']:7.2f}" for field in ("x", "z", "hp", "mana"))
            for name in ("red", "blue")
        )
        yield f"Tick {frame['turn']:4}: {' | '.join(units)}"
