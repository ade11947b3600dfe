"""`/api/matches` and `/api/games`."""

import asyncio
import threading
from typing import Any

import anyio
import msgspec
from fastapi import APIRouter, Request, Response

from simcore import library, registry
from simcore.scenario import bundled_scenarios
from workbench.server.battlefields import UNKNOWN, Battlefields
from workbench.server.entry import Entry, Problem, enter
from workbench.server.errors import Refusal
from workbench.server.formats import json_format
from workbench.server.kernels import Kernels
from workbench.server.limits import Limits
from workbench.server.playing import Budget, most_iterations, play, replay_of
from workbench.server.shapes import Failure, Shape, failures


class Playable(Shape):
    name: str
    rules: list[str]
    """The first is the default."""
    bots: list[str]
    """Those that a match may name."""
    scenarios: list[str]
    most_iterations: int
    """Of one `PLAN`."""
    replay_format: str


class Played(Shape):
    game: str
    rules: str
    seed: int
    bots: list[str]
    """Their names, one for each place in the teams."""
    teams: list[int]
    """The side of each."""
    winner: int | None
    """The winning side, from 0; null for a draw."""
    method: str
    turns: int
    verdict: str
    diagnostics: list[Problem]
    """Warnings and hints."""
    replay_format: str
    replay: Any = None


class Unplayed(Failure):
    diagnostics: list[Problem] | None = None
    """Where a bot does not compile."""


_FAILURES = UNKNOWN | failures({503: "Too many matches are waiting, or the server is closing."})
_FAILURES[400] = {"model": Unplayed, "description": "A field or a bot is bad, or a limit is passed."}


def routes(fields: Battlefields, kernels: Kernels, limits: Limits, closing: threading.Event) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["Matches"])
    seats, taken = anyio.CapacityLimiter(limits.matches), 0

    def answer(entry: Entry, abandoned: threading.Event) -> bytes:
        budget = Budget(limits, (abandoned, closing))
        lineup, problems = enter(entry, limits, fields.field, budget.check_time)
        simulation = play(lineup, entry.seed, budget, kernels)
        form, replay = replay_of(simulation, entry.replay, budget)
        outcome, names = simulation.outcome, [bot.name for bot in lineup.bots]
        assert outcome is not None
        played = Played(
            game=lineup.game.name,
            rules=lineup.setup.rules,
            seed=entry.seed,
            bots=names,
            teams=list(lineup.setup.teams),
            winner=outcome.winner,
            method=outcome.method,
            turns=outcome.turns,
            verdict=lineup.game.verdict(outcome, names, lineup.setup, lineup.roster),
            diagnostics=problems,
            replay_format=form,
        )
        return msgspec.json.encode(played.model_dump(by_alias=True) | {"replay": msgspec.Raw(replay)})

    @router.get("/games")
    def list_games() -> list[Playable]:
        """What a match may ask for."""
        return [
            Playable(
                name=name,
                rules=list(game.rule_sets),
                bots=[*library.bundled_bots(game), *game.players, *["mcts"] * bool(game.search)],
                scenarios=list(bundled_scenarios(name)),
                most_iterations=most_iterations(game, limits),
                replay_format=foreign.name if (foreign := json_format(game)) else "columns",
            )
            for name, game in registry.games().items()
        ]

    @router.post("/matches", response_model=Played, responses=_FAILURES)
    async def play_match(entry: Entry, request: Request) -> Response:
        """Play bots in any game. Nothing is saved. The same bots, setup and seed give the same match."""
        nonlocal taken
        if taken >= limits.matches + limits.waiting:
            raise Refusal(503, f"{taken} matches are playing or waiting; try again shortly")
        abandoned = threading.Event()
        watcher = asyncio.ensure_future(request.receive())  # After the body, only a hang-up can come.
        watcher.add_done_callback(lambda _: abandoned.set())
        taken += 1
        try:
            body = await anyio.to_thread.run_sync(answer, entry, abandoned, limiter=seats)
        finally:
            taken -= 1
            watcher.cancel()
        return Response(body, media_type="application/json")

    return router
