"""The peoples of the game. Each lineage has a sheet of portraits."""

from typing import NamedTuple


class Lineage(NamedTuple):
    name: str
    species: str
    ancestry: str
    siz: int


LINEAGES = (
    Lineage("Quaggkhir male", "Humaniki", "Human", 3),
    Lineage("Quaggkhir female", "Humaniki", "Human", 3),
    Lineage("Eniyaski", "Humaniki", "Human", 3),
    Lineage("Vasikhan", "Humaniki", "Human", 3),
    Lineage("Akrunai-Auldaran", "Humaniki", "Alef", 3),
    Lineage("Akrunai-Borondan", "Humaniki", "Alef", 3),
    Lineage("Indelan", "Humaniki", "Babbita", 3),
    Lineage("Orogu", "Orogulun", "Orok", 3),
    Lineage("Jhasu", "Jhastruj", "Jhastra", 2),
    Lineage("Globlin", "Gorblun", "Golbrini", 2),
    Lineage("Kolboh", "Klobalun", "Korkbul", 1),
)
"""The first is the usual one."""
