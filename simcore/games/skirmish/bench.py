"""The planners' bench: small fights on an open floor, against a fixed policy."""

import time
from typing import Any

import tomlkit
from msgspec.structs import asdict, replace

from simcore.engine.lineup import Lineup
from simcore.engine.orders import merged
from simcore.engine.planning import orders_for
from simcore.engine.simulation import Simulation
from simcore.game import LAST_SEED, MOST_TURNS, whole
from simcore.games.skirmish.parts import BARE
from simcore.games.skirmish.state import MOST_IN_A_TEAM, WINDOW
from simcore.lang.bot import compile_bot
from simcore.scenario import Scenario
from simcore.search.benching import Bout, Score
from simcore.search.planner import Search
from simcore.search.settings import Settings

HORIZONS = {"duel": 16, "team": 12}
_POLICIES = {"idle": "HOLD", "aggressive": "IF CAN_ATTACK THEN STEP N; ATTACK\nSTEP N"}


def bench(bout: Bout) -> Score:
    lineup = _lineup(bout)
    settings = Settings.of(
        method="solo" if bout.mode == "duel" else bout.planner,
        horizon=HORIZONS[bout.mode],
        prior="attack" if bout.puct > 0 else "uniform",
        widening=bout.pw,
        **{key: getattr(bout, key) for key in ("iterations", "budget_ms", "rollout", "opponent", "puct")},
    )
    _episode(
        lineup, replace(settings, iterations=1), Score(), windows=2
    )  # No clock should time the compiler.
    score, began = Score(), time.perf_counter()
    for episode in range(bout.episodes):
        _episode(lineup, replace(settings, seed=(bout.seed + episode) & LAST_SEED), score, bout.max_ticks)
    score.seconds = time.perf_counter() - began
    return score


def _episode(lineup: Lineup, settings: Settings, score: Score, windows: int) -> None:
    simulation, search = Simulation(lineup, settings.seed), Search(settings)
    heroes = [number for number, unit in enumerate(lineup.roster) if unit.side == 0]
    while simulation.outcome is None and simulation.frame < windows * WINDOW:
        position = simulation.position()
        found = search.run(position, [hero for hero in heroes if position.choices(hero)])
        simulation.give(
            merged(orders_for(position, simulation.frame + 1, *each) for each in found.best.items())
        )
        simulation.step(WINDOW)
        search.advance(found.best)
        score.count_search(found)
    shares = simulation.snapshot().world["units"]["hp"][0] / lineup.rules["fighters"]["max_hp"][0].clip(min=1)
    lead = shares[: len(heroes)].mean() - shares[len(heroes) : len(lineup.roster)].mean()
    score.count_episode(simulation.outcome.winner if simulation.outcome else None, float(lead))


def _lineup(bout: Bout) -> Lineup:
    windows = whole("the number of decision windows", bout.max_ticks, 1, MOST_TURNS // WINDOW)
    if bout.mode == "duel":
        teams = [_team([(-1, 0)], 100, 10, 2), _team([(1, 0)], 80, 8, 1.5)]
    else:
        heroes, enemies = (
            whole("a team's size", each, 1, MOST_IN_A_TEAM) for each in (bout.heroes, bout.enemies)
        )
        teams = [_team(_row(-1.5, heroes), 100, 10, 2), _team(_row(1.5, enemies), 60, 6, 1)]
    stats = asdict(BARE) | {"range": 3, "max_accel": 30, "max_turn": 10}
    text = tomlkit.dumps({"jitter": 0, "spread": 0, "stats": stats, "teams": teams})
    bots = [compile_bot(_POLICIES[policy], game="skirmish") for policy in ("idle", bout.opponent)]
    return Lineup.of(bots, max_turns=windows * WINDOW, scenario=Scenario("bench.toml", text))


def _row(x: float, size: int) -> list[tuple[float, float]]:
    return [(x + 0.4 * place, 0.3 * place) for place in range(size)]


def _team(starts: list[tuple[float, float]], hp: float, damage: float, rate: float) -> dict[str, Any]:
    return {
        "stats": {"max_hp": hp, "damage": damage, "attack_rate": rate},
        "units": [{"at": at} for at in starts],
    }
