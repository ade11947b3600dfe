"""Tactics: two forces on a tabletop, with dice and morale. The rules follow the MEST Tactics simulator."""

from simcore.declarations import (
    Channel,
    EventKind,
    ForeignFormat,
    Mark,
    RuleSet,
    Searching,
    endings_of,
    lower_names,
)
from simcore.game import Game
from simcore.games.tactics import battle, names, state
from simcore.games.tactics.explaining.reasons import reasons
from simcore.games.tactics.explaining.remarks import explain_refusal, remarks
from simcore.games.tactics.names import DICE, SIDES, Event, Key, Method, Order
from simcore.games.tactics.vocabulary import MU, VOCABULARY
from simcore.terrain.kernels.records import LONGEST_SIDE, Cover
from simcore.turns import TurnTaking

_PHRASES = {
    Method.WIPEOUT: "on points, with one side wiped out",
    Method.BOTTLED: "on points, after a side bottled",
    Method.END_DICE: "on points, when the dice ended the game",
    Method.TIME_LIMIT: "on points, after the last turn",
}

# The unit of a fall is the model that fell, and its other is whoever put it out.
_EVENTS = {
    Event.INITIATIVE: EventKind("initiative", "Turns", "wins the initiative, with {amount:.0f} IP"),
    Event.ACTIVATE: EventKind(
        "activate", "Activations", "activates with {amount:.0f} AP", floods=True, explain=lambda _: ""
    ),
    Event.MOVE: EventKind("move", "Moves", "moves {amount:.1f} MU"),
    Event.CHARGE: EventKind("charge", "Attacks", "charges {amount:.1f} MU at {other}"),
    Event.REACT: EventKind("react", "Attacks", "reacts to {other}"),
    Event.HIT: EventKind("hit", "Attacks", "hits {other}"),
    Event.MISS: EventKind("miss", "Attacks", "misses {other}"),
    Event.WOUND: EventKind("wound", "Wounds", "wounds {other} for {amount:.0f}", Mark.HIT, harms=True),
    Event.STRAIN: EventKind("strain", "Wounds", "is wounded for {amount:.0f} by too much Delay"),
    Event.STUN: EventKind("stun", "Wounds", "stuns {other} for {amount:.0f} Delay"),
    Event.KO: EventKind("ko", "Wounds", "is knocked out", Mark.FALL),
    Event.ELIMINATED: EventKind("eliminated", "Wounds", "is eliminated", Mark.DEATH),
    Event.FEAR: EventKind("fear", "Morale", "loses nerve: Fear {amount:.0f}"),
    Event.BROKEN: EventKind("broken", "Morale", "is eliminated by fear", Mark.DEATH),
    Event.FLED: EventKind("fled", "Morale", "flees the field", Mark.DEATH),
    Event.DISENGAGE: EventKind("disengage", "Moves", "disengages"),
    Event.PINNED: EventKind("pinned", "Moves", "cannot get away from {other}"),
    Event.RELOAD: EventKind("reload", "Support", "reloads, with {amount:.0f} to go"),
    Event.HIDE: EventKind("hide", "Support", "hides"),
    Event.REVEALED: EventKind("revealed", "Support", "is revealed"),
    Event.UNDETECTED: EventKind("undetected", "Support", "fails to detect {other}"),
    Event.WAIT: EventKind("wait", "Support", "waits"),
    Event.WAIT_PAID: EventKind("wait_paid", "Support", "pays 1 AP to keep waiting"),
    Event.WAIT_LOST: EventKind("wait_lost", "Support", "stops waiting"),
    Event.RALLY: EventKind("rally", "Morale", "rallies {other}, for {amount:.0f} less Fear"),
    Event.REVIVE: EventKind("revive", "Support", "tends {other}, with {amount:.0f} cascades"),
    Event.STAND: EventKind("stand", "Wounds", "is back on its feet"),
    Event.SWAP: EventKind("swap", "Moves", "swaps places with {other}"),
    Event.PUSH: EventKind("push", "Support", "pushes for 1 AP"),
    Event.REFRESH: EventKind("refresh", "Turns", "is refreshed for 1 IP"),
    Event.MAINTAIN: EventKind("maintain", "Turns", "keeps the initiative for 1 IP"),
    Event.REFUSED: EventKind(
        "refused", "Failures", "{action} failed: {refusal}", failed=True, explain=explain_refusal
    ),
    Event.BOTTLED: EventKind("bottled", "Morale", "cannot hold the side together: it bottles", Mark.FALL),
    Event.ABSENT: EventKind(
        "absent", "Failures", "has no room on the field, and counts as lost", failed=True
    ),
    Event.VP: EventKind("vp", "Points", "earns its side {amount:.0f} VP for {key}"),
    Event.RP: EventKind("rp", "Points", "earns its side {amount:.0f} RP for {key}"),
}
_PACE = {"Wounds": 3, "Attacks": 2.4, "Turns": 2, "Morale": 2, "Moves": 1, "Support": 0.8, "Failures": 0.8}
_OTHER_STEP = EventKind("step", "Support", "{action}")
"""In an audit, an action that these rules lack, or of which it says too little."""

_AUDIT = ForeignFormat(
    "tactics audit",
    ".json",
    lambda start: start.decode("utf-8-sig", errors="replace").lstrip().startswith("{"),
    "UTF-8 text that starts with {",
    reader="simcore.games.tactics.audit.reading:read_audit",
    writer="simcore.games.tactics.audit.writing:write_audit",
    # The last are a battlefield's, so that the reader can say what the file is.
    keys=("turns", "battlefield", "session", "terrainInstances", "terrainTypes", "dimensions"),
    notes="simcore.games.tactics.audit.reading:notes_of",
)
_CONTROLS = {
    "W": "ADVANCE",
    "S": "RETREAT",
    "C": "CHARGE",
    "Space": "STRIKE",
    "F": "SHOOT",
    "R": "RELOAD",
    "P": "PUSH",
    "H": "HOLD",
    "A": "AUTO",
}


def _by_side(field: str) -> tuple[str, ...]:
    return tuple(f"{side.lower()}_{field}" for side in SIDES)


_SIDE_CHANNELS = {
    "bp": ("BP in play", "BP"),
    "vp": ("victory points", "VP"),
    "predicted_vp": ("predicted points", "VP"),
    "rp": ("resource points", "RP"),
    "ip": ("initiative points", "IP"),
}
_CHANNELS = {
    "wounds": Channel("wounds", gauge=(0, 9), settable=(0, 12), full="siz"),
    "fear": Channel("fear", gauge=(0, state.BROKEN), settable=(0, state.PANICKED)),
    "delay": Channel("delay", gauge=(0, state.MOST_DELAY), settable=(0, state.MOST_DELAY)),
    "distance": Channel("nearest enemy", MU),
    "x": Channel("x", MU, settable=(0, LONGEST_SIDE)),
    "y": Channel("y", MU, settable=(0, LONGEST_SIDE)),
    "hits": Channel("hits"),
    "dealt": Channel("wounds dealt"),
    "kills": Channel("enemies put out"),
    "commitment": Channel("enemy's commitment"),
    "scrum": Channel("enemy's scrum"),
    "lane": Channel("enemy's lane"),
    "margin": Channel("Alpha's predicted lead", "VP"),
    **{
        column: Channel(f"{side}'s {label}", unit)
        for field, (label, unit) in _SIDE_CHANNELS.items()
        for side, column in zip(SIDES, _by_side(field), strict=True)
    },
}


GAME = Game(
    name="tactics",
    title="Tactics",
    revision=1,
    kernels="simcore.games.tactics.rules",
    world=state.WORLD,
    rules=state.RULES,
    view=state.VIEW,
    rule_sets={"standard": RuleSet("The Elimination mission.", 8, {})},
    bots=range(2, 3),
    scenarios=battle.SCENARIOS,
    frame_cost=20,
    dealer="simcore.games.tactics.battle.dealing:deal",
    players={"auto": "about: The built-in AI. It sees the whole field.\n\nAUTO\n"},
    validator="simcore.games.tactics.validation.validator:VALIDATOR",
    roster=battle.roster,
    decisions_per_frame=1,
    turn_taking=TurnTaking("actor", ("activation", "turn"), _PACE),
    vocabulary=VOCABULARY,
    endings=endings_of(_PHRASES, by_clock={Method.END_DICE, Method.TIME_LIMIT}),
    events=(*(_EVENTS[kind] for kind in Event), _OTHER_STEP),
    labels={
        "deed": tuple(order.name for order in Order),
        "die": DICE,
        "cover": lower_names(Cover),
        "phase": names.Phase.labels(),
        "status": names.Status.labels(),
        "action": names.Action.labels(),
        "chooser": names.Chooser.labels(),
        "refusal": tuple(label.replace("_", " ").replace(" ap", " AP") for label in names.Refusal.labels()),
        "trial": names.Trial.labels(),
        "reason": names.Reason.labels(),
        "key": Key.labels(),
        "patch": names.Patch.labels(),
        "priority": names.Priority.labels(),
        "potential_directive": names.PotentialDirective.labels(),
        "pressure_directive": names.PressureDirective.labels(),
    },
    elements={
        **{field: _by_side(field) for field in _SIDE_CHANNELS},
        **{f"{side}_keys": tuple(f"{side}_{key}" for key in Key.labels()) for side in map(str.lower, SIDES)},
    },
    channels=_CHANNELS,
    default_plots=("margin", "wounds"),
    command_field="deed",
    remarks=remarks,
    reasons=reasons,
    controls=_CONTROLS,
    search=Searching(
        "simcore.games.tactics.searching",
        settings={
            "rollout": "aggressive",
            "opponent": "aggressive",
            "horizon": 3,
            "puct": 0.5,
            "prior": "attack",
        },
        player="IF AP == 0 THEN AUTO\n{plan}",
    ),
    objections=("a base would overlap another, or impassable terrain, or the edge",),
    side_names=SIDES,
    frame_seconds=0.5,
    opening=("operative", "berserker"),
    story="simcore.games.tactics.explaining.story:TacticsStory",
    foreign=(_AUDIT,),
)
