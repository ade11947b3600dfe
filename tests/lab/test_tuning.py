import re

import numpy as np
import pytest

import simcore
from simcore import RingsideError
from simcore.lab.bench import Bench

MISTUNED = """# Keep  this.
PARAM reach = 2.5 IN 0..3   # metres
PARAM unused = 7 IN 0..20
PARAM plain = 0.15
IF DISTANCE > reach THEN ADVANCE
IF DISTANCE < plain THEN ELBOW
R_HOOK HEAD
"""
TERMS = {"against": ["headhunter", "counter_guard"], "max_turns": 200}


def test_a_mistuned_bot_gains_on_seeds_that_the_search_never_saw(monkeypatch):
    asked, play = [], Bench.play
    monkeypatch.setattr(
        Bench, "play", lambda bench, requests: asked.append(requests) or play(bench, requests)
    )
    bot = simcore.compile_bot(MISTUNED.replace("2.5", "0.0"))
    found = simcore.tune(bot, matches=60_000, **TERMS)
    stretches = [requests[0].rounds for requests in asked if requests]
    assert [each.start for each in stretches[1:]] == [each.stop for each in stretches[:-1]]
    assert found.improved and found.gain.low > 15 and str(found).startswith("Tuning gains")
    assert found.text == re.sub("= 0.0 ", f"= {found.after['reach']:.2f} ", bot.text)
    check = simcore.compare(simcore.compile_bot(found.text), bot, seed=777, **TERMS)
    assert check.low < found.gain.value < check.high
    sweep = found.sweeps["reach"]
    assert set(found.sweeps) == {"reach", "unused"} and (sweep.values[0], sweep.values[-1]) == (0, 3)
    assert np.ptp([each.value for each in sweep.scores]) > 15 and len(set(found.sweeps["unused"].scores)) == 1
    assert found.history[-1].mean > found.history[0].mean and 40_000 < found.matches < 66_000


def test_a_parameter_that_nothing_uses_gains_nothing():
    bot = simcore.compile_bot(MISTUNED.replace(" IN 0..3", ""))
    found = simcore.tune(bot, matches=5000, **TERMS)
    assert (found.improved, found.gain, found.text, found.after) == (
        False,
        (0, 0, 0),
        bot.text,
        {"unused": 7},
    )
    assert str(found) == "No gain: the numbers stay as they are."


def test_a_parameter_that_only_stirs_the_luck_gains_nothing():
    text = "PARAM at = 0.2 IN 0..0.5\nLET r = RANDOM()\nIF r > at AND r < at + 0.5 THEN R_HOOK\nADVANCE"
    found = [
        simcore.tune(simcore.compile_bot(text), ["limb_breaker"], matches=8000, seed=seed)
        for seed in range(5)
    ]
    assert not any(each.improved or each.text != text for each in found)


def test_the_same_seed_tunes_alike_on_any_number_of_threads():
    one, two = (simcore.tune(simcore.compile_bot(MISTUNED), matches=3000, threads=n, **TERMS) for n in (1, 2))
    assert one == two


@pytest.mark.parametrize("params", ["", "PARAM a = 1\n", "PARAM a = 1 IN 1..1\n"])
def test_a_bot_with_nothing_to_tune_is_told_how(params):
    with pytest.raises(RingsideError, match="no PARAM with a range"):
        simcore.tune(simcore.compile_bot(params + "GUARD"))


def test_a_gain_that_many_params_share_is_not_undone_bit_by_bit():
    names = [f"p{number}" for number in range(16)]
    params = "".join(f"PARAM {name} = 0 IN -0.1..0.1\n" for name in names)
    bot = simcore.compile_bot(f"{params}IF DISTANCE > {' + '.join(names)} THEN ADVANCE\nR_HOOK HEAD")
    rival = simcore.compile_bot("IF SELF DOWN THEN STAND\nIF DISTANCE > 0.4 THEN ADVANCE\nR_HOOK HEAD")
    for seed in range(3):
        found = simcore.tune(bot, [rival], matches=10_000, seed=seed)
        assert found.new_score.value > np.mean([each.mean for each in found.history[-10:]]) - 3
