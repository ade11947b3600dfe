"""How far numba has got, for a process that compiles on behalf of another."""

import sys
from collections.abc import Callable

from numba.core import event
from numba.core.dispatcher import Dispatcher


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, report: Callable[[float], None], unused: tuple[str, ...]) -> None:
        self._report, self._unused = report, unused
        self._kernels: set[Dispatcher] = set()

    def on_start(self, started: event.Event) -> None:
        self._kernels = self._kernels or {
            value
            for name, module in list(sys.modules.items())
            if name.startswith("simcore.") and not name.startswith(self._unused)
            for value in vars(module).values()
            if isinstance(value, Dispatcher)
        }

    def on_end(self, ended: event.Event) -> None:
        self._report(sum(bool(kernel.overloads) for kernel in self._kernels) / (len(self._kernels) + 1))


def follow(report: Callable[[float], None], unused: tuple[str, ...]) -> None:
    """Report the share of the loaded kernels that are compiled, leaving out those of some packages.

    No entry needs them all, so the work ends before the share reaches 1.
    """
    event.register("numba:compile", _Listener(report, unused))
