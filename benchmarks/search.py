"""The planner: its cost against brogameagent's, its memory, and its strength."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import simcore
from benchmarks.batches import MANY, peak_bytes
from benchmarks.measuring import Figure, against_peer
from simcore.games.skirmish.bench import bench
from simcore.search.benching import Bout

MODES = {"duel": (6600, 5), "team": (7800, 4), "layered": (8600, 3)}
"""The peer's yards, and the target."""
MOST_MEGABYTES = 500
LEAST_WINS, EPISODES = 0.95, 100
STEPS = (10, 100, 1000, 3000)
MATCHES = {"cage": 350, "tank": 60, "skirmish": 30}
LEAST_SCORE = {"cage": 70, "tank": 60, "skirmish": 60}


def figures() -> Iterator[Figure]:
    for name, (yards, target) in MODES.items():
        work = partial(_iterations, _bout(name, episodes=2, rollout="aggressive"))
        yield against_peer(f"Search iteration, {name}", work, yards, target)
    for name in MODES:
        wins = bench(_bout(name, episodes=EPISODES)).wins
        yield Figure(
            f"Bench, {name}",
            f"{wins} wins in {EPISODES}",
            "",
            f"≥ {LEAST_WINS:.0%}",
            wins >= LEAST_WINS * EPISODES,
        )
    _peak_of_a_long_search("1v1", 1)  # Or the other process would count the compiler's memory.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for teams in ("1v1", "8v8"):
            peak, nodes = pool.submit(_peak_of_a_long_search, teams).result()
            name, measured = f"{MANY:,} iterations, {teams}", f"{peak:.0f} MB in all; {nodes:,} nodes"
            yield Figure(name, measured, "", f"< {MOST_MEGABYTES} MB", peak < MOST_MEGABYTES)


def strength() -> Iterator[Figure]:
    """Against each game's default field. In the cage, the target is for the hardest opponent.

    Tactics is left out, as it would take hours.
    """
    for game in MATCHES:
        for iterations in STEPS:
            found = simcore.score(f"mcts:{iterations}", game=game, matches=MATCHES[game], store=False)
            hardest = found.ladder[-1]
            measured = (
                f"{found.score} in {found.matches}; {hardest.score.value:.0f} against {hardest.opponent}"
            )
            judged = hardest.score.value if game == "cage" else found.score.value
            target = f"> {LEAST_SCORE[game]}" if iterations == 1000 else ""
            yield Figure(
                f"mcts:{iterations}, {game}", measured, "", target, not target or judged > LEAST_SCORE[game]
            )


def _bout(name: str, episodes: int, rollout: str = Bout.rollout) -> Bout:
    planner = "layered" if name == "layered" else "team"
    return Bout(
        mode="duel" if name == "duel" else "team",
        planner=planner,
        iterations=100,
        episodes=episodes,
        rollout=rollout,
    )


def _iterations(bout: Bout) -> int:
    """Those that were asked for. Their cost includes the match, and any search for tactics."""
    return bench(bout).searches * bout.iterations


def _peak_of_a_long_search(teams: str, iterations: int = MANY) -> tuple[float, int]:
    match = simcore.Match(["brawler", "survivor"], teams=teams)
    advice = simcore.Planner("team", iterations=iterations, horizon=2).search(match)
    return peak_bytes() / 1e6, advice.nodes
