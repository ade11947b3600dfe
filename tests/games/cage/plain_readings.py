"""What the sensors and the crowd make of a `plain_rules.Bout`, also in plain Python."""

from tests.games.cage.plain_rules import div

CROWD = ("energy", "cheer", "clap", "gasp", "chant")


def sensors(bout, me):
    """Every sensor that takes no argument, at the moment of choosing."""
    scene = {"distance": bout.gap, "center_distance": bout.d, "wall": me.wall}
    scene |= {"turn": bout.turn, "clinched": bout.clinch}
    for owner, robot in (("self", me), ("opp", bout.other(me))):
        scene |= {f"{owner}_{name}": value for name, value in _metrics(bout, robot).items()}
    return scene


def _metrics(bout, robot):
    dazed = robot.floor_timer > 0
    stood_over = robot.down and not bout.other(robot).down
    recent = [blow for turn, blow in robot.blows if turn >= bout.turn - 3]
    return {part.lower(): integrity for part, integrity in robot.parts.items()} | {
        "cpu": robot.processor,
        "processor": robot.processor if bout.standard else robot.parts["HEAD"],
        "heat": robot.heat,
        "shock": robot.shock,
        "stability": robot.stability,
        "down": robot.down,
        "guard": robot.covered,
        "getup": 0 if not robot.down else 1 if dazed else 2 + div(robot.stability, 20),
        "getup_pressure": (0.5 if dazed else 0.3) * max(0, 1 - bout.gap / 0.40) if stood_over else 0,
        "balance_offset": 0 if robot.down else (100 - robot.stability) / 200,
        "wall_pressure": 0 if robot.stance == "retreating" else max(robot.fence_speeds, default=0),
        "clinch_pressure": 0.25 + (100 - robot.stability) / 300 if bout.clinch else 0,
        "recent_damage": recent[-1] if recent else 0,
    }


class Crowd:
    def __init__(self):
        self.levels, self.side = [0.15, 0, 0, 0, 0], -1

    def watch(self, drama):
        energy, cheer, clap, gasp, chant = self.levels
        self.levels = [0.15 + (energy - 0.15) * 0.96, cheer * 0.70, clap * 0.60, gasp * 0.50, chant * 0.80]
        for what, attacker, r in drama:
            row = {
                "hit": (r / 300, r / 200, 0.05, 0.10 if r >= 30 else 0, 0.10 if r >= 25 else 0),
                "block": (0.01, 0, 0.10, 0, 0),
                "fall": (0.20, 0.25, 0.20, 0.20, 0.30),
                "detachment": (0.30, 0.20, 0.10, 0.70, 0.20),
                "stoppage": (0.50, 0.80, 0.80, 0.30, 0),
            }[what]
            self.levels = [min(1, level + more) for level, more in zip(self.levels, row, strict=True)]
            if row[-1]:
                self.side = attacker
        if self.levels[-1] < 0.05:
            self.side = -1
