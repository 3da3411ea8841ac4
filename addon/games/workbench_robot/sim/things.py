"""How loose things are carried, fall, roll and settle, always somewhere that the robot can get at."""

import math
from collections.abc import Iterator
from random import Random

from ....play.rules import Models
from . import bench
from . import numbers as n
from .body import Body
from .intent import Disc
from .layout import STOOPED_HEAD, Layout
from .space import Place, ahead, away, capped, clamp, gap, outside, turn
from .thing import Thing

_TOUCH = 0.002
_UNDERFOOT = 0.07  # a thing lower than this passes under the robot's head and tail
_BOWL_MIDDLE = 0.01  # things in the bowl slide to within this of it
_SUNK = 0.018  # how far below the top of the jar's bolts one is out of sight


def _apart(a: Thing, b: Thing) -> float:
    """The least distance between two that lie on the bench. By a crate, a bolt leaves room for the head."""
    if {a.kind, b.kind} == {"bolt", "crate"}:
        return max(a.radius, b.radius) + STOOPED_HEAD
    return a.radius + b.radius


class Things:
    def __init__(self, models: Models, layout: Layout, body: Body, random: Random) -> None:
        self.ball = Thing("ball", *bench.BALL)
        starts = zip(bench.CRATES, bench.CRATE_YAWS, strict=True)
        self.crates = [Thing(f"crate.{i}", *place, yaw) for i, (place, yaw) in enumerate(starts)]
        self.bolts: list[Thing] = []
        self.changes = 0  # counts crates coming to rest, each of which may spoil a route
        self._random = random
        self.swap(models, layout, body)

    def swap(self, models: Models, layout: Layout, body: Body) -> None:
        self._models, self.layout, self.body = models, layout, body
        for thing in self:
            thing.measure(models)
            thing.resting = False

    def __iter__(self) -> Iterator[Thing]:
        return iter((self.ball, *self.crates, *self.bolts))

    # Questions

    def top(self, thing: Thing) -> Thing:
        """Of the pile that it is in."""
        return next((self.top(crate) for crate in self.crates if crate.nest is thing), thing)

    def storey(self, thing: Thing) -> int:
        return 1 + self.storey(thing.nest) if isinstance(thing.nest, Thing) else 1

    def piles(self) -> list[Disc]:
        """What the robot must walk round."""
        standing = [crate for crate in self.crates if not crate.holder and crate.y < _UNDERFOOT]
        return [
            Disc(crate.x, crate.z, crate.radius, self.storey(self.top(crate)) * crate.height)
            for crate in standing
            if not crate.nest
        ]

    def litter(self) -> list[Disc]:
        """What it would rather walk round."""
        return [thing.disc for thing in (self.ball, *self.bolts) if not thing.holder and not thing.nest]

    def on_bench(self, thing: Thing, x: float, z: float) -> Place:
        edge = thing.radius + _TOUCH
        lamp = self.layout.lamp
        # The corner behind the lamp counts as part of it, or things would be caught there.
        if x < lamp.x and z < lamp.z:
            x, z = lamp.x + _TOUCH, lamp.z + _TOUCH
        x, z = outside(Disc(min(x, lamp.x), min(z, lamp.z), lamp.radius), x, z, edge)
        return clamp(x, bench.LEFT + edge, bench.RIGHT - edge), clamp(
            z, bench.WALL + edge, bench.FRONT - edge
        )

    def fits(self, thing: Thing, x: float, z: float, spare: float = 0.0, robot: bool = True) -> bool:
        """Whether it could lie there on the bench."""
        layout, radius = self.layout, thing.radius + spare
        if math.dist(self.on_bench(thing, x, z), (x, z)) > _TOUCH or not layout.in_reach(x, z):
            return False
        if thing.kind == "crate" and gap(layout.pad, x, z) < radius:
            return False
        if any(gap(prop, x, z) < radius for prop in layout.props):
            return False
        lying = [other for other in self if other is not thing and not other.holder and not other.nest]
        if any(math.dist(o.goal or o.place, (x, z)) < _apart(thing, o) + spare for o in lying):
            return False
        if robot and thing.y > _UNDERFOOT:
            return all(gap(part, x, z) > radius for part in self._robot(thing))
        return not robot or thing.kind == "bolt" or self._from_robot(x, z)[0] > radius

    def nearest(self, thing: Thing, place: Place, robot: bool = True) -> Place:
        """The nearest place where it fits."""
        for ring in range(100):
            count = min(1 + 6 * ring, 24)
            for i in range(count):
                spot = ahead(place, i * math.tau / count, ring * 0.012)
                if self.fits(thing, *spot, _TOUCH, robot):
                    return spot
        return place

    # What hands and mouths do

    def from_jar(self) -> Thing:
        key = min({f"bolt.{i}" for i in range(n.BOLTS)} - {bolt.key for bolt in self.bolts})
        bolt = Thing(
            key, *bench.JAR, self._random.uniform(0, math.pi), self._jar_floor(), nest=self.layout.jar
        )
        bolt.measure(self._models)
        self.bolts.append(bolt)
        return bolt

    def take(self, thing: Thing, holder: str) -> None:
        thing.holder, thing.goal, thing.resting = holder, None, False
        thing.velocity, thing.rise, thing.spin = (0.0, 0.0), 0.0, 0.0
        if holder == "mouth" or isinstance(thing.nest, Thing):
            thing.nest = None
        for bolt in self.bolts:  # any that lay on it
            bolt.resting = bolt.resting and not bolt.nest

    def lead(self, thing: Thing, place: Place, lift: float) -> None:
        """Draws it after the hand, up and over whatever is in the way."""
        if isinstance(thing.nest, Disc) and thing.y >= thing.nest.height:
            thing.nest = None
        x, z = self.on_bench(thing, *place)
        pull = n.HAND_STIFFNESS
        way = capped((x - thing.x) * pull, (z - thing.z) * pull, n.HAND_SPEED)
        start = thing.place
        self._glide(thing, way)
        soon = capped(x - thing.x, z - thing.z, 0.06)
        floor = max(
            self._floor(thing, *thing.place),
            self._highest(thing, *thing.place, 0.004),
            self._highest(thing, thing.x + soon[0], thing.z + soon[1], 0.0),
        )
        height = floor + (lift if floor < 0.01 else max(lift / 2, 0.008))
        thing.y += clamp((height - thing.y) * pull, -0.9, 1.4) * n.STEP
        thing.velocity = (
            thing.velocity[0] + ((thing.x - start[0]) / n.STEP - thing.velocity[0]) * 0.25,
            thing.velocity[1] + ((thing.z - start[1]) / n.STEP - thing.velocity[1]) * 0.25,
        )

    def hold(self, thing: Thing, sliding: bool) -> None:
        """Keeps it in the mouth, or against it if it is `sliding` along the bench."""
        body, (forward, down) = self.body, thing.bite
        x, z = self.on_bench(thing, *ahead((body.mouth[0], body.mouth[2]), body.yaw, forward))
        # What is left of the distance at which it was gripped closes up quickly.
        way = capped(x - thing.x, z - thing.z, (0.7 + body.speed) * n.STEP)
        thing.move(thing.x + way[0], thing.z + way[1])
        floor = self._floor(thing, *thing.place)
        height = floor if sliding else max(body.mouth[1] - down - thing.height / 2, floor)
        thing.y += clamp(height - thing.y, -0.9 * n.STEP, 0.9 * n.STEP)
        square = math.pi / 2 if thing.kind == "crate" else math.pi
        thing.yaw += math.remainder(turn(thing.yaw, body.yaw + math.pi / 2), square) * 0.2

    def release(self, thing: Thing) -> None:
        """It drops into or onto what it is over if it can, and otherwise slides to where it fits."""
        layout, thrown = self.layout, thing.kind == "ball" and thing.speed > 0.15
        thing.holder, thing.resting, thing.goal, thing.nest = "", False, None, None
        thing.velocity = capped(*thing.velocity, n.FASTEST_ROLL) if thing.kind == "ball" else (0.0, 0.0)
        if thing.kind == "bolt" and gap(layout.jar, *thing.place) < 0:
            thing.nest, thing.goal = layout.jar, bench.JAR
        elif gap(layout.bowl, *thing.place) < 0 and not thrown and self._bowl_takes(thing):
            x, z = capped(thing.x - layout.bowl.x, thing.z - layout.bowl.z, _BOWL_MIDDLE)
            thing.nest, thing.goal = layout.bowl, (layout.bowl.x + x, layout.bowl.z + z)
        elif under := self._crate_under(thing):
            thing.nest, thing.goal = under, under.place
        elif not (thrown and thing.y >= 0 and self._highest(thing, *thing.place, 0.0) == 0):
            self._settle(thing)
        if thing.goal:
            thing.velocity = (0.0, 0.0)

    def step(self) -> None:
        ball = self.ball
        if ball.resting and not ball.nest and self._from_robot(*ball.place)[0] < ball.radius:
            ball.resting = False
        for thing in self:
            if not thing.resting and not thing.holder:
                self._move(thing)

    # Inside

    def _bowl_takes(self, thing: Thing) -> bool:
        inside = [other for other in self if other.nest == self.layout.bowl]
        return thing.kind != "crate" and all(other.kind == thing.kind for other in inside)

    def _crate_under(self, thing: Thing) -> Thing | None:
        if thing.kind == "crate":
            for crate in self.crates:
                near = math.dist(crate.place, thing.place) < crate.radius
                steady = crate.resting and self.top(crate) is crate
                if near and steady and thing.y > crate.y + crate.height * 0.7:
                    return crate
        return None

    def _settle(self, thing: Thing) -> None:
        if not self.fits(thing, *thing.place, -_TOUCH / 2):
            thing.goal, thing.velocity = self.nearest(thing, thing.place), (0.0, 0.0)

    def _jar_floor(self) -> float:
        return self.layout.jar.height * bench.JAR_FILL / bench.JAR_HEIGHT - _SUNK

    def _from_robot(self, x: float, z: float) -> tuple[float, float, float]:
        body = self.body
        if body.y > _UNDERFOOT:
            return math.inf, 0.0, 0.0
        return self.layout.contact((body.x, body.z, body.yaw), x, z)

    def _robot(self, thing: Thing) -> list[Disc]:
        body, layout = self.body, self.layout
        if thing.holder == "mouth" or math.hypot(thing.x - body.x, thing.z - body.z) > 0.4:
            return []
        back, spare = body.back[1] + 0.05, layout.half_length - layout.half_width
        parts = [(spare, layout.half_width, back), (-spare, layout.half_width, back)]
        if thing.y > _UNDERFOOT:
            parts += [(*layout.ends[0], max(body.mouth[1] + 0.08, back)), (*layout.ends[1], back)]
        return [Disc(*ahead((body.x, body.z), body.yaw, on), radius, top) for on, radius, top in parts]

    def _solids(self, thing: Thing) -> list[Disc]:
        """All that it might meet, but for what it is going into or already has its side in."""
        discs = [prop for prop in self.layout.props if prop.height < math.inf]
        if not thing.holder:
            discs = [disc for disc in discs if disc != thing.nest or gap(disc, *thing.place) > -thing.radius]
        loose = [other.disc for other in self if other is not thing and not other.holder and other.y < 0.2]
        return [
            disc
            for disc in (*discs, *loose, *self._robot(thing))
            if (apart := gap(disc, thing.x, thing.z) - thing.radius) < 0.08
            and (apart > -_TOUCH or disc.height < thing.y + 0.012 or disc == thing.nest)
        ]

    def _highest(self, thing: Thing, x: float, z: float, spare: float) -> float:
        under = [disc.height for disc in self._solids(thing) if gap(disc, x, z) < thing.radius + spare]
        return max(under, default=0.0)

    def _floor(self, thing: Thing, x: float, z: float) -> float:
        layout = self.layout
        if thing.nest == layout.jar:
            return self._jar_floor()
        if thing.kind != "crate" and gap(layout.bowl, x, z) < -thing.radius:
            return bench.BOWL_FLOOR
        return layout.pad.height * clamp(1 - gap(layout.pad, x, z) / thing.radius, 0.0, 1.0)

    def _glide(self, thing: Thing, velocity: Place) -> float:
        """Moves it unless something is in the way, whose height is then returned."""
        x, z = self.on_bench(thing, thing.x + velocity[0] * n.STEP, thing.z + velocity[1] * n.STEP)
        met = [
            disc.height
            for disc in self._solids(thing)
            if disc.height > thing.y + _TOUCH
            and (apart := gap(disc, x, z)) < thing.radius
            and (apart < gap(disc, *thing.place) or (thing.holder and disc == thing.nest))
        ]
        if not met:
            thing.move(x, z)
        return max(met, default=0.0)

    def _move(self, thing: Thing) -> None:
        if thing.goal:
            way = capped((thing.goal[0] - thing.x) * 14, (thing.goal[1] - thing.z) * 14, n.SLIDE_SPEED)
            start = thing.place
            if hurdle := self._glide(thing, way):  # it hops
                thing.rise = math.sqrt(2 * n.GRAVITY * (hurdle + 0.004 - thing.y))
            elif math.dist(thing.place, start) < 1e-4:
                thing.goal = None
        elif thing.kind == "ball" and not thing.nest:
            self._roll(thing)
        if isinstance(thing.nest, Thing):  # it squares up with the one below, nearly
            askew = math.remainder(thing.nest.yaw - thing.yaw, math.pi / 2)
            thing.yaw += (askew - clamp(askew, -0.12, 0.12)) * 0.2
        thing.yaw += thing.spin * n.STEP
        thing.spin *= 0.9
        if self._fall(thing) and not thing.goal and not thing.speed and abs(thing.spin) < 0.1:
            if not thing.nest:
                self._settle(thing)
            thing.resting = not thing.goal
            self.changes += thing.resting and thing.kind == "crate"
        if thing.nest == self.layout.jar and thing.y <= self._jar_floor():
            self.bolts.remove(thing)

    def _fall(self, thing: Thing) -> bool:
        """Whether it has stopped."""
        under = [
            disc.height
            for disc in self._solids(thing)
            if gap(disc, *thing.place) < thing.radius - _TOUCH and disc.height < thing.y + 0.012
        ]
        floor = self._floor(thing, *thing.place)
        if thing.nest != self.layout.jar or thing.goal:
            floor = max([floor, *under])
        if isinstance(thing.nest, Thing):
            floor = thing.nest.y + thing.nest.height
        thing.rise -= n.GRAVITY * n.STEP
        thing.y += thing.rise * n.STEP
        if thing.y > floor:
            return False
        hard = thing.rise < -0.3
        thing.y, thing.rise = floor, -thing.rise * n.BOUNCE[thing.kind] if hard else 0.0
        if hard and thing.kind == "bolt":
            thing.spin = self._random.uniform(-9, 9)
        return not hard

    def _roll(self, ball: Thing) -> None:
        slower = max(ball.speed - (n.ROLL_FRICTION + n.ROLL_DRAG * ball.speed) * n.STEP, 0.0)
        speed_x, speed_z = capped(*ball.velocity, slower)
        x, z = ball.x + speed_x * n.STEP, ball.z + speed_z * n.STEP
        others = [other.disc for other in self if other is not ball and not other.holder and other.y < 0.05]
        discs = [
            d for d in (*self.layout.props, *others) if gap(d, x, z) < 0.06 and d.height > ball.y + 0.004
        ]
        depth = 0.0
        for _ in range(4):
            contacts = [(gap(disc, x, z), *away(disc, x, z)) for disc in discs]
            contacts += [(x - bench.LEFT, 1.0, 0.0), (bench.RIGHT - x, -1.0, 0.0), self._from_robot(x, z)]
            contacts += [(z - bench.WALL, 0.0, 1.0), (bench.FRONT - z, 0.0, -1.0)]
            far, out_x, out_z = min(contacts)
            if (depth := ball.radius - far) <= 0:
                break
            x, z = x + out_x * min(depth, 0.008), z + out_z * min(depth, 0.008)
            closing = min(speed_x * out_x + speed_z * out_z, 0.0)
            push = max(-closing * (1 + n.REBOUND), min(depth / n.STEP, 0.2) if not slower else 0.0)
            speed_x, speed_z = speed_x + out_x * push, speed_z + out_z * push
        ball.velocity = speed_x, speed_z
        ball.move(*self.on_bench(ball, x, z) if depth > _TOUCH else (x, z))
        if depth > 2 * _TOUCH:  # squeezed, so it squirts out
            self._settle(ball)
