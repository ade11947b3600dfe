"""The open bots and the matchup, from one start to the next. Unsaved text is among them."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

from simcore import library, registry
from simcore.errors import RingsideError
from simcore.game import LAST_SEED, whole
from simcore.lang.source import Source
from workbench.gui.state.documents import Document, is_recording
from workbench.gui.state.matchup import Matchup
from workbench.gui.state.settings import Remembered, Session, encode
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Tone, Workspace

AUTOSAVE_PAUSE = 1.0
"""Seconds from a change to its writing. Later changes do not put that off."""

_is_behind: WeakKeyDictionary[Workspace, bool] = WeakKeyDictionary()
"""For each workspace with an autosave under way, whether it has changes that are not being written yet."""


def begin(workspace: Workspace, paths: list[Path]) -> None:
    """Take up where the user left off, or with two bundled bots; then open what was asked for."""
    if workspace.settings.session:
        _restore(workspace, workspace.settings.session)
    recordings = [path for path in paths if is_recording(path)]
    bots = []
    for path in paths:
        if path not in recordings:
            with workspace.reporting():
                bots.append(workspace.documents.load(path))
    for document in (*bots, *bots[:1]):
        workspace.show(document)
    if recordings:
        for path in recordings:
            workspace.open_replay(path)
        return
    if not workspace.documents.tabs:
        workspace.show(workspace.matchup.bots[0])
    _line_up(workspace, bots)


def _line_up(workspace: Workspace, asked: list[Document]) -> None:
    """The bots asked for fight each other; a lone one takes on the usual opponents."""
    if asked:
        workspace.enter(asked[0].game)
    matchup = workspace.matchup
    bots = tuple(bot for bot in asked if bot.game is matchup.game)[: matchup.game.bots[-1]]
    if left_out := [bot.file for bot in asked if bot not in bots]:
        workspace.noticed.emit(
            f"Open, but not in this {matchup.game.name} match: {', '.join(left_out)}", Tone.NEWS
        )
    if len(bots) in matchup.game.bots:
        fitting = (
            name
            for name in (matchup.rules, *matchup.game.rule_sets)
            if len(bots) in matchup.game.bots_under(name)
        )
        matchup = replace(matchup, bots=bots, rules=next(fitting), teams=None)
    elif bots and bots[0] not in matchup.bots:
        matchup = matchup.with_bot(0, bots[0])
    workspace.watch(matchup)


def remember(workspace: Workspace) -> bytes:
    """The settings file's content as things stand."""
    matchup, tabs, current = workspace.matchup, workspace.documents.tabs, workspace.documents.current
    documents = list(dict.fromkeys((*tabs, *matchup.bots)))
    workspace.settings.session = Session(
        game=matchup.game.name,
        rules=matchup.rules,
        seed=matchup.seed,
        documents=[_remembered(document, document in tabs) for document in documents],
        matchup=[documents.index(bot) for bot in matchup.bots],
        current=documents.index(current) if current else None,
        teams=matchup.teams,
        max_turns=matchup.max_turns,
    )
    return encode(workspace.settings)


def autosave(workspace: Workspace) -> None:
    """It fails quietly: Save reports a folder that cannot be written, and typing should not."""

    def write(_: object) -> None:
        encoded, _is_behind[workspace] = remember(workspace), False
        submit(Task("autosave", lambda _: workspace.settings_file.write(encoded), finish, finish))

    def finish(_: object) -> None:
        if _is_behind.pop(workspace):
            autosave(workspace)

    submit, is_under_way = workspace.runner.submit, workspace in _is_behind
    _is_behind[workspace] = True
    if not is_under_way:
        submit(Task("autosave", lambda _: None, write, finish, delay=AUTOSAVE_PAUSE))


def _remembered(document: Document, has_tab: bool) -> Remembered:
    bundled = document.borrowed and document.path is not None
    path = str(document.path) if document.path and not bundled else None
    unsaved, base = (document.text, document.base) if document.dirty else (None, None)
    return Remembered(document.file, path, bundled, unsaved, has_tab, base)


def _restore(workspace: Workspace, session: Session) -> None:
    game = registry.games().get(session.game) or workspace.matchup.game
    found = {place: _recalled(workspace, each) for place, each in enumerate(session.documents)}
    for place, document in found.items():
        if document and session.documents[place].has_tab:
            workspace.show(document)
    if session.current is not None and (current := found.get(session.current)):
        workspace.show(current)
    opening = workspace.opening_bots(game)
    bots = tuple(
        found.get(place) or opening[side % len(opening)] for side, place in enumerate(session.matchup)
    )
    with suppress(RingsideError):  # These rules may be gone, or the file may have been edited.
        setup = game.setup(len(bots), session.rules, session.max_turns, session.teams)
        seed = whole("a seed", session.seed, 0, LAST_SEED)
        workspace.matchup = Matchup(
            game, bots, setup.rules, seed, session.max_turns, session.teams and setup.teams
        )


def _recalled(workspace: Workspace, remembered: Remembered) -> Document | None:
    bundled = {
        path.name: path for game in registry.games().values() for path in library.bundled_bots(game).values()
    }
    path = bundled.get(remembered.file) if remembered.bundled else remembered.path
    try:
        document = workspace.documents.load(Path(path)) if path else None
    except RingsideError as error:  # It has been moved or deleted since.
        document = None
        if remembered.unsaved is not None:
            workspace.noticed.emit(f"{error}; its unsaved text is now a new bot", Tone.ERROR)
    if remembered.unsaved is not None:
        document = document or Document(remembered.file, Source(""))
        document.text, document.base = remembered.unsaved, remembered.base or document.base
        document.is_recovered = document.dirty
    return document
