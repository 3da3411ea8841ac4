"""Skinning, reaching, and the stock biped clips on skeletons of any build."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.core.pose import Surface, world_matrices
from playset.addon.modelling import biped
from playset.addon.modelling.palette import Palette
from playset.addon.modelling.rig import Motion, Skeleton, rigged
from playset.addon.modelling.shape import ramp
from playset.addon.modelling.solids import ball, box

PALETTE = Palette("test", grey="#808080")


def t_pose(leg=1.0, knee=0.0):
    return Skeleton(
        {
            "hips": (None, (0, leg, 0)),
            "spine": ("hips", (0, leg + 0.1, 0)),
            "chest": ("spine", (0, leg + 0.4, 0)),
            "head": ("chest", (0, leg + 0.7, 0)),
            "upper_arm.L": ("chest", (0.2, leg + 0.5, 0)),
            "forearm.L": ("upper_arm.L", (0.5, leg + 0.5, 0)),
            "hand.L": ("forearm.L", (0.8, leg + 0.5, 0)),
            "thigh.L": ("hips", (0.15, leg, 0)),
            "shin.L": ("thigh.L", (0.15, 0.55 * leg, knee * leg)),
            "foot.L": ("shin.L", (0.15, 0.1 * leg, 0)),
        }
    )


def path(skeleton, motion, bone):
    model = rigged("toy", ball(1, sides=4).paint("grey").bind("hips"), PALETTE, skeleton, [motion])
    return world_matrices(model, model.clips[0], motion.times)[:, model.nodes.index(model.node(bone)), :3, 3]


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.floats(0.5, 3), st.floats(0, 0.25), st.floats(3, 10))
def test_a_planted_foot_goes_back_at_the_clips_speed(leg, knee, pace):
    skeleton = t_pose(leg, knee)
    motion = biped.run(skeleton, biped.Style(speed=pace * leg))
    for bone in ("foot.L", "foot.R"):
        ankle = path(skeleton, motion, bone)
        down = np.abs(ankle[:, 1] - 0.1 * leg) < 1e-4
        velocity = np.diff(ankle, axis=0)[down[1:] & down[:-1]] / motion.times[1]
        assert len(velocity) >= 2
        assert np.allclose(velocity, (0, 0, -motion.speed), atol=0.01)
        assert ankle[:, 1].min() > 0.1 * leg - 1e-4


@pytest.mark.parametrize("knee", [0, 0.2])
@pytest.mark.parametrize("clip", [biped.idle, biped.slash])
def test_feet_stay_put_when_standing(clip, knee):
    skeleton = t_pose(knee=knee)
    assert np.allclose(path(skeleton, clip(skeleton, biped.Style()), "foot.R"), (-0.15, 0.1, 0), atol=1e-3)


def test_arms_come_down_from_a_t_pose():
    skeleton = t_pose()
    assert path(skeleton, biped.idle(skeleton, biped.Style()), "hand.R")[:, 1].max() < 1.1


def test_a_place_out_of_reach_straightens_the_limb():
    skeleton = t_pose(knee=0.2)
    motion = Motion(skeleton, "kick", 0.1)
    motion.reach("foot.L", (0.15, -9, 0))
    leg = skeleton.length("thigh.L", "shin.L", "foot.L")
    assert np.allclose(path(skeleton, motion, "foot.L"), (0.15, 1 - leg, 0), atol=1e-3)


def test_weights_blend_and_mirror():
    skeleton = t_pose()
    arm = box(0.6, 0.1, 0.1, cell=0.1).move(0.5, 1.5).paint("grey").bind("upper_arm.L")
    arms = arm.bind("forearm.L", ramp((0.4, 0, 0), (0.6, 0, 0))).mirror()
    motion = Motion(skeleton, "lift", 0.1)
    motion.move("forearm.R", y=1)
    model = rigged("toy", arms, PALETTE, skeleton, [motion])
    rise = Surface(model).at(model.clips[0])[:, 1] - arms.points[:, 1]
    assert np.allclose(rise, ramp((-0.4, 0, 0), (-0.6, 0, 0))(arms.points), atol=0.011)


@pytest.mark.parametrize(("shape", "error"), [(ball(1), "no bone"), (ball(1).bind("wing"), "wing")])
def test_a_shape_must_hang_on_a_real_bone(shape, error):
    with pytest.raises((KeyError, ValueError), match=error):
        rigged("toy", shape.paint("grey"), PALETTE, t_pose(), [])
