import pytest
from playset.addon.core import transforms
from support.findings import findings, only
from support.models import biped, crate, quadruped


@pytest.mark.parametrize(("key", "size"), [("width", 1.0), ("height", 2.0), ("length", 3.0)])
def test_sizes(key, size):
    model = crate((1, 2, 3))
    assert findings(model, **{key: size * 1.1, f"max_{key}": size}) == []
    wrong = only(f"size.{key}", model, **{key: size * 1.15})
    assert (wrong.level, wrong.measured, wrong.limit) == ("error", size, pytest.approx(size * 1.15))
    only(f"size.{key}", model, **{key: size * 0.85})
    assert findings(model, **{key: size * 0.85}, tolerance=0.2) == []
    assert only(f"size.max_{key}", model, **{f"max_{key}": size * 0.99}).measured == size


def test_size_is_that_of_the_idle_pose():
    model = biped()
    head = model.clip("idle").tracks[0]
    head.path, head.values = "translation", head.values[:, :3] * 0 + [0, 0.6, 0]
    assert only("size.height", model, height=1.8).measured == pytest.approx(2.3)


def test_footprint_counts_the_slots_clips():
    model, room = biped(), {"lane": 1.0, "turning_circle": 1.6}
    assert findings(model, clips=("idle", "slash"), **room) == []
    swing = model.clip("slash").tracks[0]
    swing.values = transforms.euler(z=-swing.times * 3)
    assert findings(model, clips=("idle",), **room) == []
    assert only("size.lane", model, clips=("slash",), lane=1.0).measured == pytest.approx(1.77, abs=0.02)
    only("size.turning_circle", model, clips=("slash",), turning_circle=1.6)


@pytest.mark.parametrize(
    ("build", "key", "value"),
    [
        (biped, "head.height / height", 1 / 6),
        (biped, "foot.L.length/foot.R.width", 1.75),
        (biped, "arm.L.height", 0.6),
        (biped, "body.height", 1.8),
        (quadruped, "body.length / head.width", 10 / 3),
    ],
)
def test_ratios(build, key, value):
    assert findings(build(), proportions={key: (value * 0.99, value * 1.01)}) == []
    for limits in ((value * 1.1, value * 2), (0, value * 0.9)):
        wrong = only("proportions.ratio", build(), proportions={key: limits}, look_severity="warning")
        assert (wrong.level, wrong.measured) == ("warning", pytest.approx(value, rel=1e-3))


def test_a_ratio_that_cannot_be_measured_says_why():
    missing = only("proportions.part", quadruped(tail=False), proportions={"tail.length": (0, 1)})
    assert '"tail"' in missing.message
    assert '"head"' in missing.fix
    only("proportions.key", biped(), proportions={"head.girth": (0, 1)})
    flat = findings(crate((1, 0, 1)), proportions={"width / height": (0, 1)})
    assert "height is 0" in flat[0].message
