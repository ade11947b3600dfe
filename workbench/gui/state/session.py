"""The open bots and the matchup, from one start to the next. Unsaved text is among them."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec.structs import astuple

from simcore import library, registry
from simcore.errors import RingsideError
from simcore.game import LAST_SEED, whole
from simcore.lang.source import Source
from simcore.scenario import bundled_scenarios
from workbench.gui.state.built_in import is_built_in
from workbench.gui.state.documents import Document, is_recording
from workbench.gui.state.matchup import Matchup
from workbench.gui.state.scenario_file import ScenarioFile, is_scenario
from workbench.gui.state.settings import Remembered, RememberedScenario, Session, encode
from workbench.gui.state.tasks import Task
from workbench.gui.state.text_file import TextFile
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
    bots, scenarios = [], workspace.scenarios
    chosen = None
    for path in paths:
        with workspace.reporting():
            if is_scenario(path):
                chosen = scenarios.load_any(path)
            elif path not in recordings:
                bots.append(workspace.documents.load(path))
    for document in (*bots, *bots[:1]):
        workspace.show(document)
    if recordings:
        if chosen:
            workspace.tell(f"A replay has its own scenario, so {chosen.file} is not in this match.")
        for path in recordings:
            workspace.open_replay(path)
        return
    has_entered = chosen is not None and not bots and workspace.enter(chosen.game)
    if has_entered or not workspace.documents.tabs:
        workspace.show(workspace.matchup.bots[0])
    _line_up(workspace, bots, chosen)


def _line_up(workspace: Workspace, asked: list[Document], chosen: ScenarioFile | None) -> None:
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
    if chosen and chosen.game is matchup.game:
        matchup = replace(matchup, scenario=chosen)
    else:
        matchup = workspace.scenarios.wished(matchup, *bots)
        if chosen:
            workspace.complain(RingsideError(f"{chosen.file} is not for the {matchup.game.name} game"))
    workspace.watch(matchup)
    if matchup.scenario:
        workspace.scenarios.tell_mistakes(matchup.scenario)


def remember(workspace: Workspace) -> bytes:
    """The settings file's content as things stand."""
    matchup, tabs, current = workspace.matchup, workspace.documents.tabs, workspace.documents.current
    documents = list(dict.fromkeys((*tabs, *matchup.bots)))
    scenarios = list(dict.fromkeys(filter(None, (matchup.scenario, *workspace.scenarios.unsaved))))
    workspace.settings.session = Session(
        game=matchup.game.name,
        rules=matchup.rules,
        seed=matchup.seed,
        documents=[_remembered(document, document in tabs) for document in documents],
        matchup=[documents.index(bot) for bot in matchup.bots],
        current=documents.index(current) if current else None,
        teams=matchup.teams,
        max_turns=matchup.max_turns,
        scenarios=[_remembered_scenario(each) for each in scenarios],
        scenario=0 if matchup.scenario else None,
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


def _remembered(document: TextFile, has_tab: bool) -> Remembered:
    bundled = document.borrowed and document.path is not None and not is_built_in(document.path)
    path = str(document.path) if document.path and not bundled else None
    unsaved, base = (document.text, document.base) if document.dirty else (None, None)
    return Remembered(document.file, path, bundled, unsaved, has_tab, base)


def _remembered_scenario(file: ScenarioFile) -> RememberedScenario:
    return RememberedScenario(
        *astuple(_remembered(file, has_tab=False)),
        game=file.game.name,
        text=None if file.path else file.saved.text,
        from_replay=file.borrowed and not file.path,
    )


def _restore(workspace: Workspace, session: Session) -> None:
    game = registry.games().get(session.game) or workspace.matchup.game
    found = {place: _recalled(workspace, each) for place, each in enumerate(session.documents)}
    for place, document in found.items():
        if document and session.documents[place].has_tab:
            workspace.show(document)
    if session.current is not None and (current := found.get(session.current)):
        workspace.show(current)
    opening = workspace.lineups.opening_bots(game)
    bots = tuple(
        found.get(place) or opening[side % len(opening)] for side, place in enumerate(session.matchup)
    )
    files = {place: _recalled_scenario(workspace, each) for place, each in enumerate(session.scenarios)}
    file = None if session.scenario is None else files.get(session.scenario)
    file = file if file and file.game is game else workspace.scenarios.usual(game)
    with suppress(RingsideError):  # These rules may be gone, or the file may have been edited.
        setup = game.setup(len(bots), session.rules, session.max_turns, session.teams)
        seed = whole("a seed", session.seed, 0, LAST_SEED)
        workspace.matchup = Matchup(
            game, bots, setup.rules, seed, session.max_turns, session.teams and setup.teams, file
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


def _recalled_scenario(workspace: Workspace, remembered: RememberedScenario) -> ScenarioFile | None:
    game, scenarios = registry.games().get(remembered.game), workspace.scenarios
    if game is None or not game.scenarios:
        return None
    bundled = {path.name: path for path in bundled_scenarios(game.name).values()}
    path = bundled.get(remembered.file) if remembered.bundled else remembered.path
    file, text = None, remembered.text
    if text is not None and remembered.unsaved is None and not remembered.from_replay:
        # A copy whose changes were given up is its original again.
        path = next((each for each in bundled.values() if ScenarioFile.read(each).text == text), None)
    try:
        file = scenarios.load(Path(path), game) if path else None
    except RingsideError as error:
        fate = "it is no longer played" if remembered.unsaved is None else "its unsaved text is kept"
        workspace.noticed.emit(f"{error}; {fate}", Tone.ERROR)
    if file is None and (text is not None or remembered.unsaved is not None):
        source = Source(text or "")
        file = scenarios.keep(ScenarioFile(game, remembered.file, source, borrowed=remembered.from_replay))
    if file and remembered.unsaved is not None:
        file.past, file.text, file.base = [file.text], remembered.unsaved, remembered.base or file.base
        workspace.tell(f"Recovered unsaved changes to {file.file}.")
    return file
