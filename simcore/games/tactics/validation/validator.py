"""Playing a batch, and writing its report."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from typing import Any

from simcore import library
from simcore.engine.batch import thread_count
from simcore.engine.lineup import Lineup
from simcore.errors import RingsideError
from simcore.game import LAST_SEED, whole
from simcore.games.tactics import GAME
from simcore.games.tactics.audit.traces import trace_entries
from simcore.games.tactics.battle.scenarios import battle_of
from simcore.games.tactics.names import SIDES, Action, Phase
from simcore.games.tactics.validation.gates import judged, limits_for, values_of
from simcore.games.tactics.validation.tallies import Tally, tally
from simcore.lang.bot import compile_bot
from simcore.replay.course import Course
from simcore.replay.recording import record
from simcore.validation import FORMAT, FORMAT_VERSION, MOST_RUNS, Batch, CacheUse, Report, Run, Validator
from simcore.variations import varied

MISSION, PLAYER = "QAI_11", "auto"
TRACES_KEPT = 64


def validate(batch: Batch, threads: int | None, progress: Callable[[int, int], object]) -> Report:
    runs, seed = whole("the runs", batch.runs, 1, MOST_RUNS), whole("a seed", batch.seed, 0, LAST_SEED)
    if seed + runs - 1 > LAST_SEED:
        raise RingsideError(f"{runs:,} runs from seed {seed:,} would pass the last seed, {LAST_SEED:,}")
    scenario = varied(GAME, None, {"size": batch.size, "density": batch.density, "lighting": batch.lighting})
    bot = compile_bot(library.built_in_text(PLAYER, GAME))
    lineup = Lineup.of([bot, bot], max_turns=batch.max_turns, scenario=scenario)
    assert lineup.setup.scenario
    battle, seeds = battle_of(lineup.setup.scenario), range(seed, seed + runs)
    horizon = lineup.setup.max_turns / battle.scale.last_turn
    limits, tallies = limits_for(battle, horizon, batch.thresholds), []
    for each in _played(lineup, seeds, thread_count(threads)):
        tallies.append(each)
        progress(len(tallies), runs)
    gates, battles = judged(values_of(tallies), limits), list(map(_run, tallies))
    return Report(
        format=FORMAT,
        version=FORMAT_VERSION,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        revision=GAME.revision,
        mission_id=MISSION,
        game_size=battle.size.name,
        density=battle.facts["density"],
        lighting=battle.lighting,
        runs=runs,
        seed=seed,
        max_turns=lineup.setup.max_turns,
        horizon=horizon,
        passed=all(gate.verdict != "fail" for gate in gates),
        gates=gates,
        wins=dict.fromkeys(SIDES, 0) | Counter(each.winner for each in battles),
        endings=dict(Counter(each.method for each in battles).most_common()),
        turns=sum(each.turns for each in battles),
        actions={kind.name.lower(): sum(each.actions[kind] for each in tallies) for kind in Action},
        failed_actions=sum(each.failures for each in tallies),
        caches={name: _cache_use(tallies, name) for name in ("masks", "transpositions", "odds")},
        minimax_nodes=sum(each.usage.nodes for each in tallies),
        patch_transitions=dict(sum((Counter(each.usage.transitions) for each in tallies), Counter())),
        side_strategies=_strategies(lineup, seeds),
        battles=battles,
    )


def _played(lineup: Lineup, seeds: range, threads: int) -> Iterator[Tally]:
    yield tally(lineup, seeds[0])  # Compile here, where Ctrl+C is heard.
    pool = ThreadPoolExecutor(threads, thread_name_prefix="ringside")
    try:
        yield from pool.map(partial(tally, lineup), seeds[1:])
    finally:
        pool.shutdown(cancel_futures=True)


def _run(own: Tally) -> Run:
    winner, method, turns = own.outcome.winner, own.outcome.method, own.outcome.turns
    name, actions = "draw" if winner is None else SIDES[winner], own.actions.total()
    return Run(seed=own.seed, winner=name, method=method, turns=turns, actions=actions, attacks=own.attacks)


def _cache_use(tallies: Sequence[Tally], name: str) -> CacheUse:
    hits, misses, sizes = zip(*(getattr(each.usage, name) for each in tallies), strict=True)
    return CacheUse(hits=sum(hits), misses=sum(misses), size=max(sizes))


def _strategies(lineup: Lineup, seeds: range) -> dict[str, Any]:
    """Each side's last entries. Only the battles that hold them are played again, and recorded."""
    turns: list[list[dict[str, Any]]] = []
    for seed in reversed(seeds):
        replay = record(Course(lineup, seed))
        firsts = (
            n for n, phase in enumerate(replay.channel("phase")) if phase == Phase.INITIATIVE.name.lower()
        )
        entries = (trace_entries(replay.glance(n), replay.roster, [PLAYER] * len(SIDES)) for n in firsts)
        turns[:0] = [[entry | {"seed": seed} for entry in pair] for pair in entries]
        if len(turns) >= TRACES_KEPT:
            break
    return {
        name: {"doctrine": PLAYER, "decisionTrace": [pair[side] for pair in turns[-TRACES_KEPT:]]}
        for side, name in enumerate(SIDES)
    }


VALIDATOR: Validator = validate
