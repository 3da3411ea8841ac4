"""Snooker. After a red, the colour that the cue ball hits first is the one nominated."""

from collections.abc import Iterable
from dataclasses import replace

from . import numbers as n
from .frames import CUE, Balls, Facts, Frame, Point, Verdict, credited
from .physics import SNOOKER
from .racks import COLOURS, REDS, is_free, nearest_on_line, with_cue_ball

VALUES = dict.fromkeys(REDS, 1) | {colour: value for value, colour in enumerate(COLOURS, 2)}


def targets(frame: Frame) -> list[str]:
    names = {"red": REDS, "colour": COLOURS}.get(frame.on, (frame.on,))
    return [name for name in names if name in frame.balls]


def ball_on(frame: Frame) -> str:
    return frame.on


def judge(frame: Frame, stroke: Facts) -> Verdict:
    wanted, other = targets(frame), 1 - frame.player
    if frame.on == "colour":
        wanted = [stroke.first] if stroke.first in wanted else []
    foul = _foul(stroke, wanted)
    involved = [VALUES[name] for name in (*wanted, stroke.first, *stroke.potted) if name]
    penalty = max([n.LEAST_PENALTY, *involved]) if foul else 0
    points = 0 if foul else sum(VALUES[name] for name in stroke.potted)
    scores = credited(credited(frame.scores, frame.player, points), other, penalty)

    # A red never comes back. A colour does, until it is potted in its turn at the end.
    back = [name for name in stroke.potted if name in COLOURS and (foul or frame.on == "colour")]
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
        scores=scores,
        run=frame.run + points if goes_on else 0,
        combo=frame.combo + 1 if goes_on else 0,
        winner=winner,
    )
    return Verdict(after, foul, penalty, points, tuple(back), why)


def _foul(stroke: Facts, wanted: list[str]) -> str:
    if stroke.in_off:
        return "in_off"
    if not stroke.first:
        return "no_hit"
    if stroke.first not in wanted:
        return "wrong_ball"
    return "wrong_pot" if any(name not in wanted for name in stroke.potted) else ""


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
