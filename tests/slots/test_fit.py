import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.checks.run import run_checks
from playset.addon.core import transforms
from playset.addon.core.findings import Refusal
from playset.addon.core.glb import to_glb
from playset.addon.core.measure import bounds, extent, footprint, lane_needs, standing
from playset.addon.core.model import Clip, Node, Track
from playset.addon.core.pose import Surface, frames
from playset.addon.slots.fit.move import place, rescale
from playset.addon.slots.fit.run import Fit
from playset.addon.slots.spec import Sidecar, Spec
from support.models import biped, box, crate, material, objects, quadruped

CLIPS = ("idle", "run", "slash")
MONSTER = Spec("m", height=3.6, shape="creature", pivot="ground", clips=CLIPS, in_place=CLIPS)
TANK = Spec("t", shape="barrel", sockets=("muzzle",))


def turned(model, quarters):
    place(model, transforms.turn((0, 1, 0), quarters * np.pi / 2))
    return model


def poses(model, clip):
    return Surface(model).through(model.clip(clip), frames(model.clip(clip)))


def said(fit, level="warning"):
    return [finding.check for finding in fit.findings if finding.level == level]


def travelling(model, metres):
    hips = model.node("hips")
    ends = hips.translation + np.array([[0, 0, 0], [0, 0, metres]])
    model.clip("run").tracks.append(Track(hips, "translation", np.array([0, 0.8]), ends))
    return model


def tank():
    return objects(
        a=box((2, 1, 3), (0, 0.5, 0)),
        b=box((1.4, 0.6, 1.4), (0, 1.3, 0)),
        c=box((0.2, 0.2, 2), (0, 1.3, 1.7)),
    )


@given(st.integers(0, 3), st.floats(0.001, 1000), st.floats(1, 50))
def test_any_size_place_and_facing_gives_the_same_fit(quarters, size, away):
    model = biped()
    place(turned(model, quarters), offset=(away, away, -away))
    rescale(model, size)
    Fit(model, MONSTER).run()
    for clip in CLIPS:
        shift = poses(model, clip) - 2 * poses(biped(), clip)
        assert np.abs(shift - shift[0, 0]).max() < 0.01 and np.abs(shift[0, 0]).max() < 0.15
    low, high = bounds(standing(Surface(model)))
    assert (low[1], high[1]) == pytest.approx((0, 3.6), abs=0.005)
    assert all(np.allclose(node.scale, 1) for node in model.nodes)


def test_with_no_keys_nothing_changes():
    model = travelling(biped(), 3)
    place(model, offset=(5, 1, 0))
    before = to_glb(model)
    assert to_glb(Fit(model, Spec("hero", clips=("idle", "run"))).run().model) == before


def test_size_is_that_of_the_idle_pose():
    model = biped()
    model.clip("idle").tracks.append(Track(model.node("hips"), "scale", np.zeros(1), np.full((1, 3), 2.0)))
    assert np.ptp(standing(Surface(Fit(model, MONSTER).run().model))[:, 1]) == pytest.approx(3.6, abs=0.005)


@pytest.mark.parametrize("clips", [CLIPS, ()])
def test_sides_named_as_seen_on_screen_do_not_turn_a_model_round(clips):
    model = biped()
    model.clips = [clip for clip in model.clips if clip.name in clips]
    for node in model.nodes:
        node.name = node.name.translate(str.maketrans("LR", "RL"))
    Fit(model, Spec("hero")).run()
    assert np.allclose(Surface(model).at(), Surface(biped()).at())


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize(("make", "shape"), [(biped, "creature"), (quadruped, "creature"), (tank, "barrel")])
def test_shape_alone_gives_the_facing(make, shape, quarters):
    model = turned(make(), quarters)
    model.clips = []
    for node in model.nodes:
        node.name = ""
    Fit(model, Spec("m", shape=shape)).run()
    assert np.allclose(Surface(model).at(), Surface(make()).at(), atol=1e-5)


def test_the_sidecar_overrides_each_guess():
    told = Sidecar(forward="+Y", height=0.9, clips={"run": "slash"}, author="Ana")
    model = Fit(biped(), MONSTER, told).run().model
    assert np.allclose(Surface(model).at(), Surface(biped()).at() * (-0.5, 0.5, -0.5), atol=0.01)
    assert model.clip("run").duration == 0.5 and model.credits == {"author": "Ana"}


def test_a_model_saved_z_up_is_stood_up():
    model = Fit(crate((1, 2, 5)), Spec("a"), Sidecar(up="+Z")).run().model
    assert np.allclose(np.ptp(Surface(model).at(), axis=0), (1, 5, 2))


def test_length_runs_the_way_the_slot_faces():
    model = Fit(tank(), Spec("t", shape="barrel", forward="+X", length=8.4)).run().model
    assert np.allclose(np.ptp(Surface(model).at(), axis=0), (8.4, 3.2, 4))


@pytest.mark.parametrize(
    ("wanted", "names", "taken"),
    [
        ("idle", ["fight_idle", "idle_to_fight", "Idle"], 2),
        ("idle", ["Robot_Standing", "Rig|Rig|Robot_Idle"], 1),
        ("run", ["Walk", "RunBack", "Fast Running"], 2),
        ("run", ["WalkJump", "Walk"], 1),
        ("run", ["Trunk", "Run_Stop"], None),
        ("slash", ["Hit", "Attack2", "Attack"], 2),
        ("attack_2", ["Attack1", "Hero_Attack02"], 1),
        ("跑", ["待机", "跑"], 1),
    ],
)
def test_clips_are_matched_by_name(wanted, names, taken):
    model = crate()
    track = [Track(model.nodes[0], "scale", np.array([0, 1.0]), np.ones((2, 3)))]
    model.clips = [Clip(name, track, {"number": i}) for i, name in enumerate(names)]
    Fit(model, Spec("a", clips=(wanted,))).run()
    assert model.clip(wanted).extras.get("number") == taken
    assert {clip.extras.get("number") for clip in model.clips} >= set(range(len(names)))


def test_root_motion_is_taken_out_and_its_speed_kept():
    model = Fit(travelling(biped(), 2), MONSTER).run().model
    assert np.allclose(poses(model, "run"), 2 * poses(biped(), "run"), atol=0.01)
    assert model.clip("run").extras["speed"] == pytest.approx(2 * 2 / 0.8, rel=0.01)


def test_a_missing_clip_gets_a_stand_in_that_moves_and_stays_on_the_ground():
    fit = Fit(crate(), MONSTER).run()
    assert said(fit).count("fit.stand_in") == 3
    for clip in CLIPS:
        path = poses(fit.model, clip)
        assert np.ptp(path, axis=0).max() > 0.05 and np.allclose(path[0], path[-1], atol=1e-4)
        assert path[..., 1].min() > -0.01
    assert not Fit(crate(), Spec("a", clips=CLIPS, stand_ins=False)).run().model.clips


@pytest.mark.parametrize("limit", [{"lane": 1.0}, {"turning_circle": 1.0}])
def test_a_model_too_wide_for_the_lanes_is_scaled_to_fit(limit):
    fit = Fit(biped(), Spec("m", height=3.6, clips=CLIPS, **limit)).run()
    assert 0.99 < lane_needs(footprint(Surface(fit.model), CLIPS), 0)["turning_circle" in limit] <= 1
    assert np.allclose(fit.outline, footprint(Surface(fit.model), CLIPS), atol=1e-5)
    assert said(fit) == ["fit.shrunk"]
    assert fit.spec.height == pytest.approx(np.ptp(standing(Surface(fit.model))[:, 1]), rel=0.002)


@pytest.mark.parametrize("forward", ["+Z", "+X", "-X"])
@pytest.mark.parametrize("resize", [True, False])
def test_a_lane_is_measured_across_the_way_that_the_export_faces(forward, resize):
    def faults(lane):
        van = crate()
        van.primitives[0].attributes["POSITION"] *= np.float32((0.8, 1, 4)) / extent(standing(Surface(van)))
        fit = Fit(van, Spec("van", lane=lane, forward=forward, resize=resize), Sidecar(forward="+Z")).run()
        found = fit.findings + run_checks(fit.model, fit.spec).findings
        return [f.check for f in found if f.check in ("fit.shrunk", "size.lane")]

    assert faults(0.9) == [] and faults(0.7) == ["fit.shrunk" if resize else "size.lane"]


def test_a_muzzle_is_found_by_name_by_shape_or_as_told():
    def muzzle(model, told=None):
        return Fit(model, TANK, Sidecar(sockets=told or {})).run().model.node("muzzle").world_matrix()[:3, 3]

    marked = tank()
    marked.nodes.append(Node("Socket_Muzzle.001", translation=np.array([0, 1.0, 3.0])))
    assert np.allclose(muzzle(turned(marked, 1)), (0, 1, 3))
    assert np.allclose(muzzle(turned(tank(), 3)), (0, 1.3, 2.7), atol=1e-5)
    assert np.allclose(muzzle(tank(), {"muzzle": (1.0, 2.0, 3.0)}), (1, 2, 3))


def test_a_loose_shell_is_not_the_barrel():
    model = tank()
    model.nodes += objects(shell=box((0.2, 0.2, 0.2), (0, 1.3, 5))).nodes
    fit = Fit(model, TANK).run()
    assert "fit.loose" in said(fit) and model.node("muzzle").world_matrix()[2, 3] == pytest.approx(2.7)


def test_alpha_0_is_mended_only_when_all_is_invisible():
    def alpha(model):
        return (
            Fit(model, Spec("a")).run().model.materials[0].json["pbrMetallicRoughness"]["baseColorFactor"][3]
        )

    assert alpha(crate(paint=material((1, 0, 0, 0), alphaMode="MASK"))) == 1
    assert alpha(objects(collider=box(paint=material((1, 0, 0, 0))), wall=box(paint=material()))) == 0


@pytest.mark.parametrize(
    ("model", "told", "message"),
    [
        (crate((1, 0, 1)), Sidecar(), "flat: it has no height"),
        (crate((1, 1, 0)), Sidecar(), "flat: it has no length"),
        (biped(), Sidecar(clips={"run": "rnu"}), 'Did you mean "run"'),
        (biped(), Sidecar(clips={"fly": "run"}), "does not ask for"),
        (biped(), Sidecar(drop=("bdy",)), 'Did you mean "body"'),
        (biped(), Sidecar(drop=("body",)), "leaves no mesh"),
    ],
)
def test_what_cannot_be_fitted_is_refused(model, told, message):
    with pytest.raises(Refusal, match=message):
        Fit(model, MONSTER, told).run()


def test_unweighted_vertices_are_fitted_with_the_rest_and_still_reported():
    model = turned(biped(), 1)
    model.primitives[0].attributes["WEIGHTS_0"][:24] = 0
    fit = Fit(model, MONSTER).run()
    assert np.allclose(model.primitives[0].attributes["WEIGHTS_0"].sum(axis=1), 1)
    assert np.allclose(Surface(model).at(), 2 * Surface(biped()).at(), atol=0.01)
    assert "rig.unweighted" in [finding.check for finding in run_checks(model, fit.spec).findings]
