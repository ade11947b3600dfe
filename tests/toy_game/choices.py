"""The toy game's kernels for search. A choice is a deed, or else a step to the left or the right."""

from simcore.jit.streams import draw
from simcore.jit.tools import kernel, real, signed
from simcore.search.records import NONE, Policy
from tests.toy_game.kernels import take_order
from tests.toy_game.state import FULL_HP, LONGEST_STEP, MOST_UNITS, MOVE, SQUAD, Deed, Pick

CHOICES = MOVE + 2


@kernel
def legal_choices(world, rules, unit, choices):
    for choice in range(CHOICES):
        choices[choice] = choice
    return CHOICES


@kernel
def policy_choice(world, rules, unit, policy, terms):
    if policy == Policy.RANDOM:
        return signed(draw(terms) * CHOICES)
    return Deed.SHOOT.value if policy == Policy.AGGRESSIVE else Deed.WAIT.value


@kernel
def spell_choice(world, rules, unit, choice, part):
    code = min(choice, MOVE) if part == 0 else NONE
    if choice >= MOVE:
        return code, LONGEST_STEP * (2 * (choice - MOVE) - 1), 0.0, 0.0
    return code, real(Pick.NEAREST.value), 4.0, 0.0


@kernel
def take_choice(world, rules, unit, choice):
    code, a, b, c = spell_choice(world, rules, unit, choice, 0)
    take_order(world, rules, unit, code, a, b, c)


@kernel
def choice_bias(world, choice):
    return 4 if choice == Deed.SHOOT else 1


@kernel
def evaluate(world, rules, unit, solo):
    lead = 0
    for other in range(MOST_UNITS):
        lead += world.units[other].hp * (1 if rules.sides[other] == rules.sides[unit] else -1)
    return max(lead / (SQUAD * FULL_HP), -1.0)


@kernel
def in_play(world, rules, unit):
    return world.units[unit].hp > 0


@kernel
def place_of(world, unit):
    return world.units[unit].x, 0.0
