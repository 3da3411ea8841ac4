"""A shot: a queue of each ball's next event, and the legs between events."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush
from math import hypot, inf
from typing import NamedTuple

from .clusters import HARD, burst, give
from .collisions import closing_speed, off_ball, off_cushion
from .contacts import Edge, meets, rails_of
from .layouts import checked_layout, checked_stroke
from .motion import Leg, State, begin, state_at
from .tables import Cushion, Jaw, Point, Table, Vector

MOST_STEPS = 50_000  # a last resort: the balls stop where they are. A break takes a few hundred.


class Event(NamedTuple):
    """A contact. Jaws count as cushions."""

    time: float
    kind: str  # "ball", "cushion" or "pocket"
    names: tuple[str, ...]  # of two balls, the one that gives the blow comes first
    speed: float  # of approach along the normal; into a pocket, the ball's own
    point: Point  # of contact; for a pocket, its centre


class Ball:
    """A ball's legs so far. The last holds until `until`, and keeps the centre inside the box."""

    __slots__ = "bottom", "dropped", "edge", "left", "leg", "legs", "name", "right", "starts", "top", "until"

    def __init__(self, name: str, leg: Leg) -> None:
        self.name, self.leg, self.legs, self.starts = name, leg, [leg], [0.0]
        self.left = self.right = leg[1]
        self.bottom = self.top = leg[2]
        self.until = self.dropped = inf
        self.edge: Edge | None = None


class Shot:
    """The course of one stroke. Until it is `done`, everything describes the part simulated so far."""

    def __init__(
        self, table: Table, layout: dict[str, Point], struck: str, stroke: tuple[float, ...]
    ) -> None:
        self.table, self.layout = table, layout
        self.duration = 0.0  # until the last ball stops travelling or drops
        self.events: list[Event] = []
        self.potted: list[str] = []
        self.steps = 0
        self._rails = rails_of(table)
        self._on_table = [
            Ball(name, begin(table, 0.0, (x, y, 0.0, 0.0, 0.0, 0.0, 0.0))) for name, (x, y) in layout.items()
        ]
        self._moved: list[Ball] = []
        # Time, a serial number that settles ties, the ball and its leg, the ball it meets and that one's leg.
        self._queue: list[tuple[float, int, Ball, Leg, Ball | None, Leg | None]] = []
        self._serial = 0
        self._last_change = 0.0
        ball = self._on_table[list(layout).index(struck)]
        vx, vy, wx, wy, wz = stroke
        self._launch(ball, 0.0, (*layout[struck], vx, vy, wx, wy, wz))
        self._predict(ball, 0.0)

    @property
    def done(self) -> bool:
        return not self._queue

    @property
    def final(self) -> dict[str, Point]:
        """Where the balls left on the table are at `duration`."""
        return self.positions_at(self.duration)

    def positions_at(self, time: float, only: str = "") -> dict[str, Point]:
        """Each ball's (x, y), at a time clamped to the shot. A ball is absent from the moment it drops."""
        time = min(max(time, 0.0), self.duration)
        positions = {only: self.layout[only]} if only else self.layout.copy()
        for ball in self._moved:
            if only and ball.name != only:
                continue
            if time >= ball.dropped:
                del positions[ball.name]
                continue
            index = bisect_right(ball.starts, time) - 1
            if index:
                start, x, y, vx, vy, hx, hy = ball.legs[index][:7]
                t = time - start
                positions[ball.name] = x + (vx + hx * t) * t, y + (vy + hy * t) * t
        return positions

    def velocities_at(self, time: float) -> dict[str, Point]:
        return {name: (state[2], state[3]) for name, state in self._states_at(time)}

    def spins_at(self, time: float) -> dict[str, Vector]:
        """Each ball's angular velocity in rad/s. One that has stopped may still turn about the vertical."""
        return {name: (state[4], state[5], state[6]) for name, state in self._states_at(time)}

    def _states_at(self, time: float) -> Iterator[tuple[str, State]]:
        time = min(max(time, 0.0), self.duration)
        moved = {ball.name: ball for ball in self._moved}
        for name, (x, y) in self.layout.items():
            ball = moved.get(name)
            if ball is None:
                yield name, (x, y, 0.0, 0.0, 0.0, 0.0, 0.0)
            elif time < ball.dropped:
                yield name, state_at(ball.legs[bisect_right(ball.starts, time) - 1], time)

    def advance(
        self, until: float | None = None, events: int | None = None, steps: int | None = None
    ) -> bool:
        """Simulates on to the time `until`, or for so many more events or steps, and says if it is done.

        A step is a unit of work: an event, or a ball starting to roll or stopping. However the work is
        divided, the shot is the same. A blow into a cluster is one step, and adds all of its events.
        """
        queue = self._queue
        until = inf if until is None else until
        last_event = inf if events is None else len(self.events) + events
        last_step = inf if steps is None else self.steps + steps
        while queue:
            now, _, ball, leg, other, other_leg = queue[0]
            if ball.leg is not leg:
                heappop(queue)
                continue
            if len(self.events) >= last_event or self.steps >= last_step:
                break
            if now > until:
                self.duration = max(self.duration, until)
                break
            heappop(queue)
            self.steps += 1
            if other is None:
                self._end_leg(ball, now)
            elif other.leg is other_leg:
                self._collide(ball, other, now)
            else:
                self._predict(ball, now)
            if self.steps >= MOST_STEPS:
                self._halt(now)
        if not queue:
            self.duration = self._last_change
        return not queue

    def _launch(self, ball: Ball, now: float, state: State) -> None:
        if len(ball.legs) == 1:
            self._moved.append(ball)
        self.duration = self._last_change = now
        leg = ball.leg = begin(self.table, now, state)
        ball.legs.append(leg)
        ball.starts.append(now)
        if leg[-1] == inf:
            ball.until, ball.edge = inf, None
            ball.left = ball.right = leg[1]
            ball.bottom = ball.top = leg[2]
        else:
            lasts, ball.edge, ball.left, ball.right, ball.bottom, ball.top = self._rails.first(leg)
            ball.until = now + lasts

    def _predict(self, ball: Ball, now: float) -> None:
        """Queues this ball's next event. Pairs whose boxes are apart cost four comparisons at most."""
        reach = 2 * self.table.radius
        left, right, bottom, top = (
            ball.left - reach,
            ball.right + reach,
            ball.bottom - reach,
            ball.top + reach,
        )
        x, y, vx, vy, _, _, _ = state_at(ball.leg, now)
        hx, hy = ball.leg[5:7]
        soonest, met = ball.until, None
        for other in self._on_table:
            if other.top < bottom or other.bottom > top or other.right < left or other.left > right:
                continue
            limit = (other.until if other.until < soonest else soonest) - now
            if other is ball or limit == inf:
                continue
            start, ox, oy, ovx, ovy, ohx, ohy, _, _, _, _, _, _ = other.leg
            if t := now - start:
                dx, dy = ohx * t, ohy * t
                ox += (ovx + dx) * t
                oy += (ovy + dy) * t
                ovx += 2 * dx
                ovy += 2 * dy
            t = now + meets(x - ox, y - oy, vx - ovx, vy - ovy, hx - ohx, hy - ohy, reach, limit)
            if t < soonest:
                soonest, met = t, other
                if t == now:
                    break
        if soonest < inf:
            self._serial += 1
            heappush(self._queue, (soonest, self._serial, ball, ball.leg, met, met and met.leg))

    def _collide(self, a: Ball, b: Ball, now: float) -> None:
        radius = self.table.radius
        one, two = state_at(a.leg, now), state_at(b.leg, now)
        if hypot(one[2], one[3]) < hypot(two[2], two[3]):
            a, b, one, two = b, a, two, one
        closing = closing_speed(one, two)
        balls, states, pairs = [a, b], [one, two], [(0, 1)]
        if closing > HARD:
            self._gather(balls, states, pairs, now, 2 * radius + give(closing))
        if len(balls) == 2:
            after, pressed = dict(enumerate(off_ball(one, two, closing, radius))), []
        else:
            after, pressed = burst(states, pairs, closing, radius)
        # Within a cluster, an impulse is about the closing speed that would give it.
        for i, j, speed in [(0, 1, closing), *pressed[1:]]:
            point = (states[i][0] + states[j][0]) / 2, (states[i][1] + states[j][1]) / 2
            self.events.append(Event(now, "ball", (balls[i].name, balls[j].name), speed, point))
        for index, state in after.items():
            self._launch(balls[index], now, state)
        for index in after:
            self._predict(balls[index], now)

    def _gather(
        self, balls: list[Ball], states: list[State], pairs: list[tuple[int, int]], now: float, reach: float
    ) -> None:
        """Adds to the lists every ball that a chain of gaps within `reach` joins to the first two."""
        for i, (x, y, _, _, _, _, _) in enumerate(states):
            left, right, bottom, top = x - reach, x + reach, y - reach, y + reach
            for other in self._on_table:
                if other.top < bottom or other.bottom > top or other.right < left or other.left > right:
                    continue
                j = balls.index(other) if other in balls else len(balls)
                if j > max(i, 1):
                    state = states[j] if j < len(balls) else state_at(other.leg, now)
                    if hypot(state[0] - x, state[1] - y) < reach:
                        pairs.append((i, j))
                        if j == len(balls):
                            balls.append(other)
                            states.append(state)

    def _end_leg(self, ball: Ball, now: float) -> None:
        state, edge, radius = state_at(ball.leg, now), ball.edge, self.table.radius
        x, y, vx, vy, _, _, _ = state
        if isinstance(edge, Cushion | Jaw):
            if isinstance(edge, Cushion):
                nx, ny = -edge.normal[0], -edge.normal[1]
            else:
                nx, ny = edge.centre[0] - x, edge.centre[1] - y
                nx, ny = nx / hypot(nx, ny), ny / hypot(nx, ny)
            state, speed = off_cushion(state, nx, ny, radius)
            self.events.append(Event(now, "cushion", (ball.name,), speed, (x + radius * nx, y + radius * ny)))
        elif edge:
            self.events.append(Event(now, "pocket", (ball.name,), hypot(vx, vy), edge.centre))
            self.potted.append(ball.name)
            self._on_table.remove(ball)
            self._launch(ball, now, (x, y, 0.0, 0.0, 0.0, 0.0, 0.0))
            ball.dropped = now
            return
        self._launch(ball, now, state)
        self._predict(ball, now)

    def _halt(self, now: float) -> None:
        for ball in self._on_table:
            x, y, *_ = state_at(ball.leg, now)
            self._launch(ball, now, (x, y, 0.0, 0.0, 0.0, 0.0, 0.0))
        self._queue.clear()


def simulate(
    table: Table,
    layout: Mapping[str, Iterable[float]],
    velocity: Iterable[float],
    spin: Iterable[float] = (0.0, 0.0, 0.0),
    *,
    ball: str = "cue",
    until: float | None = None,
    events: int | None = None,
    steps: int | None = None,
) -> Shot:
    """Sends `ball` off and follows every ball to rest, or to a limit from which `Shot.advance` goes on.

    Raises BadShot for a layout or a stroke that cannot be played.
    """
    shot = Shot(table, checked_layout(table, layout, ball), ball, checked_stroke(table, velocity, spin))
    shot.advance(until, events, steps)
    return shot
