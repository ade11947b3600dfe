"""A world that was stepped by hand, in the window."""

import pytest

from simcore.games.skirmish.sandbox import World


@pytest.mark.parametrize("bounds", [None, (-9, -9, 9, 9)], ids=["open floor", "bounded"])
def test_shots_and_hurts_from_nobody_are_drawn(launch, tmp_path, bounds):
    world = World(bounds, [(0, 5, 1, 1)])
    blue, red = world.add(1, (3, 0)), world.add(0, (-3, 0))
    world.start_recording()
    blue.affect("damage_per_second", 5, 2)
    red.affect("armor", 5, 2)
    world.launch((-8, -8), team=0, target=blue, speed=8, damage=9, mode="aoe", splash=1)
    world.launch((0, 0), team=0, velocity=(0, 20))
    world.launch((2, -4), team=1, velocity=(0, 0), life=9)
    world.play("random", "aggressive", windows=40)
    red.hurt(500)
    world.stop_recording().save(tmp_path / "made.replay")
    user = launch(tmp_path / "made.replay")
    assert user.window.matchup_bar.imported.text().startswith("Showing a sandbox recording,")
    user.press("Esc", "Home")
    frames, seen = [*range(0, 160, 8), user.playhead.last], set()
    for frame in frames:
        user.playhead.seek(frame)
        user.window.grab()
        seen.add(bytes(user.window.arena.grab().toImage().constBits()))
    assert len(seen) == len(frames)
