"""The robot passes its slot's checks, and a robot broken in one way fails the check for it."""

import copy
from dataclasses import replace

import numpy as np
import pytest
from playset.addon.checks.finishes import check_finishes
from playset.addon.checks.proportions import check_parts, check_ratios
from playset.addon.checks.run import run_checks
from playset.addon.checks.silhouette import check_clear_parts
from playset.addon.checks.subject import Subject
from playset.addon.core.files import ROOT
from playset.addon.core.model import Material
from playset.addon.core.pose import Surface, frames
from playset.addon.games.workbench_robot.models import robot
from playset.addon.games.workbench_robot.models.robot_kit import PALETTE
from playset.addon.slots.sheet import Sheet

SPEC = Sheet([ROOT / "asset_slots" / "workbench_robot" / "slots.toml"]).named["robot"]
LEGS = ("FL", "FR", "BL", "BR")
HEAD = ("head", "jaw", "antenna", "antenna.tip")


@pytest.fixture(scope="module")
def built():
    return robot.build()


@pytest.fixture
def model(built):
    return copy.deepcopy(replace(built, clips=[built.clip("idle")]))


def vertices(model, *bones):
    attributes = model.node("robot").mesh.primitives[0].attributes
    indices = [i for i, bone in enumerate(model.skins[0].joints) if bone.name in bones]
    return attributes, np.isin(attributes["JOINTS_0"][:, 0], indices)


def reshape(model, bones, scale=1, move=(0, 0, 0)):
    """Each bone's vertices, scaled about its joint."""
    for bone in bones:
        attributes, own = vertices(model, bone)
        joint = robot.skeleton()[bone]
        attributes["POSITION"][own] = (attributes["POSITION"][own] - joint) * scale + joint + move


def repaint(model, bones, old, new, where=lambda points: True):
    attributes, own = vertices(model, *bones)
    before, after = PALETTE.uv(np.array([old, new]), np.ones(2))[:, 0]
    uv = attributes["TEXCOORD_0"]
    uv[own & np.isclose(uv[:, 0], before) & where(attributes["POSITION"]), 0] = after


def messages(check, model):
    return [f"{finding.check} {finding.message}" for finding in check(Subject(model, SPEC))]


def test_the_robot_passes_every_check(built):
    assert run_checks(built, SPEC).findings == []


def test_no_clip_puts_it_through_the_bench(built):
    surface = Surface(built)
    lowest = {clip.name: surface.through(clip, frames(clip, most=9))[..., 1].min() for clip in built.clips}
    assert {name: y for name, y in lowest.items() if y < -0.002} == {}


def test_each_light_can_be_dimmed_alone(built):
    names = ["robot", "lens.L", "lens.R", *(f"cell.{n}" for n in range(1, 6))]
    assert len({built.node(name).mesh.primitives[0].material for name in names}) == len(names)


def no_neck(model):
    model.node("head").translation = model.node("head").translation - (0, 0.04, 0.03)


def no_tail(model):
    reshape(model, ["tail"], 0.05)


def merged_legs(model):
    model.clips = []  # it stands square
    for leg in LEGS:
        upper = model.node(f"upper.{leg}")
        upper.translation = upper.translation * (0.15, 1, 1)


def thick_legs(model):
    attributes, own = vertices(model, *(f"lower.{leg}" for leg in LEGS))
    attributes["POSITION"][own] += 0.016 * attributes["NORMAL"][own]


@pytest.mark.parametrize(
    ("fault", "part"), [(no_neck, "head"), (no_tail, "tail"), (merged_legs, "lower."), (thick_legs, "lower.")]
)
def test_a_robot_that_does_not_read_fails_the_silhouette_test_in_both_views(model, fault, part):
    fault(model)
    found = list(check_clear_parts(Subject(model, SPEC)))
    assert {finding.level for finding in found} == {"error"}
    assert all(f'"{part}' in finding.message for finding in found)
    assert {finding.message.split()[2] for finding in found} == {"side", "three-quarter"}


@pytest.mark.parametrize(
    ("bone", "scale", "move", "key"),
    [
        ("body", (0.7, 1, 1), 0, "body.width / body.height"),
        ("body", (1, 1, 1.4), 0, "body.length / head.width"),
        ("head", 1.5, 0, "head.height / body.top"),
        ("head", 1, (0, -0.06, 0), "head.top / body.top"),
        ("head", 1, (0, 0, -0.07), "head.back / body.front"),
        ("head", 1, (0, 0, -0.01), "lens.L.front / head.front"),
        ("lower.BR", (2, 1, 1), 0, "lower.BR.width / body.width"),
        ("tail", 2, 0, "tail.length / body.length"),
    ],
)
def test_wrong_proportions_are_named(model, bone, scale, move, key):
    reshape(model, [bone], scale, move)
    assert any(f'proportions.ratio "{key}"' in message for message in messages(check_ratios, model))


def test_unequal_lenses_are_named(model):
    model.node("lens.R").scale = np.full(3, 0.9)
    assert any("lens.L.width / lens.R.width" in message for message in messages(check_ratios, model))


def test_a_missing_part_is_named_once(model):
    model.node("body").name = "trunk"
    assert len(messages(check_ratios, model)) == 1


def test_a_missing_cell_is_counted(model):
    model.remove({model.node("cell.3")})
    assert messages(check_parts, model) == [
        'parts.count The model has 4 parts named "cell.*"; the slot wants 5.'
    ]


def behind(points):
    return points[:, 2] < -0.042


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ((HEAD, "panel", "steel"), 'finish.share "panel"'),
        ((["lower.FL"], "steel", "brass"), 'of "brass" is out of place, on "lower.FL"'),
        ((["body"], "replaced", "panel"), '"replaced_panel" shows in 0 patches'),
        ((["body"], "panel", "replaced", behind), '"replaced_panel" shows in 2 patches'),
    ],
)
def test_a_misplaced_finish_is_named(model, change, expected):
    repaint(model, *change)
    assert any(expected in message for message in messages(check_finishes, model))


def test_a_robot_in_other_colours_is_only_warned(model):
    blue = Material({"pbrMetallicRoughness": {"baseColorFactor": [0, 0.133, 1, 1]}})
    model.node("robot").mesh.primitives[0].material = blue
    found = run_checks(model, replace(SPEC, clips=())).findings
    assert {finding.level for finding in found} == {"warning"}
    assert found[0].check == "finish.other"
    assert "#0066ff" in found[0].message
