"""The routes, put together."""

import threading
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import RedirectResponse
from fastapi_offline import FastAPIOffline

from simcore.version import __version__
from workbench.server import battlefields, battles, checks, matches
from workbench.server.errors import handle_errors
from workbench.server.guard import Guard
from workbench.server.kernels import Kernels
from workbench.server.limits import Limits
from workbench.server.shapes import Shape


class Health(Shape):
    status: str
    version: str


def create_app(data: Path, hosts: Iterable[str], limits: Limits, closing: threading.Event) -> FastAPI:
    """`hosts` are its names, beside the loopback's. Setting `closing` stops its matches."""
    app = FastAPIOffline(
        title="Ringside",
        version=__version__,
        description=_description(limits),
        redoc_url=None,  # It fetches a logo from the internet.
        swagger_ui_parameters={"tryItOutEnabled": True, "syntaxHighlight": False, "validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
    )

    @app.get("/", include_in_schema=False)
    async def front() -> RedirectResponse:
        return RedirectResponse("/docs")

    @app.get("/health", include_in_schema=False)
    @app.get("/api/health", tags=["Server"])
    async def health() -> Health:
        """It answers while matches are played."""
        return Health(status="ok", version=__version__)

    fields, kernels = battlefields.Battlefields(data, limits), Kernels(closing)
    app.include_router(matches.routes(fields, kernels, limits, closing))
    app.include_router(battles.routes(data))
    app.include_router(battlefields.routes(fields))
    app.include_router(checks.routes(fields, kernels))
    app.add_middleware(Guard, hosts, limits)
    handle_errors(app)
    app.openapi = partial(_without_422, app.openapi)  # type: ignore[method-assign]
    return app


def _description(limits: Limits) -> str:
    return (
        "Play bots, read recorded battles, and generate and check battlefields. "
        "An error is `{error: text}`.\n\n"
        f"A body may have {limits.body_bytes:,} bytes. A match may have {limits.turns:,} turns, "
        f"up to {limits.iterations:,} iterations in a `PLAN`, {limits.match_seconds:g} seconds, "
        f"and a replay of {limits.replay_bytes:,} bytes."
    )


def _without_422(make: Any) -> dict[str, Any]:
    """FastAPI documents its own answer to a bad field, which is a 400 here."""
    document: dict[str, Any] = make()
    for methods in document["paths"].values():
        for operation in methods.values():
            operation["responses"].pop("422", None)
    for name in ("HTTPValidationError", "ValidationError"):
        document["components"]["schemas"].pop(name, None)
    return document
