"""The tank arena: tanks drive, scan and shoot. The classic rules are those of JRobots."""

from simcore.declarations import Channel, EventKind, ForeignFormat, Mark, RuleSet, Searching, endings_of
from simcore.game import Game, Setup, Unit
from simcore.games.tank import state
from simcore.games.tank.remarks import remarks
from simcore.games.tank.state import Event, Method
from simcore.games.tank.vocabulary import DEGREES, PACE, VOCABULARY

_RULE_SETS = {
    "standard": RuleSet(
        "Up to eight tanks, with turrets, solid hulls and random starts.",
        max_turns=2000,
        numbers={"shot_cost": 2, "bullet_speed": 12, "damage": 10, "refund": 4, "stray": 1, "reload": 10}
        | {"drain": 0.25, "drain_from": 1500}
        | dict.fromkeys(state.SWITCHES, 1),
    ),
    "classic": RuleSet(
        "JRobots, match for match: two tanks, and no chance.",
        max_turns=2000,
        numbers={"shot_cost": 5, "bullet_speed": 8, "damage": 10, "refund": 0, "stray": 0, "reload": 0}
        | {"drain": 0, "drain_from": 0}
        | dict.fromkeys(state.SWITCHES, 0),
        bots=range(2, 3),
    ),
}

_PHRASES = {
    Method.ELIMINATION: "by elimination",
    Method.NO_SURVIVOR: "no tank survived",
    Method.TIME_LIMIT: "time ran out",
}

_EVENTS = {
    Event.FIRE: EventKind("fire", "Shots", "fires"),
    Event.HIT: EventKind("hit", "Hits", "hits {other} for {amount:g}", Mark.HIT, harms=True),
    Event.RAM: EventKind("ram", "Collisions", "rams {other}", harms=True),
    Event.WALL: EventKind("wall", "Collisions", "drives into the wall", failed=True),
    Event.DEATH: EventKind("death", "Deaths", "is destroyed", Mark.DEATH),
    Event.END: EventKind("end", "Deaths", "(end of the match)"),
    Event.TOO_WEAK: EventKind(
        "too_weak", "Failed actions", "cannot fire with {amount:g} energy", failed=True
    ),
    Event.FIXED_GUN: EventKind("fixed_gun", "Failed actions", "classic FIRE ignores its angle", failed=True),
    Event.FIXED_BEAM: EventKind(
        "fixed_beam", "Failed actions", "classic SCAN ignores its width", failed=True
    ),
}

_CHANNELS = {
    "energy": Channel("energy", "points", (0, state.FULL_ENERGY), (1, state.FULL_ENERGY)),
    "enemy_distance": Channel("nearest enemy", "px"),
    "speed": Channel("speed", PACE),
    "heading": Channel("heading", DEGREES, settable=(-360, 360)),
    "x": Channel("x", "px", settable=(0, state.WIDTH)),
    "y": Channel("y", "px", settable=(0, state.HEIGHT)),
    "wall": Channel("nearest wall", "px"),
    "hit": Channel("damage taken", "points"),
    "reload": Channel("reload", "ticks"),
    "travel_left": Channel("travel left", "px"),
    "turn_left": Channel("turn left", DEGREES),
    "scanned_heading": Channel("scanned heading", DEGREES),
    "scanned_speed": Channel("scanned speed", PACE),
    "scanned_energy": Channel("scanned energy", "points"),
}


def _roster(setup: Setup) -> tuple[Unit, ...]:
    """Named after their sides' colours; teammates are numbered."""
    teams = setup.teams
    numbers = (
        teams[: bot + 1].count(side) if teams.count(side) > 1 else "" for bot, side in enumerate(teams)
    )
    return tuple(
        Unit(f"{state.COLOURS[side]}{number}", side, bot)
        for bot, (side, number) in enumerate(zip(teams, numbers, strict=True))
    )


def _is_json(start: bytes) -> bool:
    return start.decode("utf-8-sig", errors="replace").lstrip().startswith(("{", "["))


GAME = Game(
    name="tank",
    title="Tank",
    revision=1,
    kernels="simcore.games.tank.rules",
    world=state.WORLD,
    rules=state.RULES,
    view=state.VIEW,
    rule_sets=_RULE_SETS,
    bots=range(2, state.MOST_TANKS + 1),
    roster=_roster,
    decisions_per_frame=state.MOST_TANKS,
    vocabulary=VOCABULARY,
    search=Searching(
        "simcore.games.tank.choices",
        held=state.HELD,
        settings={"rollout": "aggressive", "opponent": "program", "horizon": 12, "uct": 0.3},
        player=f"IF TICK % {state.HELD} == 0 THEN {{plan}}",
    ),
    endings=endings_of(_PHRASES, by_clock={Method.TIME_LIMIT}),
    events=tuple(_EVENTS[kind] for kind in Event),
    labels={"deed": state.DEEDS},
    channels=_CHANNELS,
    default_plots=("energy", "enemy_distance", "speed"),
    command_field="deed",
    remarks=remarks,
    controls={
        "W": f"MOVE {state.TOP_SPEED:g}",
        "S": f"MOVE -{state.TOP_SPEED:g}",
        "A": f"TURN -{state.TURN_RATE:g}",
        "D": f"TURN {state.TURN_RATE:g}",
        "Space": "FIRE",
        "Q": "STOP",
        "E": "WAIT",
    },
    objections=("two hulls would overlap", "a destroyed tank stays destroyed"),
    turn_word="tick",
    frame_seconds=1 / 30,
    opening=("rammer", "wall_hugger"),
    story="simcore.games.tank.story:TankStory",
    foreign=(
        ForeignFormat(
            "JRobots replay",
            ".json",
            _is_json,
            "UTF-8 text that starts with { or [",
            reader="simcore.games.tank.jrobots.reading:read_json",
            writer="simcore.games.tank.jrobots.writing:write_json",
            keys=("replay", "arenaWidth", "arenaHeight", "totalTicks", "winnerId", "robots"),
        ),
    ),
)
