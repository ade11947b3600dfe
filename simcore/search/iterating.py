"""One iteration of a search: a copy of the match, played down the tree and on beyond it.

The tree is open-loop: a node stands for the choices that led to it, and each iteration rolls its own dice.
A unit chooses when the game asks it to, so simultaneous and alternating games take the same path.
"""

from typing import Any

from simcore.game import NOBODY, ONGOING, Record
from simcore.jit import hooks
from simcore.jit.memory import copy_bytes
from simcore.jit.streams import draw, next_state, scrambled, start_stream
from simcore.jit.tools import kernel, real, signed, unsigned
from simcore.lang.bytecode import Machine
from simcore.lang.vm import decide
from simcore.search.pruning import keep_below
from simcore.search.records import (
    AS_IT_DID,
    AS_ITS_POLICY,
    BY_THE_TREE,
    LONGEST_PATH,
    NONE,
    Findings,
    Policy,
    Tree,
)
from simcore.search.tree import back_up, descend, index_nodes, key_after, list_legal, select

MOST_PARTS = 4
"""The commands that spell one choice."""
_AS_ITS_PROGRAM, _STOP = -2, -3
"""In place of a choice. With NONE, a unit is given no order."""


def iterate(
    worlds: Any,
    rule_sets: Any,
    machine: Machine,
    minds: Any,
    variables: Any,
    tree: Tree,
    term_sets: Any,
    findings: Findings,
    first: int,
    last: int,
) -> None:
    """`worlds[0]`, `minds` and `variables` are the root; `worlds[1]` and the machine are played on."""
    world, rules, terms = worlds[1], rule_sets[0], term_sets[0]
    index_nodes(tree, terms)
    for number in range(first, last):
        worlds[1] = worlds[0]
        copy_bytes(machine.minds, 0, minds, 0, len(minds) * minds.itemsize)
        copy_bytes(machine.variables, 0, variables, 0, len(variables) * variables.itemsize)
        _begin(tree, terms, world, machine, number)
        _play(tree, terms, world, rules, machine, findings, number - last + len(findings.places))
        value = _value(terms, world, rules)
        back_up(tree, terms, value)
        row = number - last + len(findings.values)
        if row >= 0:
            findings.values[row] = value
            findings.firsts[row] = tree.edges[terms.path[0]].choice if terms.depth else NONE


def spell(worlds: Any, rule_sets: Any, unit: int, choice: int, commands: Any) -> int:
    """A choice as rows of a command's code and arguments. Returns how many."""
    count = 0
    for part in range(MOST_PARTS):
        code, a, b, c = hooks.spell_choice(worlds[0], rule_sets[0], unit, choice, part)
        if code != NONE:
            commands[count, 0], commands[count, 1], commands[count, 2], commands[count, 3] = code, a, b, c
            count += 1
    return count


def move_root(tree: Tree, term_sets: Any, taken: Any, numbers: Any) -> bool:
    """`taken` has a table and a choice in each row; `numbers` is scratch, with room for each edge."""
    key = tree.nodes[0].key
    for row in range(len(taken)):
        key = key_after(key, taken[row, 0], taken[row, 1])
    return keep_below(tree, term_sets[0], key, numbers)


def list_choices(worlds: Any, rule_sets: Any, unit: int, choices: Any) -> int:
    """None for a unit that does not decide in the next frame. The world is left within that frame."""
    world, rules = worlds[0], rule_sets[0]
    hooks.begin_frame(world, rules)
    deciding = signed(hooks.next_unit(world, rules, NOBODY))
    while deciding != NOBODY and deciding != unit:
        deciding = signed(hooks.next_unit(world, rules, deciding))
    return 0 if deciding == NOBODY else signed(hooks.legal_choices(world, rules, unit, choices))


@kernel
def _begin(tree: Tree, terms: Record, world: Record, machine: Machine, number: int) -> None:
    """All chance is drawn afresh, so that no planner sees the match's own."""
    terms.dice = start_stream(terms.seed, number)
    world.dice = scrambled(terms.dice ^ unsigned(1))
    stream = scrambled(terms.dice ^ unsigned(2))
    for unit in range(len(machine.minds)):
        stream = next_state(stream)
        if unit != terms.hero or terms.forced != AS_IT_DID:  # Else after its first decision.
            machine.minds[unit].stream = scrambled(stream)
    for table in range(terms.width):
        terms.seats[table].due = 0
    terms.node = terms.depth = terms.chosen = terms.steps = 0
    terms.key, terms.in_tree, terms.steps_left = tree.nodes[0].key, terms.forced == BY_THE_TREE, terms.horizon


@kernel
def _play(
    tree: Tree, terms: Record, world: Record, rules: Record, machine: Machine, findings: Findings, row: int
) -> None:
    frame = searched_at = 0
    while world.ending == ONGOING:
        world.event_count = 0
        hooks.begin_frame(world, rules)
        unit = signed(hooks.next_unit(world, rules, NOBODY))
        while unit != NOBODY:
            if terms.seats[unsigned(unit)].table == NONE:
                choice = _by_policy(
                    terms, world, rules, unit, signed(terms.seats[unsigned(unit)].policy), frame
                )
            else:
                choice, searched_at = _searched(tree, terms, world, rules, unit, frame, findings, row), frame
            if choice == _STOP:
                return
            if choice == _AS_ITS_PROGRAM:
                as_it_did = frame == 0 and unit == terms.hero and terms.forced == AS_IT_DID
                choice = _by_program(terms, world, rules, machine, unit, 0.0 if as_it_did else terms.noise)
                if as_it_did:
                    machine.minds[unsigned(unit)].stream = scrambled(terms.dice ^ unsigned(3))
            if choice != NONE:
                hooks.take_choice(world, rules, unit, choice)
            unit = signed(hooks.next_unit(world, rules, unit))
        hooks.advance(world, rules)
        frame, terms.ticks = frame + 1, terms.ticks + 1
        if (
            frame - searched_at > terms.held
            and not terms.to_the_end
            and not _anyone_searched(terms, world, rules, machine)
        ):
            return


@kernel
def _anyone_searched(terms: Record, world: Record, rules: Record, machine: Machine) -> bool:
    for unit in range(len(machine.minds)):
        seat = terms.seats[unit]
        if seat.table != NONE and seat.sign > 0 and hooks.in_play(world, rules, unit):
            return True
    return False


@kernel
def _searched(
    tree: Tree,
    terms: Record,
    world: Record,
    rules: Record,
    unit: int,
    frame: int,
    findings: Findings,
    row: int,
) -> int:
    """A step of the tree ends when a unit that has chosen in it is due to choose again."""
    seat = terms.seats[unsigned(unit)]
    table = terms.seats[unsigned(seat.table)]
    if frame < table.due:
        return signed(table.choice) if terms.tactical or table.choice == _AS_ITS_PROGRAM else NONE
    if terms.chosen >> seat.table & 1:
        terms.chosen, terms.steps = 0, terms.steps + 1
        if terms.in_tree:
            terms.in_tree = descend(tree, terms) and terms.depth + terms.width <= LONGEST_PATH
        if not terms.in_tree:
            terms.steps_left -= 1
    if row >= 0 and terms.chosen == 0:
        _note_places(world, findings, row, terms.steps)
    if terms.steps_left < 0:
        return _STOP
    terms.chosen |= 1 << seat.table
    if terms.in_tree:
        choice = select(tree, terms, world, rules, unit)
    elif terms.steps == 0 and terms.forced > AS_ITS_POLICY:
        choice = signed(terms.forced)
    elif terms.tactical:
        count = list_legal(terms, world, rules, unit)
        choice = signed(terms.legal[unsigned(draw(terms) * count)])
    else:
        choice = _by_policy(terms, world, rules, unit, signed(seat.policy), 0)
    table.due, table.choice = frame + terms.length, choice
    return choice


@kernel
def _by_policy(terms: Record, world: Record, rules: Record, unit: int, policy: int, frame: int) -> int:
    if policy == Policy.PROGRAM:
        return _AS_ITS_PROGRAM
    if frame % terms.held:
        return NONE
    return signed(hooks.policy_choice(world, rules, unit, policy, terms))


@kernel
def _by_program(
    terms: Record, world: Record, rules: Record, machine: Machine, unit: int, noise: float
) -> int:
    """Returns a choice to give on top of its commands, or NONE."""
    hooks.fill_sensors(world, rules, unit, machine.registers)
    decide(world, rules, unit, machine, machine.seats[unsigned(unit)].entry, None, 0)
    policy = signed(terms.seats[unsigned(unit)].fallback) if machine.request[0] != 0 else NONE
    machine.request[0] = 0
    if noise > 0 and draw(terms) < noise:
        policy = Policy.RANDOM.value
    return NONE if policy == NONE else signed(hooks.policy_choice(world, rules, unit, policy, terms))


@kernel
def _value(terms: Record, world: Record, rules: Record) -> float:
    if terms.to_the_end:
        return 0.0 if world.winner == NOBODY else 1.0 if world.winner == terms.side else -1.0
    return real(hooks.evaluate(world, rules, terms.hero, terms.solo))


@kernel
def _note_places(world: Record, findings: Findings, row: int, step: int) -> None:
    places = findings.places
    if step < places.shape[1]:
        for unit in range(places.shape[2]):
            places[row, step, unit, 0], places[row, step, unit, 1] = hooks.place_of(world, unit)
