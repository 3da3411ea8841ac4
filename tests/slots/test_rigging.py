"""A static model becomes a biped that moves, or is told why it cannot."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.checks.run import run_checks
from playset.addon.core import transforms
from playset.addon.core.glb import to_glb
from playset.addon.core.model import Node
from playset.addon.core.pose import Surface
from playset.addon.slots.fit.run import Fit
from playset.addon.slots.rigging import volume
from playset.addon.slots.spec import Sidecar, Spec
from support.models import biped, box, crate, objects

CLIPS = ("idle", "run", "slash")
MONSTER = Spec("m", height=2, shape="creature", pivot="ground", clips=CLIPS, auto_rig=True)
ARMS = {
    "out": ((0.7, 0.12, 0.12), (0.57, 1.45, 0)),
    "down": ((0.12, 0.8, 0.12), (0.36, 1.1, 0)),
}


@pytest.fixture(autouse=True, scope="module")
def coarse():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(volume, "MOST_ALONG", 64)
        yield


def figure(arms="out", cuts=4, **more):
    """Two metres tall, of boxes that do not all touch."""
    parts = {"trunk": ((0.44, 0.66, 0.26), (0, 1.2, 0)), "head": ((0.34, 0.36, 0.3), (0, 1.82, 0))}
    for side, way in (("l", 1), ("r", -1)):
        limbs = {
            "leg": ((0.15, 0.85, 0.16), (0.14, 0.425, 0)),
            "toe": ((0.15, 0.08, 0.3), (0.14, 0.04, 0.08)),
        }
        if arms:
            limbs |= {"arm": ARMS[arms], "shoulder": ((0.2, 0.1, 0.1), (0.28, 1.45, 0))}
        parts |= {f"{n}_{side}": (size, np.multiply(at, (way, 1, 1))) for n, (size, at) in limbs.items()}
    return objects(**{name: box(size, at, cuts=cuts) for name, (size, at) in (parts | more).items()})


def fitted(model, spec=MONSTER, **sidecar):
    fit = Fit(model, spec, Sidecar(forward="+Z", **sidecar)).run()
    return {finding.check: finding.message for finding in fit.findings + run_checks(model, fit.spec).findings}


def pulling(model, name):
    """The bones that have any say over an object."""
    table = model.node(name).mesh.primitives[0].attributes
    return {model.skins[0].joints[j].name for j in table["JOINTS_0"][table["WEIGHTS_0"] > 0]}


@pytest.mark.parametrize("arms", ARMS)
def test_a_figure_in_pieces_runs_and_claws(arms):
    model = figure(arms)
    said = fitted(model)
    assert "16 bones" in said["fit.rigged"] and not [check for check in said if check.startswith("rig.")]
    assert [clip.name for clip in model.clips] == list(CLIPS) and "fit.stand_in" not in said
    assert pulling(model, "head.mesh") == {"head"}
    assert not {"hand.R", "forearm.R", "shin.L", "foot.L"} & pulling(model, "leg_r")
    assert not {"thigh.R", "hips"} & pulling(model, "arm_r")
    surface = Surface(model)
    left, right = (
        surface.through(model.clip("run"), np.linspace(0, 0.5, 17), surface.part(model.node(foot))).mean(
            axis=1
        )
        for foot in ("foot.L", "foot.R")
    )
    assert np.ptp(left[:, 2]) > 0.5 and np.corrcoef(left[:, 2], right[:, 2])[0, 1] < -0.5
    assert surface.at(model.clip("slash"), 0.14)[surface.part(model.node("hand.R")), 2].mean() > 0.4


def test_a_tail_gets_bones_and_stays_above_the_ground():
    model = figure(tail=((0.1, 0.1, 0.7), (0, 0.95, -0.45)), tip=((0.08, 0.9, 0.08), (0, 0.5, -0.8)))
    said = fitted(model)
    assert "with a tail" in said["fit.rigged"] and "rig.feet_sink" not in said
    assert "tail.4" in pulling(model, "tip") and "tail.3" not in pulling(model, "trunk")


def test_holes_do_not_move_the_joints():
    whole, holed = figure(), figure()
    for primitive in holed.primitives:
        primitive.triangles = primitive.triangles[
            np.random.default_rng(1).random(len(primitive.triangles)) > 0.1
        ]
    places = []
    for model in (whole, holed):
        fitted(model)
        places.append([bone.world_matrix()[:3, 3] for bone in model.bones])
    assert np.abs(np.subtract(*places)).max() < 0.1


def test_turned_mirrored_and_shared_meshes_stay_where_they_were_with_their_sockets():
    model = figure()
    arm = model.node("arm_r")
    arm.mesh, arm.scale = model.node("arm_l").mesh, np.array([-1.0, 1, 1])
    model.node("head").rotation = transforms.euler(y=0.3)
    model.nodes.append(Node("Socket_Claw", translation=np.array([-0.9, 1.45, 0])))
    before = Surface(model).at()
    assert "mesh.inside_out" not in fitted(model)
    assert np.allclose(Surface(model).at(), before, atol=1e-4)
    assert model.node("Socket_Claw").parent.name == "hand.R"
    assert {"hand.R"} == {bone for bone in pulling(model, "arm_r") if "hand" in bone}


def table():
    legs = {f"leg{x}{z}": box((0.2, 1, 0.2), (x, 0.5, z)) for x in (-0.3, 0.3) for z in (-0.7, 0.7)}
    return objects(top=box((0.8, 0.6, 1.8), (0, 1.3, 0)), **legs)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (table, "4 legs or wheels"),
        (lambda: objects(stem=box((0.2, 1, 0.2), (0, 0.5, 0)), top=box((1, 1, 1), (0, 1.5, 0))), "one trunk"),
        (lambda: crate((1, 1, 3)), "lies along the ground"),
        (lambda: crate((9, 1, 9)), "too low and wide"),
        (lambda: figure(arms=None), "no left arm"),
    ],
)
def test_other_shapes_are_told_why_and_keep_their_stand_ins(make, reason):
    model = make()
    said = fitted(model)
    assert reason in said["fit.not_riggable"] and "fit.stand_in" in said and not model.skins


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_any_jumble_of_limbs_is_rigged_or_told_why(seed):
    model, random = figure("down", cuts=1), np.random.default_rng(seed)
    for node in model.nodes:
        node.translation, node.scale = random.normal(0, 0.05, 3), random.uniform(0.85, 1.15, 3)
    Fit(model, MONSTER).run()
    assert np.isfinite(Surface(model).at(model.clip("slash"), 0.1)).all()


def test_a_stray_vertex_is_weighted_too():
    model = figure()
    table = model.node("head").mesh.primitives[0].attributes
    table |= {name: np.vstack([values, values[:1] + np.float32(0.3)]) for name, values in table.items()}
    said = fitted(model)
    assert "fit.rigged" in said and "rig.unweighted" not in said


def test_the_keys_switch_it_and_a_rig_is_left_alone():
    assert "fit.rigged" not in fitted(figure(cuts=1), auto_rig=False)
    assert "fit.rigged" not in fitted(figure(cuts=1), Spec("m"))
    assert "fit.rigged" in fitted(figure(cuts=1), Spec("m"), auto_rig=True)
    one, other = biped(), biped()
    fitted(one), fitted(other, auto_rig=False)
    assert to_glb(one) == to_glb(other)
