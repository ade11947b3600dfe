"""`serve`."""

import ipaddress
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from simcore import folders
from simcore.cells import one_line
from simcore.errors import RingsideError
from workbench.server.limits import HOST, PORT, Limits

_EXTRA = ("fastapi", "fastapi_offline", "uvicorn")


def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = HOST,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = PORT,
    data: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="The battles and battlefields.", show_default="your own folder"),
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Answer to this name too; it may be repeated.")
    ] = None,
    max_seconds: Annotated[int, typer.Option(min=1, max=3600, help="The time that a match may take.")] = int(
        Limits.match_seconds
    ),
    quiet: Annotated[bool, typer.Option("--quiet", help="Do not log each request.")] = False,
) -> None:
    """Serve matches, battles and battlefields over HTTP, until Ctrl+C."""
    if not all(map(find_spec, _EXTRA)):
        raise RingsideError(
            "serve needs FastAPI and uvicorn; install Ringside's extra: pip install '.[serve]'"
        )
    if not host.strip():  # To a socket, that would mean every address.
        raise typer.BadParameter(f"give an address, such as {HOST}", param_hint="--host")
    folder = folders.home() if data is None else data.expanduser().absolute()
    if data is not None and not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir can raise)
        raise RingsideError(f"cannot serve {data}: it is not a folder")
    from workbench.server.listening import Server

    server = Server(folder, host, port, allow_host or (), Limits(match_seconds=max_seconds), quiet=quiet)
    if not ipaddress.ip_address(server.address).is_loopback:
        print("warning: there is no password, so whoever can reach this address can use it", file=sys.stderr)
    print(f"Serving {one_line(str(folder))} at {server.url}")
    print(f"Try the routes at {server.url}/docs, and stop with Ctrl+C.", flush=True)
    server.serve_until_stopped()
