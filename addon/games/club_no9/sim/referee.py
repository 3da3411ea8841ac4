"""Judges a stroke by its table's rule book, gives badges, and finds what should never happen."""

import math
from dataclasses import replace

from . import eight_ball, snooker
from . import numbers as n
from .frames import CUE, Balls, Facts, Frame, Verdict, facts
from .physics import Shot, Table
from .racks import COLOURS, SOLIDS, with_cue_ball

BOOKS = {"pool": eight_ball, "snooker": snooker}
BADGES = (
    *("break_pot", "double", "bank", "plant", "long_pot", "streak", "clearance"),
    *n.BREAK_BADGES,
    *("winner", "graduate"),
)
_OVERLAP = 1e-5  # metres that rounding may account for


def legal_targets(frame: Frame) -> list[str]:
    """The balls that the cue ball may hit first."""
    if frame.mode != "match":
        return [name for name in frame.balls if name != CUE]
    return BOOKS[frame.game].targets(frame)


def ball_on(frame: Frame) -> str:
    return BOOKS[frame.game].ball_on(frame) if frame.mode == "match" else "any"


def judge(frame: Frame, shot: Shot) -> Verdict:
    """Changes nothing, so a planner may try it on any number of shots."""
    return (BOOKS[frame.game].judge if frame.mode == "match" else _practice)(frame, facts(shot))


def _practice(frame: Frame, stroke: Facts) -> Verdict:
    """Any ball, in any order, and none comes back but the cue ball."""
    points = 0 if stroke.in_off else len(stroke.potted)
    cleared = set(stroke.left) <= {CUE}
    after = replace(
        frame,
        balls=with_cue_ball(frame.game, stroke.left, "table") if stroke.in_off else stroke.left,
        in_hand="table" if stroke.in_off and not cleared else "",
        opening=False,
        run=frame.run + points if points else 0,
        combo=frame.combo + 1 if points else 0,
        winner=frame.player if cleared else -1,
    )
    return Verdict(after, "in_off" if stroke.in_off else "", 0, points, (), "cleared" if cleared else "")


def badges(frame: Frame, shot: Shot, verdict: Verdict) -> list[str]:
    """What the striker has earned with this stroke."""
    if not verdict.points:
        return []
    stroke, run = facts(shot), frame.run + verdict.points
    earned = {"streak": frame.combo + 1 == n.STREAK, "break_pot": frame.opening}
    if not frame.opening:
        ball = next(name for name in stroke.potted if name in legal_targets(frame))
        way = [event for event in shot.events if ball in event.names]
        pocket = way[-1].point[:2]
        length = math.dist(frame.balls[CUE], frame.balls[ball]) + math.dist(frame.balls[ball], pocket)
        # A jaw on the way in is no bank.
        cushions = [math.dist(event.point[:2], pocket) for event in way if event.kind == "cushion"]
        earned |= {
            "double": len(stroke.potted) > 1 and verdict.points > 1,
            "bank": max(cushions, default=0) > frame.table.width / 2,
            "plant": CUE not in way[0].names,
            "long_pot": length >= n.LONG_POT * frame.table.length,
        }
    if frame.mode == "match":
        whole = len(SOLIDS) + 1 if frame.game == "pool" else sum(snooker.VALUES[name] for name in COLOURS)
        earned["clearance"] = verdict.frame.winner == frame.player and run >= whole
        if frame.game == "snooker":
            earned |= {name: frame.run < least <= run for name, least in n.BREAK_BADGES.items()}
    return [name for name in BADGES if earned.get(name)]


def misplaced(table: Table, balls: Balls) -> list[str]:
    found = [f"Ball {name} is off the cloth." for name, at in balls.items() if not table.holds(at, _OVERLAP)]
    across, apart = sorted((point, name) for name, point in balls.items()), 2 * table.radius - _OVERLAP
    for index, (point, name) in enumerate(across):
        for other_point, other in across[index + 1 :]:
            if other_point[0] - point[0] >= apart:
                break
            if math.dist(point, other_point) < apart:
                found.append(f"Balls {name} and {other} overlap.")
    return found


def frame_problems(frame: Frame) -> list[str]:
    found = misplaced(frame.table, frame.balls)
    if CUE not in frame.balls:
        found.append("The cue ball is missing.")
    if frame.mode == "match" and frame.winner < 0:
        if not frame.balls.keys() & legal_targets(frame):
            found.append("The frame is undecided, and no ball is on.")
        if frame.game == "snooker" and frame.on in ("red", "colour") and set(COLOURS) - frame.balls.keys():
            found.append("A colour has not been re-spotted.")
    return found
