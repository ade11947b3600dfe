"""A process that types into a bot without a pause, until it is killed."""

import gc
import sys
from itertools import count
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workbench.gui.state import session
from workbench.gui.window import Window

KEYS_IN_A_PAUSE = 20

if __name__ == "__main__":
    gc.disable()  # As in the application.
    application = QApplication([])
    window = Window([Path(sys.argv[1])])
    window.show()
    window.editor.code.moveCursor(QTextCursor.MoveOperation.End)
    digits = count()
    timer = QTimer(interval=round(1000 * session.AUTOSAVE_PAUSE / KEYS_IN_A_PAUSE))
    timer.timeout.connect(lambda: QTest.keyClicks(window.editor.code, str(next(digits) % 10)))
    timer.start()
    application.exec()
