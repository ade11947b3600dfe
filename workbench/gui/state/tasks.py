"""Work that is done away from the interface thread."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from simcore.errors import RingsideError


class Cancelled(RingsideError):
    def __init__(self) -> None:
        super().__init__("cancelled")


@dataclass(eq=False)
class Task:
    """`work` runs on another thread; then `done` or `failed` runs on the interface thread.

    A task supersedes any earlier one with the same key, of which nothing more is heard.
    """

    key: str
    work: Callable[["Task"], Any]
    done: Callable[[Any], None]
    failed: Callable[[RingsideError], None]
    label: str = ""
    """With a label, it shows its progress and the user can cancel it."""
    delay: float = 0.0
    """Seconds to wait first, in case it is superseded."""
    fraction: float | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    on_interface: Callable[[Callable[[], object]], object] = field(
        default=lambda report: report(), repr=False
    )
    """For `work`: have that called on the interface thread, unless the task is no longer wanted by then."""

    def check(self, fraction: float | None = None, wait: float = 0.0) -> None:
        """Report progress, and leave if the work is no longer wanted."""
        self.fraction = fraction
        if self.stop.wait(wait):
            raise Cancelled

    def abandon(self, error: RingsideError | None = None) -> None:
        """Stop it, and tell `failed` at once: it may not have reached a runner yet."""
        self.stop.set()
        self.failed(error or Cancelled())

    def release(self) -> None:
        """Once it is over. Its callbacks often hold it, and the cycle would keep matches for minutes."""
        self.work = self.done = self.failed = self.on_interface = _ignore


def _ignore(anything: object) -> None:
    pass


class Runner(Protocol):
    def submit(self, task: Task) -> None: ...
