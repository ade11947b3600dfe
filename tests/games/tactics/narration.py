"""The frames of a playthrough."""

LEGEND = "Each step: who, its command and where that left it, and its AP before and after."


def lines(frame, events):
    if frame["phase"] != "action":
        yield f"Turn {frame['turn']}, {frame['phase']}: VP {frame['alpha_vp']} to {frame['bravo_vp']}"
        return
    name = [column for column in frame if column.endswith(".deed")][frame["actor"]].removesuffix(".deed")
    deed, x, y = (frame[f"{name}.{field}"] for field in ("deed", "x", "y"))
    yield f"{name} {deed:10} {x:6.2f} {y:6.2f} | {frame['ap_before']} {frame['ap']}"
