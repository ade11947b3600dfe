"""The cage's rules in plain Python, as they are worded and with no thought for speed.

It shares no code or numbers with the kernels. A place or a velocity is a complex number, x + iy.
"""

import math
from collections import namedtuple
from dataclasses import dataclass, field

INTEGRITY = {"HEAD": 100, "TORSO": 160, "L_ARM": 90, "R_ARM": 90, "L_LEG": 110, "R_LEG": 110}
ARMOUR = {"HEAD": 12, "TORSO": 18, "L_ARM": 9, "R_ARM": 9, "L_LEG": 11, "R_LEG": 11}
CORE, ARMS, LEGS = ("HEAD", "TORSO"), ("L_ARM", "R_ARM"), ("L_LEG", "R_LEG")

Move = namedtuple("Move", "needs push cost heat stance")
MOVES = {
    "GUARD": Move(None, 0, -3, -4, "guarding"),
    "ADVANCE": Move("legs", 0.22, 2, 2, "advancing"),
    "RETREAT": Move("legs", 0.20, 2, 2, "retreating"),
    "STRAFE_L": Move("legs", 0.18, 3, 2, "circling"),
    "STRAFE_R": Move("legs", 0.18, 3, 2, "circling"),
    "CIRCLE_L": Move("legs", 0.19, 3, 3, "circling"),
    "CIRCLE_R": Move("legs", 0.19, 3, 3, "circling"),
    "RESET": Move("leg", 0.30, 5, 3, "retreating"),
    "STAND": Move("leg", 0, 10, 6, "open"),
}
Attack = namedtuple("Attack", "needs damage aim speed near far lunge knock cost heat target")
ATTACKS = {
    "L_JAB": Attack("L_ARM", 10, 82, 10, 0.15, 0.95, 0.03, 0.04, 3, 3, "HEAD"),
    "R_CROSS": Attack("R_ARM", 18, 72, 8, 0.12, 0.88, 0.04, 0.09, 5, 5, "HEAD"),
    "L_HOOK": Attack("L_ARM", 21, 66, 7, 0, 0.48, 0.03, 0.11, 7, 6, "HEAD"),
    "R_HOOK": Attack("R_ARM", 23, 64, 7, 0, 0.48, 0.03, 0.12, 7, 7, "HEAD"),
    "UPPERCUT": Attack("arm", 24, 61, 6, 0, 0.38, 0.02, 0.13, 9, 8, "HEAD"),
    "LOW_KICK": Attack("leg", 20, 70, 7, 0.18, 0.78, 0.02, 0.12, 8, 7, "L_LEG"),
    "HIGH_KICK": Attack("R_LEG", 31, 48, 5, 0.22, 0.88, 0.02, 0.18, 16, 12, "HEAD"),
    "KNEE": Attack("leg", 26, 63, 6, 0, 0.30, 0.02, 0.15, 10, 8, "TORSO"),
    "ELBOW": Attack("arm", 25, 67, 7, 0, 0.28, 0.01, 0.14, 7, 6, "HEAD"),
    "CLINCH": Attack("arms", None, 74, 8, 0, 0.18, 0.03, None, 6, 5, None),
    "THROW": Attack("arms", 34, 52, 4, 0, 0.10, 0, 0.34, 18, 14, "TORSO"),
    "STOMP": Attack("leg", 29, 55, 4, 0, 0.28, 0, 0.16, 15, 11, "R_LEG"),
}
COMMANDS = MOVES | ATTACKS


def div(a, b):
    return math.trunc(a / b)


def clamp(x, low, high):
    return max(low, min(x, high))


def dot(a, b):
    return a.real * b.real + a.imag * b.imag


def size(p):
    return math.sqrt(dot(p, p))


def over(p, length):
    return complex(p.real / length, p.imag / length)


@dataclass(eq=False)
class Robot:
    p: complex
    v: complex = 0j
    parts: dict = field(default_factory=INTEGRITY.copy)
    processor: int = 100
    stability: int = 100
    shock: int = 0
    heat: int = 0
    down: bool = False
    floor_timer: int = 0
    stance: str = "open"
    stopped_by: str | None = None
    command: str | None = None
    carried_out: str | None = None
    fence_speeds: list = field(default_factory=list)
    blows: list = field(default_factory=list)

    def attached(self, limbs):
        return [limb for limb in limbs if self.parts[limb] > 0]

    def has(self, needs):
        arms, legs = len(self.attached(ARMS)), len(self.attached(LEGS))
        groups = {None: True, "arm": arms > 0, "arms": arms == 2, "leg": legs > 0, "legs": legs == 2}
        return groups[needs] if needs in groups else self.parts[needs] > 0

    @property
    def cap(self):
        lost_arms, lost_legs = 2 - len(self.attached(ARMS)), 2 - len(self.attached(LEGS))
        return clamp(100 - 38 * lost_legs - 4 * lost_arms - 12 * self.down, 8, 100)

    @property
    def wall(self):
        return max(0, 2.66 - size(self.p))

    @property
    def covered(self):
        return self.stance == "guarding" and not self.down

    @property
    def shield(self):
        return max(self.attached(ARMS), key=self.parts.get, default=None)

    @property
    def score(self):
        whole = sum(integrity for integrity in self.parts.values() if integrity > 0)
        return whole + 2 * self.processor + self.stability - self.shock - div(self.heat, 2) - 45 * self.down

    def steady(self, change):
        self.stability = clamp(self.stability + change, 0, self.cap)

    def shake(self, change):
        self.shock = clamp(self.shock + change, 0, 140)

    def pay(self, row):
        self.heat = clamp(self.heat + row.heat, 0, 170)
        self.steady(-row.cost)


class Bout:
    def __init__(self, rules, seed, last_turn):
        self.standard = rules == "standard"
        self.dice = seed or 1
        self.last_turn = last_turn
        self.robots = self.red, self.blue = Robot(-1.15 - 0.20j), Robot(1.15 + 0.20j)
        self.turn = self.locked = 0
        self.clinch = self.any_hit = False
        self.ending = self.winner = None
        self.drama = []
        """What the crowd saw this turn, as (what, the attacker's number, force)."""
        self.corners_reached = set()

    def other(self, robot):
        return self.blue if robot is self.red else self.red

    @property
    def d(self):
        return size(self.blue.p - self.red.p)

    @property
    def gap(self):
        return max(0, self.d - 0.68)

    @property
    def stopped(self):
        return [robot for robot in self.robots if robot.stopped_by]

    def n(self, robot):
        if self.d < 0.0001:
            self.corners_reached.add("same place")
            return 1 + 0j if robot is self.red else -1 + 0j
        return over(self.other(robot).p - robot.p, self.d)

    def roll(self, a, b):
        self.dice = (1664525 * self.dice + 1013904223) % 2**32
        return a + (self.dice // 65536 if self.standard else self.dice) % (b - a + 1)

    def show(self, what, victim, force=0):
        self.drama.append((what, self.robots.index(self.other(victim)), force))
        self.corners_reached.add(what)

    def recover(self):
        self.turn += 1
        for robot in self.robots:
            robot.heat = max(0, robot.heat - 4)
            robot.shake(-1 if robot.down else -3)
            robot.floor_timer = max(0, robot.floor_timer - 1)
            if not robot.down and robot.stability < robot.cap:
                robot.steady(4)

    def play(self, choices):
        """The rest of the turn, from a (command, target or None) for each robot."""
        self.drama, targets = [], {}
        for robot, (command, target) in zip(self.robots, choices, strict=True):
            robot.stance, robot.fence_speeds, targets[robot] = "open", [], target
            robot.command = robot.carried_out = self.substitute(robot, command)
        for robot in self.robots:
            if robot.command in MOVES:
                self.move(robot)
        self.physics()
        for robot in self.order_of_attack():
            self.attack(robot, targets[robot])
        self.physics()
        if self.standard:
            before = self.stopped
            for robot in self.robots:
                self.check(robot)
            if self.stopped != before:
                self.corners_reached.add("late stoppage")
        self.judge()

    def substitute(self, robot, command):
        if robot.down and command not in ("STAND", "GUARD"):
            return "STAND"
        if not robot.has(COMMANDS[command].needs):
            self.corners_reached.add("crippled")
            return "STAND" if robot.down else "GUARD"
        if robot.heat >= 130 and command != "STAND":
            self.corners_reached.add("overheated")
            return "GUARD"
        return command

    def order_of_attack(self):
        attackers = [robot for robot in self.robots if robot.command in ATTACKS]
        if len(attackers) < 2:
            return attackers
        red, blue = (
            ATTACKS[robot.command].speed + div(robot.stability, 20) - div(robot.heat, 30) + self.roll(0, 3)
            for robot in attackers
        )
        if blue > red or (self.standard and blue == red and self.roll(0, 1) == 1):
            attackers.reverse()
        return attackers

    def judge(self):
        red, blue = self.red.score, self.blue.score
        if len(self.stopped) == 2:
            self.ending = "double_stoppage"
        elif self.stopped:
            self.ending, self.winner = self.stopped[0].stopped_by, int(self.stopped[0] is self.red)
        elif self.turn == self.last_turn:
            drawn = red == blue or (self.standard and not self.any_hit)
            self.ending, self.winner = ("time_limit", None) if drawn else ("decision", int(blue > red))

    def move(self, robot):
        row = MOVES[robot.command]
        robot.pay(row)
        robot.stance = row.stance
        if robot.command == "GUARD":
            robot.steady(2)
        elif robot.command == "STAND":
            self.stand(robot)
        else:
            legs = robot.attached(LEGS)
            sound = sum(robot.parts[leg] for leg in legs) / (110 * len(legs))
            mobility = sound * (1 if len(legs) == 2 else 0.45) * (1 - min(robot.heat / 220, 0.45))
            n = self.n(robot) * (row.push * clamp(mobility, 0.10, 1))
            t = complex(-n.imag, n.real)
            robot.v += {
                "ADVANCE": n,
                "RETREAT": -n,
                "STRAFE_L": t,
                "STRAFE_R": -t,
                "CIRCLE_L": t + n * 0.25,
                "CIRCLE_R": -(t - n * 0.25),
                "RESET": -n,
            }[robot.command]
            if robot.command == "RESET":
                self.clinch = False

    def stand(self, robot):
        if not robot.down:
            robot.stance = "guarding"
            robot.steady(4)
        elif robot.floor_timer == 0:
            if self.roll(1, 100) <= clamp(58 + div(robot.stability, 3) - div(robot.heat, 10), 10, 92):
                robot.down = False
                robot.steady(30)
            else:
                robot.shake(2)

    def physics(self):
        for robot in self.robots:
            if robot.down:
                robot.v *= 0.58
            robot.p += robot.v
            self.fence(robot)
        passes = 0
        while passes < 3 or (self.standard and passes < 16 and self.d < 0.679):
            passes += 1
            self.bodies()
            self.fence(self.red)
            self.fence(self.blue)
        if passes > 3:
            self.corners_reached.add("extra pass")
        if self.gap > 0.22:
            self.clinch = False
        if self.standard:
            self.separate()
        for robot in self.robots:
            v = robot.v * (0.45 if self.clinch else 0.72)
            robot.v = complex(*(0 if abs(component) < 0.002 else component for component in (v.real, v.imag)))

    def fence(self, robot):
        if size(robot.p) <= 2.66:
            return
        m = over(robot.p, size(robot.p))
        u = dot(robot.v, m)
        robot.p = m * 2.66
        if u > 0:
            robot.v -= m * u * 1.35
            robot.fence_speeds.append(u)
        if u > 0.22:
            self.corners_reached.add("wall hit")
            robot.shake(clamp(int(u * 30), 1, 12))
            robot.steady(-clamp(int(u * 30), 1, 12))

    def bodies(self):
        d, n = max(self.d, 0.0001), self.n(self.red)
        if d >= 0.68:
            return
        c = dot(self.red.v - self.blue.v, n)
        self.red.p -= n * (0.68 - d) * 0.5
        self.blue.p += n * (0.68 - d) * 0.5
        if c > 0:
            self.red.v -= n * (c * 0.58)
            self.blue.v += n * (c * 0.58)
        if c > 0.20 and not self.clinch:
            self.corners_reached.add("collision")
            for robot in self.robots:
                robot.shake(div(clamp(int(c * 24), 1, 10), 2))
                robot.steady(-div(clamp(int(c * 24), 1, 10), 2))

    def separate(self):
        self.locked = self.locked + 1 if not self.stopped and (self.clinch or self.gap <= 0.06) else 0
        if self.locked == 9:
            self.corners_reached.add("separation")
            self.locked, self.clinch = 0, False
            d, n = self.d, self.n(self.red)
            self.red.p -= n * (0.98 - d) * 0.5
            self.blue.p += n * (0.98 - d) * 0.5
            self.red.v -= n * 0.06
            self.blue.v += n * 0.06
            self.fence(self.red)
            self.fence(self.blue)

    def attack(self, me, target):
        if self.stopped or me.down:
            me.carried_out = None
            self.corners_reached.add("dropped")
            return
        row, foe = ATTACKS[me.command], self.other(me)
        me.pay(row)
        me.v += self.n(me) * row.lunge
        if me.command == "CLINCH":
            self.take_hold(me, foe)
            self.check(foe)
        elif row.near <= self.gap <= row.far and (self.clinch or me.command != "THROW"):
            target = target or row.target
            if target not in CORE and foe.parts[target] <= 0:
                self.corners_reached.add("aimed at a lost limb")
                target = "TORSO"
            if self.roll(1, 100) <= self.chance(me, foe, row, target):
                self.hit(me, foe, row, target)

    def take_hold(self, me, foe):
        chance = 74 + div(me.stability - 75, 3) - div(me.heat, 18)
        chance -= 12 * (foe.stance == "retreating") + 20 * foe.down
        if self.gap <= 0.18 and self.roll(1, 100) <= clamp(chance, 8, 94):
            crush = self.roll(2, 6)
            self.clinch = True
            me.v *= 0.25
            foe.v *= 0.25
            foe.steady(-8 - crush)
            foe.shock += crush

    def chance(self, me, foe, row, target):
        chance = row.aim + div(me.stability - 75, 3) - div(me.heat, 20)
        chance -= int(abs(self.gap - (row.near + row.far) * 0.5) * 24)
        chance += {"retreating": -16, "circling": -8, "advancing": 4}.get(foe.stance, 0)
        chance += foe.covered * (-16 if target in CORE else -8)
        chance += foe.down * (24 if me.command == "STOMP" else 10)
        chance += 5 * (foe.wall < 0.20 and target in CORE) - 8 * (me.shock > 60)
        return clamp(chance, 5, 95)

    def hit(self, me, foe, row, target):
        self.any_hit = True
        self.corners_reached.add(f"{me.command} hit")
        r = row.damage + self.roll(-3, 6) + div(me.stability - 80, 12) - div(me.heat, 35)
        r = clamp(r + 4 * (me.command == "STOMP" and foe.down), 1, 80)
        if self.standard and me.command != "THROW" and not foe.down and foe.shield:
            r = self.raised_hands(foe, row, target, r)
        if foe.covered and target in CORE:
            n = clamp(div(r * 55, 100) - div(ARMOUR[target], 3), 0, 80)
            self.corners_reached.add("shielded" if foe.shield else "covered with no arms")
            if foe.shield:
                self.wear(foe, foe.shield, clamp(div(r, 5), 1, 12))
        else:
            n = clamp(r - div(ARMOUR[target], 3), 1, 80)
        self.harm(foe, target, r, n)
        k = row.knock * (r / 20) * (1.12 if target in CORE else 1) * (0.40 if foe.down else 1)
        foe.v += self.n(me) * k
        me.v -= self.n(me) * k * 0.20
        bonus = (8 if target in CORE else 14 if target in LEGS else 0) + 38 * (me.command == "THROW")
        b = foe.stability
        shove = r + int(row.knock * 115) + div(100 - b, 2) + bonus
        if not foe.down and (b < 18 or shove + self.roll(0, 38) > 92 + div(b, 4)):
            self.fall(foe)
        if me.command == "THROW":
            self.clinch = False
            if not foe.down:
                self.fall(foe)
        self.check(foe)

    def raised_hands(self, foe, row, target, r):
        if target == "HEAD":
            base, passed = 54 if foe.covered else 24, 50
        elif target == "TORSO" and 0.05 <= self.gap <= 0.60:
            base, passed = 32 if foe.covered else 12, 70
        else:
            return r
        chance = base + div(foe.stability, 10) + div(foe.parts[foe.shield], 15)
        chance -= div(foe.heat, 10) + div(foe.shock, 10) + row.speed + 8 * self.clinch
        if self.roll(1, 100) > clamp(chance, 5, 85):
            return r
        self.show("block", foe)
        self.corners_reached.add(f"{target} blocked")
        return max(1, div(r * passed, 100))

    def harm(self, foe, target, r, n):
        if target == "HEAD":
            shock, stability = 2 * n + div(r, 5), 0
            foe.processor = max(-100, foe.processor - div(3 * n, 4) - 4 * (r >= 30))
        elif target == "TORSO":
            shock, stability = div(n, 2) + div(r, 8), div(n, 4)
        else:
            shock, stability = (div(n, 3), div(n, 2) + 5) if target in LEGS else (div(n, 4), div(n, 6))
        foe.shake(shock + 8 * (r >= 30))
        foe.steady(-stability - 8 * (r >= 30))
        foe.blows.append((self.turn, r + n))
        self.show("hit", foe, r)
        self.wear(foe, target, n)

    def wear(self, robot, part, loss):
        robot.parts[part] -= loss
        if part not in CORE and robot.parts[part] <= 0:
            robot.shock += 14
            robot.stability = max(0, robot.stability - 24)
            self.show("detachment", robot)

    def fall(self, robot):
        robot.down, robot.floor_timer, self.clinch = True, 2, False
        robot.steady(-18)
        robot.shake(6)
        self.show("fall", robot)

    def check(self, robot):
        conditions = {
            "processor_kill": robot.processor <= 0 or robot.parts["HEAD"] <= 0,
            "technical_knockout": robot.parts["TORSO"] <= 0,
            "knockout": robot.shock >= 100,
            "mobility_kill": not robot.attached(LEGS),
        }
        if not robot.stopped_by and any(conditions.values()):
            robot.stopped_by = next(method for method, holds in conditions.items() if holds)
            self.show("stoppage", robot)
