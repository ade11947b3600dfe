"""What the engine promises of every game: the registered ones, and a toy whose units move in turn."""

import re
from collections import Counter
from string import Formatter

import numpy as np
import pyarrow as pa
import pytest

import simcore
from simcore import library, registry
from simcore.engine import batch
from simcore.engine.lineup import Lineup
from simcore.game import NOBODY, lists_among
from simcore.replay import queries, recording
from simcore.replay.course import Course
from tests import toy_game
from tests.games.staging import small_scenario

GAMES = [*registry.games().values(), toy_game.GAME]
RULE_SETS = [(game, rules) for game in GAMES for rules in game.rule_sets]
MOST_TURNS = 40
"""Playing on from every frame costs the square of a match's length."""
SEEDS = [0, 1, 2**32 - 1, *range(100, 137)]


@pytest.fixture(scope="module", autouse=True)
def toy():
    with registry.registered(toy_game.GAME):
        yield


@pytest.fixture(scope="module", params=GAMES, ids=lambda game: game.name)
def game(request):
    return request.param


@pytest.fixture(scope="module", params=RULE_SETS, ids=lambda pair: f"{pair[0].name}-{pair[1]}")
def matches(request, toy):
    """Keywords for `Match`. Each bot plays from each place, and there are both the fewest and most bots."""
    game, rules = request.param
    bots = bots_of(game)
    return [
        {
            "bots": [
                bots[(first + place) % len(bots)] for place in range(game.bots_under(rules)[-(first % 2)])
            ],
            "rules": rules,
            "max_turns": MOST_TURNS,
            "scenario": small_scenario(game),
            "teams": "1v2v5" if first == 1 and game.bots_under(rules)[-1] == 8 else None,
        }
        for first in range(len(bots))
    ]


def bots_of(game):
    if game is toy_game.GAME:
        return [simcore.compile_bot(text) for text in toy_game.SAMPLE_BOTS]
    return [simcore.load_bot(path) for path in library.sparring_partners(game).values()]


def state_of(match):
    """All of it, bit for bit, but for padding and the unused ends of the lists."""
    snapshot = match.snapshot()
    for name, count in lists_among(snapshot.world.dtype.names).items():
        snapshot.world[name][0, snapshot.world[count][0] :] = 0
    parts = {"world": snapshot.world, "minds": snapshot.minds, "variables": snapshot.variables}
    return {"frame": snapshot.frame, "seed": snapshot.seed, "result": match.result} | {
        name: values for part, array in parts.items() for name, values in fields_of(array, part)
    }


def fields_of(array, name):
    if array.dtype.names is None:
        yield name, array.tobytes()
    for field in array.dtype.names or ():
        yield from fields_of(array[field], f"{name}.{field}")


def frames_of(match):
    """The match at each frame, from its present one to its last."""
    yield match
    while match.result is None:
        match.step()
        yield match


def ending_of(match):
    match.finish()
    return state_of(match)


def test_a_fork_of_any_frame_ends_like_the_original_and_leaves_it_alone(matches):
    for seed, setup in enumerate(matches):
        ending = ending_of(simcore.Match(seed=seed, **setup))
        for match in frames_of(simcore.Match(seed=seed, **setup)):
            before = state_of(match)
            assert ending_of(match.fork()) == ending
            assert state_of(match) == before
        assert state_of(match) == ending


def test_a_snapshot_of_any_frame_restores_in_any_order_and_into_any_match(matches):
    stranger = simcore.Match(seed=999, **matches[-1])
    for seed, setup in enumerate(matches):
        match = simcore.Match(seed=seed, **setup)
        snapshots = [(match.snapshot(), state_of(match)) for _ in frames_of(match)]
        for snapshot, state in reversed(snapshots):
            for restored in (match, stranger):
                restored.restore(snapshot)
                assert state_of(restored) == state
                assert ending_of(restored) == snapshots[-1][1]


def test_a_saved_replay_holds_every_frame_and_plays_on_from_it(matches, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "FRAMES_PER_BATCH", 32)
    for seed, setup in enumerate(matches):
        match = simcore.Match(seed=seed, **setup)
        states = [state_of(match) for _ in frames_of(match)]
        match.result.replay.save(tmp_path / "saved.replay")
        with simcore.open_replay(tmp_path / "saved.replay") as replay:
            assert len(replay) == len(states)
            for frame, state in enumerate(states):
                resumed = simcore.Match.from_replay(replay, frame)
                assert state_of(resumed) == state
                assert ending_of(resumed) == states[-1]


def test_a_batch_agrees_with_single_matches_recorded_or_not(matches):
    for setup in matches:
        many = simcore.play_many(seeds=SEEDS[:5], threads=1, **setup)
        for place, seed in enumerate(SEEDS[:5]):
            single = simcore.play(seed=seed, **setup)
            winner = None if many.winner[place] == NOBODY else many.winner[place]
            for outcome in (single, single.replay.outcome):
                assert outcome.winner == winner
                assert (outcome.method, outcome.turns) == (many.method[place], many.turns[place])


@pytest.mark.parametrize(("threads", "chunk"), [(1, 1), (2, 1), (2, 1000), (3, 3), (16, 2)])
def test_threads_chunks_and_order_change_no_result(matches, threads, chunk, monkeypatch):
    setups = [setup | {"max_turns": 300 * setup["bots"][0].game.window} for setup in matches]
    expected = [simcore.play_many(seeds=SEEDS, threads=1, **setup) for setup in setups]
    monkeypatch.setattr(batch, "chunk_size", lambda *arguments: chunk)
    for setup, plain in zip(setups, expected, strict=True):
        found = simcore.play_many(seeds=SEEDS[::-1], threads=threads, **setup)
        for name in ("seeds", "winner", "turns", "ending"):
            assert getattr(found, name)[::-1].tolist() == getattr(plain, name).tolist()
    assert len({turns for plain in expected for turns in plain.turns}) > 1, "the seeds must matter"


def test_the_same_match_gives_the_same_bytes(matches, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "SECONDS_PER_BATCH", float("inf"))  # A stall would end a batch early.

    def recorded(setup, seed):
        bots = [simcore.compile_bot(bot.text, bot.file, bot.game.name) for bot in setup["bots"]]
        return b"".join(recording.Recording(Course(Lineup.of(**setup | {"bots": bots}), seed)).pieces())

    for setup in matches:
        first, other, again = recorded(setup, 7), recorded(setup, 8), recorded(setup, 7)
        simcore.Replay.from_bytes(first).save(tmp_path / "copy.replay")
        assert first == again == (tmp_path / "copy.replay").read_bytes() != other


def test_every_query_answers(matches):
    for setup in matches:
        replay = simcore.play(**setup).replay
        units, last = len(replay.roster), replay.outcome.turns
        assert queries.info(replay)["turns"] == last
        assert queries.step(replay, last)["frame"] == len(replay) - 1
        assert len(list(queries.roster(replay).rows)) == units
        assert len(list(queries.agent(replay, str(units - 1)).rows)) == len(replay)
        assert len(list(queries.dump(replay).rows)) == len(replay) * units
        assert len(list(queries.events(replay).rows)) == len(replay.events)
        harm = sum(event.amount for event in replay.events if event.kind.harms)
        assert sum(row[2] for row in queries.dps(replay).rows) == pytest.approx(harm)


def test_recorded_values_keep_to_their_declarations(matches):
    for setup in matches:
        replay = simcore.play(**setup).replay
        game, table = replay.game, replay.table()
        assert all(event.kind in game.events and event.text for event in replay.events)
        assert {*replay.events.units, *replay.events.others} <= {NOBODY, *range(len(replay.roster))}
        assert table["ending"].to_pylist() == [None] * (len(replay) - 1) + [replay.outcome.method]
        assert table["turn"][0].as_py() == 0
        assert set(np.diff(table["turn"])) <= {0, 1}


def test_every_channel_and_plot_is_a_column(game):
    replay = simcore.play(bots_of(game)[: game.bots[0]], max_turns=1).replay
    assert set(game.default_plots) <= set(game.channels)
    for unit in replay.roster:
        for name in game.channels:
            assert len({name, f"{unit.name}.{name}"} & set(replay.numeric_columns)) == 1, name
        assert replay.table([f"{unit.name}.{game.command_field}"]).schema.types == [pa.string()]


def test_no_two_fields_want_the_same_column(game):
    for records in ((game.world, game.view), (game.world["units"].base, game.view["units"].base)):
        fields = [name for record in records for name in record.names if name != "units"]
        columns = Counter(column for name in fields for column in game.elements.get(name, [name]))
        assert set(columns.values()) == {1}
        assert not {"lines", "marks", "frame"} & set(columns)


def test_labels_and_elements_name_real_fields(game):
    records = [game.world, game.view, *(game.world[name].base for name in lists_among(game.world.names))]
    records += [game.world["units"].base, game.view["units"].base]
    fields = {name: record[name] for record in records for name in record.names}
    for name, labels in game.labels.items():
        assert fields[name].base.kind == "i"
        assert len(set(labels)) == len(labels)
    assert all(fields[name].shape == (len(elements),) for name, elements in game.elements.items())


def test_every_event_text_formats(game):
    record = game.world["events"].base
    fields = {name: game.labels[name][0] if name in game.labels else 1 for name in record.names}
    fields |= {"text": "a remark"} if game.foreign else {}  # Only other programs' recordings carry prose.
    assert len({kind.name for kind in game.events}) == len(game.events)
    for kind in game.events:
        assert {name for _, name, _, _ in Formatter().parse(kind.text) if name} <= set(fields)
        assert kind.text.format(**fields).strip()


def test_rule_sets_endings_and_rosters_are_consistent(game):
    assert len({ending.name for ending in game.endings}) == len(game.endings)
    assert set(game.opening) <= set(library.bundled_bots(game))
    for name, rule_set in game.rule_sets.items():
        assert name == name.lower()
        assert set(rule_set.numbers) <= set(game.rules.names)
        for bots in game.bots_under(name):
            roster = game.roster(game.setup(bots, name))
            assert len({unit.name for unit in roster}) == len(roster) <= game.world["units"].shape[0]
            assert {unit.bot for unit in roster} == set(range(bots))
            assert all(re.fullmatch(r"[\w-]+", unit.name) for unit in roster)


def test_the_vocabulary_has_no_clashes_and_explains_each_word(game):
    vocabulary = game.vocabulary
    for words in (vocabulary.sensors, vocabulary.commands):
        spellings = [spelling for word in words for spelling in (word.name, *word.aliases)]
        assert len(set(spellings)) == len(spellings)
        assert all(spelling == spelling.upper() for spelling in spellings)
        assert all(word.help for word in words)
    assert all(sensor.low < sensor.high for sensor in vocabulary.sensors)
