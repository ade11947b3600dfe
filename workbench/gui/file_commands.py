"""The File menu: the only place that asks the user anything."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from simcore import folders
from simcore.errors import RingsideError
from simcore.files import make_folder, safe_stem
from simcore.lang.source import ENDING as BOT_ENDING
from simcore.replay import runs
from simcore.replay.encoding import ENDING as REPLAY_ENDING
from simcore.replay.exporting import ZIPPED, export, formats_for
from simcore.replay.opening import foreign_formats
from simcore.replay.table import Replay
from simcore.scenario import ENDING as SCENARIO_ENDING
from workbench.gui.arena.picture import write_picture
from workbench.gui.editor.gallery import Gallery
from workbench.gui.editor.watcher import Watcher
from workbench.gui.look import Look
from workbench.gui.state import channels
from workbench.gui.state.documents import Document, is_bundled
from workbench.gui.state.scenario_file import ScenarioFile, is_scenario
from workbench.gui.state.tasks import Task
from workbench.gui.state.text_file import TextFile
from workbench.gui.state.workspace import Tone, Workspace

_Button = QMessageBox.StandardButton


class FileCommands:
    def __init__(self, window: QWidget, workspace: Workspace, look: Look) -> None:
        self._window = window
        self._workspace = workspace
        self._look = look
        self.folder = Path.cwd()
        self.watcher = Watcher(window, workspace)

    @property
    def run(self) -> Path | None:
        """The file of the replay on show, if that is in the runs folder."""
        replay = self._workspace.stage.replay
        return replay.path if replay and replay.path and replay.path.parent == folders.runs() else None

    def new_from_template(self) -> None:
        Gallery(self._window, self._workspace, self._look).open()

    def open(self) -> None:
        foreign = dict.fromkeys(
            each.ending + more for each in foreign_formats() for more in ("", ZIPPED * bool(each.keys))
        )
        patterns = " ".join(f"*{ending}" for ending in (BOT_ENDING, REPLAY_ENDING, SCENARIO_ENDING, *foreign))
        filters = f"Bots, replays, scenarios and battlefields ({patterns});;All files (*)"
        if paths := list(
            map(Path, QFileDialog.getOpenFileNames(self._window, "Open", str(self.folder), filters)[0])
        ):
            self.folder = paths[0].parent
            self._workspace.open(*paths)

    def open_scenario(self) -> None:
        folder = folders.scenarios() if folders.scenarios().is_dir() else self.folder
        filters = f"Scenarios (*{SCENARIO_ENDING})"
        if name := QFileDialog.getOpenFileName(self._window, "Open a scenario", str(folder), filters)[0]:
            self._workspace.open(Path(name))

    def save(self, document: Document | None = None) -> bool:
        document = document or self._document
        return self._may_overwrite(document) and self._workspace.save(document)

    def save_scenario(self, file: ScenarioFile, path: Path | None = None) -> bool:
        with self._workspace.reporting():
            if path or self._may_overwrite(file):
                self._workspace.scenarios.save(file, path)
                return True
        return False

    def save_scenario_as(self, file: ScenarioFile) -> None:
        own = (not file.borrowed and file.path) or self._workspace.scenarios.place_for(file)
        make_folder(own.parent)
        if path := self.choose("Save the scenario as", own, {SCENARIO_ENDING: "Scenario"}):
            if not is_scenario(path):
                raise RingsideError(f"cannot write {path}: a scenario's name must end in {SCENARIO_ENDING}")
            self.save_scenario(file, path)

    def save_as(self) -> None:
        document = self._document
        own = document.path if document.path and not document.borrowed else None
        folder = folders.bots() if folders.bots().is_dir() else self.folder
        if path := self.choose("Save as", own or folder / document.file, {BOT_ENDING: "Bot"}):
            if is_bundled(path):
                raise RingsideError(f"cannot write {path}: it is a bundled bot")
            self._workspace.save(document, path)

    def close(self, document: Document | None = None) -> None:
        document = document or self._document
        if self._settle(document):
            self._workspace.close(document)

    def settle_all(self) -> bool:
        """Whether the window may close: every change is then saved or given up."""
        unsaved = [document for document in self._workspace.documents.tabs if document.dirty]
        scenarios = self._workspace.scenarios
        if not all(map(self._settle, unsaved)) or not all(map(self._settle, scenarios.unsaved)):
            return False
        for file in scenarios.unsaved:
            scenarios.revert(file)
        for document in unsaved:
            if document.dirty:
                self._workspace.close(document)
        return True

    def save_replay(self) -> None:
        replay = self._replay
        if path := self.choose("Save replay", self._suggestion(REPLAY_ENDING), formats_for(replay.game)):
            self._write(path, lambda: export(replay, path))

    def export_picture(self) -> None:
        kinds = {".png": "PNG picture", ".svg": "SVG picture"}
        if path := self.choose("Export frame", self._suggestion(".png"), kinds):
            write_picture(path, self._workspace, self._look.theme)
            self.saved(path)

    def export_csv(self) -> None:
        replay = self._replay
        keys = list(channels.chosen(self._workspace.settings, replay.game))
        if path := self.choose("Export plots", self._suggestion(".csv"), {".csv": "CSV table"}):
            watched = self._workspace.debugger.watches.current
            self._write(path, lambda: channels.write_csv(path, replay, keys, watched))

    def name_run(self, path: Path | None) -> None:
        name, given = QInputDialog.getText(
            self._window, "Name this run", "A run with a name is never pruned:"
        )
        if path and given and name.strip():
            self._moved(path, runs.rename(path, name))

    def delete_run(self, path: Path | None) -> None:
        if path and self._ask(f"Delete {path.name}?", _Button.Yes | _Button.Cancel) == _Button.Yes:
            runs.delete(path)
            self._moved(path, None)

    def _moved(self, run: Path, to: Path | None) -> None:
        if self.run == run:
            self._replay.path = to
        self._workspace.files_changed.emit()

    @property
    def _document(self) -> Document:
        assert self._workspace.documents.current is not None
        return self._workspace.documents.current

    @property
    def _replay(self) -> Replay:
        assert self._workspace.stage.replay is not None
        return self._workspace.stage.replay

    def _may_overwrite(self, document: TextFile) -> bool:
        question, buttons = (
            f"Another program has changed {document.file}. Overwrite its changes?",
            _Button.Save | _Button.Cancel,
        )
        return not document.changed_on_disk() or self._ask(question, buttons) == _Button.Save

    def _settle(self, document: Document | ScenarioFile) -> bool:
        if not document.dirty:
            return True
        answer = self._ask(
            f"Save the changes to {document.file}?", _Button.Save | _Button.Discard | _Button.Cancel
        )
        if answer != _Button.Save:
            return answer == _Button.Discard
        return self.save(document) if isinstance(document, Document) else self.save_scenario(document)

    def _ask(self, question: str, buttons: QMessageBox.StandardButton) -> int:
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Ringside", question, buttons, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        answer = box.exec()
        box.deleteLater()
        return answer

    def _suggestion(self, ending: str) -> Path:
        return self.folder / f"{safe_stem(self._replay.title)}{ending}"

    def choose(self, title: str, suggestion: Path, kinds: dict[str, str]) -> Path | None:
        endings = {f"{name} (*{ending})": ending for ending, name in kinds.items()}
        dialog = QFileDialog(self._window, title, str(suggestion), ";;".join(endings))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(kinds)))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
        path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        self.folder = path.parent if path else self.folder
        return path

    def _write(self, path: Path, write: Callable[[], None]) -> None:
        task = Task(f"write {path}", lambda _: write(), lambda _: self.saved(path), self._workspace.complain)
        self._workspace.runner.submit(task)

    def saved(self, path: Path) -> None:
        self._workspace.noticed.emit(f"Saved {path}", Tone.NEWS)
        self._workspace.files_changed.emit()
