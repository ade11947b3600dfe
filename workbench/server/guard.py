"""What a request must pass before any route sees it.

A web page in the user's browser can reach a loopback port. By a name of its own (DNS rebinding) it could read
the answers, so the Host must be ours; and by a form it could post, so the Origin must be too.
"""

import re
from collections.abc import Iterable

import anyio
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from workbench.server.errors import Refusal, failure
from workbench.server.limits import Limits

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HOST = re.compile(r"(?:\[(?P<six>[\da-f:.]+)\]|(?P<name>[\w.-]+))(?::\d{1,5})?", re.ASCII)


class Guard:
    def __init__(self, app: ASGIApp, hosts: Iterable[str], limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._hosts = {*LOOPBACK, *(host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        try:
            self._check_sender(scope)
            unread: list[Message] = [{"type": "http.request", "body": await self._body(scope, receive)}]
        except Refusal as refusal:
            return await failure(refusal.status, str(refusal))(scope, receive, send)
        except ClientDisconnect:
            return None

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        # Every body is JSON, though `curl -d` calls it a form.
        MutableHeaders(scope=scope)["content-type"] = "application/json"
        return await self._app(scope, receive_again, send)

    def _check_sender(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        named, (own_address, _) = _HOST.fullmatch(host), scope["server"]
        if not named or (named["six"] or named["name"]) not in {*self._hosts, own_address}:
            raise Refusal(403, f"this server does not answer for the host {host!r}; --allow-host adds a name")
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise Refusal(403, f"requests from pages of another origin, such as {origin!r}, are refused")

    async def _body(self, scope: Scope, receive: Receive) -> bytes:
        request, body, limits = Request(scope, receive), bytearray(), self._limits
        too_large = Refusal(413, f"a request's body may have at most {limits.body_bytes:,} bytes")
        if int(request.headers.get("content-length", 0)) > limits.body_bytes:
            raise too_large
        with anyio.move_on_after(limits.body_seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.body_bytes:
                    raise too_large
            return bytes(body)
        raise Refusal(408, f"a request's body must arrive within {limits.body_seconds:g} seconds")
