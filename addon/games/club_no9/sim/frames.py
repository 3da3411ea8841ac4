"""A frame between two strokes, and what a rule book needs to know of a stroke."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .physics import POOL, SNOOKER, Shot, Table

Point = tuple[float, float]
Balls = Mapping[str, Point]
TABLES = {"pool": POOL, "snooker": SNOOKER}
CUE = "cue"


@dataclass(frozen=True)
class Frame:
    game: str  # "pool" or "snooker"
    balls: Balls  # those on the table; the cue ball is always one, even in hand
    mode: str = "match"  # or "practice", or "lesson"
    player: int = 0
    in_hand: str = ""  # where the cue ball may go: "table", "kitchen" (behind the head string) or "d"
    opening: bool = False  # the next stroke is the break
    groups: tuple[str, str] = ("", "")  # 8-ball: each player's "solids" or "stripes", once set
    on: str = "red"  # snooker: "red", "colour" (any, after a red) or the next colour's name
    free: bool = False  # snooker: a foul has left a snooker, so any ball may stand in for the one on
    scores: tuple[int, int] = (0, 0)  # snooker's points
    run: int = 0  # of this visit: snooker's break, or the balls potted
    combo: int = 0  # scoring strokes in a row
    toss: int = 0  # who would play first at a re-spotted black
    winner: int = -1

    @property
    def table(self) -> Table:
        return TABLES[self.game]


class Verdict(NamedTuple):
    frame: Frame  # as the next stroke finds it
    foul: str = ""
    penalty: int = 0  # snooker's points to the other player
    points: int = 0  # to the striker; in 8-ball and practice, the balls that count
    respotted: tuple[str, ...] = ()
    why: str = ""  # the frame was decided, or "tie" for a re-spotted black


class Facts(NamedTuple):
    first: str  # the ball that the cue ball hit first, or ""
    potted: tuple[str, ...]  # object balls, in order
    in_off: bool
    cushioned: frozenset[str]  # balls that met a cushion after the first hit
    left: Balls


def facts(shot: Shot) -> Facts:
    first, cushioned = "", set()
    for event in shot.events:
        if first and event.kind == "cushion":
            cushioned.add(event.names[0])
        elif not first and event.kind == "ball" and CUE in event.names:
            first = next(name for name in event.names if name != CUE)
    potted = tuple(name for name in shot.potted if name != CUE)
    left = {name: point for name, point in shot.final.items() if name not in shot.potted}
    return Facts(first, potted, CUE in shot.potted, frozenset(cushioned), left)


def credited(scores: tuple[int, int], player: int, points: int) -> tuple[int, int]:
    return (scores[0], scores[1] + points) if player else (scores[0] + points, scores[1])
