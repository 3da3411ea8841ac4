"""Routes over place and heading together: the bench is too tight for the robot to turn just anywhere.

The cheapest cost of every pose spreads out from the robot as a wave, a few cells in each step of the game.
"""

import math
from collections.abc import Generator, Sequence

import numpy as np

from . import bench
from .intent import Disc
from .layout import CELL, HEADINGS, Layout
from .space import Pose, turn

_TURN = float(HEADINGS[1])
_TURN_COST = 0.03  # as metres walked forwards
_MOVES = [(x, z) for x in (-1, 0, 1) for z in (-1, 0, 1) if x or z]
_COMFORT = 0.025  # it would rather keep this far from things
_WAVES_A_STEP = 5
_SETTLING = 12  # more waves after the first arrives, for a longer but easier way to overtake it


def _effort(x: int, z: int) -> np.ndarray:
    """Of one move at each heading: it would much rather walk forwards than sideways or backwards."""
    off = np.abs(np.remainder(HEADINGS - math.atan2(x, z) + math.pi, math.tau) - math.pi)
    weight = np.interp(off, (0, _TURN, 2 * _TURN, math.pi / 2, math.pi), (1, 1.15, 1.9, 3.2, 2.8))
    return (weight * CELL * math.hypot(x, z)).astype(np.float32)[:, None]


_EFFORTS = [_effort(*move) for move in _MOVES]


def plan(
    layout: Layout, start: Pose, goals: np.ndarray, hard: Sequence[Disc], soft: Sequence[Disc], load: float
) -> Generator[None, None, tuple[int, list[Pose]] | None]:
    """The best of the goals (rows of x, z, yaw and a cost of its own) and the way there, if there is one.

    It never passes through `hard` discs and avoids `soft` ones. `load` is the radius of what it carries.
    """
    fits = layout.room(*goals.T[:3])
    for disc in hard:
        fits = np.minimum(fits, layout.beside(goals[:, 0], goals[:, 1], goals[:, 2], disc))
    usable = np.flatnonzero(fits > 0.001)
    if not len(usable):
        return None
    extra = goals[usable, 3] + 4 * np.maximum(0.012 - fits[usable], 0)
    toll = yield from _tolls(layout, hard, soft, load)
    depth = toll.shape[2]
    toll = toll.reshape(len(HEADINGS), -1)
    ends = np.array([_cells(layout, goals[i, :3], depth) for i in usable])
    cost = np.full(toll.shape, np.inf, np.float32)
    flat = cost.reshape(-1)
    for nudge in (0.0, -_TURN / 2, _TURN / 2):
        for index in _cells(layout, (start[0], start[1], start[2] + nudge), depth):
            there = _pose(index, cost.shape[1], depth)
            apart = 2 * math.dist(there[:2], start[:2]) + abs(turn(start[2], there[2])) * 0.1
            flat[index] = apart + toll.flat[index]

    # The grid's rim is never free, so a shift along the flattened rows cannot wrap round.
    shifts = [x * depth + z for x, z in _MOVES]
    low, high = 3 * depth, cost.shape[1] - 3 * depth
    inner, toll_inner, left = cost[:, low:high], toll[:, low:high], _SETTLING
    while left > 0:
        yield
        before = inner.copy()
        for _ in range(_WAVES_A_STEP):
            best = np.minimum(np.roll(inner, 1, 0), np.roll(inner, -1, 0)) + np.float32(_TURN_COST)
            for shift, effort in zip(shifts, _EFFORTS, strict=True):
                np.minimum(best, cost[:, low - shift : high - shift] + effort, out=best)
            np.minimum(inner, best + toll_inner, out=inner)
        arrived = (flat[ends].min(axis=1) + extra).min()
        changed = inner[inner < before]
        if not len(changed) or changed.min() > arrived:
            break
        if (flat[ends[extra.argmin()]] < np.inf).any():
            left -= _WAVES_A_STEP
    totals = flat[ends].min(axis=1) + extra
    chosen = int(totals.argmin())
    if totals[chosen] == np.inf:
        return None
    cells = _traced(cost, int(ends[chosen][flat[ends[chosen]].argmin()]), shifts)
    x, z, yaw = goals[usable[chosen], :3].tolist()
    between = [_pose(index, cost.shape[1], depth) for index in cells[1:-1]]
    return int(usable[chosen]), _smoothed([start, *between, (x, z, yaw)])


def _tolls(
    layout: Layout, hard: Sequence[Disc], soft: Sequence[Disc], load: float
) -> Generator[None, None, np.ndarray]:
    x, z, yaw = layout.grid
    room, toll = layout.open, np.zeros(layout.open.shape, np.float32)
    ends = [*layout.ends, (layout.nose + load / 2, load)] if load else layout.ends
    for disc in hard:
        yield
        room = np.minimum(room, layout.beside(x, z, yaw, disc))
        if disc.height > 0.1:
            toll += (layout.overhang(x, z, yaw, disc, ends) < 0.005) * np.float32(0.06)
    yield
    for disc in soft:
        toll += (layout.beside(x, z, yaw, disc) < 0.005) * np.float32(disc.height)
    if load:
        toll += (z + np.cos(yaw) * ends[-1][0] - load < bench.WALL) * np.float32(0.06)
    toll += np.maximum(_COMFORT - room, 0) ** 2 * np.float32(50)
    toll[room < 0] = np.inf
    return toll


def _cells(layout: Layout, pose: Sequence[float] | np.ndarray, depth: int) -> list[int]:
    """The four round a pose."""
    across, along = map(int, layout.cell(pose[0], pose[1]))
    layer = round(pose[2] / _TURN) % len(HEADINGS) * layout.open[0].size
    return [layer + (across + x) * depth + along + z for x in (0, 1) for z in (0, 1)]


def _pose(index: int, layer: int, depth: int) -> Pose:
    heading, cell = divmod(index, layer)
    return bench.LEFT + cell // depth * CELL, bench.WALL + cell % depth * CELL, heading * _TURN


def _traced(cost: np.ndarray, end: int, shifts: list[int]) -> list[int]:
    flat, layer, cells = cost.reshape(-1), cost.shape[1], [end]
    while True:
        here = cells[-1]
        ways = [(here - s, effort.item(here // layer)) for s, effort in zip(shifts, _EFFORTS, strict=True)]
        ways += [((here + side * layer) % flat.size, _TURN_COST) for side in (-1, 1)]
        total, previous = min((flat.item(cell) + effort, cell) for cell, effort in ways)
        if total > flat.item(here) + 1e-5:
            return cells[::-1]
        cells.append(previous)


def _smoothed(poses: list[Pose]) -> list[Pose]:
    path = np.array(poses)
    path[:, 2] = np.unwrap(path[:, 2])
    for _ in range(4):
        path[1:-1] = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
    return [(x, z, yaw) for x, z, yaw in path.tolist()]
