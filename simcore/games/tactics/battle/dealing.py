"""What a seed deals: the terrain, and the forces on it."""

import hashlib
import random
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.game import Setup
from simcore.games.tactics.battle.forces import Force
from simcore.games.tactics.battle.grounds import field_for, terrain_for
from simcore.games.tactics.battle.scenarios import Battle, battle_of
from simcore.games.tactics.desk import Table, own_desk
from simcore.games.tactics.lineages import LINEAGES
from simcore.games.tactics.muster import Muster, Soldier
from simcore.games.tactics.names import ALPHA, BRAVO
from simcore.games.tactics.state import PROFILE, RULES
from simcore.terrain.ground import unpacked
from simcore.terrain.kinds import VISIBILITY


@dataclass(frozen=True, eq=False)
class Dealt:
    battle: Battle
    seed: int
    forces: tuple[Force, Force]
    rules: NDArray[np.void]
    grounds: NDArray[np.void]

    def rule_sets(self) -> Any:
        return (Table(self.rules[0], self.grounds[0], own_desk()),)

    def preamble(self) -> bytes:
        return muster_for(self.battle, self.seed).preamble()


def deal(setup: Setup, rules: NDArray[np.void], seed: int) -> Dealt:
    assert setup.scenario, "a battle's setup always has one"
    battle = battle_of(setup.scenario)
    if rules["version"][0] != battle.numbers["version"]:
        raise RingsideError("the tactics data files are not those that this match was set up with")
    return _dealt(battle, rules.tobytes(), seed)


def muster_for(battle: Battle, seed: int) -> Muster:
    field = field_for(battle, seed)
    return Muster(
        field=field,
        lighting=battle.lighting,
        visibility=VISIBILITY[battle.lighting],
        soldiers=soldiers_for(battle, seed),
        notes=tuple(
            f"{warning}." if battle.field else f"The terrain was {warning}." for warning in field.warnings
        ),
    )


def soldiers_for(battle: Battle, seed: int) -> tuple[Soldier, ...]:
    """Each drawn side is of one people, as far as its SIZ allows. That changes only the portraits."""
    chance = random.Random(f"{seed} peoples").random
    peoples = sorted(LINEAGES, key=lambda _: chance())
    soldiers = []
    for side, force in enumerate(battle.forces(seed)):
        among = LINEAGES if battle.written[side] else peoples[:: 1 if side == ALPHA else -1]
        for fighter in force:
            soldiers.append(
                fighter.soldier(next((each.name for each in among if each.siz == fighter.siz), ""))
            )
    return tuple(soldiers)


@lru_cache(8)
def _dealt(battle: Battle, filled: bytes, seed: int) -> Dealt:
    rules, forces = np.frombuffer(bytearray(filled), RULES), battle.forces(seed)
    terrain, profiles = (
        terrain_for(battle, seed),
        b"".join(each.profile for force in forces for each in force),
    )
    seated = rules["profiles"][0, : len(profiles) // PROFILE.itemsize]
    seated.view(np.uint8)[:] = np.frombuffer(profiles, np.uint8)
    seated["side"][len(forces[ALPHA]) :], rules["zone_depth"] = BRAVO, terrain.zone_depth
    digest = hashlib.blake2b(terrain.digest + rules.view(np.uint8).tobytes(), digest_size=8).digest()
    rules["version"] = int.from_bytes(digest, "little") or 1
    return Dealt(battle, seed, forces, rules, unpacked(terrain.ground))
