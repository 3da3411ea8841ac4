"""Chinese 8-ball, simplified: no pocket is called, and every foul gives ball in hand."""

from dataclasses import replace

from . import numbers as n
from .frames import CUE, Facts, Frame, Verdict
from .racks import EIGHT, FOOT_SPOT, SOLIDS, STRIPES, nearest_on_line, with_cue_ball

GROUPS = {"solids": SOLIDS, "stripes": STRIPES, "": SOLIDS + STRIPES}


def remaining(frame: Frame, player: int) -> list[str]:
    """A player's own balls; on an open table, those of both groups."""
    return [name for name in GROUPS[frame.groups[player]] if name in frame.balls]


def targets(frame: Frame) -> list[str]:
    return remaining(frame, frame.player) or [EIGHT]


def ball_on(frame: Frame) -> str:
    if not remaining(frame, frame.player):
        return "black"
    return "break" if frame.opening else frame.groups[frame.player] or "open"


def judge(frame: Frame, stroke: Facts) -> Verdict:
    wanted, other = targets(frame), 1 - frame.player
    foul, balls = _foul(frame, stroke, wanted), dict(stroke.left)
    counted = [] if foul else [name for name in stroke.potted if name in wanted or frame.opening]
    groups, respotted, winner, why = frame.groups, (), -1, ""

    if EIGHT in stroke.potted and frame.opening:  # neither wins nor loses
        balls[EIGHT], respotted = nearest_on_line(frame.table, balls, FOOT_SPOT), (EIGHT,)
    elif EIGHT in stroke.potted:
        why = "early_black" if EIGHT not in wanted else "foul_on_black" if foul else "black"
        winner, counted = (frame.player, counted) if why == "black" else (other, [])
    elif counted and not frame.opening and not groups[0]:  # the first ball down sets the groups
        mine, theirs = ("solids", "stripes") if counted[0] in SOLIDS else ("stripes", "solids")
        groups = (theirs, mine) if frame.player else (mine, theirs)
        counted = [name for name in counted if name in GROUPS[mine]]

    after = replace(
        frame,
        balls=balls if CUE in balls else with_cue_ball(frame.game, balls, "table"),
        player=frame.player if counted else other,
        in_hand="table" if foul and winner < 0 else "",
        opening=False,
        groups=groups,
        run=frame.run + len(counted) if counted else 0,
        combo=frame.combo + 1 if counted else 0,
        winner=winner,
    )
    return Verdict(after, foul, 0, len(counted), respotted, why)


def _foul(frame: Frame, stroke: Facts, wanted: list[str]) -> str:
    if stroke.in_off:
        return "in_off"
    if not stroke.first:
        return "no_hit"
    if frame.opening:
        spread = len(stroke.cushioned - {CUE}) >= n.BREAK_CUSHIONS
        return "" if stroke.potted or spread else "weak_break"
    if stroke.first not in wanted:
        return "wrong_ball"
    return "" if stroke.potted or stroke.cushioned else "no_cushion"
