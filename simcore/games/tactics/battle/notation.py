"""The rulebook's shorthand, such as `STR+2m` and `Laden 2`."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from simcore.errors import did_you_mean
from simcore.games.tactics.names import DICE, Trait
from simcore.schemas import Fault

MOST_DICE, MOST_OF_A_TRAIT, MOST_REACH = 4, 9, 2
_TERM = r"(str|\d{1,9}[mbw]?)"
_TRAITS = {trait.name.title(): trait for trait in Trait}
_COUNTED = (Trait.LADEN, Trait.RELOAD)


class Formula(NamedTuple):
    flat: int = 0
    adds_str: bool = False
    dice: tuple[int, ...] = (0,) * len(DICE)

    def value(self, strength: int) -> int:
        return max(self.flat + strength * self.adds_str, 0)


def formula(written: str | int, key: str, example: str) -> Formula:
    text = re.sub(r"\s*([+-])\s*", r"\1", str(written).replace("−", "-").strip().lower())
    if not re.fullmatch(rf"[+-]?{_TERM}([+-]{_TERM})*", text, re.ASCII) or "-str" in text:
        raise Fault(key, f'write it like "{example}", not "{written!s:.40}"')
    if text.count("str") > 1:
        raise Fault(key, "STR may be added only once")
    sums: Counter[str] = Counter()
    for number, die in re.findall(r"(-?\d+)([mbw]?)", text):
        sums[die] += int(number)
    if any(abs(sums[die]) > MOST_DICE for die in DICE):
        raise Fault(key, f"it may have at most {MOST_DICE} dice of a kind")
    return Formula(sums[""], "str" in text, tuple(sums[die] for die in DICE))


def traits(written: Iterable[str], key: str, allowed: Collection[Trait], owner: str) -> Counter[Trait]:
    found: Counter[Trait] = Counter()
    for number, text in enumerate(written):
        place, parts = f"{key}[{number}]", re.fullmatch(r"([A-Za-z]+)\s*([0-9]{0,9})", text.strip())
        name = parts[1].title() if parts else text
        if not parts or name not in _TRAITS:
            known = [name for name, trait in _TRAITS.items() if trait in allowed]
            advice = did_you_mean(name, _TRAITS) or f"; {owner} may have {', '.join(known)}"
            raise Fault(place, f"no trait is called {text:.40}{advice}")
        if (trait := _TRAITS[name]) not in allowed:
            raise Fault(place, f"{name} does nothing for {owner}")
        found[trait] += int(parts[2] or 1)
        if found[trait] > (most := MOST_REACH if trait is Trait.REACH else MOST_OF_A_TRAIT):
            raise Fault(place, f"{name} may be at most {most}")
    return +found


def trait_words(counts: Mapping[Trait, int]) -> tuple[str, ...]:
    return tuple(
        f"{trait.name.title()} {count}" if count > 1 or trait in _COUNTED else trait.name.title()
        for trait, count in counts.items()
    )
