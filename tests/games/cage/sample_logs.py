"""Small run logs of our own, in CageFightingAI's format."""

HEADER = """\
CFA run log
log_version=2
core_version=0.001
seed=4000000000
left_name=Léa turn=1
right_name=Old Iron
left_path=C:\\bots\\lea.cfos
right_path=bots/iron.cfos
turn_limit=7500

ACTION 2030-01-02T03:04:05+0000 bout loaded
"""

_FRAME = """
{label} turn={turn} run_time=0.000 playback=1.000 finished={finished} winner={winner} result={result}
arena distance_band=2 gap=0.500 center=1.220 radius=3.000 robot_radius=0.360 clinch={clinch} scores=950/-12
commands left={left} target={left_target} right={right} target={right_target} ids=0/0
crowd energy=0.160 cheer=0.200 clap=0.300 gasp=0.400 chant=0.500 chant_side=1
left name=Léa turn=1
{red}right name=Old Iron
{blue}event {event}
"""
_FRAME_FIELDS = {"label": "turn", "finished": 0, "winner": -2, "result": "-", "clinch": 0, "event": ""}
_FRAME_FIELDS |= {"left": "-", "left_target": "NONE", "right": "-", "right_target": "NONE"}

_ROBOT = """\
  integrity head={head} torso=160 left_arm={left_arm} right_arm=89 left_leg=110 right_leg=109 \
processor=99 shock=3 stability=97 heat=4 score_flags={flags}
  body pos=({x},-0.200) vel=(0.010,0.020) facing=3.142 angular=0.000 wall_gap=1.473
  feet left=(0.000,0.100)->(0.000,0.100) state=0 right=(0.000,0.200)->(0.000,0.200) state=0
  guard blocking={blocking} success=0 arm=-1 part=NONE
  strike windup_command=-1 last_impact={impact} damage=0
  down down={down} ticks={down} defeated={defeated} progress=0.000
  clinch leverage=0.000 pressure=0.000
  detach left_arm={arm_off} right_arm=0 left_leg=0 right_leg=0 head={head_off} method={method}
  damage head=scuff:0,dent:0,exposed:0
  capsules count=1
    capsule[0] part={part} a=({x},-0.200,1.120) b=(0.100,0.200,2.100) radius=0.211 mass_kg=51.000
"""
_ROBOT_FIELDS = {"head": 100, "left_arm": 90, "flags": "-", "impact": "NONE", "method": "-", "part": "TORSO"}
_ROBOT_FIELDS |= dict.fromkeys(("blocking", "down", "defeated", "arm_off", "head_off"), 0)


def frame(turn, red=None, blue=None, **fields):
    return _FRAME.format(
        turn=turn,
        red=_ROBOT.format(x="-0.610", **_ROBOT_FIELDS | (red or {})),
        blue=_ROBOT.format(x="0.610", **_ROBOT_FIELDS | (blue or {})),
        **_FRAME_FIELDS | fields,
    )


def finish(result, winner):
    """A log whose first turn ends the bout."""
    return HEADER + frame(0) + frame(1, finished=1, winner=winner, result=result)


_RESULT = "dramatic knockout by a flying head"
_MAIMED = {"head": 70, "left_arm": -1, "arm_off": 1}
_LAST = {
    "blue": _MAIMED | {"head": 5, "head_off": 1, "defeated": 1, "method": _RESULT, "flags": "defeated"},
    "left": "ELBOW",
    "finished": 1,
    "winner": 0,
    "result": _RESULT,
}
FRAMES = (
    frame(0, label="initial", event="Seconds out."),
    frame(
        1,
        blue=_MAIMED | {"down": 1, "blocking": 1, "impact": "HEAD", "flags": "guarding,down"},
        left="R_HOOK",
        right="GUARD",
        clinch=1,
        event="R1 lands  a hook; turn=1 goes to R1. ",
    ),
    "\nACTION 2030-01-02T03:04:06+0000 paused at turn=1\n"
    + frame(2, blue=_MAIMED, label="smoke_turn", left="KNEE", left_target="R_LEG", right="STAND"),
    frame(3, **_LAST),
    f"\nACTION 2030-01-02T03:04:07+0000 finish: {_RESULT}\n" + frame(3, label="final", **_LAST),
)
BOUT = HEADER + "".join(FRAMES)
