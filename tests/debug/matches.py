import json

import simcore


def frames(replay, columns=None, count=None):
    """As text, in which NaN equals itself."""
    numbers = range(len(replay))[:count]
    return [json.dumps(row) for row in replay.rows(columns or replay.columns, numbers)]


def duel(text, other="GUARD", game="cage", turns=12, **setup):
    bots = [simcore.compile_bot(each, game=game) for each in (text, other)]
    return simcore.play(bots, max_turns=turns, **setup).replay


def reopened(replay, folder):
    replay.save(folder / "saved.replay")
    return simcore.open_replay(folder / "saved.replay")
