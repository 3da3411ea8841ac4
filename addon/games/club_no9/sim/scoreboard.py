"""What a table shows of its frame, and calls out after a stroke."""

from collections.abc import Callable

from ....play.rules import State
from . import eight_ball
from .frames import CUE, Frame, Verdict
from .physics import Shot
from .racks import COLOURS, EIGHT, REDS, SOLIDS, STRIPES
from .referee import ball_on

OBJECT_BALLS = {"pool": (*SOLIDS, EIGHT, *STRIPES), "snooker": REDS + COLOURS}


def board(frame: Frame, won: list[int]) -> State:
    name = frame.game
    if frame.mode != "match":
        left = len(frame.balls) - 1
        scores = len(OBJECT_BALLS[name]) - left if frame.mode == "practice" else 0, left
    elif name == "pool":
        scores = [len(eight_ball.remaining(frame, p)) if frame.groups[p] else len(SOLIDS) for p in (0, 1)]
    else:
        scores = frame.scores
    return {
        f"frame.{name}": (frame.mode, frame.player, frame.winner, int(bool(frame.in_hand)), ball_on(frame)),
        f"score.{name}": (*scores, frame.run, *won),
        f"combo.{name}": frame.combo,
    } | ({"groups.pool": frame.groups} if name == "pool" else {})


def call_out(before: Frame, shot: Shot, verdict: Verdict, tell: Callable[..., None]) -> None:
    after, player = verdict.frame, before.player
    if verdict.foul:
        tell("foul", player=player, points=verdict.penalty, why=verdict.foul)
    if after.free:
        tell("free_ball", player=after.player)
    if verdict.points:
        names = [name for name in shot.potted if name != CUE]
        run, combo = before.run + verdict.points, before.combo + 1
        tell("points", player=player, points=verdict.points, run=run, combo=combo, names=names)
    if after.groups != before.groups:
        tell("groups", groups=list(after.groups), player=player)
    for name in verdict.respotted:
        tell("respot", name=name, point=list(after.balls[name]), tie=verdict.why == "tie")
    if after.winner >= 0:
        tell("frame", winner=after.winner, why=verdict.why)
