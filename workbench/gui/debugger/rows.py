"""A decision as the rows of the Why panel."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from simcore.debug.decisions import Candidate, Decision, Step, change_text
from simcore.debug.noting import Piece, Role
from simcore.errors import RingsideError
from simcore.reasons import Option
from simcore.replay import names
from workbench.gui.drawing import number_text
from workbench.gui.state.workspace import Workspace

_LOST = "Why, breakpoints on conditions, watches or what-if"
MOST_CANDIDATES = 12


class Note(NamedTuple):
    """A row that is no line of the bot."""

    pieces: Sequence[Piece]
    colour: str = "muted"
    label: str = ""
    """In the margin."""


class Weighed(NamedTuple):
    """One of the planner's candidates."""

    candidate: Candidate
    share: float
    """Its visits, against those of the one that was played."""
    is_played: bool


class Scored(NamedTuple):
    """One of the built-in AI's options."""

    option: Option
    share: float
    """Its score, against that of the one that was played."""
    is_played: bool

    @property
    def factors(self) -> list[Piece]:
        """The weightiest first."""
        ranked = sorted(self.option.factors.items(), key=lambda factor: -abs(factor[1]))
        return _pairs({name: f"{value:+.2f}" for name, value in ranked})


Row = Step | Note | Weighed | Scored


def rows_of(workspace: Workspace) -> list[Row]:
    decision = workspace.debugger.decision
    if decision is None:
        return [_words("The reasons for each decision appear with the match.", "faint")]
    directives = {
        name.replace("_", " "): text.replace("_", " ") for name, text in decision.directives.items()
    }
    return [
        *_obstacle(workspace, decision),
        *decision.steps,
        *_options(decision),
        *_outcome(workspace, decision),
        *_search(workspace),
        *[Note(_pairs(directives), label="side")] * bool(decision.directives),
        *_memory(decision),
    ]


def _words(text: str, colour: str = "muted", label: str = "") -> Note:
    return Note([Piece(text)], colour, label)


def _obstacle(workspace: Workspace, decision: Decision) -> Iterator[Note]:
    """Why there are no lines to list."""
    replay, debugger = workspace.stage.replay, workspace.debugger
    assert replay is not None
    turn = "action" if workspace.stage.turns else replay.game.turn_word
    if origin := replay.header.origin:
        lacks = "Why, line counts, breakpoints, watches or what-if"
        yield _words(f"A {origin} holds no programs, so it has no {lacks}.", "warning")
        yield _words("Playback, events, plots and overlaying all work.")
    elif debugger.trouble:
        yield _words(f"No {_LOST}: {debugger.trouble}.", "warning")
        if lines := workspace.stage.deciding_frame.get(names.lines(replay.roster[workspace.stage.decider])):
            yield _words(", ".join(map(str, lines)), "text", "line")
    elif decision.frame == 0:
        yield _words(f"Nothing has been decided yet. Step to any {turn} to see each rule that was read.")
    elif not decision.made and workspace.stage.turns and not decision.did:
        yield _words("Nobody decides in this frame. Step on to see each rule that was read.")
    elif not decision.made:
        yield _words(f"{decision.bot} made no decision here.")
    elif decision.supplied is not None:
        yield _words(f"{decision.supplied or 'Nothing'}, in place of the bot", "text", "told")
    elif debugger.explainer is None:
        yield _words(f"{workspace.kernels.activity.get(replay.game, 'Reading the bots')}…")


def _outcome(workspace: Workspace, decision: Decision) -> Iterator[Note]:
    if decision.steps and not any(step.held for step in decision.steps):
        yield _words("No rule held, and there is no plan line.", "warning")
    label = "so"
    if decision.did and not any(decision.did in remark.text for remark in decision.outcome):
        yield _words(decision.did, "text", "did")
        label = ""
    for remark in decision.outcome:
        yield _words(remark.text, "error" if remark.failed else "text", label)
        label = ""


def _search(workspace: Workspace) -> Iterator[Row]:
    plan, thought, replay = workspace.thoughts.plan, workspace.thoughts.current, workspace.stage.replay
    if replay is None or plan is None or plan.unit != workspace.stage.decider:
        return
    if thought is None:
        yield _words(
            f"{workspace.search_kernels.activity.get(replay.game, 'Searching again')}…", label="plan"
        )
    elif isinstance(thought, RingsideError):
        yield _words(str(thought), "warning", "plan")
    else:
        (method, iterations), tried = thought.request, thought.candidates
        yield _words(f"{method}, {iterations:,} iterations: visits, value", label="plan")
        for candidate in tried[:MOST_CANDIDATES]:
            yield Weighed(candidate, candidate.visits / tried[0].visits, candidate is tried[0])
        if rest := tried[MOST_CANDIDATES:]:
            yield _words(f"and {len(rest)} more, with {sum(each.visits for each in rest):,} visits", "faint")


def _memory(decision: Decision) -> Iterator[Note]:
    kept = {"STATE": change_text(*decision.state)} if decision.state else {}
    kept |= {name: change_text(*map(number_text, values)) for name, values in decision.memory.items()}
    if kept:
        yield Note(_pairs(kept), label="has")


def _options(decision: Decision) -> Iterator[Scored]:
    for place, option in enumerate(decision.options):
        best = decision.options[0].score
        yield Scored(option, option.score / best if best > 0 else 0, place == 0)


def _pairs(values: Mapping[str, str]) -> list[Piece]:
    pairs = (
        (Piece(f"{'  ' * bool(place)}{name}"), Piece(value, Role.VALUE))
        for place, (name, value) in enumerate(values.items())
    )
    return [piece for pair in pairs for piece in pair]
