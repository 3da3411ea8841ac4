"""Marks on the cloth: where a stroke will go, a lesson's target, and the ball in hand."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ....play.stage import shapes
from ....play.stage.space import move_points
from ....play.stage.stage import Stage
from ....play.stage.trinkets import film, globe
from ..sim import layout
from ..sim.numbers import stroke_speed
from ..sim.physics import BadShot, Shot, Table, simulate, strike
from .takes import TABLES, Spot

CHALK, GOLD, BLUE = "#fff6e0", "#ffc845", "#8fdcff"
PIECES, DASHES = 12, 40  # of each path after contact, and of the line up to it
WIDTH, HEIGHT = 0.0021, 0.0014  # half a line's; above the cloth
WHITE_REACH, OBJECT_REACH = 0.6, 1.1  # metres shown after contact
MOST_EVENTS = 5


class Forecast(NamedTuple):
    ghost: Spot  # the white at its first contact, or where it stops short of any
    struck: str  # the ball that it meets there, or ""
    white: list[Spot]  # the paths from then on
    other: list[Spot]


def forecast(table: Table, balls: dict[str, Spot], aim: Sequence[float]) -> Forecast:
    """By the physics itself, so with squirt, throw and the curve of follow and draw."""
    angle, power, side, top = aim
    shot = simulate(table, balls, *strike(table, angle, stroke_speed(power), side, top), events=1)
    if not shot.events:
        return Forecast(shot.final["cue"], "", [], [])
    first = shot.events[0]
    ghost = shot.positions_at(first.time - 1e-9)["cue"]
    if first.kind == "pocket":
        return Forecast(ghost, "", [], [])
    struck = next((name for name in first.names if name != "cue"), "")
    other = _path(shot, struck, OBJECT_REACH) if struck else []
    return Forecast(ghost, struck, _path(shot, "cue", WHITE_REACH), other)


def _next_contact(shot: Shot, name: str) -> float:
    """When, or else how far the shot was followed. A pack's scatter would take longer than a frame."""
    while not (times := [event.time for event in shot.events[1:] if name in event.names]):
        if shot.done or len(shot.events) > MOST_EVENTS:
            return shot.duration
        shot.advance(events=1)
    return times[0]


def _path(shot: Shot, name: str, reach: float) -> list[Spot]:
    """From the first contact until the ball's next, in steps that are shortest where it curves."""
    start, end = shot.events[0].time, _next_contact(shot, name) - 1e-9
    path = [shot.positions_at(start, name)[name]]
    for n in range(1, PIECES + 1) if end > start else ():
        time = start + (end - start) * (n / PIECES) ** 2
        (x, y), (to_x, to_y) = path[-1], shot.positions_at(time, name)[name]
        length = math.hypot(to_x - x, to_y - y)
        share = min(reach / (length + 1e-12), 1)
        path.append((x + (to_x - x) * share, y + (to_y - y) * share))
        if (reach := reach - length) <= 0:
            break
    return path


def _ribbon(path: Sequence[Spot]) -> list[tuple[float, ...]]:
    """Rows of two ends and their widths. It ends in an arrow."""
    rows = [(*a, *b, 1.0, 1.0) for a, b in pairwise(path) if math.dist(a, b) > 1e-4]
    if rows:
        x, y, to_x, to_y = rows[-1][:4]
        share = 0.022 / math.hypot(to_x - x, to_y - y)
        rows.append((to_x, to_y, to_x + (to_x - x) * share, to_y + (to_y - y) * share, 3.6, 0.0))
    return rows + [(0.0,) * 6] * (PIECES + 1 - len(rows))


def _flat(stage: Stage, name: str, form: shapes.Form, colour: str | list[str], changing: bool = False) -> Any:
    thing = stage.add(name, stage.mesh(name, form, colour, glow=1.0), changing=changing)
    thing.visible_shadow = thing.visible_glossy = False
    stage.hide(thing)
    return thing


def _ring(inner: float, start: float = 0.0, end: float = 360.0) -> shapes.Form:
    return shapes.turned([(inner, 0), (1, 0)], max(round((end - start) / 9), 2), start, end)


class Guide:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        colours = [CHALK] * DASHES + [BLUE] * (PIECES + 1) + [GOLD] * (PIECES + 1)
        quads = shapes.Form(np.zeros((4 * len(colours), 3)), np.arange(4 * len(colours)).reshape(-1, 4))
        self._lines = _flat(stage, "guide", quads, colours, changing=True)
        self._foot = _flat(stage, "ghost's ring", _ring(0.88), CHALK)
        self._ghost = stage.add("ghost", film(stage, "ghost", globe(24), CHALK, 0.16))
        self._ghost.visible_shadow = False
        self._for: tuple[Any, ...] = ()
        self.hide()

    def hide(self) -> None:
        self._for, self.forecast = (), None
        for thing in (self._lines, self._foot, self._ghost):
            self._stage.hide(thing)

    def show(self, table: str, balls: dict[str, Spot], aim: Sequence[float]) -> None:
        if (table, balls, aim) == self._for:
            return
        stage, site, radius = self._stage, layout.TABLES[table], TABLES[table].radius
        if not self._for or self._for[0] != table:
            stage.place(self._lines, site.world(0, 0, HEIGHT))
        self._for = table, balls, aim
        try:
            seen = self.forecast = forecast(TABLES[table], balls, aim)
        except BadShot:  # a frame between two steps catches a re-rack half done, with balls in each other
            self.hide()
            return
        stage.place(self._ghost, site.world(*seen.ghost, radius), size=radius)
        stage.place(self._foot, site.world(*seen.ghost, HEIGHT), size=radius)

        white, length = np.array(balls["cue"]), math.dist(balls["cue"], seen.ghost)
        starts = radius + np.arange(DASHES) * (gap := max(length / DASHES, 0.04))
        along = np.minimum(np.column_stack([starts, starts + 0.7 * gap]), length - radius)
        ends = white + along[..., None] * (seen.ghost - white) / (length + 1e-9)
        dashes = np.column_stack([ends.reshape(-1, 4), 0.7 + 0.7 * along])  # wider where they are further off
        after = np.array(_ribbon(seen.white) + _ribbon(seen.other))
        after[:, 4:] *= 1 + 0.6 * length
        rows = np.vstack([dashes, after])
        way = rows[:, 2:4] - rows[:, :2]
        left = way[:, ::-1] * (-WIDTH, WIDTH) / (np.hypot(*way.T)[:, None] + 1e-9)
        points = np.zeros((len(rows), 4, 3), np.float32)  # a table's own axes are Blender's
        for corner, (end, side) in enumerate(((0, 1), (0, -1), (1, -1), (1, 1))):
            points[:, corner, :2] = rows[:, 2 * end : 2 * end + 2] + side * left * rows[:, 4 + end, None]
        move_points(self._lines.data, points.reshape(-1, 3))


class Target:
    """Where a lesson wants the white to stop."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        dashes = [_ring(0.95, 30 * n, 30 * n + 20) for n in range(12)]
        self._ring = _flat(stage, "target", shapes.joined([*dashes, _ring(0).scaled(0.05)]), GOLD)
        self._disc = stage.add("target's disc", film(stage, "target", _ring(0), GOLD, 0.16))
        self._disc.visible_shadow = False
        self.show("", None, 0.0)

    def show(self, table: str, target: Sequence[float] | None, time: float) -> None:
        for thing, height in ((self._ring, 0.0011), (self._disc, 0.0004)):
            if target and target[2] and table:
                at = layout.TABLES[table].world(target[0], target[1], height)
                self._stage.place(thing, at, 0.25 * time, float(target[2]))
            else:
                self._stage.hide(thing)


class Hand:
    """A ring round the ball in hand, and a light on the cloth where it may go."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        corners = shapes.joined([_ring(0.84, 90 * n + 12, 90 * n + 78) for n in range(4)])
        self._ring = _flat(stage, "hand", corners, GOLD)
        forms = {"kitchen": shapes.sheet([[(-1, 0, 0), (1, 0, 0)], [(-1, 0, 1), (1, 0, 1)]])}
        forms["d"] = _ring(0, -90, 90)
        self._zones = {
            name: stage.add(name, film(stage, name, form, CHALK, 0.13)) for name, form in forms.items()
        }
        for zone in self._zones.values():
            zone.visible_shadow = False
        self.hide()

    def hide(self) -> None:
        for thing in (self._ring, *self._zones.values()):
            self._stage.hide(thing)

    def show(self, name: str, white: Spot, zone: str, time: float) -> None:
        site, table = layout.TABLES[name], TABLES[name]
        size = table.radius * (2.2 + 0.15 * math.sin(5 * time))
        self._stage.place(self._ring, site.world(*white, HEIGHT), time, size)
        if zone in self._zones:
            kitchen = table.width / 2, 1.0, table.length / 2 + table.baulk
            at = site.world(0, table.baulk, 0.0004)
            self._stage.place(self._zones[zone], at, 0.0, table.d_radius if zone == "d" else kitchen)
