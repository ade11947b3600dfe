"""What is on top of a head: hair, hats, horns and crests. A call sign's column picks one."""

from typing import NamedTuple

from PySide6.QtGui import QColor

from workbench.gui.drawing import faded
from workbench.gui.games.tactics.portraits.looks import Looks, Part, nothing
from workbench.gui.games.tactics.portraits.sketch import BONE, GOLD, IRON, LEATHER, WHITE, Sketch, shade, tint

FLAME, LEAF, LENS = QColor("#ffb02e"), QColor("#6fae4a"), QColor("#9fe3ee")
_CURLS = ((0, -31), (10, -30), (18, -25), (23, -17), (5, -24), (14, -21))


class Crown(NamedTuple):
    front: Part
    back: Part = nothing
    """Behind the head and the ears."""


def _together(*parts: Part) -> Part:
    def draw(sketch: Sketch, looks: Looks) -> None:
        for part in parts:
            part(sketch, looks)

    return draw


def _shine(sketch: Sketch, colour: QColor) -> None:
    sketch.line("-16,-24 -11,-29 -4,-31", faded(tint(colour, 0.5), 0.7), 1.8)


def _cropped(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-35 15,-32 23,-21 23,-4! 19,-10! 17,-19! 8,-21 0,-19!", looks.hair)
    _shine(sketch, looks.hair)


def _parted(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-35! 14,-33 23,-22 24,-2! 19,-9 11,-18 0,-25!", looks.hair)
    _shine(sketch, looks.hair)


def _swept(sketch: Sketch, looks: Looks) -> None:
    sketch.one("-24,0! -25,-20 -14,-34 4,-37 19,-31 25,-18 23,-2! 18,-13 12,-22! 0,-15 -18,-11!", looks.hair)
    _shine(sketch, looks.hair)


def _shaggy(sketch: Sketch, looks: Looks) -> None:
    top = "-25,0! -30,-13! -25,-17! -28,-29! -18,-30! -15,-40! -6,-35! 2,-43! 8,-35! 19,-38! 20,-29! 29,-25!"
    sketch.one(
        f"{top} 25,-17! 29,-10! 23,0! 18,-16! 12,-14! 8,-21! 0,-15! -4,-21! -13,-15! -18,-17!", looks.hair
    )


def _fringe(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-36 16,-32 25,-18 27,4 25,19! 18,17! 19,0 17,-14! 0,-15", looks.hair)
    _shine(sketch, looks.hair)


def _curls(sketch: Sketch, looks: Looks) -> None:
    for x, y in _CURLS:
        sketch.ovals(x, y, 7, 6.6, looks.hair, True)
    for x, y in _CURLS:
        sketch.ovals(x, y, 5.4, 5, looks.hair)
        sketch.oval(-x - 1, y - 2, 2.2, 1.4, tint(looks.hair, 0.22))


def _bald(sketch: Sketch, looks: Looks) -> None:
    _shine(sketch, looks.skin)


def _mohawk(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-48! 3,-41! 8,-45! 7,-36! 10,-36! 5,-22 0,-17!", looks.hair)


def _mane(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-35 19,-30 28,-10 29,14 33,36! 22,33! 0,30", shade(looks.hair, 0.2))


def _knot(sketch: Sketch, looks: Looks) -> None:
    sketch.oval(0, -39, 9, 8, looks.hair, True)
    sketch.line("-13,-44 13,-37", GOLD, 1.8)


def _buns(sketch: Sketch, looks: Looks) -> None:
    sketch.ovals(22, -28, 9.6, 9.6, looks.hair, True)


def _tail(sketch: Sketch, looks: Looks) -> None:
    sketch.one("-2,-33! 6,-44 24,-38 35,-16 33,18! 26,-2 20,-24!", shade(looks.hair, 0.12))


def _braids(sketch: Sketch, looks: Looks) -> None:
    for step in range(5, -1, -1):
        sketch.ovals(22.6 + step % 2, 5 + step * 6, 4.4, 4.4, looks.hair, True)
    sketch.lines("20,32 27,32", looks.paint, 2.4)


def _band(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-23 22.6,-20! 23,-14! 0,-17", looks.paint)
    for x in (0, 8, 16):
        sketch.ovals(x, -20 + x * x / 170, 1.3, 1.3, BONE)


def _circlet(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-19! 10,-22 22,-20! 22,-17! 10,-19 0,-14!", GOLD)
    sketch.whole("0,-25! 3.4,-19! 0,-13!", looks.paint)


def _tiara(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-45! 5,-28! 12,-38! 14,-26! 23,-32! 21,-18! 0,-20", GOLD)
    sketch.oval(0, -26, 2.4, 3, looks.paint, True)


def _feather(sketch: Sketch, looks: Looks) -> None:
    sketch.one("13,-22! 14,-35 27,-44! 26,-30", WHITE)
    sketch.one("19,-40! 27,-44! 27,-35!", looks.paint, inked=False)


def _plumes(sketch: Sketch, looks: Looks) -> None:
    for outline, colour in (
        ("18,-10! 28,-24 42,-23! 34,-12", looks.paint),
        ("12,-20! 19,-35 33,-37! 28,-23", WHITE),
        ("4,-26! 6,-41 18,-46! 18,-31", looks.paint),
    ):
        sketch.pair(outline, colour)
    sketch.whole("0,-50! 5.6,-39 0,-24!", WHITE)


def _cowl(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-44! 21,-33 32,-8 32,18 22,35 0,38", shade(looks.cloth, 0.5))


def _hood(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-44! 21,-33 32,-8 32,18 20,36 3,42! 19,22 22,0 16,-15 0,-22!", looks.cloth)
    sketch.lines("0,-22! 16,-15 22,0 19,22 3,42", tint(looks.cloth, 0.35), 1.5)


def _helm(sketch: Sketch, looks: Looks) -> None:
    sketch.shadow(sketch.whole("0,-41! 15,-34 24,-21 25,-11! 0,-13", IRON), faded(shade(IRON, 0.6), 0.4))
    sketch.whole("0,-18 25,-16! 25.6,-10! 3,-12! 2.4,4! 0,6!", shade(IRON, 0.22))
    sketch.ovals(10, -14.6, 1, 1, WHITE)
    sketch.ovals(19, -13.6, 1, 1, WHITE)
    _shine(sketch, IRON)


def _spire(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("19,-13! 25,-13! 29,20! 20,16!", shade(IRON, 0.3))
    sketch.shadow(sketch.whole("0,-50! 4,-39 19,-30 24,-14! 0,-15", GOLD), faded(shade(GOLD, 0.6), 0.4))
    sketch.whole("0,-20 24,-18! 24.6,-12! 0,-14", looks.cloth)


def _horns(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("16,-27! 27,-29 27,-42! 36,-29 32,-19 20,-15!", BONE)


def _spikes(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("6,-22! 10,-34 18,-45! 18,-31 17,-18!", BONE)
    sketch.lines("10,-31 17,-29", shade(BONE, 0.4), 1)


def _ram(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("7,-24! 17,-37 32,-33 38,-19 30,-8! 31,-20 25,-27 17,-18!", shade(BONE, 0.15))
    sketch.lines("22,-36 22,-27", shade(BONE, 0.5), 1)
    sketch.lines("34,-29 29,-24", shade(BONE, 0.5), 1)


def _stubs(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("11,-20! 19,-32! 19,-16!", BONE)
    sketch.pair("3,-24! 8,-37! 10,-22!", BONE)


def _antlers(sketch: Sketch, looks: Looks) -> None:
    for branch in ("10,-29 17,-37 22,-43", "16,-36 26,-34 32,-36", "14,-34 10,-41 11,-47"):
        sketch.lines(branch, shade(BONE, 0.2), 3)


def _wreath(sketch: Sketch, looks: Looks) -> None:
    for leaf in (
        "16,-15! 19,-25 28,-27! 25,-18",
        "9,-20! 11,-29 19,-34! 18,-23",
        "1,-21! 2,-30 9,-35! 9,-25",
    ):
        sketch.pair(leaf, LEAF)
    sketch.oval(0, -21, 2.6, 2.6, looks.paint, True)


def _turban(sketch: Sketch, looks: Looks) -> None:
    cloth = tint(looks.cloth, 0.75 * (looks.mood % 2))
    sketch.shadow(
        sketch.whole("0,-43 19,-38 29,-24 24,-6! 13,-14 0,-20!", cloth), faded(shade(cloth, 0.6), 0.35)
    )
    sketch.lines("0,-20 14,-25 27,-18", shade(cloth, 0.4), 1.1)
    sketch.lines("0,-24 11,-33 23,-33", shade(cloth, 0.4), 1.1)
    sketch.oval(0, -23, 4, 5, GOLD, True)
    sketch.oval(0, -23, 2, 2.8, looks.paint)


def _fez(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-44 14,-42! 20,-20! 0,-19", looks.cloth)
    sketch.whole("0,-24 19,-25! 20,-20! 0,-19", GOLD)
    sketch.line("0,-43 14,-41 22,-29", GOLD, 1.8)


def _cap(sketch: Sketch, looks: Looks) -> None:
    sketch.one("-24,-16! -18,-34 2,-43 24,-37 35,-19! 23,-25! 24,-16! 0,-20", looks.cloth)
    sketch.whole("0,-25 25,-20! 25,-13! 0,-18", tint(looks.cloth, 0.4))
    sketch.oval(35, -18, 3.6, 3.6, BONE, True)


def _hat(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-26 26,-24 38,-18! 22,-14 0,-15", shade(LEATHER, 0.1))
    sketch.whole("0,-42 14,-39 19,-22! 0,-20", LEATHER)
    sketch.whole("0,-26 18,-28! 19,-22! 0,-20", looks.paint)


def _kerchief(sketch: Sketch, looks: Looks) -> None:
    sketch.one("21,-17! 35,-24! 31,-16! 36,-8!", shade(looks.paint, 0.2))
    sketch.whole("0,-35 16,-31 24,-13! 0,-17", looks.paint)
    for x, y in ((0, -29), (8, -23), (15, -25), (18, -18)):
        sketch.ovals(x, y, 1.4, 1.4, WHITE)


def _goggles(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-23 22,-20! 23,-15! 0,-18", LEATHER)
    sketch.ovals(8.4, -21, 7, 6.6, GOLD, True)
    sketch.ovals(8.4, -21, 4.4, 4, LENS, True)


def _candle(sketch: Sketch, looks: Looks) -> None:
    sketch.oval(0, -41, 9, 9, faded(FLAME, 0.3))
    sketch.whole("0,-29 14,-25 21,-14! 0,-16", LEATHER)
    sketch.whole("0,-36! 4,-36! 4,-28 8,-24! 0,-23", BONE)
    sketch.whole("0,-48! 3,-40 0,-36.6", FLAME, inked=False)


def _skull(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-39 14,-35 21,-24 18,-15! 11,-16! 9,-11! 6,-16! 3,-12! 0,-16!", BONE)
    sketch.pair("3,-24! 13,-29! 12,-22", shade(BONE, 0.8), inked=False)


def _fin(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-49! 5,-38 6,-27 0,-13!", looks.hair)
    sketch.line("0,-46 0,-17", shade(looks.hair, 0.4), 1)


def _fan(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-48! 7,-39 17,-44! 19,-33 31,-33! 27,-23 33,-16! 0,-10", looks.hair)
    for rib in ("0,-24 0,-46", "6,-24 16,-42", "12,-20 29,-32"):
        sketch.lines(rib, shade(looks.hair, 0.45), 1)


def _quills(sketch: Sketch, looks: Looks) -> None:
    for quill in ("16,-16! 35,-28! 21,-10!", "10,-24! 26,-39! 18,-18!", "2,-27! 10,-47! 10,-24!"):
        sketch.pair(quill, looks.paint)


CROPPED, SWEPT, SHAGGY, CURLS = map(Crown, (_cropped, _swept, _shaggy, _curls))
BALD, MOHAWK, BOB, HELM, SPIRE = map(Crown, (_bald, _mohawk, _fringe, _helm, _spire))
TURBAN, FEZ, CAP, KERCHIEF, GOGGLES = map(Crown, (_turban, _fez, _cap, _kerchief, _goggles))
CANDLE, SKULL, FIN, SPIKES, RAM, STUBS = map(Crown, (_candle, _skull, _fin, _spikes, _ram, _stubs))
LONG, FLOWING = Crown(_parted, _mane), Crown(_swept, _mane)
KNOT, BUNS, TAIL = Crown(_cropped, _knot), Crown(_parted, _buns), Crown(_parted, _tail)
SCALP_LOCK, HOOD = Crown(_bald, _together(_tail, _knot)), Crown(_hood, _cowl)
BRAIDS = Crown(_together(_braids, _parted))
MAIDEN_HELM = Crown(_together(_braids, _helm))
HORNED_HELM = Crown(_helm, _horns)
BAND = Crown(_together(_parted, _band), _mane)
FEATHER = Crown(_together(_braids, _parted, _band), _feather)
PLUMES = Crown(_together(_cropped, _band), _plumes)
CIRCLET = Crown(_together(_parted, _circlet), _mane)
TIARA = Crown(_together(_parted, _tiara), _mane)
ANTLERS = Crown(_parted, _together(_mane, _antlers))
WREATH = Crown(_together(_swept, _wreath), _mane)
GARLAND = Crown(_together(_curls, _wreath))
HAT = Crown(_together(_curls, _hat, _feather))
HORNS, FAN, QUILLS = (Crown(nothing, back) for back in (_horns, _fan, _quills))
