"""A match in a few words and figures, from its replay alone."""

import os
import pkgutil
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

from simcore.replay.opening import open_replay
from simcore.replay.table import Replay


class Statistics(NamedTuple):
    """The same for every game. Each game's `Story` says what it counts."""

    winner: str
    turns_completed: int
    total_actions: int
    total_eliminations: int
    total_knockouts: int
    actions_per_turn: float
    most_active: str | None
    longest_turn: int | None


class Moment(NamedTuple):
    frame: int
    turn: int
    unit: int
    """Whose moment it is, by its place in the roster; or NOBODY."""
    description: str
    impact: str = ""
    """Of a turning point."""


class Mvp(NamedTuple):
    unit: int
    name: str
    side: str
    reason: str
    actions: int
    hits: int
    put_out: int


@dataclass(frozen=True)
class Summary:
    paragraph: str
    statistics: Statistics
    figures: dict[str, str]
    """The statistics for reading, in the game's own terms."""
    mvp: Mvp | None
    turning_point: Moment | None
    moments: tuple[Moment, ...]
    turn_word: str

    def when(self, moment: Moment) -> str:
        return f"{self.turn_word.capitalize()} {moment.turn:,}"

    @property
    def sections(self) -> dict[str, list[tuple[str, str]]]:
        """All but the paragraph, as labelled lines under headings."""
        mvp, point = self.mvp, self.turning_point
        return {
            "Key statistics": list(self.figures.items()),
            "MVP": [(mvp.name, mvp.reason)] if mvp else [],
            "Turning point": [(self.when(point), f"{point.description} {point.impact}")] if point else [],
            "Key moments": [(self.when(each), each.description) for each in self.moments],
        }

    @property
    def text(self) -> str:
        parts = [self.paragraph]
        for heading, lines in self.sections.items():
            parts.append(
                "\n".join([heading, *([f"  {label}: {words}" for label, words in lines] or ["  None"])])
            )
        return "\n\n".join(parts)

    @property
    def structured(self) -> dict[str, Any]:
        """Under the MEST Tactics simulator's names."""
        mvp, point = self.mvp, self.turning_point
        names = "winner turnsCompleted totalActions totalEliminations totalKOs averageActionsPerTurn"
        return {
            "executiveSummary": self.paragraph,
            "keyStatistics": dict(
                zip((*names.split(), "mostActiveModel", "longestTurn"), self.statistics, strict=True)
            ),
            "turnHighlights": [{"turn": each.turn, "description": each.description} for each in self.moments],
            "mvp": mvp
            and {
                "modelName": mvp.name,
                "side": mvp.side,
                "reason": mvp.reason,
                "stats": {"actions": mvp.actions, "hits": mvp.hits, "eliminations": mvp.put_out},
            },
            "turningPoint": point
            and {"turn": point.turn, "description": point.description, "impact": point.impact},
        }

    def as_json(self) -> dict[str, Any]:
        return {"text": self.text, "structured": self.structured}

    def __str__(self) -> str:
        return self.text


def summarise(source: Replay | str | os.PathLike[str]) -> Summary:
    """Of a replay, or of a file that opens as one."""
    with nullcontext(source) if isinstance(source, Replay) else open_replay(source) as replay:
        summary: Summary = pkgutil.resolve_name(replay.game.story)(replay).summary()
        return summary
