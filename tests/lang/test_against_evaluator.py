"""The machine and the warnings, held against the plain evaluator on generated programs."""

import math
import re
from collections import Counter
from random import Random

import numpy as np
from hypothesis import given, note, settings
from hypothesis import strategies as st

from simcore.debug.noting import Noting
from simcore.engine.simulation import Simulation
from simcore.engine.tape import blank_tape, worlds_on
from simcore.game import LAST_SEED
from simcore.lang.bot import analyse, compile_bot
from simcore.lang.bytecode import MARK_LINE, Op
from simcore.lang.compiler import compile_program
from simcore.lang.operators import FUNCTIONS, OPERATORS
from tests.lang import probe, programs
from tests.lang.evaluator import PURE, Mind, draws
from tests.lang.probe import FRAMES, SQUAD, UNITS

SEEDS = st.integers(0, LAST_SEED)


def minds_of(authors, seed, teams=(0, 1)):
    shared = {side: {} for side in teams}
    sides = [teams[unit // SQUAD] for unit in range(UNITS)]
    return [
        Mind(authors[unit // SQUAD].lines, sides[:unit].count(side), shared[side], draws(seed, unit))
        for unit, side in enumerate(sides)
    ]


def agrees(found, expected):
    return math.isfinite(found) if expected is None else found == expected


def check_journal(journal, frame, unit, decision, channels):
    notes = journal.notes[: journal.note_count[0]]
    notes = notes[(notes["row"] == frame) & (notes["unit"] == unit)]
    is_mark = notes["line"] == MARK_LINE
    assert notes["line"][~is_mark].tolist() == decision.fired
    for found, expected in zip(notes[is_mark][["x", "y"]].tolist(), decision.marks, strict=True):
        assert all(map(agrees, found, expected))
    for name, found in zip(channels, journal.plots[frame, unit], strict=False):
        plotted = name.lower() in decision.plots
        assert agrees(found, decision.plots[name.lower()]) if plotted else math.isnan(found)


@settings(max_examples=300)
@given(SEEDS)
def test_quiet_and_traced_code_do_what_the_evaluator_does(seed):
    random = Random(seed)
    authors = [programs.Author(random) for _ in range(2)]
    texts = [programs.Writer(random).program(author.lines) for author in authors]
    note("\n".join(texts))
    script, teams = programs.script(random), random.choice(((0, 1), (0, 1), (0, 0)))
    lineup = probe.lineup([compile_bot(text, game="probe") for text in texts], script, teams)
    quiet, traced = Simulation(lineup, seed), Simulation(lineup, seed, blank_tape(lineup, 1))
    tape = blank_tape(lineup, 20 * FRAMES)  # The spare rows bring room for notes.
    assert traced.record(tape, 0, FRAMES) == FRAMES
    minds = minds_of(authors, seed, teams)
    for frame in range(FRAMES):
        quiet.step(1)
        now = quiet.snapshot()
        for unit, mind in enumerate(minds):
            decision = mind.decide(script[frame][unit])
            assert probe.orders_in(now.world["units"][0, unit]) == decision.orders
            check_journal(tape.journal, frame, unit, decision, lineup.bots[unit // SQUAD].program.plots)
            assert tape.journal.sensors[frame, unit, : len(probe.SCRIPTED)].tolist() == script[frame][unit]
        for mind, slots in zip(minds, lineup.quiet_image.slots, strict=True):
            assert {name: now.variables[slot] for name, slot in slots.items()} == {
                name: mind.value(name) for name in authors[0].variables
            }
        # Only traced code holds PLOT and MARK, so this shows that they change nothing.
        taped = worlds_on(tape, lineup, FRAMES)[frame]
        assert all(np.array_equal(now.world[0][field], taped[field]) for field in taped.dtype.names)
        assert np.array_equal(now.minds, tape.minds[frame])
        assert np.array_equal(now.variables, tape.variables[frame])


def test_generated_programs_use_the_whole_language():
    used = set()
    for seed in range(40):
        random = Random(seed)
        bot = compile_bot(programs.Writer(random).program(programs.Author(random).lines), game="probe")
        for source in (bot.program, Noting(bot.program).program):
            used |= set(compile_program(source, traced=True).code["op"].tolist())
    assert used == set(Op) - {Op.PLAN}, "the evaluator has no planner; tests/search covers PLAN"
    assert {*FUNCTIONS, *OPERATORS} <= {*PURE, "RANDOM"}


def check_warnings(seed):
    """Hold each claim of the warnings against the evaluator, and count those of each kind."""
    random = Random(seed)
    author, writer = programs.Author(random, plain=True), programs.Writer(random)
    text = writer.program(author.lines)
    mind = minds_of([author, author], seed)[0]
    inputs = [readings for _ in range(3) for frame in programs.script(random) for readings in frame]
    fired = {line for readings in inputs for line in mind.decide(readings).fired}
    claims = Counter()
    analysis = analyse(text, game="probe")
    assert not analysis.errors
    for found in analysis.diagnostics:
        verdict = found.message.partition(":")[0]
        if verdict == "never fires":
            assert found.line not in fired, (text, found)
        elif verdict in ("always true", "never true"):
            words = text.split("\n")[found.line - 1][slice(*found.span)]
            assert set(truths(mind, writer.meaning_of[words.upper()], inputs)) == {
                verdict == "always true"
            }, text
        elif verdict == "unreachable state":
            state = author.lines[found.line - 1].name
            assert not fired & {line.number for line in mind.sections[state]}, (text, found)
        if cover := re.match(r"never fires: line (\d+)", found.message):
            earlier, later = author.lines[int(cover[1]) - 1], author.lines[found.line - 1]
            assert earlier.kind == "IF"
            for readings in inputs:
                if truths(mind, earlier.value, [readings]) == [False]:
                    assert truths(mind, 1 if later.value is None else later.value, [readings]) == [False], (
                        text
                    )
            verdict = "covered"
        claims[verdict] += 1
    return claims


def truths(mind, condition, inputs):
    mind.lets = {line.name: 1.0 for lines in mind.sections.values() for line in lines if line.kind == "LET"}
    found = []
    for readings in inputs:
        mind.sense(readings)
        found.append(bool(mind.value(condition)))
    return found


def test_no_warning_about_what_can_happen_is_false():
    claims = sum(map(check_warnings, range(250)), Counter())
    for verdict in ("never fires", "covered", "always true", "never true", "unreachable state"):
        assert claims[verdict] >= 20
