"""What sets a face apart: beards, paint, scars and trinkets. A call sign's row picks one."""

from workbench.gui.drawing import faded, mixed
from workbench.gui.games.tactics.portraits.faces import BLUSH, MAW
from workbench.gui.games.tactics.portraits.looks import Looks
from workbench.gui.games.tactics.portraits.sketch import BONE, GOLD, INK, Sketch, shade, tint


def moustache(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,11.6! 6,10.6 12,15 14,24! 8,16.6 0,15!", looks.hair)


def beard(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,12 8,11 16,10 22,0! 23,15 16,31 7,38 0,42!", looks.hair)
    sketch.whole("0,16 5.6,17! 0,20", MAW, inked=False)
    sketch.lines("6,25 4,34", shade(looks.hair, 0.35), 1)
    sketch.lines("14,20 11,29", shade(looks.hair, 0.35), 1)


def goatee(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,22 6.6,22.6! 5,32 0,40!", looks.hair)
    sketch.pair("0.6,12! 6,11.6 13,11! 7,14.6", looks.hair)


def whiskers(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("23,-7! 28,6 26,17! 22,16! 17,22! 16,13 21,5", looks.hair)


def scar(sketch: Sketch, looks: Looks) -> None:
    colour = tint(mixed(looks.skin, BLUSH, 0.6), 0.15)
    for cut in ("-15,-15 -13,-8", "-11,2 -8,13", "-13,7 -7,5", "-12,11 -6,9"):
        sketch.line(cut, shade(colour, 0.25), 1.7)


def patch(sketch: Sketch, looks: Looks) -> None:
    sketch.line("-19,-19 10,-5 23,1", INK, 1.8)
    sketch.one("4,-8! 19,-8! 18,1 11,4 5,1", tint(INK, 0.08))


def stripes(sketch: Sketch, looks: Looks) -> None:
    sketch.lines("9,4.6 19,3", looks.paint, 2.4)
    sketch.lines("10,9.6 18,8.6", looks.paint, 2.4)


def mask(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,-8 20.6,-10! 20.6,2! 14,3! 11,13! 8,3! 0,2", faded(looks.paint, 0.5), inked=False)


def freckles(sketch: Sketch, looks: Looks) -> None:
    for x, y in ((8, 5), (12, 4.4), (16, 5.6), (10, 8.4), (14.4, 9), (18, 9)):
        sketch.ovals(x, y, 0.95, 0.95, shade(mixed(looks.skin, BLUSH, 0.3), 0.4))


def runes(sketch: Sketch, looks: Looks) -> None:
    sketch.lines("17,1 12,4 13,9 16,7", looks.paint, 1.5)
    sketch.line("0,22 0,27", looks.paint, 1.8)
    sketch.whole("0,-16! 2.4,-12! 0,-8!", looks.paint, inked=False)


def earrings(sketch: Sketch, looks: Looks) -> None:
    sketch.lines("24,7 28,12 24.6,17.6 21,12 24,7", GOLD, 2)


def nose_bone(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("4,8! 14,6! 16,8! 14,10.6! 4,10.6!", BONE)


def veil(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,3 12,5 22,2! 20,22 0,38!", tint(looks.cloth, 0.2))
    sketch.line("-21,3 -12,5.6 0,3.6 12,5.6 21,3", GOLD, 1.5)
    sketch.lines("15,13 8,21 0,24", shade(looks.cloth, 0.25), 1)


def spectacles(sketch: Sketch, looks: Looks) -> None:
    sketch.lines("3.4,-2 10.6,-8.6 17.6,-2 10.6,5.4 3.4,-2! 0,-3", GOLD, 1.6)


def pipe(sketch: Sketch, looks: Looks) -> None:
    sketch.line("5,18 13,23 21,23", shade(BONE, 0.7), 2.2)
    sketch.one("18,16! 26,16! 25,24 19,24", shade(BLUSH, 0.5))
    sketch.line("22,13 25,9 23,5 27,0", faded(BONE, 0.7), 1.6)


def spots(sketch: Sketch, looks: Looks) -> None:
    for x, y, size in ((19, 6, 2.6), (14, 8, 1.7), (13, -16, 2.6), (6, -14, 1.8), (18, -13, 1.5)):
        sketch.ovals(x, y, size, size, faded(looks.paint, 0.85))


def barbels(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("9,24! 15,36! 14,21!", BONE)
    sketch.whole("0,27! 3,27! 0,39!", BONE)
