"""The ears, eyes, noses and mouths of each ancestry, and what they wear at the neck."""

from PySide6.QtGui import QColor

from workbench.gui.drawing import faded, mixed
from workbench.gui.games.tactics.portraits.looks import Looks
from workbench.gui.games.tactics.portraits.sketch import BONE, GOLD, INK, IRON, WHITE, Sketch, shade, tint

BLUSH, MAW, FUR = QColor("#d9485a"), QColor("#4a1622"), QColor("#d8cdb8")
_BROWS = ("4,-8 10,-10 16,-10", "4,-10 10,-11.5 16,-10", "4,-11 10,-13 16,-10.5", "3.5,-6.5 10,-10 16,-13")
_MOUTHS = ("-6,17.5 0,16.3 6,17.5", "-6,16.5 0,17.2 6,16.5", "-7.5,15 0,18.4 7.5,15")
FIERCE = 3


def _eyes(sketch: Sketch, looks: Looks, outline: str, x: float, y: float, iris: float) -> None:
    sketch.pair(outline, WHITE)
    for side in (looks.glance - x, looks.glance + x):
        sketch.oval(side, y, iris, iris, looks.eyes)
        sketch.oval(side, y, iris * 0.55, iris * 0.55, INK)
        sketch.oval(side - iris * 0.35, y - iris * 0.4, iris * 0.28, iris * 0.28, WHITE)


def _slit_eyes(sketch: Sketch, looks: Looks, outline: str, x: float, y: float, height: float) -> None:
    sketch.pair(outline, looks.eyes)
    for side in (looks.glance - x, looks.glance + x):
        sketch.oval(side, y, 1.3, height, INK)
        sketch.oval(side - 1.8, y - 1.4, 0.9, 0.9, WHITE)


def _mouth(sketch: Sketch, looks: Looks) -> None:
    if looks.mood == FIERCE:
        sketch.whole("0,14.5 6.5,15.5! 4.5,19 0,19.6", MAW)
        sketch.whole("0,15 5.4,15.7! 4.6,17.3! 0,17.3", WHITE, inked=False)
    else:
        sketch.line(_MOUTHS[looks.mood], shade(mixed(looks.skin, BLUSH, 0.4), 0.6), 1.6)


def _lips(sketch: Sketch, looks: Looks) -> None:
    corner = (17, 16.4, 15.2, 17.4)[looks.mood]
    lips = shade(mixed(looks.skin, BLUSH, 0.65), 0.12)
    sketch.whole(f"0,14.8! 2.2,14 6.2,{corner}! 3,19 0,19.4", lips, inked=False)
    sketch.line(f"-6,{corner} 0,16.7 6,{corner}", shade(lips, 0.55), 0.9)


def man(sketch: Sketch, looks: Looks) -> None:
    _eyes(sketch, looks, "5,-2.5! 9.5,-6 15,-3! 10,0", 9.8, -3, 2.7)
    sketch.lines(_BROWS[looks.mood], shade(looks.hair, 0.3), 3)
    sketch.one("1,-3! 5,7.5 3,10 -1,10! 2,7", faded(shade(looks.skin, 0.4), 0.6), inked=False)
    sketch.line("-4.5,8 -3,9.8 0,10.6 3,9.8 4.5,8", shade(looks.skin, 0.55))
    _mouth(sketch, looks)


def woman(sketch: Sketch, looks: Looks) -> None:
    sketch.ovals(13, 8, 4.6, 3, faded(BLUSH, 0.22))
    _eyes(sketch, looks, "4.6,-1.6! 9.5,-6 15.2,-3! 10,0.8", 9.6, -2.5, 3.1)
    sketch.lines("4.6,-2 9.5,-6 15,-3.6! 17,-5.4", INK, 1.6)
    sketch.lines(_BROWS[looks.mood], shade(looks.hair, 0.3), 1.7)
    sketch.line("-2.6,8.4 0,9.6 2.6,8.4", shade(looks.skin, 0.5))
    _lips(sketch, looks)


def alef(sketch: Sketch, looks: Looks) -> None:
    _eyes(sketch, looks, "4,-1! 9,-5.6 16,-6! 11,-0.4", 9.6, -3, 2.8)
    sketch.lines("4,-1.2 9,-5.6 16.6,-6.2", INK, 1.5)
    sketch.lines(f"4,{-7 - looks.mood % 3} 11,-11 18,-14", shade(looks.hair, 0.35), 1.5)
    sketch.line("1.2,-1 2.6,9! 0,10.6! -2,9.6", shade(looks.skin, 0.45), 1.1)
    sketch.lines("16,5 12.5,9.5 11,14", faded(shade(looks.skin, 0.4), 0.5), 1.1)
    _lips(sketch, looks._replace(skin=tint(looks.skin, 0.1)))


def babbita(sketch: Sketch, looks: Looks) -> None:
    sketch.ovals(16, 10, 6.2, 4.8, faded(BLUSH, 0.38))
    _eyes(sketch, looks, "5.5,-1 10.5,-6.4 15.5,-1 10.5,3.4", 10.5, -1.2, 3.7)
    sketch.lines(_BROWS[max(looks.mood, 1)], shade(looks.hair, 0.2), 2.1)
    sketch.oval(0, 7.5, 4.8, 3.9, mixed(looks.skin, BLUSH, 0.3), True)
    sketch.oval(-1.4, 6.2, 1.4, 1, faded(WHITE, 0.7))
    if looks.mood % 2:
        sketch.whole("0,15.4 9,14! 5,20.4 0,21.6", MAW)
        sketch.whole("0,15.8 3.4,15.6! 3.2,18.6! 0,18.6", WHITE, inked=False)
    else:
        sketch.line("-9,14.4 0,18.6 9,14.4", shade(looks.skin, 0.65), 1.6)


def orok(sketch: Sketch, looks: Looks) -> None:
    dark = shade(looks.skin, 0.35)
    _slit_eyes(sketch, looks, "5,-3! 11,-7 16,-6! 12,-1", 10.6, -3.8, 2.2)
    sketch.whole(f"0,-6! 5,-4.6! 19,{-7 - looks.mood}! 18,-13 6,-10.6 0,-11", dark, inked=False)
    sketch.whole("0,0 4,2 8,8 4,10 0,9.4", shade(looks.skin, 0.12))
    sketch.ovals(3.6, 7, 1.7, 1.3, INK)
    if looks.mood == FIERCE:
        sketch.whole("0,14 14,17! 11,23 0,23", MAW)
    sketch.line("-16,20 -9,16.6 0,16 9,16.6 16,20", shade(looks.skin, 0.75), 1.8)
    sketch.line("-6,25 0,26 6,25", dark)
    sketch.pair(f"8.6,19! 10,12 {13 + looks.mood},{6 - looks.mood}! 15.6,13 14.6,20.6!", BONE)


def jhastra(sketch: Sketch, looks: Looks) -> None:
    dark = shade(looks.skin, 0.3)
    for x, y in ((0, -24), (0, -17), (0, -10), (6, -21), (6, -14), (12, -22), (19, 6), (16, 11)):
        sketch.ovals(x, y, 2.5, 1.9, faded(dark, 0.45))
    _slit_eyes(sketch, looks, "10,-4! 15,-11 23,-9! 21,-2 15,-1", 16.6, -5.6, 4.2)
    sketch.lines(f"8.6,{-3 - looks.mood % 3 * 1.5} 15,-12 24.6,-10.6", shade(looks.skin, 0.55), 2.6)
    sketch.whole("0,20 17,14! 12,27 0,32", mixed(looks.skin, BONE, 0.6))
    if looks.mood == FIERCE:
        sketch.one("-1.4,22! 1.4,22! 1.4,32! 5,39! 0,35! -5,39! -1.4,32!", BLUSH)
    sketch.pair("8,22! 10.6,27! 13,19!", WHITE)
    sketch.whole("0,-3 6,0 12,9 19,12! 12,21 0,24.6", tint(looks.skin, 0.12), inked=False)
    sketch.line("-22,9 -18,13.6 -12,21 0,24.6 12,21 18,13.6 22,9", shade(looks.skin, 0.75), 1.6)
    sketch.lines("6,-1 7,7 9,13", dark, 1.1)
    sketch.ovals(4.4, 16.6, 1.3, 1.9, INK)


def golbrini(sketch: Sketch, looks: Looks) -> None:
    _slit_eyes(sketch, looks, "4,-1! 8,-8 18,-8! 16,-1 10,1", 10.8, -3.6, 3.4)
    sketch.lines(f"3,{-3.6 - looks.mood % 3 * 2} 9,-9.6 19.6,-10.6", shade(looks.skin, 0.6), 2.2)
    sketch.whole(f"0,15 9,13.6 17,{8 + (looks.mood == 0) * 6}! 10,20 0,23", MAW)
    sketch.pair("3,15! 5.6,19.6! 8,14!", BONE, inked=False)
    sketch.pair("9,13.6! 11,17.6! 13.4,12!", BONE, inked=False)
    sketch.whole("0,18.6! 2.6,22.6! 0,23!", BONE, inked=False)
    sketch.one("-2,-3! -5.6,8 -1,12 3,17! 5.6,8 2,-3!", mixed(looks.skin, BLUSH, 0.22))


def korkbul(sketch: Sketch, looks: Looks) -> None:
    sketch.ovals(10.6, -1, 7, 7.4, looks.eyes, True)
    for side in (looks.glance - 10.2, looks.glance + 10.2):
        sketch.oval(side, -0.6, 4.2, 5, INK)
        sketch.oval(side - 1.8, -3, 1.7, 1.7, WHITE)
    sketch.lines(f"3.6,{(-6, -9, -11, -4.4)[looks.mood]} 10,-9.6 18,-9", shade(looks.skin, 0.55), 2.4)
    sketch.whole("0,4 7,7 12.6,15 9,24 0,27", mixed(looks.skin, BONE, 0.55))
    sketch.pair("4.6,20.6! 6.4,25.6! 8.4,19.6!", WHITE)
    sketch.lines("0,14! 0,18.6! 5,20.6 10.6,17.6", shade(looks.skin, 0.75), 1.4)
    sketch.whole("0,8.6 5,10 3,14 0,15.4", shade(looks.skin, 0.8))
    sketch.oval(-1.4, 10.4, 1.5, 0.8, faded(WHITE, 0.6))


def _ears(sketch: Sketch, looks: Looks, outline: str, hollow: str) -> None:
    sketch.pair(outline, looks.skin)
    sketch.pair(hollow, shade(mixed(looks.skin, BLUSH, 0.3), 0.2), inked=False)


def small_ears(sketch: Sketch, looks: Looks) -> None:
    _ears(sketch, looks, "19,-4 25,-6 27,0 24,8 19,8", "22,-1 24.6,-3 25,1 22.6,5")


def long_ears(sketch: Sketch, looks: Looks) -> None:
    _ears(sketch, looks, "18,-4! 27,-11 40,-24! 32,-4 25,7 18,9!", "21,0 28,-7 35,-17! 29,-3 23,5")


def round_ears(sketch: Sketch, looks: Looks) -> None:
    _ears(sketch, looks, "23,-4 33,-11! 36,0 32,9 23,10", "27,0 32,-6 33,1 29,6")


def torn_ears(sketch: Sketch, looks: Looks) -> None:
    _ears(sketch, looks, "21,-7! 38,-15! 35,-7! 31,-6! 33,-2! 24,7!", "24,-4! 33,-10! 26,2!")


def bat_ears(sketch: Sketch, looks: Looks) -> None:
    _ears(sketch, looks, "19,-10! 32,-16 47,-15! 40,-1 30,7 19,8!", "24,-6 33,-11 42,-12! 36,-2 26,3")


def hound_ears(sketch: Sketch, looks: Looks) -> None:
    _ears(sketch, looks, "16,-16! 29,-13 38,2 37,17! 27,8 20,-2!", "24,-8 31,-4 34,10! 27,3")


def frill(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("20,-12! 37,-14! 33,-5 41,1! 33,6 36,17! 27,16 24,26! 14,18!", looks.hair)
    for rib in ("22,-6 36,-13", "22,2 39,1", "20,10 35,16"):
        sketch.lines(rib, shade(looks.hair, 0.45), 1)


def furs(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("0,44! 12,27! 22,25! 25,29! 34,29! 34,34! 41,38! 31,41! 30,46! 20,45! 15,51! 9,47!", FUR)
    sketch.oval(0, 43, 3.6, 3.6, GOLD, True)


def beads(sketch: Sketch, looks: Looks) -> None:
    for place, (x, y) in enumerate(((18, 32), (15, 37), (10.4, 40.6), (5.4, 43), (0, 44))):
        sketch.ovals(x, y, 2.8, 2.8, BONE if place % 2 else looks.paint, True)


def gorget(sketch: Sketch, looks: Looks) -> None:
    sketch.whole("0,37 8,35 13,29! 21,32! 13,43 0,47", GOLD)
    sketch.oval(0, 42, 2.6, 2.6, looks.paint, True)


def high_collar(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("0,46! 9,31 20,19! 21,33 12,45", tint(looks.cloth, 0.3))
    sketch.whole("0,39! 3.4,43.6! 0,48!", looks.paint)


def scarf(sketch: Sketch, looks: Looks) -> None:
    sketch.one("4,36! 15,48! 6,50! 0,38!", shade(looks.paint, 0.15))
    sketch.whole("0,30 17,25! 18,32 0,39", looks.paint)


def pauldrons(sketch: Sketch, looks: Looks) -> None:
    sketch.pair("29,30! 36,17! 37,32!", BONE)
    sketch.pair("18,44! 21,32 33,27 46,34! 36,48!", shade(IRON, 0.3))
    sketch.ovals(27, 35, 1.4, 1.4, IRON)


def strap(sketch: Sketch, looks: Looks) -> None:
    sketch.one("-24,31! -17,29! 14,50! 3,51!", shade(looks.cloth, 0.55))
    sketch.oval(-6, 41, 3, 3, IRON, True)
