"""The baked clips, on the robot's real mesh."""

import numpy as np
import pytest
from playset.addon.core.pose import Surface, world_matrices
from playset.addon.games.workbench_robot.models import robot
from playset.addon.games.workbench_robot.sim.skeleton import LEGS

NAMES = ("idle", "walk", "run", "sit", "sleep")


@pytest.fixture(scope="module")
def model():
    return robot.build()


def places(model, clip, times):
    return world_matrices(model, clip, times)[..., :3, 3]


def test_idle_starts_at_rest_above_the_legs(model):
    above = [not node.name.startswith(("lower.", "foot.")) for node in model.nodes]
    idle, rest = (places(model, clip, [0])[0, above] for clip in (model.clip("idle"), None))
    assert idle == pytest.approx(rest, abs=1e-5)


@pytest.mark.parametrize("name", NAMES)
def test_a_clip_loops_without_a_jolt_and_stays_above_the_ground(model, name):
    clip = model.clip(name)
    keys = max((track.times for track in clip.tracks), key=len)
    path = places(model, clip, keys)
    assert path[-1] == pytest.approx(path[0], abs=1e-6)
    steps = np.diff(path, axis=0)
    jolts = np.linalg.norm(steps - np.roll(steps, 1, axis=0), axis=2).max(axis=1)
    assert jolts[[0, -1]].max() <= 1.2 * jolts[1:-1].max(initial=0) + 1e-5
    assert Surface(model).through(clip, keys[::4])[..., 1].min() > -0.001


@pytest.mark.parametrize("name", ["walk", "run"])
def test_planted_feet_keep_pace_with_the_ground(model, name):
    clip = model.clip(name)
    times = np.linspace(0, clip.duration, 100)
    path = places(model, clip, times)
    for leg in LEGS:
        node = model.node(f"foot.{leg}")
        foot = path[:, model.nodes.index(node)] + np.outer(times, (0, 0, clip.extras["speed"]))
        down = foot[:, 1] < node.world_matrix()[1, 3] + 1e-4
        assert down.mean() > 0.3
        assert np.abs(np.diff(foot, axis=0)[down[1:] & down[:-1]]).sum(axis=0).max() < 0.001
