"""What an audit holds, as far as it is read. All but a few fields may be absent or null."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta

from simcore.games.tactics import names
from simcore.terrain.limits import MOST_SIZ, VISIBILITIES
from simcore.terrain.pieces import FARTHEST

VERSION = "1.0"
MOST_BYTES, MOST_MODELS, MOST_STEPS = 64_000_000, 64, 50_000
"""There may be as many turns, and as many activations, as steps."""
MOST_TOKENS = 100

Name: TypeAlias = Annotated[str, Meta(max_length=500)]
Tokens: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_TOKENS)]
Small: TypeAlias = Annotated[int, Meta(ge=-30_000, le=30_000)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
Real: TypeAlias = Annotated[float, Meta(ge=-1e9, le=1e9)]
Coordinate: TypeAlias = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Party: TypeAlias = Annotated[int, Meta(ge=-1, le=1)]
Cover: TypeAlias = Literal["none", "soft", "hard", "blocking"]
if TYPE_CHECKING:
    Trial: TypeAlias = str
    Die: TypeAlias = str
    Reason: TypeAlias = str
else:
    Trial, Die, Reason = Literal[names.Trial.labels()], Literal[names.DICE], Literal[names.Reason.labels()]


class _Object(msgspec.Struct, rename="camel", gc=False):
    pass


class Point(_Object):
    x: Coordinate
    y: Coordinate


class State(_Object):
    wounds: Tokens | None = None
    delay_tokens: Tokens | None = None
    fear_tokens: Tokens | None = None
    is_ko: bool | None = msgspec.field(default=None, name="isKOd")
    is_eliminated: bool | None = None
    is_hidden: bool | None = None
    is_waiting: bool | None = None


class Vector(_Object):
    kind: str | None = None
    start: Point | None = msgspec.field(default=None, name="from")
    to: Point | None = None
    blocked: bool | None = None
    source_model_id: Name | None = None
    target_model_id: Name | None = None
    cover: Cover | None = None
    orm: Small | None = None


class Mention(_Object):
    """A target, or an affected model."""

    model_id: Name | None = None
    side: Name | None = None
    before: State | None = None
    after: State | None = None
    position_after: Point | None = None


class Interaction(_Object):
    kind: Name | None = None
    source_model_id: Name | None = None
    target_model_id: Name | None = None
    success: bool | None = None


class OpposedTest(_Object):
    passed: bool | None = msgspec.field(default=None, name="pass")
    score: Real | None = None


class RangeCheck(_Object):
    weapon_or_mu: Real | None = None
    effective_or_mu: Real | None = None
    orm: Small | None = None


class Event(_Object):
    kind: Name
    unit: Name | None = None
    other: Name | None = None
    amount: Real = 0.0
    action: Name | None = None
    refusal: Name | None = None
    key: Name | None = None


class Roll(_Object):
    party: Party
    face: Annotated[int, Meta(ge=1, le=6)]
    die: Die | None = None


class Modifier(_Object):
    party: Party
    reason: Reason
    die: Die
    count: Annotated[int, Meta(ge=-100, le=100)]


class Test(_Object):
    trial: Trial
    unit: Name | None = None
    other: Name | None = None
    attribute: Small | None = None
    other_attribute: Small | None = None
    score: Small = 0
    other_score: Small = 0
    armour: Small | None = None
    impact: Small | None = None
    rolls: list[Roll] = []
    modifiers: list[Modifier] = []


class Own(_Object):
    """What only Ringside writes of a step."""

    events: list[Event]
    tests: list[Test] = []
    deed: Name | None = None
    chooser: Name | None = None


class Details(_Object):
    """The simulator's parts have no fixed shape, and may be cut down to a string."""

    weapon_name: Any = None
    normalized: Any = None
    attack_result: msgspec.Raw = msgspec.Raw(b"null")
    react: Any = None
    ringside: Own | None = None


class Step(_Object):
    action_type: Annotated[str, Meta(min_length=1, max_length=100)]
    success: bool
    actor_position_before: Point
    actor_position_after: Point | None = None
    """Only a model that has left the field may lack it."""
    result_code: str | None = None
    decision_reason: str | None = None
    ap_before: Small | None = None
    ap_after: Small | None = None
    actor_state_before: State | None = None
    actor_state_after: State | None = None
    vectors: list[Vector] | None = None
    targets: list[Mention] | None = None
    affected_models: list[Mention] | None = None
    interactions: list[Interaction] | None = None
    opposed_test: OpposedTest | None = None
    range_check: RangeCheck | None = None
    details: Details | str | None = None


class Activation(_Object):
    model_id: Name
    side_name: Name
    steps: list[Step] | None = None
    side_index: Small | None = None
    initiative: Real | None = None
    ap_start: Small | None = None
    ap_end: Small | None = None
    delay_tokens_at_start: Tokens | None = None
    delay_tokens_after_upkeep: Tokens | None = None
    wait_at_start: bool | None = None
    wait_maintained: bool | None = None
    wait_upkeep_paid: bool | None = None
    skipped_reason: Name | None = None


class Decision(_Object):
    side_id: Name | None = None
    doctrine: Name | None = None
    trace: Any = None


class Turn(_Object):
    turn: Count | None = None
    activations: list[Activation] | None = None
    coordinator_decisions: list[Decision] | None = None


class Session(_Object):
    mission_id: Name | None = None
    mission_name: Name | None = None
    seed: Any = None
    lighting: Name | None = None
    visibility_or_mu: Annotated[float, Meta(gt=0, le=10 * VISIBILITIES[1])] | None = None


class Table(_Object):
    width_mu: float
    height_mu: float
    export_path: str | None = None


class PieceMeta(_Object):
    name: Name | None = None
    category: Name | None = None
    rotation_degrees: Real | None = None
    rules: dict[str, Any] | None = None
    """Ringside's, for a kind that only its battlefield describes: its entry in `terrainTypes`."""


class Piece(_Object):
    vertices: list[Point]
    type: Name | None = None
    meta: PieceMeta | None = None


class Side(_Object):
    name: Name | None = None
    side_index: Small | None = None
    tactical_doctrine: Name | None = None


class Character(_Object):
    id: Name
    side_name: Name | None = None
    side_index: Small | None = None
    profile_id: Name | None = None
    loadout_id: Name | None = None
    total_bp: Annotated[float, Meta(ge=-1e6, le=1e6)] | None = None
    # Only Ringside writes the rest.
    position: Point | None = None
    state: State | None = None
    source_id: Name | None = None
    lineage: Name | None = None
    siz: Annotated[int, Meta(ge=0, le=MOST_SIZ)] | None = None
    attributes: dict[Name, Small] | None = None
    traits: list[Name] | None = None


class Profile(_Object):
    id: Name | None = None
    archetype: Any = None
    loadout_id: Name | None = None


class Loadout(_Object):
    id: Name | None = None
    weapons: list[Name] | None = None
    armors: list[Name] | None = None
    melee: Name | None = None
    ranged: Name | None = None


class Entities(_Object):
    sides: list[Side] | None = None
    characters: list[Character] | None = None
    profiles: list[Profile] | None = None
    loadouts: list[Loadout] | None = None


class Result(_Object):
    winner: Name | None = None
    reason: Name | None = None
    vp_by_side: dict[str, Small] | None = None
    rp_by_side: dict[str, Small] | None = None


class Audit(_Object):
    battlefield: Table | None = None
    turns: list[Turn] | None = None
    """These two are needed, but the reader has more to say about a file without them."""
    version: Any = VERSION
    session: Session | None = None
    terrain: list[Piece] | None = None
    entities: Entities | None = None
    result: Result | None = None
    dimensions: Any = None
    """It marks a battlefield."""
