import gc
import weakref

from workbench.gui import memory

REPLAYS = 8
"""More than the painters and the ghost keep."""


class Cycle:
    def __init__(self):
        self.itself = self


def test_garbage_is_collected_only_when_due_and_older_garbage_goes_back_to_the_system(monkeypatch):
    given, give_back, thresholds = [], memory.give_back, gc.get_threshold()
    monkeypatch.setattr(memory, "give_back", lambda: given.append(give_back()))
    gc.disable()
    try:
        gc.set_threshold(10**9, 10**9, 10**9)
        cycle = Cycle()
        watched = weakref.ref(cycle)
        gc.collect(0)
        del cycle
        memory.collect()
        assert watched() and not given
        gc.set_threshold(10**9, 0, 10**9)
        memory.collect()
        assert not watched() and given
    finally:
        gc.set_threshold(*thresholds)
        gc.enable()


def test_a_match_that_leaves_the_stage_is_freed_with_no_collection(user):
    stage, shown = user.window.workspace.stage, []
    for _ in range(REPLAYS):
        shown.append(weakref.ref(stage.replay))
        user.press("Ctrl+D")
        user.settle()
    assert not gc.isenabled() and stage.replay is not shown[-1]()
    assert [each() for each in shown[:2]] == [None, None]
