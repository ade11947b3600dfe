"""How each lineage looks. A sheet has a crown for each of its columns, and a mark for each of its rows."""

from typing import NamedTuple

from workbench.gui.games.tactics.portraits import crowns as c
from workbench.gui.games.tactics.portraits import faces as f
from workbench.gui.games.tactics.portraits import marks as m
from workbench.gui.games.tactics.portraits.looks import Part, nothing

SQUARE = "0,-31 15,-28 22,-15 22,5 19,19 9,27 0,28.6"
OVAL = "0,-31 14,-28 21,-14 21,3 16,17 7,25 0,27"
ANGULAR = "0,-31 14,-28 21,-14 23,3 16,19 7,27 0,28"
SLENDER = "0,-31 13,-28 20,-14 20,1 14,17 5,27 0,29.6"
ROUND = "0,-29 16,-25 24,-12 27,6 21,21 10,27 0,28"
HEAVY = "0,-30 13,-28 21,-16 24,2 28,17 19,29 0,32"
WEDGE = "0,-30 12,-27 22,-16 25,-2 21,13 12,26 0,30"
POINTED = "0,-29 15,-26 23,-13 23,3 17,17 7,26 0,31!"
SMALL = "0,-26 14,-23 22,-11 23,4 17,16 8,23 0,24"


class People(NamedTuple):
    head: str
    face: Part
    ears: Part
    collar: Part
    crowns: tuple[c.Crown, ...]
    marks: tuple[Part, ...]
    backdrop: str
    skins: str
    """Colours, as are the next two."""
    hairs: str
    eyes: str
    neck: float = 10


_NORTHERN = (
    "f2c9a4 e8b48c dda278 f5d5b8 b07a52",
    "c9772e e2bc62 5a3a22 8c4a24 b9b4ac 2e2622",
    "3f7fc0 4f9160 7a5230",
)

PEOPLES = {
    "Quaggkhir male": People(
        SQUARE,
        f.man,
        f.small_ears,
        f.furs,
        (c.CROPPED, c.HELM, c.LONG, c.BALD, c.SHAGGY, c.HOOD, c.KNOT, c.HORNED_HELM),
        (m.beard, nothing, m.moustache, m.patch, m.goatee, m.scar),
        "5f7f9e",
        *_NORTHERN,
        neck=12,
    ),
    "Quaggkhir female": People(
        OVAL,
        f.woman,
        f.small_ears,
        f.furs,
        (c.BRAIDS, c.FLOWING, c.MAIDEN_HELM, c.BOB, c.TAIL, c.HOOD, c.BUNS, c.CIRCLET),
        (nothing, m.freckles, m.stripes, m.earrings, m.scar, m.patch),
        "9a7694",
        *_NORTHERN,
        neck=8,
    ),
    "Eniyaski": People(
        ANGULAR,
        f.man,
        f.small_ears,
        f.beads,
        (c.FEATHER, c.MOHAWK, c.BAND, c.PLUMES, c.BRAIDS, c.SCALP_LOCK, c.BOB, c.SKULL),
        (m.stripes, m.mask, nothing, m.runes, m.earrings, m.scar),
        "4f9e94",
        "c98552 e6b98e d49662 8f5c3a",
        "1f1a1e 24424e 6a2a22 d8d6da",
        "4a2c18 6b4320",
    ),
    "Vasikhan": People(
        OVAL,
        f.man,
        f.small_ears,
        f.gorget,
        (c.TURBAN, c.SPIRE, c.CURLS, c.FEZ, c.BALD, c.HOOD, c.TIARA, c.KERCHIEF),
        (m.goatee, m.earrings, m.veil, m.beard, nothing, m.moustache),
        "d1a04e",
        "8a5634 744528 b98558 dcae82",
        "1a1518 2a1e1c d9d4cc",
        "b9822e 4a2c18 5f7d3a",
    ),
    "Akrunai-Auldaran": People(
        SLENDER,
        f.alef,
        f.long_ears,
        f.high_collar,
        (c.CIRCLET, c.FLOWING, c.TIARA, c.TAIL, c.KNOT, c.SPIRE, c.BRAIDS, c.SWEPT),
        (nothing, m.runes, m.earrings, m.veil, m.freckles, m.scar),
        "4d66b3",
        "fbe8d2 f6dfc0 f3e2d8",
        "f4f0e4 f2d98a cfd8ea e8c9a0",
        "49b5d6 8f6fe0 56b98a",
        neck=7,
    ),
    "Akrunai-Borondan": People(
        SLENDER,
        f.alef,
        f.long_ears,
        f.scarf,
        (c.ANTLERS, c.WREATH, c.SHAGGY, c.MOHAWK, c.LONG, c.FEATHER, c.TAIL, c.BOB),
        (m.runes, m.mask, nothing, m.stripes, m.patch, m.spots),
        "3f6b48",
        "9a93b8 8783a8 a79bb5 7f8cab",
        "1f2233 e9e6f2 7a2f3c 2f5247",
        "f0b62e e8683a b5e04a",
        neck=7,
    ),
    "Indelan": People(
        ROUND,
        f.babbita,
        f.round_ears,
        f.scarf,
        (c.CURLS, c.HAT, c.CAP, c.GARLAND, c.BUNS, c.KERCHIEF, c.SHAGGY, c.GOGGLES),
        (m.freckles, m.whiskers, m.pipe, nothing, m.spectacles, m.moustache),
        "93b061",
        "f4c6a0 e6ad82 d49a6c f8d6b6",
        "8a4c22 c8742c 4c3020 dcb060",
        "6b4320 4f9160 3f7fc0",
    ),
    "Orogu": People(
        HEAVY,
        f.orok,
        f.torn_ears,
        f.pauldrons,
        (c.MOHAWK, c.HORNED_HELM, c.SCALP_LOCK, c.BALD, c.SKULL, c.SHAGGY, c.HELM, c.BRAIDS),
        (m.scar, m.nose_bone, m.mask, m.patch, m.whiskers, m.earrings),
        "9c4438",
        "6f9455 5c8258 84995a 70877a",
        "1f1a1e 3a2a22 b9b4ac 7d2a22",
        "f2c230 f0702e e8463a",
        neck=17,
    ),
    "Jhasu": People(
        WEDGE,
        f.jhastra,
        f.frill,
        f.beads,
        (c.FIN, c.FAN, c.SPIKES, c.QUILLS, c.STUBS, c.RAM, c.PLUMES._replace(front=nothing), c.HORNS),
        (nothing, m.spots, m.barbels, m.stripes, m.scar, m.mask),
        "c9b27c",
        "2fa392 3a8fb5 4bab62 2b7f86",
        "f0782e e84a5f f2c230 b45fd6",
        "f7d83a ffa630 d6f05a",
        neck=13,
    ),
    "Globlin": People(
        POINTED,
        f.golbrini,
        f.bat_ears,
        f.strap,
        (c.BALD, c.CAP, c.MOHAWK, c.GOGGLES, c.KERCHIEF, c.HELM, c.SHAGGY, c.SCALP_LOCK),
        (nothing, m.earrings, m.patch, m.spots, m.scar, m.stripes),
        "64508f",
        "a9c23f 93b83a bfc44a 86b04e",
        "2a2226 c4442a 5a3a22 e6e0d0",
        "ffe14a ff8a3a ff5a4a",
        neck=6,
    ),
    "Kolboh": People(
        SMALL,
        f.korkbul,
        f.hound_ears,
        f.strap,
        (c.SPIKES, c.CANDLE, c.RAM, c.STUBS, c.GOGGLES, c.FIN, c.SKULL, c.QUILLS),
        (nothing, m.spots, m.barbels, m.patch, m.stripes, m.whiskers),
        "46525f",
        "cf6238 b84a34 d9823c a85a44",
        "f0d9a8 5a2a22 f2a63a",
        "ffd84a 9fe86a 8fdcf0",
        neck=7,
    ),
}
