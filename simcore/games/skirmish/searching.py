"""Kernels for the planner, over the actions of `choices`.

A choice is a move, plus 9 times an attack, plus 54 times a cast. Each of those two is 0, or 1 plus a slot: of
the observation's enemies, or of the abilities. The tactics follow the last of them.
"""

from simcore.game import NOBODY, Record
from simcore.games.skirmish.choices import (
    MOVES,
    castable,
    is_legal_tactic,
    solo_value,
    step_about,
    tactic_orders,
    team_value,
)
from simcore.games.skirmish.combat import ability_in, can_attack, is_on_self
from simcore.games.skirmish.orders import slot_named
from simcore.games.skirmish.parts import STOCK_ABILITIES
from simcore.games.skirmish.state import ACTIONS, ENEMY_SLOTS, Move, Order, Tactic, Who
from simcore.games.skirmish.units import among, enemies_of, kth_nearest, nearest, unit_of, without
from simcore.jit.streams import draw
from simcore.jit.tools import bit_count, kernel, lowest_bit, quotient, real, signed, unsigned
from simcore.search.records import NONE, Policy
from simcore.vocabulary import WORDS_FROM

CASTS = MOVES * (1 + ENEMY_SLOTS)
TACTICS, STOCK = len(Tactic), len(STOCK_ABILITIES)
ATTACK_BIAS, CAST_BIAS = 4, 2
_ENEMY = float(WORDS_FROM + Who.ENEMY)
_MOVE, _ATTACK, _CAST = range(3)


@kernel
def _attacks(world: Record, rules: Record, unit: int) -> int:
    """A bit for each legal one; bit 0 is none."""
    rest, allowed = enemies_of(world, rules, unit), 1
    for slot in range(ENEMY_SLOTS):
        if rest == 0 or unit_of(world, unit).reload > 0:
            break
        other = nearest(world, unit, rest)
        allowed, rest = allowed | can_attack(world, rules, unit, other) << (slot + 1), without(rest, other)
    return allowed


@kernel
def legal_choices(world: Record, rules: Record, unit: int, choices: Record) -> int:
    attacks, casts, count = _attacks(world, rules, unit), castable(world, rules, unit) << 1 | 1, 0
    while casts:
        rest = attacks
        while rest:
            for move in range(MOVES):
                choices[unsigned(count + move)] = move + MOVES * lowest_bit(rest) + CASTS * lowest_bit(casts)
            count, rest = count + MOVES, rest & (rest - 1)
        casts &= casts - 1
    return count


@kernel
def _any_bit(bits: int, terms: Record) -> int:
    for _ in range(signed(draw(terms) * bit_count(bits))):
        bits &= bits - 1
    return lowest_bit(bits)


@kernel
def policy_choice(world: Record, rules: Record, unit: int, policy: int, terms: Record) -> int:
    if policy == Policy.AGGRESSIVE:
        attacks = unit_of(world, unit).reload <= 0 and can_attack(
            world, rules, unit, nearest(world, unit, enemies_of(world, rules, unit))
        )
        return Move.N.value + MOVES * attacks
    if policy == Policy.IDLE:
        return 0
    attack, cast = (
        _any_bit(_attacks(world, rules, unit), terms),
        _any_bit(castable(world, rules, unit) << 1 | 1, terms),
    )
    return signed(draw(terms) * MOVES) + MOVES * attack + CASTS * cast


@kernel
def _parts(choice: int) -> tuple[int, int, int]:
    """The move, and the two slots, each NOBODY for none."""
    cast = quotient(choice, CASTS)
    attack = quotient(choice - cast * CASTS, MOVES)
    return choice - cast * CASTS - attack * MOVES, attack - 1, cast - 1


@kernel
def spell_choice(
    world: Record, rules: Record, unit: int, choice: int, part: int
) -> tuple[int, float, float, float]:
    if choice >= ACTIONS:
        return Order.TACTIC.value if part == _MOVE else NONE, real(choice - ACTIONS), 0.0, 0.0
    move, enemy, slot = _parts(choice)
    if part == _MOVE:
        return Order.STEP.value if move else Order.HOLD.value, real(move), 0.0, 0.0
    if part == _ATTACK:
        return NONE if enemy == NOBODY else Order.ATTACK.value, _ENEMY, real(enemy), 0.0
    if part != _CAST or slot == NOBODY:
        return NONE, 0.0, 0.0, 0.0
    who = real(WORDS_FROM + Who.SELF.value) if is_on_self(rules, unit, slot) else _ENEMY
    return Order.CAST.value, _name_of(rules, unit, slot), who, real(max(enemy, 0) * (who == _ENEMY))


@kernel
def _name_of(rules: Record, unit: int, slot: int) -> float:
    """Its ability's word, if that is a stock one and means this slot; else the slot's number."""
    number = ability_in(rules, unit, slot)
    word = rules.abilities[unsigned(number)].word
    return real(word) if number < STOCK and slot_named(rules, unit, word) == slot else real(slot)


@kernel
def take_choice(world: Record, rules: Record, unit: int, choice: int) -> None:
    """What its commands would do, but for the aim: that matters only to a shot, which takes its own."""
    body = unit_of(world, unit)
    if choice >= ACTIONS:
        move, mark, target = tactic_orders(world, rules, unit, choice - ACTIONS)
    else:
        move, enemy, body.slot = _parts(choice)
        mark = body.slot_target = kth_nearest(world, unit, enemies_of(world, rules, unit), max(enemy, 0))
        target = NOBODY if enemy == NOBODY else mark
    body.target, body.deed = target, NOBODY
    step_about(body, move, mark)


@kernel
def choice_bias(world: Record, choice: int) -> int:
    return ATTACK_BIAS if choice % CASTS >= MOVES else CAST_BIAS if choice >= CASTS else 1


@kernel
def legal_tactics(world: Record, rules: Record, unit: int, choices: Record) -> int:
    count = 0
    for tactic in range(TACTICS):
        choices[unsigned(count)] = ACTIONS + tactic
        count += is_legal_tactic(world, rules, unit, tactic)
    return count


@kernel
def tactic_choice(world: Record, rules: Record, unit: int, tactic: int) -> int:
    move, _, target = tactic_orders(world, rules, unit, tactic - ACTIONS)
    rest, attack = enemies_of(world, rules, unit), 0
    while among(rest, target):
        rest, attack = without(rest, nearest(world, unit, rest)), attack + 1
    return move + MOVES * attack


@kernel
def evaluate(world: Record, rules: Record, unit: int, solo: bool) -> float:
    return solo_value(world, rules, unit) if solo else team_value(world, rules, unit)


@kernel
def in_play(world: Record, rules: Record, unit: int) -> bool:
    return among(world.living, unit)


@kernel
def place_of(world: Record, unit: int) -> tuple[float, float]:
    return unit_of(world, unit).x, unit_of(world, unit).z
