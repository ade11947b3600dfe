"""The matches of a tournament that are most worth a look."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from simcore.lab.bench import Bench
from simcore.lab.standings import Result
from simcore.lab.tournament import Bout, Tournament

ROUNDS_SEARCHED, PAIRS_TRIED = 100, 4
"""Matches that are not in the store must be played again to be found."""
EVEN = 50


class Notable(NamedTuple):
    title: str
    why: str
    bout: Bout


class _Quest(NamedTuple):
    title: str
    why: str
    pairs: list[tuple[int, int]]
    """Of places, the best to show first."""
    result: Result | None
    longest: bool


def ranking(table: Tournament) -> list[int]:
    """The bots' places, the best first."""
    return sorted(range(len(table)), key=lambda place: -table[place].rating.value)


def notable_matches(table: Tournament, bench: Bench) -> Iterator[Notable]:
    """No match comes twice."""
    draw, seen = replace(table.draw, rounds=min(table.draw.rounds, ROUNDS_SEARCHED)), set()
    quests = _quests(table)
    for quest in quests:
        found = (
            (bot, bout)
            for bot, other in quest.pairs[:PAIRS_TRIED]
            for bout in draw.bouts(bench, bot, other, quest.result, longest=quest.longest, limit=1)
        )
        for bot, bout in found:
            if (bout.lineup, bout.seed) not in seen:
                seen.add((bout.lineup, bout.seed))
                why = quest.why.format(
                    bot=table.labels[bot],
                    other=table.labels[bout.against],
                    gap=abs(table[bot].rating.value - table[bout.against].rating.value),
                    score=table.record(bot, bout.against).score,
                )
                yield Notable(quest.title, why, bout)
                break


def _quests(table: Tournament) -> list[_Quest]:
    order = ranking(table)
    records = {pair: table.record(*pair) for pair in combinations(order, 2)}
    met = [pair for pair, record in records.items() if record.count_of()]
    gaps = {(one, other): table[one].rating.value - table[other].rating.value for one, other in met}
    leaders = [pair for pair in met if pair[0] == order[0] and records[pair].count_of(Result.WIN)]
    upsets = [pair for pair in met if gaps[pair] >= 1 and records[pair].count_of(Result.LOSS)]
    return [
        _Quest(
            "At the top",
            "The quickest win of {bot} over {other}, the best bot that it beat.",
            leaders[:1],
            Result.WIN,
            longest=False,
        ),
        _Quest(
            "The biggest upset",
            "{bot} beat {other}, which is rated {gap:,.0f} higher.",
            [pair[::-1] for pair in sorted(upsets, key=lambda pair: -gaps[pair])],
            Result.WIN,
            longest=False,
        ),
        _Quest(
            "The closest rivals",
            "The longest match of {bot} and {other}. In all, {bot} scored {score:.0f}% against it.",
            sorted(met, key=lambda pair: abs(records[pair].score - EVEN))[:1],
            None,
            longest=True,
        ),
        _Quest(
            "The widest gap",
            "The quickest win of {bot} over {other}, which is rated {gap:,.0f} lower.",
            sorted((pair for pair in met if gaps[pair] >= 1), key=lambda pair: -gaps[pair])[:1],
            Result.WIN,
            longest=False,
        ),
    ]
