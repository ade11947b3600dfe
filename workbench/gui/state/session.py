"""The open bots and the matchup, from one start to the next. Unsaved text is among them."""

from pathlib import Path

from simcore import library, registry
from simcore.errors import RingsideError
from simcore.game import LAST_SEED, Game
from simcore.lang.source import Source
from workbench.gui.state.documents import Document, is_recording
from workbench.gui.state.settings import Remembered, Session, encode, write_settings
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Matchup, Workspace

AUTOSAVE_PAUSE = 1.0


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
        workspace.open_replay(recordings[-1])
        return
    if not workspace.documents.tabs:
        workspace.show(workspace.matchup.bots[0])
    fighting = workspace.matchup.bots
    if len(bots) == 1 and bots[0] in fighting:
        bots = []
    workspace.change(bots=(*bots[: len(fighting)], *fighting[len(bots) :]))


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
    )
    return encode(workspace.settings)


def autosave(workspace: Workspace) -> None:
    """It fails quietly: Save reports a folder that cannot be written, and typing should not."""
    encoded = remember(workspace)
    task = Task(
        "autosave", lambda _: write_settings(encoded), lambda _: None, lambda _: None, delay=AUTOSAVE_PAUSE
    )
    workspace.runner.submit(task)


def _remembered(document: Document, has_tab: bool) -> Remembered:
    bundled = document.borrowed and document.path is not None
    path = str(document.path) if document.path and not bundled else None
    return Remembered(document.file, path, bundled, document.text if document.dirty else None, has_tab)


def _restore(workspace: Workspace, session: Session) -> None:
    game = registry.games().get(session.game) or workspace.matchup.game
    found = {place: _recalled(workspace, each, game) for place, each in enumerate(session.documents)}
    for place, document in found.items():
        if document and session.documents[place].has_tab:
            workspace.show(document)
    if session.current is not None and (current := found.get(session.current)):
        workspace.show(current)
    opening = workspace.opening_bots(game)
    bots = tuple(
        found.get(place) or opening[side % len(opening)] for side, place in enumerate(session.matchup)
    )
    if len(bots) in game.bots and session.rules in game.rule_sets and 0 <= session.seed <= LAST_SEED:
        workspace.matchup = Matchup(game, bots, session.rules, session.seed)


def _recalled(workspace: Workspace, remembered: Remembered, game: Game) -> Document | None:
    path = (
        library.bundled_bots(game).get(Path(remembered.file).stem) if remembered.bundled else remembered.path
    )
    try:
        document = workspace.documents.load(Path(path)) if path else None
    except RingsideError:  # It has been moved or deleted since.
        document = None
    if remembered.unsaved is not None:
        document = document or Document(remembered.file, Source(""))
        document.text = remembered.unsaved
    return document
