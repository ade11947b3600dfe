"""The kernel that makes an edited situation whole."""

from simcore.game import NOBODY, Record
from simcore.games.tank.driving import overlap
from simcore.games.tank.hull import point, tank_of
from simcore.games.tank.sensors import observe
from simcore.games.tank.state import HEIGHT, RADIUS, WIDTH, Objection
from simcore.jit.tools import clamp, kernel


@kernel
def settle(world: Record, rules: Record, view: Record) -> int:
    margin = RADIUS if rules.solid else 0.0
    for unit in range(world.tanks):
        tank = tank_of(world, unit)
        tank.x, tank.y = clamp(tank.x, margin, WIDTH - margin), clamp(tank.y, margin, HEIGHT - margin)
        point(rules, tank, tank.heading)
        if not tank.alive and tank.energy > 0:
            return Objection.DESTROYED.value
        for other in range(unit):
            if rules.solid and overlap(tank, tank_of(world, other)):
                return Objection.OVERLAP.value
    observe(world, rules, view)
    return NOBODY
