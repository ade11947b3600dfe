"""The skirmish: two teams with abilities and projectiles, among boxes. The rules follow brogameagent."""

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
from simcore.game import Game, Setup, Unit
from simcore.games.skirmish import state
from simcore.games.skirmish.parts import FARTHEST, LARGEST, STOCK_ABILITIES
from simcore.games.skirmish.remarks import remarks
from simcore.games.skirmish.scenarios import USUAL_TICKS, layout_of
from simcore.games.skirmish.state import COLOURS, Event, Method
from simcore.games.skirmish.vocabulary import LENGTH, PACE, SECONDS, VOCABULARY
from simcore.scenario import Scenarios

_RULE_SETS = {
    "standard": RuleSet("Each seed moves the starts and varies each hit.", USUAL_TICKS, {"varied": 1}),
    "unvaried": RuleSet("Starts and damage are just as the scenario gives them.", USUAL_TICKS, {"varied": 0}),
}

_PHRASES = {
    Method.ELIMINATION: "by elimination",
    Method.NO_SURVIVOR: "nobody survived",
    Method.TIME_LIMIT: "time ran out",
}

_EVENTS = {
    Event.ATTACK: EventKind("attack", "Attacks", "hits {other} for {amount:.3g}", harms=True),
    Event.SPELL: EventKind(
        "spell", "Abilities", "{ability} hits {other} for {amount:.3g}", Mark.HIT, harms=True
    ),
    Event.SHOT: EventKind(
        "shot", "Abilities", "{ability} hits {other} for {amount:.3g}", Mark.HIT, harms=True
    ),
    Event.DOT: EventKind(
        "dot", "Damage over time", "wears {other} down by {amount:.2g}", harms=True, floods=True
    ),
    Event.CAST: EventKind("cast", "Abilities", "casts {ability}"),
    Event.DODGE: EventKind("dodge", "Attacks", "dodges {other}"),
    Event.SPLASH: EventKind("splash", "Abilities", "{ability} bursts on {other}"),
    Event.BOX: EventKind("box", "Abilities", "{ability} hits a box", failed=True),
    Event.DEATH: EventKind("death", "Deaths", "dies", Mark.DEATH),
}

_COOLDOWNS = tuple(f"cooldown_{slot}" for slot in range(state.SLOTS))
_CHANNELS = {
    "hp": Channel("health", "points", (0, LARGEST), settable=(1, LARGEST), full="max_hp"),
    "mana": Channel("mana", "points", (0, LARGEST), settable=(0, LARGEST), full="max_mana"),
    "dps": Channel("damage per second", "points/s"),
    "balance": Channel("red's lead in health"),
    "enemy_distance": Channel("nearest enemy", LENGTH),
    "speed": Channel("speed", PACE),
    "x": Channel("x", LENGTH, settable=(-FARTHEST, FARTHEST)),
    "z": Channel("z", LENGTH, settable=(-FARTHEST, FARTHEST)),
    "dealt": Channel("damage dealt", "points"),
    "taken": Channel("damage taken", "points"),
    "kills": Channel("kills"),
    "reload": Channel("reload", SECONDS),
    **{key: Channel(key.replace("_", " "), SECONDS, settable=(0, LARGEST)) for key in _COOLDOWNS},
}


def _is_bgar(start: bytes) -> bool:
    """Or its version is there, so that a damaged magic is called that and not taken for another format."""
    return start.startswith(b"BGAR") or start[4:8] == b"\1\0\0\0"


def _roster(setup: Setup) -> tuple[Unit, ...]:
    """A side's bots take its units in turn. With more bots than the scenario has units, it gets more."""
    assert setup.scenario, "a skirmish's setup always has one"
    units = []
    for side, team in enumerate(layout_of(setup.scenario).teams):
        bots = [bot for bot, own in enumerate(setup.teams) if own == side]
        size = max(len(team), len(bots))
        units += [
            Unit(f"{COLOURS[side]}{place + 1 if size > 1 else ''}", side, bots[place % len(bots)])
            for place in range(size)
        ]
    return tuple(units)


GAME = Game(
    name="skirmish",
    title="Skirmish",
    revision=1,
    kernels="simcore.games.skirmish.rules",
    world=state.WORLD,
    rules=state.RULES,
    view=state.VIEW,
    rule_sets=_RULE_SETS,
    bots=range(2, state.MOST_UNITS + 1),
    most_sides=len(COLOURS),
    scenarios=Scenarios("pillars", layout_of, ("teams", "units", "field", "stats", "abilities", "max_ticks")),
    roster=_roster,
    decisions_per_frame=state.MOST_UNITS,
    window=state.WINDOW,
    vocabulary=VOCABULARY,
    search=Searching(
        "simcore.games.skirmish.searching",
        held=state.WINDOW,
        has_tactics=True,
        bench="simcore.games.skirmish.bench:bench",
        settings={"rollout": "aggressive", "opponent": "aggressive"},
        player="IF ENEMY DISTANCE > 12 OR NOT LOS THEN CHASE NEAREST\n{plan}",
    ),
    endings=endings_of(_PHRASES, by_clock={Method.TIME_LIMIT}),
    events=tuple(_EVENTS[kind] for kind in Event),
    labels={
        "deed": tuple(order.name for order in state.Order),
        "drive": lower_names(state.Drive),
        "mode": lower_names(state.Mode),
        "damage_kind": lower_names(state.DamageKind),
        **dict.fromkeys(("attack_result", "cast_result"), lower_names(state.Result)),
        **dict.fromkeys(("ability", "sources", "slots"), tuple(each.name for each in STOCK_ABILITIES)),
    },
    elements={"cooldowns": _COOLDOWNS},
    channels=_CHANNELS,
    default_plots=("hp", "dps", "mana"),
    command_field="deed",
    remarks=remarks,
    controls={
        "W": "STEP N",
        "S": "STEP S",
        "A": "STEP W",
        "D": "STEP E",
        "Space": "ATTACK",
        "Q": "CAST FIREBALL",
        "E": "CAST HEAL",
    },
    floor=("x", "z"),
    objections=("a unit would stand in a box", "the dead stay dead"),
    turn_word="tick",
    frame_seconds=state.USUAL_DT,
    opening=("brawler", "skirmisher"),
    story="simcore.games.skirmish.story:SkirmishStory",
    foreign=(
        ForeignFormat(
            "brogameagent replay",
            ".bgar",
            _is_bgar,
            "a file that starts with the magic BGAR",
            reader="simcore.games.skirmish.bgar.importing:read_bgar",
            writer="simcore.games.skirmish.bgar.writing:write_bgar",
            answers="simcore.games.skirmish.bgar.answers:BgarAnswers",
        ),
    ),
)
