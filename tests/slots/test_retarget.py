"""Built-in clips on artists' own bones."""

import numpy as np
import pytest
from playset.addon.checks.run import run_checks
from playset.addon.core import transforms
from playset.addon.core.model import Clip, Mesh, Model, Node, Skin, Track
from playset.addon.core.pose import Surface, frames
from playset.addon.slots.fit.run import Fit
from playset.addon.slots.read import read_file
from playset.addon.slots.spec import Spec
from support import models

CLIPS = ("idle", "walk", "run", "slash")
SPEC = Spec("m", height=1.8, shape="creature", pivot="ground", clips=CLIPS)
# A T-pose. Each bone's parent, and the two ends of its flesh.
TRUNK = [
    (None, (0, 0.9, 0), (0, 1.05, 0)),
    (0, (0, 1.05, 0), (0, 1.25, 0)),
    (1, (0, 1.25, 0), (0, 1.5, 0)),
    (2, (0, 1.55, 0), (0, 1.75, 0)),
]
LEFT = [
    (2, (0.08, 1.45, 0), (0.2, 1.45, 0)),
    (4, (0.2, 1.45, 0), (0.48, 1.45, 0)),
    (5, (0.48, 1.45, 0), (0.74, 1.45, 0)),
    (6, (0.74, 1.45, 0), (0.84, 1.45, 0)),
    (0, (0.12, 0.88, 0), (0.12, 0.48, 0.01)),
    (8, (0.12, 0.48, 0.01), (0.12, 0.1, 0)),
    (9, (0.12, 0.05, 0), (0.12, 0.05, 0.16)),
]
NAMES = {
    "mixamo": "Hips Spine Spine2 Head {S}Shoulder {S}Arm {S}ForeArm {S}Hand {S}UpLeg {S}Leg {S}Foot",
    "unreal": "pelvis spine_01 spine_03 head clavicle_{s} upperarm_{s} lowerarm_{s} hand_{s} thigh_{s} "
    "calf_{s} foot_{s}",
    "rigify": "DEF-spine DEF-spine.001 DEF-spine.003 DEF-spine.006 DEF-shoulder.{s} DEF-upper_arm.{s} "
    "DEF-forearm.{s} DEF-hand.{s} DEF-thigh.{s} DEF-shin.{s} DEF-foot.{s}",
    "nameless": " ".join(f"Bone.{n}{{n}}" for n in range(11)),
}
RIGHT_HAND, FEET = 14, (10, 17)


def figure(names="mixamo", seed=None, unit=1.0, loose=()):
    """With a seed, every bone has a roll of its own. `loose` bones hang from the rig itself."""
    random, words = np.random.default_rng(seed), NAMES[names].split()
    rig = Node("rig", scale=np.full(3, unit))
    rows = [(name.format(n=0), *row) for name, row in zip(words, TRUNK, strict=False)]
    for n, (side, way) in enumerate((("Left", 1), ("Right", -1))):
        for name, (parent, *ends) in zip(words[4:], LEFT, strict=True):
            name = name.format(S=side, s=side[0].lower(), n=n)
            rows.append((name, parent + 7 * n * (parent > 3), *np.multiply(ends, (way, 1, 1))))
    bones, parts = [], []
    for j, (name, parent, head, tail) in enumerate(rows):
        above = rig if parent is None or j in loose or j - 7 in set(loose) - {0, 1, 2, 3} else bones[parent]
        roll = (0, 0, 0, 1) if seed is None else transforms.unit(random.normal(size=4))
        world = transforms.compose(head, roll, np.full(3, unit))
        bones.append(Node(name, above, *transforms.decompose(np.linalg.inv(above.world_matrix()) @ world)))
        part = models.box(np.abs(np.subtract(tail, head)) + 0.1, np.add(head, tail) / 2)
        part.attributes["JOINTS_0"] = np.tile(np.array([j, 0, 0, 0], np.uint16), (24, 1))
        part.attributes["WEIGHTS_0"] = np.tile(np.array([1, 0, 0, 0], np.float32), (24, 1))
        parts.append(part)
    skin = Skin(bones, np.linalg.inv([bone.world_matrix() for bone in bones]))
    return Model([rig, *bones, Node("body", mesh=Mesh("body", [models.join(parts)]), skin=skin)])


def played(model, name):
    """(keys, bones, vertices, 3)"""
    clip = model.clip(name)
    keys = max((track.times for track in clip.tracks), key=len)
    return Surface(model).through(clip, keys).reshape(-1, 18, 24, 3)


def test_a_rig_with_no_clips_stands_runs_and_strikes():
    fit = Fit(figure(), SPEC).run()
    assert [f.check for f in fit.findings].count("fit.retargeted") == len(CLIPS)
    assert not [f for f in run_checks(fit.model, fit.spec, []).findings if f.check.startswith("rig.")]
    idle, run, slash = (played(fit.model, name).mean(axis=2) for name in ("idle", "run", "slash"))
    assert idle[0, RIGHT_HAND, 1] < 1.0 and np.ptp(idle[:, FEET], axis=0).max() < 1e-3
    assert np.ptp(run[:, FEET, 2], axis=0).min() > 0.5
    assert slash[:, RIGHT_HAND, 1].max() > 1.6 and slash[:, RIGHT_HAND, 2].max() > 0.5


@pytest.mark.parametrize(
    ("names", "unit", "loose"),
    [("mixamo", 0.01, ()), ("unreal", 100, (10,)), ("rigify", 1, (4, 5, 8)), ("nameless", 1, ())],
)
def test_names_roll_scale_and_parentage_make_no_difference(names, unit, loose):
    plain, odd = (Fit(model, SPEC).run().model for model in (figure(), figure(names, 1, unit, loose)))
    for name in CLIPS:
        assert np.abs(played(odd, name) - played(plain, name)).max() < 2e-3


def test_bones_saved_in_a_pose_start_from_the_mesh_as_modelled():
    posed = figure()
    posed.node("LeftUpLeg").rotation = posed.node("Spine").rotation = transforms.euler(x=1.2)
    plain, posed = (Fit(model, SPEC).run().model for model in (figure(), posed))
    assert np.allclose(played(posed, "run"), played(plain, "run"), atol=2e-3)


def test_a_new_clip_starts_from_the_artists_stance_and_leaves_their_clip_alone():
    model = figure()
    down = [transforms.euler(z=[way * 1.3]) for way in (-1, 1)]
    arms = zip((model.node("LeftArm"), model.node("RightArm")), down, strict=True)
    model.clips = [Clip("idle", [Track(arm, "rotation", np.zeros(1), turn) for arm, turn in arms])]
    before = played(model, "idle")
    Fit(model, SPEC).run()
    assert np.allclose(played(model, "idle"), before, atol=1e-4)
    assert np.allclose(played(model, "slash")[0], before[0], atol=0.01)


def test_the_runs_speed_follows_the_fitted_size():
    small, large = (Fit(figure(), Spec("m", height=h, clips=CLIPS)).run().model for h in (1.0, 5.0))
    assert large.clip("run").extras["speed"] == pytest.approx(5 * small.clip("run").extras["speed"], 1e-3)


def test_a_rig_without_knees_gets_a_stand_in_and_the_reason():
    model = models.biped()
    model.clips.pop()
    (finding,) = (f for f in Fit(model, SPEC).run().findings if '"slash"' in f.message)
    assert finding.check == "fit.stand_in" and "two arms and two legs" in finding.message


@pytest.mark.parametrize(
    ("file", "arm"),
    [("mannequiny.glb", "upperarm.r"), ("robot.glb", "UpperArm.R"), ("skeleton.fbx", "L.UpperLeg.001")],
)
def test_artists_rigs_with_their_clips_removed(shared, file, arm):
    model = read_file(shared / "models" / file).model
    model.clips = []
    fit = Fit(model, SPEC).run()
    assert sum(f.check == "fit.retargeted" and f'"{arm}"' in f.message for f in fit.findings) == len(CLIPS)
    assert not [f for f in run_checks(model, fit.spec, []).findings if f.check.startswith("rig.feet")]


def test_a_fox_pounces_from_its_hind_legs(shared):
    fit = Fit(read_file(shared / "models" / "fox.glb").model, SPEC).run()
    assert any("four legs" in finding.message for finding in fit.findings)
    surface, clip = Surface(fit.model), fit.model.clip("slash")
    path = surface.through(clip, frames(clip))
    front, hind = (surface.part(fit.model.node(name)) for name in ("b_RightHand_08", "b_RightFoot02_022"))
    assert np.ptp(path[:, front, 1].mean(axis=1)) > 0.5 and np.ptp(path[:, hind], axis=0).max() < 0.01
