import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.checks import shapes
from playset.addon.checks.likeness import check_likeness
from playset.addon.checks.run import run_checks, silhouette_hex, silhouette_kept, silhouette_png
from playset.addon.core import transforms
from playset.addon.core.texels import decode
from playset.addon.slots.spec import Silhouette, Spec, ViewLimits
from support.findings import findings, only
from support.models import biped, box, crate, objects, quadruped

# Body, head, four legs and a tail; three gaps between the legs, and one each at nape, throat and tail.
ANIMAL = Silhouette(side=ViewLimits(masses=(7, 7), gaps=(6, 6)))


def pictures(model, **keys):
    return run_checks(model, Spec("hero", **keys)).silhouettes


def drawn(*blocks):
    mask = np.zeros((64, 64), bool)
    for top, bottom, left, right, black in blocks:
        mask[top:bottom, left:right] = black
    return mask


@pytest.mark.parametrize("fault", ["neck", "tail", "legs_apart"])
def test_an_animal_that_does_not_read_fails(fault):
    assert findings(quadruped(), silhouette=ANIMAL) == []
    found = findings(quadruped(**{fault: False}), silhouette=ANIMAL)
    assert [(f.check, f.level) for f in found] == [
        ("silhouette.masses", "error"),
        ("silhouette.gaps", "error"),
    ]


@pytest.mark.parametrize("scale", [0.003, 1, 2000])
@pytest.mark.parametrize("yaw", [-0.02, 0.02])
def test_counts_hold_at_any_scale_and_when_slightly_turned(scale, yaw):
    model = quadruped()
    for node in model.nodes:
        node.scale, node.rotation = node.scale * scale, transforms.euler(y=yaw)
    assert findings(model, silhouette=ANIMAL) == []


def test_fill_and_a_views_own_limits():
    limits = Silhouette(fill=(0.2, 0.8), three_quarter=ViewLimits(fill=(0, 1)))
    assert findings(biped(), silhouette=limits) == []
    solid = only("silhouette.fill", crate(), silhouette=limits, look_severity="warning")
    assert (solid.level, solid.measured) == ("warning", 1.0)


@pytest.mark.parametrize(
    ("mask", "masses", "gaps"),
    [
        (drawn(), 0, 0),
        (drawn((0, 64, 0, 64, True)), 1, 0),
        (np.hypot(*(np.indices((64, 64)) - 31.5)) < 30, 1, 0),
        (drawn((2, 62, 2, 62, True), (30, 31, 30, 31, False), (2, 4, 20, 40, False)), 1, 0),
        (
            drawn(
                (20, 40, 2, 62, True),
                (26, 34, 22, 42, True),
                (20, 26, 22, 42, False),
                (30, 40, 22, 42, False),
            ),
            2,
            2,
        ),
        (drawn((20, 40, 2, 22, True), (20, 40, 40, 60, True)), 2, 1),
    ],
    ids=["blank", "square", "disc", "blemishes", "dumbbell", "apart"],
)
def test_plain_shapes(mask, masses, gaps):
    assert (shapes.masses(mask), shapes.gaps(mask)) == (masses, gaps)


def test_a_hole_is_a_gap():
    assert shapes.gaps(drawn((2, 62, 2, 62, True), (30, 34, 30, 34, False))) == 1


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(*[st.integers(0, 56)] * 4, st.booleans()), max_size=8))
def test_counts_do_not_depend_on_place(blocks):
    mask = drawn(*blocks)
    moved = np.roll(mask, (5, 3), (0, 1))
    assert (shapes.masses(mask), shapes.gaps(mask)) == (shapes.masses(moved), shapes.gaps(moved))


def test_the_side_follows_the_slots_forward_axis():
    turned = quadruped()
    for node in turned.nodes:
        node.rotation = transforms.euler(y=np.pi / 2)
    assert (pictures(turned, forward="+X")["side"] != pictures(quadruped())["side"]).sum() < 10


def test_the_picture_is_black_on_white():
    side = pictures(quadruped())["side"]
    assert np.array_equal(decode(silhouette_png(side))[0], np.where(side, 0, 255))
    assert side[10:20, :10].any()  # the head, up at the left
    assert not side[10:20, 40:].any()


def test_likeness():
    def packed(model):
        return {view: silhouette_hex(mask) for view, mask in pictures(model).items()}

    spec = Spec("hero", silhouette=Silhouette(unlike=("twin", "dog", "unbuilt")), look_severity="warning")
    siblings = {"twin": packed(biped(2)), "dog": packed(quadruped()), "unlisted": packed(biped())}
    (finding,) = check_likeness(spec, packed(biped()), siblings)
    assert (finding.check, finding.level, finding.limit) == ("silhouette.likeness", "warning", 0.85)
    assert finding.measured > 0.99
    assert '"twin"' in finding.message


def test_likeness_and_the_report_need_no_numpy():
    code = "import sys, playset.addon.checks.likeness, playset.addon.export.report; print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_silhouette_kept_frames_both_alike():
    assert silhouette_kept(crate(cuts=4), crate()) == pytest.approx(1, abs=0.002)
    assert silhouette_kept(objects(a=box()), objects(a=box((0.5,) * 3))) == pytest.approx(0.25, abs=0.01)
