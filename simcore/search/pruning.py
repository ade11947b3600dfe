"""Kernels that cut a tree down to one node and all below it, in place."""

from typing import Any

from simcore.game import Record
from simcore.jit.tools import kernel, signed
from simcore.search.records import NONE, Tree


@kernel
def keep_below(tree: Tree, terms: Record, key: int, numbers: Any) -> bool:
    """False, with nothing changed, if no node has that key."""
    for root in range(terms.nodes):
        if tree.nodes[root].key == key:
            _keep_nodes(tree, terms, root)
            _keep_edges(tree, terms, numbers)
            return True
    return False


@kernel
def _keep_nodes(tree: Tree, terms: Record, root: int) -> None:
    """The slots hold each node's new number meanwhile, so they must be filled again."""
    count, numbers = 0, tree.slots
    for old in range(root, terms.nodes):
        parent = signed(tree.nodes[old].parent)
        parent, numbers[old] = signed(numbers[parent]) if parent >= root else NONE, NONE
        if old == root or parent != NONE:
            tree.nodes[count], numbers[old] = tree.nodes[old], count
            tree.nodes[count].parent = parent
            for table in range(terms.width):
                tree.tables[count * terms.width + table] = tree.tables[old * terms.width + table]
            count += 1
    terms.nodes, terms.hashed = count, 0


@kernel
def _keep_edges(tree: Tree, terms: Record, numbers: Any) -> None:
    """An edge's next is always an earlier one."""
    for old in range(terms.edges):
        numbers[old] = NONE
    for table in range(terms.nodes * terms.width):
        edge = signed(tree.tables[table].first)
        while edge != NONE:
            numbers[edge], edge = 0, signed(tree.edges[edge].next)
    count = 0
    for old in range(terms.edges):
        if numbers[old] != NONE:
            following = tree.edges[old].next
            tree.edges[count], numbers[old] = tree.edges[old], count
            tree.edges[count].next = NONE if following == NONE else numbers[following]
            count += 1
    terms.edges = count
    for table in range(terms.nodes * terms.width):
        first = tree.tables[table].first
        tree.tables[table].first = NONE if first == NONE else numbers[first]
