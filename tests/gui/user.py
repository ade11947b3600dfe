"""Someone at the window, with a mouse and a keyboard."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox

from workbench.gui.debugger.rows import Note
from workbench.gui.games import painter_for
from workbench.gui.window import Window

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
PATIENCE_MS = 120_000


class User:
    def __init__(self, qtbot, paths):
        self.qtbot = qtbot
        self.window = Window(paths)
        self.workspace, self.playhead = self.window.workspace, self.window.playhead
        self.stage = self.workspace.stage
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1280, 720)
        self.window.show()
        self.activate()

    @property
    def code(self):
        return self.window.editor.code

    @property
    def replay(self):
        return self.stage.replay

    @property
    def notice(self):
        errors, news = self.window.errors, self.window.news
        if errors.isVisible():
            return "\n".join(errors.messages)
        return news.label.text() if news.isVisible() else None

    @property
    def dialog(self):
        (shown,) = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return shown

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def settle(self):
        """Wait for all background work but the autosave, which only waits."""
        self.qtbot.waitUntil(lambda: self.window.jobs.keys <= {"autosave"}, timeout=PATIENCE_MS)
        QApplication.processEvents()

    def crash(self):
        """Leave the settings as the last autosave wrote them."""
        self.qtbot.waitUntil(lambda: not self.window.jobs.keys, timeout=PATIENCE_MS)
        path = self.workspace.settings_file.path
        autosaved = path.read_bytes()
        self.window.close_now()
        path.write_bytes(autosaved)

    def press(self, *chords):
        for chord in chords:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(chord))
        self.settle()

    def type(self, text):
        for number, line in enumerate(text.split("\n")):
            if number:
                QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
            QTest.keyClicks(QApplication.focusWidget(), line)
        self.settle()

    def click(self, widget, at=None, modifier=PLAIN):
        QTest.mouseClick(widget, LEFT, modifier, widget.rect().center() if at is None else at)
        self.settle()

    def drag(self, widget, start, end, modifier=PLAIN):
        QTest.mousePress(widget, LEFT, modifier, start)
        QTest.mouseMove(widget, (start + end) / 2)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, modifier, end)

    def wheel(self, widget, at, notches):
        place, phase = QPointF(at), Qt.ScrollPhase.NoScrollPhase
        turn = QPoint(0, 120 * notches)
        event = QWheelEvent(
            place, widget.mapToGlobal(place), QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, False
        )
        QApplication.sendEvent(widget, event)

    def click_row(self, view, item):
        view.scrollToItem(item)
        self.click(view.viewport(), view.visualItemRect(item).center())

    def click_bot(self, label):
        self.click_row(self.window.bots, self.window.bots.findItems(label, Qt.MatchFlag.MatchExactly)[0])

    def click_channel(self, label):
        tree = self.window.telemetry.tree
        self.click_row(tree, next(item for item in tree.channel_items() if item.text(0) == label))

    def pick(self, combo, text):
        self.click(combo)
        view = combo.view()
        row = view.model().index(combo.findText(text), 0)
        view.scrollTo(row)
        view.setCurrentIndex(row)
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.activate()
        self.settle()

    def choose(self, menu, action):
        """An entry of a menu."""
        menu.popup(self.window.mapToGlobal(QPoint()))
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        self.activate()
        self.settle()

    def menu(self, name):
        action = self.window.commands[name]
        self.choose(
            next(menu for menu in self.window.commands.menus.values() if action in menu.actions()), action
        )

    def click_in_line(self, start):
        """Put the cursor at the start of the first line that begins so. Returns its number."""
        cursor = self.code.document().find(start)
        cursor.movePosition(cursor.MoveOperation.StartOfBlock)
        self.code.setTextCursor(cursor)
        self.click(self.code.viewport(), self.code.cursorRect(cursor).center())
        return cursor.blockNumber() + 1

    def rewrite_line(self, start, text):
        number = self.click_in_line(start)
        self.press("Shift+End")
        self.type(text)
        return number

    def click_gutter(self, line, across=6):
        box = dict(self.code.gutter.boxes())[line]
        self.click(self.code.gutter, QPoint(across, round(box.center().y())))

    def watch(self, expression):
        self.click(self.window.watches.field)
        self.type(expression + "\n")
        return self.window.watches.rows[-1]

    @property
    def why(self):
        """The rows of the Why panel, as text."""
        list(self.window.why.boxes())
        return [
            "".join(piece.text for piece in row.pieces) if isinstance(row, Note) else str(row)
            for row in self.window.why.rows
        ]

    def pixel_of(self, unit):
        scene = self.window.arena.scene
        return scene.to_pixels.map(painter_for(self.replay).place(scene.moment, unit)).toPoint()

    def on_track(self, frame):
        track = self.window.timeline.track
        return QPoint(round(track.axis.x_of(frame)), track.height() // 3)

    def scrub(self, frame):
        self.drag(self.window.timeline.track, self.on_track(self.playhead.position), self.on_track(frame))

    def frames_of(self, kind):
        return [event.frame for event in self.replay.events if event.kind.name == kind]

    @contextmanager
    def answering(self, answer):
        """In the dialog that opens: a button of a question, or a name to type. Yields what was asked."""
        asked = []

        def reply():
            if (dialog := QApplication.activeModalWidget()) is None:
                return
            timer.stop()
            asked.append(dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle())
            if isinstance(dialog, QMessageBox):
                QTest.mouseClick(dialog.button(answer), LEFT)
            else:
                field = dialog.findChild(QLineEdit, "fileNameEdit" if isinstance(dialog, QFileDialog) else "")
                field = field or dialog.findChild(QLineEdit)
                field.setText(str(answer))
                QTest.keyClick(field, Qt.Key.Key_Return)

        timer = QTimer(interval=10)
        timer.timeout.connect(reply)
        timer.start()
        try:
            yield asked
        finally:
            timer.stop()
        assert asked, "no dialog opened"
        if self.window.isVisible():
            self.activate()
            self.settle()
