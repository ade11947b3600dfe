"""Kernels that walk and grow the tree."""

import math

from simcore.game import Record
from simcore.jit import hooks
from simcore.jit.memory import fill_bytes
from simcore.jit.streams import draw, scrambled
from simcore.jit.tools import kernel, signed, unsigned
from simcore.search.records import MOST_CHOICES, NONE, Prior, Tree

FAVOURED = 8
"""The tactic prior's weight for the tactic's own choice."""
_ALL_ONES = 0xFF


@kernel
def index_nodes(tree: Tree, terms: Record) -> None:
    """After the tree was planted, pruned or enlarged."""
    if terms.hashed == 0:
        fill_bytes(tree.slots, 0, len(tree.slots) * tree.slots.itemsize, _ALL_ONES)
        for node in range(terms.nodes):
            tree.slots[_slot_of(tree, tree.nodes[node].key)] = node
        terms.hashed = 1
    if terms.nodes == 0:
        _add_node(tree, terms, signed(NONE), unsigned(0))


@kernel
def _slot_of(tree: Tree, key: int) -> int:
    """That of the node with this key, or else a free one."""
    last = len(tree.slots) - 1
    slot = signed(key >> unsigned(1)) & last
    while tree.slots[unsigned(slot)] != NONE and tree.nodes[unsigned(tree.slots[unsigned(slot)])].key != key:
        slot = (slot + 1) & last
    return unsigned(slot)


@kernel
def _add_node(tree: Tree, terms: Record, parent: int, key: int) -> int:
    number = signed(terms.nodes)
    terms.nodes += 1
    tree.slots[_slot_of(tree, key)] = number
    node = tree.nodes[unsigned(number)]
    node.key, node.parent, node.visits = key, parent, 0
    for place in range(terms.width):
        table = tree.tables[unsigned(number * terms.width + place)]
        table.first, table.tried, table.legal = NONE, 0, MOST_CHOICES
    return number


@kernel
def key_after(key: int, table: int, choice: int) -> int:
    return scrambled(key + unsigned(table * MOST_CHOICES + choice + 1))


@kernel
def descend(tree: Tree, terms: Record) -> bool:
    """To the child of the choices just made. Returns whether it was there already."""
    child = signed(tree.slots[_slot_of(tree, terms.key)])
    terms.node = _add_node(tree, terms, terms.node, terms.key) if child == NONE else child
    return child != NONE


@kernel
def select(tree: Tree, terms: Record, world: Record, rules: Record, unit: int) -> int:
    """That unit's choice at the current node. Its edge joins the path."""
    seat = terms.seats[unsigned(unit)]
    place = terms.node * terms.width + seat.table
    table, visits = tree.tables[unsigned(place)], max(tree.nodes[unsigned(terms.node)].visits, 1)
    has_room = table.tried < table.legal and (terms.widening == 0 or table.tried < visits**terms.widening)
    edge, bar = signed(NONE), -math.inf
    if table.tried > 0 and not (has_room and terms.eager):
        edge, bar = _best_tried(tree, terms, table, visits, seat.sign)
    if has_room and (edge == NONE or _promise(terms, table, table.heaviest, visits) > bar):
        choice, weight = _best_untried(tree, terms, table, world, rules, unit)
        if choice != NONE and (edge == NONE or _promise(terms, table, weight, visits) > bar):
            edge = _add_edge(tree, terms, place, choice, weight)
        elif edge == NONE:  # By chance, fewer choices are legal here now than on an earlier visit.
            edge, bar = _best_tried(tree, terms, table, visits, seat.sign)
    terms.path[unsigned(terms.depth)] = edge
    terms.depth += 1
    chosen = signed(tree.edges[unsigned(edge)].choice)
    terms.key = key_after(terms.key, signed(seat.table), chosen)
    return chosen


@kernel
def _promise(terms: Record, table: Record, weight: float, visits: int) -> float:
    """PUCT's score for a choice that is untried."""
    return float(terms.puct * weight / table.weights * math.sqrt(visits))


@kernel
def _best_tried(tree: Tree, terms: Record, table: Record, visits: int, sign: int) -> tuple[int, float]:
    scale = (
        terms.puct * math.sqrt(visits) / table.weights
        if terms.puct > 0
        else terms.uct * math.sqrt(math.log(visits))
    )
    best, highest, number = signed(NONE), -math.inf, signed(table.first)
    while number != NONE:
        edge = tree.edges[unsigned(number)]
        share = 1 / edge.visits
        bonus = edge.weight / (1 + edge.visits) if terms.puct > 0 else math.sqrt(share)
        score = sign * edge.total * share + scale * bonus
        if score > highest:
            best, highest = number, score
        number = signed(edge.next)
    return best, highest


@kernel
def list_legal(terms: Record, world: Record, rules: Record, unit: int) -> int:
    """Into `terms.legal`. Returns how many."""
    if terms.tactical:
        return signed(hooks.legal_tactics(world, rules, unit, terms.legal))
    return signed(hooks.legal_choices(world, rules, unit, terms.legal))


@kernel
def _best_untried(
    tree: Tree, terms: Record, table: Record, world: Record, rules: Record, unit: int
) -> tuple[int, int]:
    """One of those with the highest prior, by lot; NONE if all are tried. And its weight."""
    terms.stamp += 1
    number = signed(table.first)
    while number != NONE:
        terms.marks[unsigned(tree.edges[unsigned(number)].choice)] = terms.stamp
        number = signed(tree.edges[unsigned(number)].next)
    count = list_legal(terms, world, rules, unit)
    favourite = hooks.tactic_choice(world, rules, unit, terms.tactic) if terms.prior == Prior.TACTIC else NONE
    heaviest = ties = weights = 0
    for place in range(count):
        choice = signed(terms.legal[unsigned(place)])
        weight = (
            hooks.choice_bias(world, choice)
            if terms.prior == Prior.ATTACK
            else FAVOURED
            if choice == favourite
            else 1
        )
        weights += weight
        if terms.marks[unsigned(choice)] != terms.stamp and weight >= heaviest:
            ties, heaviest = ties if weight == heaviest else 0, weight
            terms.legal[unsigned(ties)] = choice
            ties += 1
    table.legal, table.weights, table.heaviest = count if ties else table.tried, weights, heaviest
    return signed(terms.legal[unsigned(draw(terms) * ties)]) if ties else NONE, heaviest


@kernel
def _add_edge(tree: Tree, terms: Record, place: int, choice: int, weight: int) -> int:
    number, table = signed(terms.edges), tree.tables[unsigned(place)]
    edge = tree.edges[unsigned(number)]
    edge.total, edge.visits, edge.next, edge.choice, edge.weight = 0.0, 0, table.first, choice, weight
    table.first, table.tried, terms.edges = number, table.tried + 1, number + 1
    return number


@kernel
def back_up(tree: Tree, terms: Record, value: float) -> None:
    for place in range(terms.depth):
        edge = tree.edges[unsigned(terms.path[unsigned(place)])]
        edge.total += value
        edge.visits += 1
    node = signed(terms.node)
    while node != NONE:
        tree.nodes[unsigned(node)].visits += 1
        node = signed(tree.nodes[unsigned(node)].parent)
