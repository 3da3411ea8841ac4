"""The three jobs. Each starts from the bench as it finds it, so any may be broken off and begun again."""

import math

import numpy as np

from . import bench
from . import numbers as n
from .moves import Move, Moves
from .space import Place, ahead, bearing, turn
from .thing import Thing


def fetch(do: Moves, bolt: Thing) -> Move[None]:
    jar = do.layout.jar
    while bolt.nest != jar:
        if not bolt.holder:
            yield from do.watch(bolt, n.NOTICE)
            yield from do.watch(bolt, 3.0, lambda: bolt.resting)
        if not (yield from do.take(bolt)):
            yield from do.clear_way(bolt.place)
        elif not (yield from do.put(bolt, [(jar.x, jar.height + 0.025, jar.z)])):
            yield from do.clear_way(bench.JAR)
    do.finished = True
    yield from do.withdraw()


def stack(do: Moves) -> Move[None]:
    things = do.things
    yield from do.watch(min(things.crates, key=lambda crate: crate.resting), 1.0)
    if not do.held and not any(crate.nest for crate in things.crates):
        yield from do.wait(3.0, lambda: all(crate.resting for crate in things.crates))
        if base := (yield from _push(do, things.crates, None)):
            do.drop()
            do.relax()
            yield from do.back_off(0.03)
    else:
        base = None
    unpushed = list(things.crates)
    while True:
        yield from do.wait(3.0, lambda: all(crate.resting or crate.holder for crate in things.crates))
        tops = [crate for crate in things.crates if not crate.holder and things.top(crate) is crate]
        highest = max(tops, key=things.storey)
        if things.storey(highest) == len(things.crates):
            break
        base = highest if highest.nest else base
        loose = [crate for crate in things.crates if crate is not base and _loose(do, crate)]
        fresh = [crate for crate in loose if crate in unpushed]
        if base and not do.held and (pushed := (yield from _push(do, fresh, base))):
            unpushed.remove(pushed)
            yield from do.lift(pushed)
        elif not (yield from do.take(*loose)):
            # The pile is in its own way, so it begins another with the crate that it moves.
            base = yield from do.clear_way(do.place)
            continue
        crate = do.held
        assert crate
        for onto in [base] if base else [top for top in tops if top is not crate]:
            centre = (onto.x, onto.y + onto.height + crate.height / 2 + 0.003, onto.z)
            if (yield from do.put(crate, [centre], do.squarely(onto, do.stations(crate, centre)))):
                do.finished = things.storey(crate) == len(things.crates)
                yield from do.withdraw()
                break
        else:
            if base and base.nest:
                yield from do.clear_way(base.place)
            elif not base:
                yield from do.set_aside()
            base = None
    yield from do.watch(highest, 0.6)


def _loose(do: Moves, crate: Thing) -> bool:
    return not crate.nest and do.things.top(crate) is crate


def _push(do: Moves, crates: list[Thing], pile: Thing | None) -> Move[Thing | None]:
    """Pushes one towards the pile, or towards the others to begin one, and keeps hold of it."""
    things, intent = do.things, do.intent
    lanes, goals = [], []
    for crate in crates:
        yield
        stations = do.squarely(crate, do.stations(crate, crate.centre))[:16]
        for x, z, yaw, cost in stations.tolist():
            lane = [ahead(crate.place, yaw, n.PUSH * i / 4) for i in range(1, 5)]
            length = next((i for i, spot in enumerate(lane) if not _leads_on(do, crate, spot, pile)), 4)
            length *= n.PUSH / 4
            end = ahead(crate.place, yaw, length)
            if not length or not _walkable(do, crate, (x, z), yaw, length):
                continue
            others = [other.place for other in things.crates if other is not crate]
            apart = sum(math.dist(end, other) for other in others)
            # A pile is best out of the way: to the back, and not before anything that it must get to.
            crowding = sum(
                max(0.22 - math.dist(end, place), 0) for place in (bench.PAD, bench.JAR, bench.BOWL, *others)
            )
            cost += math.dist(end, pile.place) * 2 if pile else apart * 0.7 + crowding * 2 + end[1] * 0.5
            lanes.append((crate, length))
            goals.append((x, z, yaw, cost + (n.PUSH - length) * 8))
    if not lanes or (found := (yield from do.go(np.array(goals)))) is None:
        return None
    (crate, length), yaw = lanes[found], goals[found][2]
    if not (yield from do.grip(crate)):
        return None
    do.sliding, intent.posture = True, "brace"
    yield from do.hesitate(0.5)
    start, (x, y, z) = do.place, intent.mouth or do.body.mouth
    for _ in range(5 * n.RATE):
        gone = math.dist(start, do.place)
        if gone > length - 0.006:
            break
        along = ahead((x, z), yaw, gone)
        intent.velocity, intent.mouth = ahead((0.0, 0.0), yaw, 0.1), (along[0], y, along[1])
        intent.look = intent.mouth
        yield
    intent.velocity = (0.0, 0.0)
    yield from do.wait(0.25)
    do.sliding = False
    return crate


def _leads_on(do: Moves, crate: Thing, spot: Place, pile: Thing | None) -> bool:
    nearer = not pile or n.BESIDE < math.dist(spot, pile.place) < math.dist(crate.place, pile.place)
    return nearer and do.things.fits(crate, *spot, 0.012, False)


def _walkable(do: Moves, crate: Thing, start: Place, yaw: float, length: float) -> bool:
    others = [pile for pile in do.things.piles() if (pile.x, pile.z) != crate.place]
    for share in (0.5, 1.0):
        place = ahead(start, yaw, length * share)
        if math.dist(do.layout.eased((*place, yaw), [*do.layout.walls, *others])[:2], place) > 0.002:
            return False
    return True


def chase(do: Moves) -> Move[None]:
    things, ball = do.things, do.things.ball
    yield from do.watch(ball, n.NOTICE * (1 - do.intent.skill / 2))
    while True:
        for _ in range(2):
            if ball.holder or ball.nest or (yield from _run_down(do, ball)):
                break
        if not ball.holder:
            yield from do.watch(ball, 1.0, lambda: ball.resting)
            if not ball.resting:
                yield from do.back_off(0.02)  # it may be its own feet that keep it moving
                continue
        was = ball.place
        if not (yield from do.take(ball)):
            if ball.resting and ball.place == was:
                yield from do.clear_way(ball.place)
            continue
        spots = [things.nearest(ball, (n.PLAYER[0] + x, n.PLAYER[1]), False) for x in (0.0, -0.15, 0.15)]
        centres = [(x, ball.height / 2, z) for x, z in spots]
        goals = [do.stations(ball, centre) for centre in centres]
        for rank, rows in enumerate(goals):  # facing the player, and in the middle, if it can
            rows[:, 3] += 0.4 * (1 - np.cos(rows[:, 2] - 0.3)) + 0.3 * bool(rank)
        if (yield from do.put(ball, centres, np.concatenate(goals))):
            break
        yield from do.clear_way(n.PLAYER)
    ball.asked, do.finished = False, True
    yield from do.withdraw()
    do.intent.look = (n.PLAYER[0] + 0.2, 0.45, 1.0)
    yield from do.wait(0.9)


def _run_down(do: Moves, ball: Thing) -> Move[bool]:
    """Runs to meet it, skids, and puts a foot on it if it can."""
    intent = do.intent

    def off() -> tuple[float, float]:
        """How much too far the ball is for a foot, and how far to one side."""
        far = math.dist(do.place, ball.place) - do.body.paw_stand_off
        return far, abs(turn(do.body.yaw, bearing(do.place, ball.place)))

    def near() -> bool:
        intent.look = ball.centre
        far, aside = off()
        return far < do.body.skid_length + 0.02 and aside < 0.6

    intent.run = True
    while not near():
        meeting = _meeting(do, ball)
        goals = do.round(meeting, do.body.paw_stand_off, (0.0, 0.015, 0.04))
        goals[:, 3] += 0.5 * (1 - np.cos(goals[:, 2] - bearing(do.place, meeting)))  # head on, at full tilt

        def stale(meeting: Place = meeting) -> bool:
            return math.dist(_meeting(do, ball), meeting) > (0.02 if ball.resting else 0.12)

        yield from do.go(goals, lambda stale=stale: near() or stale(), 0.015)
        yield
        if ball.resting and not stale():
            break
    intent.velocity, intent.heading, intent.skid = (0.0, 0.0), None, True
    yield
    yield from do.watch(ball, 1.0, lambda: not do.body.skidding)
    intent.run = intent.skid = False
    for _ in range(2 * n.RATE):
        far, aside = off()
        if far > 0.15 or aside > 1.2 or do.body.paw_arrived:
            break
        intent.look, intent.heading = ball.centre, bearing(do.place, ball.place) if aside > 0.4 else None
        intent.velocity = ahead((0.0, 0.0), bearing(do.place, ball.place), far * 6 * (abs(far) > 0.015))
        if far < 0.035:
            intent.paw = (ball.x, ball.y + ball.height, ball.z)
            ball.velocity = (ball.velocity[0] * 0.85, ball.velocity[1] * 0.85)  # the foot is coming down
        yield
    intent.velocity, intent.heading, stopped = (0.0, 0.0), None, do.body.paw_arrived
    if stopped:
        ball.velocity = (0.0, 0.0)
        yield from do.wait(0.2)
        yield from do.hesitate(0.35)
    intent.paw = None
    return stopped


def _meeting(do: Moves, ball: Thing) -> Place:
    """About where the ball will be when the robot gets there."""
    if not ball.speed:
        return ball.goal or ball.place
    seconds = 0.4 + math.dist(do.place, ball.place) / 0.5
    seconds = (1 - math.exp(-n.ROLL_DRAG * seconds)) / n.ROLL_DRAG
    x, z = ball.x + ball.velocity[0] * seconds, ball.z + ball.velocity[1] * seconds
    edge = do.things.on_bench(ball, x, z)
    x, z = do.things.on_bench(ball, edge[0] + (edge[0] - x) * n.REBOUND, edge[1] + (edge[1] - z) * n.REBOUND)
    return (x, z) if do.layout.in_reach(x, z) else (x * 0.8, z * 0.6)
