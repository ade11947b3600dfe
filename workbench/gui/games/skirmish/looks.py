"""How an ability looks. That follows from its row alone, so a scenario's own looks like what it does."""

from functools import lru_cache
from typing import NamedTuple

from simcore.games.skirmish.parts import Ability
from simcore.games.skirmish.state import MOST_ABILITIES, NEUTRAL, Effect
from workbench.gui.games.skirmish.glyphs import Glyph


class Look(NamedTuple):
    glyph: Glyph
    colour: str
    """A name in the theme."""


PLAIN = Look(Glyph.SWORD, "steel")
WEAKENED = Look(Glyph.SINKING, "arcane")
_EFFECTS = {
    Effect.DOT: Look(Glyph.DROP, "venom"),
    Effect.HOT: Look(Glyph.HEART, "life"),
    Effect.STEALTH: Look(Glyph.MOON, "shade"),
    Effect.ARMOR: Look(Glyph.SHIELD, "stone"),
    Effect.RESIST: Look(Glyph.SHIELD, "stone"),
    Effect.DAMAGE: Look(Glyph.CLAWS, "rage"),
    Effect.ATTACK_RATE: Look(Glyph.SWORD, "rage"),
    Effect.SPEED: Look(Glyph.CHEVRONS, "wind"),
}
"""An ability with several is known by the first."""
_SHOTS = {
    "single": Look(Glyph.BOLT, "steel"),
    "pierce": Look(Glyph.SPEAR, "arcane"),
    "aoe": Look(Glyph.BOMB, "fire"),
}


def effect_look(effect: Effect, strength: float) -> Look:
    return WEAKENED if strength < NEUTRAL[effect] else _EFFECTS[effect]


def shot_look(mode: str, *, homing: bool) -> Look:
    return Look(Glyph.RETICLE, "wind") if homing else _SHOTS.get(mode, _SHOTS["single"])


@lru_cache(maxsize=MOST_ABILITIES)
def look_of(ability: Ability | None) -> Look:
    if ability is None:
        return PLAIN
    if ability.shot:
        return shot_look(ability.shot.mode, homing=ability.shot.homing)
    if ability.damage:
        return PLAIN if ability.kind == "physical" else Look(Glyph.FLAME, "fire")
    if ability.heal:
        return Look(Glyph.CROSS, "life")
    strengths = ability.strengths
    return next(
        (effect_look(each, strengths[each]) for each in _EFFECTS if strengths[each] != NEUTRAL[each]), PLAIN
    )
