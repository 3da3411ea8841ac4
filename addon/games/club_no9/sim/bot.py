"""Plays as a person does, through Inputs: walks up to the table, and plays the people's turns."""

import math
import random
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ....play.rules import Inputs
from . import layout
from . import numbers as n
from .activity import clamped, unwrapped
from .frames import CUE
from .planner import Planner, Stroke
from .stick import eased, shares, turned

if TYPE_CHECKING:
    from .game import Game
    from .table_play import TablePlay

LEVEL = 3
ADMIRING = 3.0  # seconds for which a finished frame is left
ARRIVED = 0.35  # metres from a point on its way


def _press(action: str) -> Inputs:
    return Inputs(frozenset({action}), frozenset({action}))


def _wait(seconds: float) -> Iterator[Inputs]:
    return (Inputs() for _ in shares(seconds))


class Bot:
    def __init__(self, game: "Game", seed: int) -> None:
        self._game, self._random = game, random.Random(f"{seed} bot")
        self._inputs = self._visit()

    def __call__(self) -> Inputs:
        return next(self._inputs)

    def _visit(self) -> Iterator[Inputs]:
        game = self._game
        if game.tour and not game.at:
            yield from self._tour()
        while True:
            if not game.at:
                yield from self._walk_up(game.first.name)
            elif game.doing in ("aim", "place"):
                yield from self._turn(game.tables[game.at])
            elif game.tables[game.at].frame.winner >= 0:
                yield from _wait(ADMIRING)
                yield _press("confirm")
            else:
                yield Inputs()

    def _tour(self) -> Iterator[Inputs]:
        """Plays each bar game once, and goes back to the door."""
        game, here = self._game, layout.START[:2]
        for bar_game in game.bar.values():
            station = bar_game.station
            yield from self._follow(layout.route(here, here := station.stand))
            while game.near != bar_game.name:
                yield self._towards(station.prop[0], station.prop[2], 0.0)
            yield _press("use")
            yield from bar_game.script(self._random.getrandbits(32))
            yield from _wait(ADMIRING)
            yield _press("back")
        yield from self._follow(layout.route(here, layout.START))

    def _follow(self, points: Iterable[tuple[float, float]]) -> Iterator[Inputs]:
        for point in points:
            while math.dist(point, self._game.walker.stance[:2]) > ARRIVED:
                yield self._towards(*point)

    def _towards(self, x: float, z: float, pace: float = 0.6) -> Inputs:
        walker = self._game.walker
        way = math.atan2(x - walker.x, z - walker.z)
        look, ahead = (turned(walker.yaw, way), walker.pitch), max(0.0, math.cos(way - walker.yaw))
        return Inputs(values={"look": look, "walk": (0.0, pace * ahead)})

    def _walk_up(self, name: str) -> Iterator[Inputs]:
        """To the break end, which is the nearer to the door."""
        game, place = self._game, layout.TABLES[name]
        x, z = place.centre[0], place.centre[1] + place.half[1]
        while game.near != name or math.dist((x, z), (game.walker.x, game.walker.z)) > n.REACH:
            yield self._towards(x, z)
        yield from _wait(0.4)
        yield _press("use")

    def _turn(self, table: "TablePlay") -> Iterator[Inputs]:
        if table.course:
            stroke = table.course.exercise.solution
            yield from _wait(n.READING_TIME)
        else:
            planner = Planner(table.frame.table, table.frame, LEVEL, self._random.getrandbits(32))
            while not (stroke := planner.step()):
                angle, leaning = table.cue.angle, planner.leaning
                aim = angle if leaning is None else turned(angle, leaning)
                yield Inputs(values={"aim": aim})
        if stroke.place:
            if table.doing == "aim":
                yield _press("hand")
            (x, y), (to_x, to_y) = table.frame.balls[CUE], stroke.place
            for share in shares(n.PLACE_TIME):
                yield Inputs(values={"place": (eased(x, to_x, share), eased(y, to_y, share))})
            yield _press("hand")
        yield from _cueing(table, stroke)


def _cueing(table: "TablePlay", stroke: Stroke) -> Iterator[Inputs]:
    """The aim and the tip together; then the charge, the wheel for the last of the power, and the stroke."""
    cue, tip = table.cue, n.SPIN_RATE * n.DT
    start, end = cue.angle, unwrapped(stroke.angle, cue.angle)
    for share in shares(n.LINE_UP_TIME):
        spin = clamped((stroke.side - cue.side) / tip), clamped((stroke.top - cue.top) / tip)
        yield Inputs(values={"aim": eased(start, end, share), "spin": spin})
    yield _press("charge")
    while cue.power + n.CHARGE_RATE * n.DT < stroke.power and table.doing == "aim":
        yield Inputs(held=frozenset({"charge"}))
    yield Inputs(values={"power": stroke.power - cue.power})
    yield from _wait(0.2)
    yield _press("shoot")
