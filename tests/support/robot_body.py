"""Robots of several builds, and what must hold of any Body from one step to the next."""

import math

from playset.addon.games.workbench_robot.models.robot_bones import MOUTH, skeleton
from playset.addon.games.workbench_robot.sim.body import Body, Disc, Intent
from playset.addon.games.workbench_robot.sim.skeleton import LEGS, pose

STEP = 1 / 60
BOUNDS = (-0.6, -0.3, 0.6, 0.3)
PAD = Disc(-0.28, -0.09, 0.125, 0.006)
JAR = Disc(0.25, -0.25, 0.04)


def measures(legs=1.0, front_knee=1.0, rear_knee=1.0, splay=0.0):
    """The built-in robot with its legs stretched, and its knees bent more, less or the other way."""
    bones = {name: place.tolist() for name, place in skeleton().places.items()}
    sole = bones["foot.FL"][1]
    rise = (bones["upper.FL"][1] - sole) * (legs - 1)
    for name, place in bones.items():
        place[1] = sole + (place[1] - sole) * legs if name[-2:] in LEGS else place[1] + rise
    for leg in LEGS:
        hip, knee = bones[f"upper.{leg}"], bones[f"lower.{leg}"]
        knee[2] = hip[2] + (knee[2] - hip[2]) * legs * (front_knee if leg[0] == "F" else rear_knee)
        knee[0] += math.copysign(splay, knee[0])
        bones[f"foot.{leg}"][0] += math.copysign(splay / 2, knee[0])
    bounds = {"min": [-0.075, 0, -0.15], "max": [0.075, 0.28 + rise, 0.17]}
    return {"bones": bones, "sockets": {"mouth": [MOUTH[0], MOUTH[1] + rise, MOUTH[2]]}, "bounds": bounds}


BUILDS = {
    "built-in": measures(),
    "long": measures(1.45),
    "short": measures(0.6),
    "knees forward": measures(front_knee=-1, rear_knee=-1),
    "knees inward": measures(rear_knee=-1),
    "straight": measures(front_knee=0, rear_knee=0),
    "splayed": measures(splay=0.025),
}


class Watched:
    """A Body on the bench, checked at every step."""

    def __init__(self, build="built-in", x=0.0, z=0.0, yaw=0.0, seed=1, bounded=True):
        self.bones = BUILDS[build]["bones"]
        self.body = Body(BUILDS[build], x, z, yaw, seed)
        if bounded:
            self.body.bounds, self.body.platforms, self.body.obstacles = BOUNDS, [PAD], [JAR]
        self.state = self.body.state()
        self.pose = pose(self.bones, self.state)

    def do(self, seconds, **intent):
        """The States that follow."""
        return [self.step(Intent(**intent)) for _ in range(round(seconds / STEP))]

    def step(self, intent):
        body, before, was = self.body, self.state, self.pose
        origin = (body.x, body.y, body.z)
        body.step(intent, STEP)
        self.state = state = body.state()
        self.pose = now = pose(self.bones, state)
        for leg in LEGS:
            *place, planted = state[f"robot.{leg}"]
            assert math.dist(now[f"foot.{leg}"][0], place) < 1e-7, f"{leg} is out of reach"
            if planted and before[f"robot.{leg}"][3]:
                assert state[f"robot.{leg}"] == before[f"robot.{leg}"], f"{leg} slides"
            if planted:
                low_x, low_z, high_x, high_z = body.bounds
                assert low_x <= place[0] <= high_x and low_z <= place[2] <= high_z, f"{leg} is off the bench"
            assert place[1] > self.bones[f"foot.{leg}"][1] - 0.002, f"{leg} is in the bench"
        carried = math.dist(origin, (body.x, body.y, body.z))
        assert carried < 0.03
        for bone, (place, turn) in now.items():
            limb = bone[-2:] in LEGS
            assert math.dist(place, was[bone][0]) < carried + (0.05 if limb else 0.035), f"{bone} pops"
            angle = 2 * math.acos(min(1.0, abs(sum(a * b for a, b in zip(turn, was[bone][1], strict=True)))))
            assert angle < (0.8 if limb or "antenna" in bone else 0.55), f"{bone} snaps by {angle:.2f}"
        assert abs(state["robot.lens"] - before["robot.lens"]) < 0.1
        return state
