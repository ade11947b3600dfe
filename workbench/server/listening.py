"""The server on its socket."""

import errno
import os
import socket
import threading
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

import uvicorn

from simcore.errors import RingsideError
from workbench.server.app import create_app
from workbench.server.limits import Limits

CLOSING_SECONDS = 5


class Server(uvicorn.Server):
    """It has its port from the start, so that a refusal is a message, and port 0 finds a free one."""

    def __init__(
        self, data: Path, host: str, port: int, names: Iterable[str], limits: Limits, *, quiet: bool = False
    ) -> None:
        self._listener, self._closing = _listen(host, port), threading.Event()
        self.address, self.port = self._listener.getsockname()[:2]
        config = uvicorn.Config(
            create_app(data, [host, *names], limits, self._closing),
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            headers=[("X-Content-Type-Options", "nosniff")],
            access_log=not quiet,
            log_level="warning" if quiet else "info",
            timeout_graceful_shutdown=CLOSING_SECONDS,
        )
        super().__init__(config)

    @property
    def url(self) -> str:
        return f"http://{f'[{self.address}]' if ':' in self.address else self.address}:{self.port}"

    def serve_until_stopped(self) -> None:
        with self._listener:
            self.run([self._listener])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._closing.set()  # At once, since Ctrl+C also ends a process that is compiling for it.
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._closing.set()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:  # The second is for a name that cannot be encoded.
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise RingsideError(
                f"port {port} on {host} is in use, perhaps by another Ringside; choose another with --port"
            ) from None
        reason = os.strerror(number).lower() if number > 0 else "no such host is known"
        raise RingsideError(f"cannot listen on {host}, port {port}: {reason}") from None
    # Connections inherit it. Without it, each answer on one that is kept alive waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
