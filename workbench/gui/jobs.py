"""Running tasks on threads, and bringing their results back to the interface thread."""

import threading
import traceback
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal

from simcore.errors import RingsideError
from workbench.gui.state.tasks import Cancelled, Task


class Jobs(QObject):
    """For each key, one task runs and at most one waits, so fast typing builds no queue."""

    changed = Signal()
    _finished = Signal(object, object)
    _reported = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[str, tuple[Task, threading.Thread]] = {}
        self._waiting: dict[str, Task] = {}
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._reported.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    @property
    def keys(self) -> set[str]:
        """Those of the tasks that are not over."""
        return set(self._running)

    @property
    def labelled(self) -> list[Task]:
        return [task for task, _ in self._running.values() if task.label]

    def submit(self, task: Task) -> None:
        if self._closed:
            return
        if task.key in self._running:
            self._running[task.key][0].stop.set()
            if superseded := self._waiting.get(task.key):
                superseded.release()
            self._waiting[task.key] = task
            return
        task.on_interface = partial(self._reported.emit, task)
        thread = threading.Thread(target=self._work, args=(task,), name=f"ringside {task.key}")
        self._running[task.key] = task, thread
        thread.start()
        self.changed.emit()

    def cancel_labelled(self) -> None:
        for task in (*self.labelled, *self._waiting.values()):
            if task.label:
                task.stop.set()

    def close(self) -> None:
        """Stop everything, and wait until it has stopped."""
        self._closed = True
        self._waiting.clear()
        for task, _ in self._running.values():
            task.stop.set()
        for _, thread in self._running.values():
            thread.join()
        self._running.clear()
        self.changed.emit()

    def _work(self, task: Task) -> None:
        self._finished.emit(task, _report_on(task))

    def _pass_on(self, task: Task, report: Callable[[], None]) -> None:
        if not task.stop.is_set():
            report()

    def _deliver(self, task: Task, report: Callable[[], None]) -> None:
        if self._closed:
            return
        self._running.pop(task.key)[1].join()
        if successor := self._waiting.pop(task.key, None):
            self.submit(successor)
        else:
            report()
        task.release()
        self.changed.emit()


def _report_on(task: Task) -> Callable[[], None]:
    """Do its work, and return what tells of the outcome."""
    try:
        task.check(wait=task.delay)
        return partial(task.done, task.work(task))
    except Cancelled:
        return partial(task.failed, Cancelled())
    except RingsideError as error:
        return partial(task.failed, error.with_traceback(None))  # Its frames hold all that the work made.
    except Exception as error:
        traceback.print_exc()
        return partial(task.failed, RingsideError(f"a fault in Ringside: {type(error).__name__}: {error}"))
