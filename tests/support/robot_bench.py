"""Games of Workbench Robot with nominal measurements, so that no model need be built."""

import math
from random import Random

from playset.addon.games.workbench_robot.sim import bench
from playset.addon.games.workbench_robot.sim import numbers as n
from playset.addon.games.workbench_robot.sim.bot import Pointer
from playset.addon.games.workbench_robot.sim.rules import RULES
from playset.addon.play.rules import Inputs
from support.robot_body import BUILDS


def box(width, height, length):
    return {"bounds": {"min": [-width / 2, 0, -length / 2], "max": [width / 2, height, length / 2]}}


MODELS = {
    "robot": BUILDS["built-in"],
    "jar": box(2 * bench.JAR_RADIUS, bench.JAR_HEIGHT, 2 * bench.JAR_RADIUS),
    "bowl": box(2 * bench.BOWL_RADIUS, bench.BOWL_HEIGHT, 2 * bench.BOWL_RADIUS),
    "cloth": box(bench.CLOTH_LENGTH, 2 * bench.CLOTH_RADIUS, 2 * bench.CLOTH_RADIUS),
    "bolt": box(2 * bench.BOLT_RADIUS, 2 * bench.BOLT_RADIUS, bench.BOLT_LENGTH),
    "crate": box(*[bench.CRATE_SIZE] * 3),
    "ball": box(*[2 * bench.BALL_RADIUS] * 3),
}


class Played:
    """A game that must have no problem at any step."""

    def __init__(self, seed=1, models=MODELS, **setup):
        self.game = RULES.start({"seed": seed, **setup}, models)
        self.hand, self.things = Pointer(self.game), self.game.things
        self.events, self.states = [], []

    @property
    def seconds(self):
        return len(self.states) * n.STEP

    def play(self, gesture):
        """The States that it led to."""
        first = len(self.states)
        for inputs in gesture:
            self.events += self.game.step(inputs)
            self.states.append(self.game.state())
            assert not self.game.problems(), f"{self.game.problems()} at {self.seconds:.2f} s"
        return self.states[first:]

    def leave(self, seconds, until=None):
        """With the pointer out of the window. What it waits for must come about."""

        def absent():
            for _ in range(round(seconds * n.RATE)):
                if until and until():
                    return
                yield Inputs()
            assert not until, f"still at {self.game.mind.doing!r} after {seconds} s"

        return self.play(absent())

    def finish(self, job):
        done = self.game.mind.done[job]
        states = self.leave(150, lambda: self.game.mind.done[job] > done)
        return states + self.leave(1)


def anywhere(random):
    """As often as not against an edge, in a corner or on a prop."""
    x, z = random.uniform(bench.LEFT, bench.RIGHT), random.uniform(bench.WALL, bench.FRONT)
    edge_x, edge_z = math.copysign(bench.RIGHT, x), math.copysign(bench.FRONT, z)
    prop = random.choice((bench.BOWL, bench.LAMP, bench.CLOTH, bench.COIL, bench.PAD))
    near = (prop[0] + random.uniform(-0.08, 0.08), prop[1] + random.uniform(-0.08, 0.08))
    return random.choice([(x, z)] * 4 + [(edge_x, z), (x, edge_z), (edge_x, edge_z), near])


def drop(played, thing, place):
    """As the hand would, but at once and from straight above."""
    things = played.things
    things.take(thing, "hand")
    thing.nest, thing.y, thing.asked = None, 0.3, True
    thing.x, thing.z = things.on_bench(thing, *place)
    things.release(thing)


def placed(job, seed, models=MODELS):
    """A job asked for from a seeded placement, with the crates in the way of the other two."""
    random = Random(f"{job} {seed}")
    played = Played(seed, models, cells=random.choice((5, 5, 4, 3)), practice=random.choice((0, 0, 8, 20)))
    things = played.things
    for crate in things.crates[: 3 if job == "stack" else random.randrange(3)]:
        drop(played, crate, anywhere(random))
    if job == "fetch":
        places = iter(lambda: anywhere(random), None)
        drop(played, things.from_jar(), next(p for p in places if math.dist(p, bench.JAR) > 0.06))
    elif job == "chase":
        yaw, speed = random.uniform(0, math.tau), random.uniform(0, n.FASTEST_ROLL)
        ball = things.ball
        ball.x, ball.z = things.nearest(ball, anywhere(random))
        ball.velocity, ball.asked, ball.resting = (speed * math.sin(yaw), speed * math.cos(yaw)), True, False
    return played
