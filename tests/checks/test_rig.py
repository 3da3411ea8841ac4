import numpy as np
import pytest
from playset.addon.core import transforms
from playset.addon.core.model import Track
from playset.addon.core.pose import Surface
from playset.addon.slots.gltf import read_gltf
from support.findings import findings, only
from support.models import RUN_SPEED, biped

SLOT = {"clips": ("idle", "run", "slash"), "bones": ("head",), "sockets": ("hand",), "pivot": "ground"}


def move_hips(model, clip, start, end):
    hips, clip = model.node("hips"), model.clip(clip)
    places = hips.translation + np.array([start, end])
    clip.tracks.append(Track(hips, "translation", np.array([0, clip.duration]), places))
    return model


@pytest.mark.parametrize("cuts", [1, 12])
def test_a_sound_rig_passes(cuts):
    assert findings(biped(cuts), **SLOT) == []


def test_missing_names():
    for kind, find, name in (
        ("bones", "node", "head"),
        ("sockets", "node", "hand"),
        ("clips", "clip", "run"),
    ):
        model = biped()
        getattr(model, find)(name).name = "other"
        finding = only(f"rig.{kind}", model, **SLOT)
        assert finding.level == "error"
        assert f'missing: "{name}"' in finding.message
        assert '"other"' in finding.message


def test_unweighted_vertices():
    model = biped()
    model.primitives[0].attributes["WEIGHTS_0"][:24] = 0
    assert only("rig.unweighted", model, **SLOT).measured == 24


def test_vertices_that_blender_hung_on_its_neutral_bone_are_unweighted():
    model = biped()
    model.node("neck").name = "neutral_bone"
    assert only("rig.unweighted", model, **SLOT).measured == 24


def test_more_than_four_influences():
    model = biped()
    attributes = model.primitives[0].attributes
    attributes["JOINTS_1"] = np.zeros_like(attributes["JOINTS_0"]) + np.arange(1, 5, dtype=np.uint16)
    attributes["WEIGHTS_1"] = np.zeros_like(attributes["WEIGHTS_0"])
    attributes["WEIGHTS_1"][:24, :3] = 0.01
    assert findings(model, **SLOT) == []
    attributes["WEIGHTS_1"][:24] = 0.01
    assert only("rig.influences", model, **SLOT).measured == 5


def test_a_loop_that_jumps():
    model = biped()
    arm = model.clip("idle").tracks[1]
    arm.values = transforms.euler(x=arm.times / 4)
    finding = only("rig.loop", model, **SLOT)
    assert '"arm.L"' in finding.message
    assert finding.measured == pytest.approx(0.28, abs=0.01)
    assert findings(model, **SLOT, loops=()) == []


def test_a_loop_may_leave_out_its_repeated_frame():
    model = biped()
    for track in model.clip("run").tracks:
        track.times, track.values = track.times[:-1], track.values[:-1]
    assert findings(model, **SLOT) == []


@pytest.mark.parametrize(("check", "shift"), [("rig.feet_sink", -0.2), ("rig.feet_float", 0.2)])
def test_feet_off_the_ground(check, shift):
    model = move_hips(biped(), "run", (0, shift, 0), (0, shift, 0))
    finding = only(check, model, **SLOT)
    assert (finding.level, finding.measured) == ("warning", pytest.approx(0.2))
    assert findings(model, **SLOT, grounded=("idle",)) == []
    model.clip("run").extras["stand_in"] = True
    assert findings(model, **SLOT) == []


def test_the_ground_is_under_the_feet_where_the_artist_keeps_the_pivot():
    model = biped()
    model.node("hips").translation[1] -= 0.9
    assert findings(model, **SLOT | {"pivot": "keep"}) == []


def test_feet_must_match_the_clips_speed():
    model = biped()
    model.clip("run").extras["speed"] = RUN_SPEED
    assert findings(model, **SLOT) == []
    model.clip("run").extras["speed"] = 2 * RUN_SPEED
    assert only("rig.feet_slide", model, **SLOT).measured == pytest.approx(RUN_SPEED, rel=0.01)


def test_a_run_played_backwards_slides():
    model = biped()
    for track in model.clip("run").tracks:
        track.values = track.values[::-1]
    only("rig.feet_slide", model, **SLOT)


def test_an_idle_that_skates_slides():
    model = biped()
    times = np.linspace(0, 2, 25)
    places = model.node("hips").translation + np.outer(np.sin(times * np.pi), [0.2, 0, 0])
    model.clip("idle").tracks.append(Track(model.node("hips"), "translation", times, places))
    only("rig.feet_slide", model, **SLOT)


def test_a_travelling_run_holds_its_feet_still():
    stride = RUN_SPEED * 0.8
    model = move_hips(biped(), "run", (0, 0, 0), (0, 0, stride))
    assert findings(model, **SLOT) == []
    only("rig.loop", model, **SLOT, in_place=("run",), grounded=())
    only("rig.feet_slide", move_hips(biped(), "run", (0, 0, 0), (0, 0, 2 * stride)), **SLOT)


def test_a_stray_weight_tears_the_skin():
    model = biped(8)
    on_head = Surface(model).part(model.node("head"))[40]
    model.primitives[0].attributes["JOINTS_0"][on_head, 0] = model.bones.index(model.node("foot.L"))
    finding = only("rig.tear", model, **SLOT)
    assert "stretches" in finding.message
    assert '"foot.L"' in finding.fix


def test_a_seam_with_unlike_weights_opens():
    model = biped()
    one_side = Surface(model).part(model.node("arm.R"))[:4]
    model.primitives[0].attributes["WEIGHTS_0"][one_side, :2] = 0.9, 0.1
    assert "seam" in only("rig.tear", model, **SLOT).message


@pytest.mark.parametrize(
    ("file", "names", "faults"),
    [
        # A hind paw of the fox really does go 4.6% of its height under the ground as it runs.
        ("fox.glb", {"Survey": "idle", "Walk": "walk", "Run": "run"}, ["rig.feet_sink"]),
        ("mannequiny.glb", {}, []),
    ],
)
def test_artists_rigs_raise_no_false_alarm(shared, file, names, faults):
    model = read_gltf(shared / "models" / file).model
    for clip in model.clips:
        clip.name = names.get(clip.name, clip.name)
    found = findings(model, clips=tuple(names.values()) or ("idle", "run"))
    assert [finding.check for finding in found if finding.level != "note"] == faults
