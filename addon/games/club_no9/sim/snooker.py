"""Snooker. After a red, or with a free ball, the ball that the cue ball hits first is the one nominated."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from . import numbers as n
from .frames import CUE, Balls, Facts, Frame, Point, Verdict, credited
from .physics import SNOOKER
from .potting import glancing, is_clear
from .racks import COLOURS, REDS, is_free, nearest_on_line, with_cue_ball

VALUES = dict.fromkeys(REDS, 1) | {colour: value for value, colour in enumerate(COLOURS, 2)}
_IN_THE_D = [  # places to try a ball in hand from
    (reach * math.cos(turn), SNOOKER.baulk - reach * math.sin(turn))
    for reach in (SNOOKER.d_radius, SNOOKER.d_radius / 2)
    for turn in (math.pi * step / 12 for step in range(13))
]


def targets(frame: Frame) -> list[str]:
    return [name for name in frame.balls if name != CUE] if frame.free else _balls_on(frame)


def _balls_on(frame: Frame) -> list[str]:
    names = {"red": REDS, "colour": COLOURS}.get(frame.on, (frame.on,))
    return [name for name in names if name in frame.balls]


def ball_on(frame: Frame) -> str:
    return "free" if frame.free else frame.on


def judge(frame: Frame, stroke: Facts) -> Verdict:
    wanted, other, values = _balls_on(frame), 1 - frame.player, VALUES
    if frame.on == "colour":
        wanted = [stroke.first] if stroke.first in wanted else []
    free_ball = stroke.first if frame.free and stroke.first not in wanted else ""
    if free_ball:
        wanted, values = [*wanted, free_ball], VALUES | {free_ball: VALUES[wanted[0]]}
    foul = _foul(stroke, wanted) or ("behind_free_ball" if _hides(frame, stroke, free_ball) else "")
    involved = [values[name] for name in (*wanted, stroke.first, *stroke.potted) if name]
    penalty = max([n.LEAST_PENALTY, *involved]) if foul else 0
    potted = [] if foul else [values[name] for name in stroke.potted]
    points = sum(potted if frame.on == "red" else potted[:1])  # a colour and its free ball score once
    scores = credited(credited(frame.scores, frame.player, points), other, penalty)

    # A red never comes back. A colour does, until it is potted in its turn at the end.
    back = [name for name in stroke.potted if name in COLOURS and (foul or name != frame.on)]
    balls, player, in_hand = dict(stroke.left), frame.player if points else other, stroke.in_off
    winner, why = -1, ""
    if frame.on == "black" and (points or foul):  # with only the black left, a score or a foul ends it
        if scores[0] == scores[1]:
            balls, back, player, in_hand, why = {}, ["black"], frame.toss, True, "tie"
        else:
            back, winner, why = [], int(scores[1] > scores[0]), "points"
    balls = respotted(balls, back)

    goes_on = points and why != "tie"
    after = replace(
        frame,
        balls=balls if CUE in balls else with_cue_ball(frame.game, balls, "d"),
        player=player,
        in_hand="d" if in_hand and winner < 0 else "",
        opening=False,
        on="colour" if points and frame.on == "red" else _lowest(balls),
        free=False,
        scores=scores,
        run=frame.run + points if goes_on else 0,
        combo=frame.combo + 1 if goes_on else 0,
        winner=winner,
    )
    if foul and winner < 0 and _is_snookered(after):
        after = replace(after, free=True)
    return Verdict(after, foul, penalty, points, tuple(back), why)


def _foul(stroke: Facts, wanted: list[str]) -> str:
    if stroke.in_off:
        return "in_off"
    if not stroke.first:
        return "no_hit"
    if stroke.first not in wanted:
        return "wrong_ball"
    return "wrong_pot" if any(name not in wanted for name in stroke.potted) else ""


def _sees(cue: Point, ball: Point, others: Balls) -> bool:
    """Whether both edges of a ball can be hit in a straight line."""
    reach = math.sqrt(max(math.dist(cue, ball) ** 2 - (2 * SNOOKER.radius) ** 2, 0))
    angles = (glancing(SNOOKER, cue, ball, edge) for edge in (-1, 1))
    ends = ((cue[0] + reach * math.sin(angle), cue[1] + reach * math.cos(angle)) for angle in angles)
    return not reach or all(is_clear(SNOOKER, others, cue, end, CUE) for end in ends)


def _is_snookered(frame: Frame) -> bool:
    """On every ball that is on, by balls that are not; and in hand, from all over the D."""
    on = _balls_on(frame)
    others = {name: point for name, point in frame.balls.items() if name not in on and name != CUE}
    in_hand = (point for point in _IN_THE_D if frame.in_hand and is_free(SNOOKER, others, point))
    places = chain([frame.balls[CUE]], in_hand)
    return not any(_sees(cue, frame.balls[name], others) for cue in places for name in on)


def _hides(frame: Frame, stroke: Facts, free_ball: str) -> bool:
    """Nobody may lay a snooker behind the free ball, until only pink and black are left."""
    if not free_ball or stroke.potted or frame.on == "pink":
        return False
    left = stroke.left
    return not any(_sees(left[CUE], left[name], {free_ball: left[free_ball]}) for name in _balls_on(frame))


def _lowest(balls: Balls) -> str:
    if any(red in balls for red in REDS):
        return "red"
    return next((colour for colour in COLOURS if colour in balls), "black")


def respotted(balls: Balls, colours: Iterable[str]) -> dict[str, Point]:
    """Each on its own spot; then, highest first, on the highest free spot or as near its own as it fits."""
    table, spots, homeless = dict(balls), SNOOKER.spots, []
    for colour in sorted(colours, key=COLOURS.index, reverse=True):
        if is_free(SNOOKER, table, spots[colour]):
            table[colour] = spots[colour]
        else:
            homeless.append(colour)
    for colour in homeless:
        free = [spots[name] for name in COLOURS if is_free(SNOOKER, table, spots[name])]
        table[colour] = free[-1] if free else nearest_on_line(SNOOKER, table, spots[colour])
    return table
