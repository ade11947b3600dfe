"""Kernels for angles, sight, aim and steering. They know of boxes, but not of units."""

import math

from simcore.game import Record
from simcore.jit.angles import unit_vector
from simcore.jit.tools import kernel, unsigned

SAME_PLACE = 0.001
FULL_TURN = 2 * math.pi
NEVER = math.inf
_LINEAR = 1e-6


@kernel
def length(x: float, z: float) -> float:
    return math.sqrt(x * x + z * z)


@kernel
def wrapped(yaw: float) -> float:
    """From -π up to π."""
    if -math.pi <= yaw < math.pi:
        return yaw
    rest = yaw - FULL_TURN * math.floor(yaw / FULL_TURN + 0.5)
    return rest if -math.pi <= rest < math.pi else -math.pi


@kernel
def bearing(dx: float, dz: float) -> float:
    return wrapped(math.atan2(dx, 0.0 - dz))


@kernel
def forward(yaw: float) -> tuple[float, float]:
    cosine, sine = unit_vector(math.degrees(yaw))
    return sine, -cosine


@kernel
def from_local(ahead_x: float, ahead_z: float, x: float, z: float) -> tuple[float, float]:
    """In the local frame, +x is right and -z is ahead."""
    return -x * ahead_z - z * ahead_x, x * ahead_x - z * ahead_z


@kernel
def to_local(ahead_x: float, ahead_z: float, dx: float, dz: float) -> tuple[float, float]:
    return dz * ahead_x - dx * ahead_z, -dx * ahead_x - dz * ahead_z


@kernel
def touches(box: Record, x: float, z: float, to_x: float, to_z: float) -> bool:
    """Whether a segment does, if only by grazing. Its direction makes no difference, even to rounding."""
    if max(x, to_x) < box.low_x or min(x, to_x) > box.high_x:
        return False
    if max(z, to_z) < box.low_z or min(z, to_z) > box.high_z:
        return False
    dx, dz = to_x - x, to_z - z
    off_x, off_z = (x + to_x) - (box.low_x + box.high_x), (z + to_z) - (box.low_z + box.high_z)
    across = (box.high_x - box.low_x) * abs(dz) + (box.high_z - box.low_z) * abs(dx)
    return bool(abs(off_x * dz - off_z * dx) <= across)


@kernel
def line_of_sight(rules: Record, x: float, z: float, to_x: float, to_z: float) -> bool:
    for number in range(rules.box_count):
        if touches(rules.boxes[unsigned(number)], x, z, to_x, to_z):
            return length(to_x - x, to_z - z) < SAME_PLACE
    return True


@kernel
def can_see(
    rules: Record, x: float, z: float, to_x: float, to_z: float, facing: float, field: float, reach: float
) -> bool:
    """`field` is the whole field of view. A reach of 0 or less has no limit."""
    distance = length(to_x - x, to_z - z)
    if distance < SAME_PLACE:
        return True
    if 0 < reach < distance or abs(wrapped(bearing(to_x - x, to_z - z) - facing)) > field / 2:
        return False
    return line_of_sight(rules, x, z, to_x, to_z)


@kernel
def first_box(rules: Record, x: float, z: float, dx: float, dz: float) -> float:
    """The share of a step after which it meets a box; or NEVER."""
    first = NEVER
    for number in range(rules.box_count):
        box = rules.boxes[unsigned(number)]
        if touches(box, x, z, x + dx, z + dz):
            first = min(
                first, max(_entry(x, dx, box.low_x, box.high_x), _entry(z, dz, box.low_z, box.high_z))
            )
    return first


@kernel
def _entry(start: float, step: float, low: float, high: float) -> float:
    return 0.0 if low <= start <= high else ((low if start < low else high) - start) / step


@kernel
def first_contact(off_x: float, off_z: float, dx: float, dz: float, reach: float) -> float:
    """The share of a step after which it is within reach of a point at that offset; or NEVER."""
    outside = off_x * off_x + off_z * off_z - reach * reach
    if outside <= 0:
        return 0.0
    closing, square = off_x * dx + off_z * dz, dx * dx + dz * dz
    slack = closing * closing - square * outside
    if closing <= 0 or slack < 0:
        return NEVER
    share = (closing - math.sqrt(slack)) / square
    return share if share <= 1 else NEVER


@kernel
def lead_time(dx: float, dy: float, dz: float, vx: float, vy: float, vz: float, speed: float) -> float:
    """When a shot meets a target at that offset with that velocity; 0 if it never can."""
    a = vx * vx + vy * vy + vz * vz - speed * speed
    b = 2 * (dx * vx + dy * vy + dz * vz)
    c = dx * dx + dy * dy + dz * dz
    if abs(a) <= _LINEAR:
        return -c / b if b < 0 else 0.0
    slack = b * b - 4 * a * c
    if not 0 <= slack < math.inf:
        return 0.0
    one, other = (-b - math.sqrt(slack)) / (2 * a), (-b + math.sqrt(slack)) / (2 * a)
    return min(one, other) if min(one, other) > 0 else max(one, other, 0.0)


@kernel
def seek(dx: float, dz: float) -> tuple[float, float]:
    """Toward a point at that offset. To flee it, negate the offset."""
    distance = length(dx, dz)
    return (0.0, 0.0) if distance < SAME_PLACE else (dx / distance, dz / distance)


@kernel
def arrive(dx: float, dz: float, slow_radius: float) -> tuple[float, float]:
    distance = length(dx, dz)
    if distance < SAME_PLACE:
        return 0.0, 0.0
    return dx / max(distance, slow_radius), dz / max(distance, slow_radius)


@kernel
def pursue(dx: float, dz: float, vx: float, vz: float, own_speed: float) -> tuple[float, float]:
    """Toward where a target at that offset is going. To evade it, negate the result."""
    speeds = own_speed + length(vx, vz)
    time = length(dx, dz) / speeds if speeds > SAME_PLACE else 0.0
    return seek(dx + vx * time, dz + vz * time)


@kernel
def follow_path(
    x: float, z: float, path_x: Record, path_z: Record, count: int, current: int, advance_radius: float
) -> tuple[float, float, int]:
    """The steering, and the waypoint that is then current."""
    here = unsigned(current)
    dx, dz = path_x[here] - x, path_z[here] - z
    if current < count - 1 and dx * dx + dz * dz < advance_radius * advance_radius:
        current += 1
        dx, dz = path_x[unsigned(current)] - x, path_z[unsigned(current)] - z
    way_x, way_z = arrive(dx, dz, 2 * advance_radius if current == count - 1 else 0.0)
    return way_x, way_z, current
