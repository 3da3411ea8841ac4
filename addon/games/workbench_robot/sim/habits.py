"""What the robot does when it has no job: in the hand, on the pad, in company and alone."""

import math

import numpy as np

from . import bench
from . import numbers as n
from .battery import Battery
from .hand import Hand
from .intent import Disc
from .moves import Move, Moves
from .space import Place, ahead, capped, clamp

_ON_PAD = 0.05
_BEFORE_JAR = 0.3  # nearer than this, it hides the jar from the player
_ANY_WAY = 0.03  # how near is near enough, on a stroll


def on_pad(do: Moves) -> bool:
    return math.dist(do.place, bench.PAD) < _ON_PAD and do.intent.carried is None


def carried(do: Moves, hand: Hand) -> Move[None]:
    """It hangs from the hand, clear of what is below, and is then lowered to where it can stand."""
    do.drop()
    (x, z), y, landing = do.place, do.body.y, None
    changes = do.things.changes
    while True:
        layout, yaw = do.layout, do.body.yaw
        solids = [disc for disc in (*layout.walls, *do.things.piles()) if disc.height < math.inf]
        if hand.carrying or changes != do.things.changes:
            landing, changes = None, do.things.changes
        if hand.dragging != "carry":
            landing = landing or footing(
                do, bench.PAD if math.dist((x, z), bench.PAD) < n.PAD_CATCH else (x, z)
            )
        want = layout.eased((*(landing or hand.carrying or (x, z)), yaw), [layout.lamp])[:2]
        way = capped((want[0] - x) * 10, (want[1] - z) * 10, 0.5 if landing else n.ROBOT_SPEED)
        on = layout.eased((x + way[0] * n.STEP, z + way[1] * n.STEP, yaw), [layout.lamp])[:2]
        if _highest(do, on, solids, -0.003) <= max(do.body.y, _highest(do, (x, z), solids, -0.003)):
            x, z = on
        there = landing is not None and math.dist(want, do.place) < 0.004
        floor = layout.pad.height if math.dist((x, z), bench.PAD) < layout.pad.radius else 0.0
        below = max(_highest(do, place, solids, 0.03) for place in (do.place, (x, z)))
        height = floor if there else max(n.ROBOT_LIFT, below + 0.015)
        y += clamp((height - y) * 12, -0.45, 0.6) * n.STEP
        do.intent.carried = (x, y, z)
        if there and y < floor + 0.003:
            do.intent.carried = None
            yield from do.wait(1.0, lambda: hand.dragging == "carry" or not do.body.airborne)
            if hand.dragging != "carry":
                return
        yield


def _highest(do: Moves, place: Place, solids: list[Disc], spare: float) -> float:
    pose = (*place, do.body.yaw)
    under = [d.height for d in solids if do.layout.contact(pose, d.x, d.z)[0] < d.radius + spare]
    return max(under, default=0.0)


def footing(do: Moves, place: Place) -> Place:
    """The nearest place where it can stand as it is turned."""
    layout, yaw, piles = do.layout, do.body.yaw, do.things.piles()
    x, z, depth = layout.eased((*place, yaw), [*layout.walls, *piles])
    if depth < 0.001:
        return x, z
    xs, zs, heading = layout.grid[0][0], layout.grid[1][0], np.array(yaw)
    room = np.minimum.reduce(
        [layout.room(xs, zs, heading), *(layout.beside(xs, zs, heading, p) for p in piles)]
    )
    far = np.hypot(xs - place[0], zs - place[1]) + 100 * np.maximum(0.004 - room, 0)
    across, along = np.unravel_index(far.argmin(), far.shape)
    return float(xs[across, 0]), float(zs[0, along])


def asleep(do: Moves) -> Move[None]:
    do.drop()
    do.intent.posture = "fold"
    while True:
        yield


def staggering(do: Moves, hand: Hand) -> Move[None]:
    yield from do.wait(0.2)
    yield from do.wait(2.5, lambda: not do.body.staggering)
    do.intent.look = hand.sight
    yield from do.hesitate(0.5)


def scratched(do: Moves, hand: Hand) -> Move[None]:
    do.intent.posture = "crouch"
    x, z = ahead(do.place, do.body.yaw, 0.5)
    do.intent.look = (x, 0.08, z)
    while hand.scratching:
        yield


def recharge(do: Moves, battery: Battery) -> Move[None]:
    """It walks to the pad unless it was put there, and waits until every cell is lit."""
    while not on_pad(do):
        yield from do.set_aside()
        do.intent.look = (bench.PAD[0], 0.0, bench.PAD[1])
        goals = do.at(bench.PAD)
        goals[:, 3] = 0.15 * (1 - np.abs(np.sin(goals[:, 2] - 0.4)))  # with a flank to the player
        if (yield from do.go(goals)) is None and not on_pad(do):
            yield from do.clear_way(bench.PAD)
    do.relax()
    while battery.charge < n.CELLS:
        do.intent.posture = "fold" if not battery.cells else "sit" if battery.cells < n.CELLS - 1 else "stand"
        yield
    yield from do.wait(0.8)


def attend(do: Moves, hand: Hand) -> Move[None]:
    """The head follows the pointer, and the body follows the head."""
    if math.dist(do.place, bench.JAR) < _BEFORE_JAR:
        yield from _stroll(do, bench.ROBOT)
    watched = 0.0
    while hand.point and hand.still < n.ALONE:
        watched += n.STEP
        tired = do.intent.cells <= n.TIRED
        touching = hand.hover in ("robot", "scratch") or math.dist(do.place, hand.point[::2]) < 0.16
        do.intent.posture = "sit" if tired and hand.thing is None else "stand"
        # A pointer on the wall gets the head alone, or the player would be left looking at a tail.
        on_wall = hand.point[2] <= bench.WALL + 1e-3
        if watched > 2 * n.NOTICE and not (touching or on_wall) and do.intent.posture == "stand":
            do.face(hand.point)
        else:
            do.intent.velocity, do.intent.heading = (0.0, 0.0), None
        yield


def alone(do: Moves) -> Move[None]:
    while True:
        for pastime in (_look_over, _wander):
            do.relax()
            do.intent.posture = "sit" if do.intent.cells <= n.TIRED else "stand"
            yield from do.wait(do.random.uniform(2.5, 4.5) + (n.CELLS - do.intent.cells))
            do.intent.posture = "stand"
            yield from pastime(do)


def _look_over(do: Moves) -> Move[None]:
    inset = do.layout.half_length + 0.012
    edges = [(x / 10, bench.FRONT - inset, 0.0) for x in range(-4, 5)]
    edges += [(bench.RIGHT - inset, z / 10, math.pi / 2) for z in (0, 1)]
    near = [*do.things.piles(), *do.things.litter()]
    goals = [
        (x, z, yaw, do.random.uniform(0, 0.8))
        for x, z, yaw in edges
        if all(math.dist(ahead((x, z), yaw, inset), (d.x, d.z)) > 0.1 for d in near)
    ]
    if not goals or (yield from do.go(np.array(goals))) is None:
        return
    do.intent.posture = "peer"
    for side in (0.0, 0.35, -0.3):
        x, z = ahead(do.place, do.body.yaw + side, 0.27)
        do.intent.look = (x, -0.25, z)
        yield from do.wait(do.random.uniform(0.7, 1.1))
    do.intent.posture = "stand"
    yield from do.back_off(0.1)


def _wander(do: Moves) -> Move[None]:
    places = [(do.random.uniform(-0.3, 0.2), do.random.uniform(-0.08, 0.12)) for _ in range(3)]
    yield from _stroll(do, max(places, key=lambda place: math.dist(place, do.place)))


def _stroll(do: Moves, place: Place) -> Move[None]:
    goals = np.concatenate([do.at((place[0] + x, place[1])) for x in (0.0, -0.08, -0.16)])
    goals[:, 3] = 0.12 * (1 - np.cos(goals[:, 2]))  # it would rather not end with its back to the player
    yield from do.go(goals, within=_ANY_WAY)
