"""The player's hand: what the pointer is over, and what a drag does with it."""

import math
from collections import deque

from ....play.rules import Inputs
from . import bench
from . import numbers as n
from .intent import Point
from .space import Place, Ray, ahead, clamp, gap
from .thing import Thing
from .things import Things

_FINGER = 0.012  # a thing may be missed by this much
_HEAD = 0.05


class Hand:
    def __init__(self, things: Things) -> None:
        self._things = things
        self.hover = self.dragging = ""
        self.point: Point | None = None  # on the bench, or on what stands there
        self.still = n.ALONE / 2  # how long since it last moved over the bench
        self.thing: Thing | None = None
        self.carrying: Place | None = None  # where it wants the robot
        self.shove: Place | None = None  # in this step
        self.scratching = 0.0  # counts down from each stroke
        self._ray: Ray | None = None
        self._start: Point = (0.0, 0.0, 0.0)  # where the drag began
        self._grip: Point = (0.0, 0.0, 0.0)  # and that from the origin of what it took
        self._trail: deque[Point] = deque(maxlen=6)
        self._rubbed, self._stroke = self._start, [0.0] * 3  # where a rub has got to, and which way it went
        self._spent = False  # one drag is one shove

    @property
    def sight(self) -> Point | None:
        """What the robot watches. With the pointer on itself, that is the player."""
        on_robot = (self.dragging or self.hover) in ("robot", "scratch")
        return self._ray.origin if on_robot and self._ray else self.point

    def step(self, inputs: Inputs, asleep: bool) -> None:
        values = inputs.values.get("ray")
        # A drag that strays out of the window holds on where it was.
        ray = self._ray = Ray(values) if values else self._ray if self.dragging else None
        self.shove, self.scratching = None, max(self.scratching - n.STEP, 0.0)
        before = self.point
        if self.dragging and ("grab" not in inputs.held or "grab" in inputs.pressed):
            self._let_go()
        if ray is None:
            self.hover, self.point = "", None
        elif self.dragging:
            self._drag(ray, asleep)
        else:
            self.hover, thing, self.point = self._pick(ray, asleep)
            if self.hover and self.point and "grab" in inputs.pressed:
                self._press(thing, self.point)
        moved = self.point and (not before or math.dist(before, self.point) > 0.001)
        self.still = 0.0 if moved or self.dragging else self.still + n.STEP

    def _pick(self, ray: Ray, asleep: bool) -> tuple[str, Thing | None, Point | None]:
        things, body, layout = self._things, self._things.body, self._things.layout
        hits: list[tuple[float, str, Thing | None]] = [
            (ray.ball(thing.centre, thing.radius + _FINGER), thing.kind, thing)
            for thing in things
            if thing.nest != layout.jar
        ]
        if len(things.bolts) < n.BOLTS:
            hits.append((self._on_jar(ray), "jar", None))
        trunk = layout.half_width * 0.85
        head = ahead((body.mouth[0], body.mouth[2]), body.yaw, -_HEAD * 0.9)
        back = []
        for on in (-0.035, 0.0, 0.035):
            x, z = ahead((body.back[0], body.back[2]), body.yaw, on)
            far = ray.ball((x, body.back[1], z), trunk)
            on_top = far < math.inf and ray.at(far)[1] > body.back[1] + trunk * 0.55
            back.append((far, "scratch" if on_top else "robot"))
        # It turns to face the pointer, so its head is often before its back, and must not get in the way.
        far, prompt = min(back)
        hits.append((min(far, ray.ball((head[0], body.mouth[1] + 0.025, head[1]), _HEAD)), prompt, None))
        far, prompt, thing = min(hits, key=lambda hit: hit[0])
        if far == math.inf:  # anything seen between its legs comes before them
            far, prompt, thing = ray.ball((body.x, body.y + 0.05, body.z), trunk * 1.1), "robot", None
        if far < math.inf:
            return "carry" if asleep and prompt in ("robot", "scratch") else prompt, thing, ray.at(far)
        x, y, z = ray.level(0.0, bench.WALL)
        over = bench.LEFT <= x <= bench.RIGHT and z <= bench.FRONT and y < bench.HEADROOM
        return "", None, (x, y, z) if over else None

    def _on_jar(self, ray: Ray) -> float:
        jar = self._things.layout.jar
        return min(ray.ball((jar.x, jar.height * up, jar.z), jar.radius * 1.15) for up in (0.3, 0.75))

    def _press(self, thing: Thing | None, point: Point) -> None:
        things, body = self._things, self._things.body
        self._start, self._rubbed, self._stroke = point, point, [0.0] * 3
        self._trail.clear()
        if self.hover == "jar":
            thing = things.from_jar()
        if thing:
            self.thing = thing = things.top(thing)
            things.take(thing, "hand")
            self.dragging, self._start = thing.kind, thing.centre
        else:
            self.dragging = self.hover
            self._grip = point[0] - body.x, point[1] - body.y, point[2] - body.z
            self.carrying = (body.x, body.z) if self.hover == "carry" else None

    def _drag(self, ray: Ray, asleep: bool) -> None:
        if self.thing:
            lift = 0.0 if self.thing.kind == "ball" else n.HAND_LIFT
            self._things.lead(self.thing, self._aim(ray, self.thing), lift)
            self.point = self.thing.centre
        elif self.dragging == "carry":
            self._carry(ray)
        else:
            self._touch(ray, asleep)

    def _aim(self, ray: Ray, thing: Thing) -> Place:
        """It will land on what the pointer is over."""
        things = self._things
        if thing.kind == "bolt" and self._on_jar(ray) < math.inf:
            return bench.JAR
        if thing.kind == "crate":
            for crate in things.crates:
                if crate.resting and ray.ball(crate.centre, crate.height * 0.55) < math.inf:
                    return crate.place
        x, _, z = ray.level(thing.height / 2, bench.WALL)
        return x, z

    def _carry(self, ray: Ray) -> None:
        self.point = x, _, z = ray.level(self._grip[1] + n.ROBOT_LIFT, bench.WALL)
        ground = ray.level(0.0, bench.WALL)
        # Pointing at the pad is as good as holding the robot over it.
        at_pad = gap(self._things.layout.pad, ground[0], ground[2]) < 0
        self.carrying = bench.PAD if at_pad else (x - self._grip[0], z - self._grip[2])

    def _touch(self, ray: Ray, asleep: bool) -> None:
        """A finger on the robot: the way that it moves tells a scratch from a shove from a lift."""
        point = self.point = ray.at(ray.depth(self._start))
        self._trail.append(point)
        x, up, z = (now - then for now, then in zip(point, self._start, strict=True))
        sideways, pull = math.hypot(x, z), math.dist(point, self._start)
        speed = math.dist(self._trail[0], point) / (max(len(self._trail) - 1, 1) * n.STEP)
        if self.dragging == "scratch" and pull < n.RUB_REACH and (self.scratching or up < n.PULL):
            self._rub(point)
        elif pull > n.PULL and not self._spent:
            self.scratching = 0.0
            if sideways > abs(up) * 1.3 and speed > n.SHOVE_SPEED and not asleep:
                strength = clamp(speed * 0.5, 0.3, 0.6) / sideways
                self.shove, self._spent = (x * strength, z * strength), True
            else:
                self.dragging = "carry"

    def _rub(self, point: Point) -> None:
        """It is a scratch once the finger has turned back; until then it may yet be a lift."""
        if math.dist(point, self._rubbed) > n.RUB:
            stroke = [now - then for now, then in zip(point, self._rubbed, strict=True)]
            if self.scratching or sum(a * b for a, b in zip(stroke, self._stroke, strict=True)) < 0:
                self.scratching = n.RUB_LINGER
            self._rubbed, self._stroke = point, stroke

    def _let_go(self) -> None:
        if thing := self.thing:
            self._things.release(thing)
            if thing.kind == "crate":
                thing.asked = (thing.goal or thing.place)[0] > n.SIDE
            else:
                thing.asked |= thing.kind == "bolt" or math.dist(thing.centre, self._start) > n.ROLLED
        self.dragging, self.thing, self.carrying, self._spent = "", None, None, False
