"""One match as a web page."""

import pkgutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from simcore.debug.lines import firings
from simcore.game import NOBODY
from simcore.replay.header import Entrant
from simcore.replay.story import Story
from simcore.replay.summary import Moment, Summary
from simcore.replay.table import Replay
from simcore.replay.wording import amount
from workbench.sharing.charts import (
    EXTENT,
    PHONE_PIN_PERCENT,
    PIN_PERCENT,
    charts_of,
    percent_of,
    pin_rows,
    ticks_across,
)
from workbench.sharing.page import Photographer, Picture, listing, terms_of, write_page
from workbench.sharing.style import Report, Style

MOST_PICTURES = 16
LINGER_SECONDS = 0.12
"""Where frames are quicker than this, a blow is pictured a little later, once its flash has grown."""


class Card(NamedTuple):
    """All the key moments of one frame."""

    frame: int
    when: str
    words: list[str]
    side: int
    is_turning_point: bool
    percent: float
    picture: Picture


@dataclass
class _Use:
    sides: set[int] = field(default_factory=set)
    fired: Counter[int] = field(default_factory=Counter)


def write_match_report(
    path: Path,
    replay: Replay,
    frames: range,
    style: Style,
    report: Report,
    plots: Sequence[str] | None = None,
) -> None:
    """The pictures and plots keep to `frames`. The words and figures are of the whole match."""
    story: Story = pkgutil.resolve_name(replay.game.story)(replay)
    summary, photographer, header = story.summary(), Photographer(replay, style), replay.header
    cards = _cards(replay, summary, frames, photographer, report)
    percents = [card.percent for card in cards]
    counts_turns = np.array_equal(story.turn_at, np.arange(len(replay)))
    origin = [f"imported from {header.origin}"] if header.origin else [f"seed {header.seed}"]
    origin += [f"branched at frame {change.frame:,}" for change in header.changes[:1]]
    origin += [f"frames {frames[0]:,} to {frames[-1]:,}"] * (len(frames) < len(replay))
    write_page(
        path,
        "match.html",
        style,
        title=replay.title,
        game=replay.game,
        terms=[*terms_of(header.setup), *origin],
        verdict=replay.verdict,
        winner=NOBODY if story.winner is None else story.winner,
        notes=replay.notes,
        summary=summary,
        sides={side: story.side_name(side) for side in story.sides},
        roster=replay.roster,
        finish=photographer.picture(frames[-1]),
        cards=cards,
        pin_rows=pin_rows(percents, PIN_PERCENT),
        phone_rows=pin_rows(percents, PHONE_PIN_PERCENT),
        units=_units(story) if len(replay.roster) > 2 else [],
        charts=charts_of(replay, frames, plots),
        extent=EXTENT,
        ticks=ticks_across(frames),
        time_word=replay.game.turn_word if counts_turns else "frame",
        bots=_bots(replay),
    )


def _cards(
    replay: Replay, summary: Summary, frames: range, photographer: Photographer, report: Report
) -> list[Card]:
    point, linger = summary.turning_point, int(LINGER_SECONDS / replay.frame_seconds)
    by_frame: dict[int, list[Moment]] = {point.frame: []} if point else {}
    for moment in summary.moments:
        by_frame.setdefault(moment.frame, []).append(moment)
    shown, cards = _spread([frame for frame in sorted(by_frame) if frame in frames], point), []
    for done, frame in enumerate(shown):
        report(done / (len(shown) + 1))
        moments = by_frame[frame] or ([point] if point else [])
        unit = moments[0].unit
        cards.append(
            Card(
                frame,
                summary.when(moments[0]),
                list(dict.fromkeys(each.description for each in moments)),
                NOBODY if unit == NOBODY else replay.roster[unit].side,
                point is not None and point.frame == frame,
                percent_of(frame, frames),
                photographer.picture(min(frame + linger, frames[-1])),
            )
        )
    return cards


def _spread(frames: list[int], point: Moment | None) -> list[int]:
    """An audit may have any number of key moments."""
    places = np.linspace(0, len(frames) - 1, min(len(frames), MOST_PICTURES)).round().astype(int)
    return sorted({frames[place] for place in places} | ({point.frame} & set(frames) if point else set()))


def _units(story: Story) -> list[dict[str, Any]]:
    most = max(float(story.damage.max()), 1e-9)
    return [
        {
            "name": story.name(number),
            "side": story.roster[number].side,
            "actions": int(story.tried[number]),
            "hits": int(story.landed[number]),
            "put_out": int(story.put_out[number]),
            "damage": amount(story.damage[number]),
            "percent": round(100 * story.damage[number] / most, 1),
        }
        for number in sorted(range(len(story.roster)), key=lambda n: (story.roster[n].side, -story.damage[n]))
    ]


def _bots(replay: Replay) -> list[dict[str, Any]]:
    """Each once, with how often its lines acted. A branch may have had others at first."""
    header, fired, uses = replay.header, firings(replay), dict[Entrant, _Use]()
    for stretch in header.stretches(len(replay)) or [range(1)]:
        for number, unit in enumerate(replay.roster):
            use = uses.setdefault(header.bots_in(stretch.start)[unit.bot], _Use())
            use.sides.add(unit.side)
            if fired:
                lines, counts = np.unique(fired[number].during(stretch).lines, return_counts=True)
                use.fired.update(dict(zip(lines.tolist(), counts.tolist(), strict=True)))
    return [
        {
            "name": bot.name,
            "file": bot.file,
            "sides": sorted(use.sides),
            "lines": listing(bot.text, replay.game, use.fired),
        }
        for bot, use in uses.items()
        if bot.text is not None
    ]
