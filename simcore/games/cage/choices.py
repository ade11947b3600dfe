"""Kernels for the planner. A choice is a command times the number of parts, plus its target."""

from simcore.game import NOBODY, ONGOING, Record
from simcore.games.cage import body
from simcore.games.cage.body import robot_of
from simcore.games.cage.moves import FIRST_ATTACK, POSSIBLE, TABLE, Move
from simcore.games.cage.physics import gap
from simcore.games.cage.state import OVERHEATED, Part
from simcore.jit.streams import draw
from simcore.jit.tools import clamp, kernel, quotient, real, signed, unsigned
from simcore.search.records import NONE, Policy

PARTS, MOVES = len(Part), len(Move)
CLOSING, OPENING = 0.25, 0.1
"""How much the gap may change before a blow lands."""
DECISIVE_LEAD = 400.0
"""The difference of scores that is valued like a stoppage."""
BLOW_BIAS = 4


@kernel
def _is_legal(world: Record, unit: int, move: int) -> bool:
    """Whether it would not be substituted, and can reach."""
    robot, row = robot_of(world, unit), TABLE[unsigned(move)]
    if move == Move.STAND or robot.down:
        return bool(robot.down and (move == Move.STAND or move == Move.GUARD))
    if move == Move.GUARD:
        return True
    if not POSSIBLE[unsigned(move), robot.limbs] or robot.heat >= OVERHEATED:
        return False
    reaches = row.near - OPENING <= gap(world) <= row.far + CLOSING
    return bool(move < FIRST_ATTACK or (reaches and (move != Move.THROW or world.clinch)))


@kernel
def legal_choices(world: Record, rules: Record, unit: int, choices: Record) -> int:
    """A blow at the legs may go to either one that is left; any other, to the head or the torso."""
    count, other = 0, robot_of(world, 1 - unit)
    for move in range(MOVES):
        if _is_legal(world, unit, move):
            usual = TABLE[unsigned(move)].target
            first = Part.L_LEG.value if usual >= Part.L_LEG else Part.HEAD.value
            for target in range(first, first + (1 if usual == NOBODY else 2)):
                if target < Part.L_LEG or body.is_attached(other, target):
                    choices[unsigned(count)] = move * PARTS + target
                    count += 1
            if move == Move.STOMP and other.down:
                choices[unsigned(count)] = move * PARTS + Part.HEAD.value
                count += 1
    return count


@kernel
def policy_choice(world: Record, rules: Record, unit: int, policy: int, terms: Record) -> int:
    """The aggressive one gets up, closes in, and strikes at the head or torso with whatever is in range."""
    if policy == Policy.IDLE:
        return Move.GUARD.value * PARTS
    if policy == Policy.RANDOM:
        count = legal_choices(world, rules, unit, terms.legal)
        return signed(terms.legal[unsigned(draw(terms) * count)])
    if robot_of(world, unit).down:
        return Move.STAND.value * PARTS
    first = signed(draw(terms) * (MOVES - FIRST_ATTACK))
    for offset in range(MOVES - FIRST_ATTACK):
        move = FIRST_ATTACK + (first + offset) % (MOVES - FIRST_ATTACK)
        row = TABLE[unsigned(move)]
        if (
            row.near <= gap(world) <= row.far
            and NOBODY < row.target < Part.L_ARM
            and _is_legal(world, unit, move)
        ):
            return signed(move * PARTS + row.target)
    return (Move.ADVANCE.value if _is_legal(world, unit, Move.ADVANCE.value) else Move.GUARD.value) * PARTS


@kernel
def spell_choice(
    world: Record, rules: Record, unit: int, choice: int, part: int
) -> tuple[int, float, float, float]:
    move = quotient(choice, PARTS)
    target = NOBODY if TABLE[unsigned(move)].target == NOBODY else choice - move * PARTS
    return move if part == 0 else NONE, real(target), 0.0, 0.0


@kernel
def take_choice(world: Record, rules: Record, unit: int, choice: int) -> None:
    robot = robot_of(world, unit)
    robot.chosen = quotient(choice, PARTS)
    robot.target = choice - robot.chosen * PARTS


@kernel
def choice_bias(world: Record, choice: int) -> int:
    return BLOW_BIAS if choice >= FIRST_ATTACK * PARTS else 1


@kernel
def evaluate(world: Record, rules: Record, unit: int, solo: bool) -> float:
    if world.ending != ONGOING:
        return 0.0 if world.winner == NOBODY else 1.0 if world.winner == unit else -1.0
    lead = body.score(robot_of(world, unit)) - body.score(robot_of(world, 1 - unit))
    return real(clamp(lead / DECISIVE_LEAD, -1.0, 1.0))


@kernel
def in_play(world: Record, rules: Record, unit: int) -> bool:
    return True


@kernel
def place_of(world: Record, unit: int) -> tuple[float, float]:
    return robot_of(world, unit).x, robot_of(world, unit).y
