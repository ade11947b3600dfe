import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import simcore
from simcore import RingsideError, library, registry
from tests import toy_game

PAIR = ["headhunter", "limb_breaker"]
PYTHON_PAGE = Path(__file__).parent.parent / "docs" / "python.md"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with a bot of the user's in it."""
    shutil.copy(library.find_bot("limb_breaker"), tmp_path / "mine.cfos")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_public_surface(folder):
    red, blue = simcore.load_bot("mine.cfos"), simcore.load_bot("headhunter")
    result = simcore.play([red, blue], seed=42, rules="classic")
    many = simcore.play_many([red, blue], seeds=range(1000), threads=2, rules="classic")
    assert (many.winner[42], many.method[42], many.turns[42]) == (result.winner, result.method, result.turns)
    assert len(many) == len(many.winner) == len(many.turns) == 1000

    match = simcore.Match([red, blue], seed=42, rules="classic")
    match.step(10)
    assert match.fork().finish() == result
    assert (match.frame, match.result) == (10, None)
    assert list(folder.iterdir()) == [folder / "mine.cfos"], "nothing is written unasked"

    result.replay.save("bout.replay")
    with simcore.open_replay("bout.replay") as replay:
        assert len(replay) == result.turns + 1
        assert replay.frame(10)["red.heat"] == replay.channel("red.heat")[10]


def test_the_python_pages_examples_print_what_it_says(folder, capsys):
    examples = re.findall(r"```python\n(.*?)```", PYTHON_PAGE.read_text(encoding="utf-8"), re.DOTALL)
    names = {}
    for example in examples:
        exec(example, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", example)
    assert examples


def test_every_public_name_resolves_and_is_documented():
    page = PYTHON_PAGE.read_text(encoding="utf-8")
    for name in dir(simcore):
        assert getattr(simcore, name)
        assert re.search(rf"\b{name}\b", page), name
    assert not hasattr(simcore, "plays")


def test_saving_a_replay_does_not_overwrite_a_bot(folder):
    with pytest.raises(simcore.RingsideError, match=r"must end in \.replay"):
        simcore.play(PAIR).replay.save("mine.cfos")
    assert simcore.load_bot("mine.cfos").name == "Limb Breaker"


def test_bots_may_be_names_paths_or_bots(folder):
    expected = simcore.play(PAIR)
    for red in ("HeadHunter", library.find_bot("headhunter"), simcore.load_bot("headhunter")):
        assert (
            simcore.play((red, folder / "mine.cfos"), np.uint32(42), rules="Standard", game="CAGE")
            == expected
        )


def test_a_draw_is_none_alone_and_minus_one_in_a_batch():
    bots = [simcore.compile_bot("GUARD")] * 2
    assert simcore.play(bots, max_turns=5).winner is None
    assert simcore.play_many(bots, [1, 2], max_turns=5).winner.tolist() == [-1, -1]


@pytest.mark.parametrize(
    "seeds", [range(9, 0, -4), [9, 5, 1], (9, 5, 1), np.array([9, 5, 1], "u1"), iter([9, 5, 1])], ids=type
)
def test_seeds_may_be_any_iterable(seeds):
    assert simcore.play_many(PAIR, seeds).turns.tolist() == [simcore.play(PAIR, s).turns for s in (9, 5, 1)]


@pytest.mark.parametrize("seeds", [[], range(0), range(5, 0)])
def test_no_seeds_give_no_results(seeds):
    many = simcore.play_many(PAIR, seeds)
    assert (len(many), many.winner.tolist(), many.method.tolist()) == (0, [], [])


def test_stepping_by_nothing_or_past_the_end_changes_nothing():
    match = simcore.Match(PAIR)
    match.step(0)
    assert repr(match) == "<Match Headhunter vs Limb Breaker, seed 42, at frame 0>"
    result = match.finish()
    match.step(5)
    assert (match.frame, match.finish()) == (result.turns, result)


def test_threads_may_share_bots_and_a_replay(folder):
    bots = [simcore.load_bot(name) for name in PAIR]
    simcore.play(bots).replay.save("shared.replay")
    with simcore.open_replay("shared.replay") as replay, ThreadPoolExecutor(4) as pool:

        def work(seed):
            return (
                len(simcore.play(bots, seed).replay),
                replay.channel("gap")[seed],
                replay.frame(seed)["dice"],
            )

        assert list(pool.map(work, range(12))) == list(map(work, range(12)))


def many(bots, seed=1, **keywords):
    return simcore.play_many(bots, [seed], **keywords)


@pytest.mark.parametrize("function", [simcore.play, simcore.Match, many, simcore.tournament])
@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"bots": "headhunter"}, "as a list"),
        ({"bots": None}, "as a list"),
        ({"bots": []}, "bots"),
        ({"bots": PAIR[:1]}, "bots, not 1"),
        ({"bots": [1, 2]}, "must be a path, a bundled name or a Bot, not 1"),
        ({"bots": ["hedhunter"] * 2}, "did you mean headhunter"),
        ({"bots": ["missing.cfos"] * 2}, "cannot read missing.cfos"),
        *(({"seed": seed}, "from 0 to 4,294,967,295") for seed in (-1, 2**32, 2**70, 1.5, "42", None)),
        *(({"rules": rules}, "has no rules") for rules in ("modern", "", 5)),
        *(({"max_turns": turns}, "the turn limit") for turns in (0, 10**7 + 1, 2.5, "9")),
        *(({"game": game}, "unknown game") for game in ("chess", 5)),
    ],
    ids=str,
)
def test_a_bad_argument_is_explained(function, keywords, message):
    with pytest.raises(RingsideError, match=message):
        function(**{"bots": PAIR} | keywords)


@pytest.mark.parametrize(
    "seeds", [1000, None, "12", [[1], [2]], [1, [2]], range(-1, 3), range(2**32 + 1)], ids=str
)
def test_bad_seeds_are_explained(seeds):
    with pytest.raises(RingsideError, match="seed"):
        simcore.play_many(PAIR, seeds)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: simcore.play_many(PAIR, [1], threads=0), "the number of threads"),
        (lambda: simcore.Match(PAIR).step(-1), "the number of frames"),
        (lambda: simcore.Match(PAIR).restore(simcore.Match(PAIR)), "what snapshot"),
        (lambda: simcore.Match.from_replay("bout.replay"), "what open_replay returns"),
        (lambda: simcore.Match.from_replay(simcore.play(PAIR).replay, 10**6), "has frames 0 to"),
        (lambda: simcore.open_replay(None), "must be a path"),
        (lambda: simcore.play(PAIR * 2), "takes 2 bots, not 4"),
        (lambda: simcore.compile_bot("GUARD\nJABB", "typo.cfos"), "typo.cfos:2:1: error"),
    ],
)
def test_other_mistakes_are_explained(mistake, message):
    with pytest.raises(RingsideError, match=message):
        mistake()


def test_bots_of_another_game_are_refused():
    with registry.registered(toy_game.GAME):
        toy = simcore.compile_bot(toy_game.SAMPLE_BOTS[0], "toy.cfos")
        with pytest.raises(RingsideError, match="cannot meet"):
            simcore.play(["headhunter", toy])
        with pytest.raises(RingsideError, match="plays toy, not cage"):
            simcore.play([toy, toy], game="cage")
