"""Putting balls on the table: the racks, the spots and the ball in hand."""

import math
import random
from collections.abc import Iterator

from . import numbers as n
from .frames import CUE, TABLES, Balls, Frame, Point
from .physics import POOL, SNOOKER, Table

SOLIDS, STRIPES, EIGHT = tuple("1234567"), tuple(str(number) for number in range(9, 16)), "8"
REDS = tuple(f"red{number}" for number in range(1, 16))
COLOURS = ("yellow", "green", "brown", "blue", "pink", "black")
FOOT_SPOT, HEAD_STRING = (0.0, POOL.length / 4), -POOL.length / 4
_ROUNDING = 1e-9


def racked(game: str, mode: str, chance: random.Random, player: int = 0) -> Frame:
    radius = TABLES[game].radius
    if game == "pool":
        balls = dict(zip(_pool_order(chance), _triangle(FOOT_SPOT[1], radius, chance), strict=True))
        area = "kitchen"
    else:
        apex = SNOOKER.spots["pink"][1] + 2 * radius + n.CLEARANCE + n.RACK_GAP
        balls = dict(zip(REDS, _triangle(apex, radius, chance), strict=True))
        balls |= {colour: SNOOKER.spots[colour] for colour in COLOURS}
        area = "d"
    balls = with_cue_ball(game, balls, area)
    return Frame(game, balls, mode, player, area, opening=True, toss=chance.randrange(2))


def _pool_order(chance: random.Random) -> list[str]:
    """The black in the middle, and one of each group in the back corners."""
    solids, stripes = chance.sample(SOLIDS, len(SOLIDS)), chance.sample(STRIPES, len(STRIPES))
    corners, rest = [solids.pop(), stripes.pop()], solids + stripes
    chance.shuffle(corners)
    chance.shuffle(rest)
    return [*rest[:4], EIGHT, *rest[4:9], corners[0], *rest[9:], corners[1]]


def _triangle(apex: float, radius: float, chance: random.Random) -> Iterator[Point]:
    """No two racks are quite alike, so no break can be learnt by heart."""
    pitch = 2 * (radius + n.RACK_GAP)
    for row in range(5):
        for place in range(row + 1):
            off, angle = chance.uniform(0, n.RACK_GAP), chance.uniform(0, math.tau)
            x, y = (place - row / 2) * pitch, apex + row * pitch * math.sqrt(3) / 2
            yield x + off * math.sin(angle), y + off * math.cos(angle)


def is_free(table: Table, balls: Balls, point: Point, ignoring: str = "") -> bool:
    apart = 2 * table.radius + n.CLEARANCE - _ROUNDING
    return all(math.dist(point, other) >= apart for name, other in balls.items() if name != ignoring)


def nearest_on_line(table: Table, balls: Balls, spot: Point) -> Point:
    """The spot, else the nearest free place towards the top cushion, else the nearest below it."""
    (x, y), apart = spot, 2 * table.radius + n.CLEARANCE
    places = [y]
    for other_x, other_y in balls.values():
        if abs(other_x - x) < apart:
            along = math.sqrt(apart**2 - (other_x - x) ** 2)
            places += [other_y - along, other_y + along]
    end = table.length / 2 - table.radius
    free = (place for place in places if abs(place) <= end and is_free(table, balls, (x, place)))
    return x, min(free, key=lambda place: (place < y, abs(place - y)))


def _within(table: Table, area: str, point: Point) -> Point:
    edge = table.radius + n.CLEARANCE
    side, end = table.width / 2 - edge, table.length / 2 - edge
    top = {"table": end, "kitchen": HEAD_STRING, "d": SNOOKER.baulk}[area]
    x, y = min(side, max(-side, point[0])), min(top, max(-end, point[1]))
    if area == "d" and (out := math.hypot(x, y - top) / SNOOKER.d_radius) > 1:
        return x / out, top + (y - top) / out
    return x, y


def _nearest_place(table: Table, balls: Balls, area: str, wanted: Point) -> Point:
    x, y = wanted = _within(table, area, wanted)
    if is_free(table, balls, wanted, CUE):
        return wanted
    # Slide round the balls in the way; in a cluster, look in ever wider rings.
    apart, places = 2 * table.radius + n.CLEARANCE, []
    for name, (other_x, other_y) in balls.items():
        if name != CUE and 0 < (gap := math.hypot(x - other_x, y - other_y)) < apart:
            places.append((other_x + (x - other_x) * apart / gap, other_y + (y - other_y) * apart / gap))
    ring, turns = 0.0, [turn * math.tau / 12 for turn in range(12)]
    while True:
        for place in sorted((_within(table, area, p) for p in places), key=lambda p: math.dist(p, wanted)):
            if is_free(table, balls, place, CUE):
                return place
        ring += table.radius / 2
        places = [(x + ring * math.sin(turn), y + ring * math.cos(turn)) for turn in turns]


def placed(frame: Frame, wanted: Point) -> Point:
    """The place nearest to the one wanted where the ball in hand may go."""
    return _nearest_place(frame.table, frame.balls, frame.in_hand or "table", wanted)


def with_cue_ball(game: str, balls: Balls, area: str) -> dict[str, Point]:
    """The cue ball stays where it lies if it may, and otherwise comes back at the break end."""
    home = (0.0, HEAD_STRING) if game == "pool" else (SNOOKER.d_radius / 2, SNOOKER.baulk)
    return {**balls, CUE: _nearest_place(TABLES[game], balls, area, balls.get(CUE, home))}
