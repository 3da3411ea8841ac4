import pytest
from playset.addon.checks.finishes import check_finishes
from playset.addon.checks.subject import Subject
from playset.addon.core.findings import Refusal
from playset.addon.modelling.assembly import assemble
from playset.addon.modelling.palette import Palette
from playset.addon.modelling.solids import ball
from playset.addon.slots.spec import Spec
from playset.addon.slots.tables import typed

PALETTE = Palette("toy", red="#d04030", blue="#3060d0")


def found(parts, **keys):
    spec = typed(Spec, keys, "slots.toml [toy]", name="toy")
    return list(check_finishes(Subject(assemble(PALETTE, parts), spec)))


@pytest.mark.parametrize("size", [0.002, 1, 500])
def test_a_share_is_of_what_can_be_seen(size):
    halves = ball(size).paint("red").paint("blue", lambda p: p[:, 0])
    hidden = ball(0.9 * size).paint("blue")
    (finding,) = found({"toy": halves + hidden}, finishes={"red": {"colour": "#d04030", "share": [0.9, 1]}})
    assert finding.measured == pytest.approx(0.5, abs=0.02)


def test_painted_shade_is_the_same_finish_but_another_hue_is_not():
    keys = {"finishes": {"red": {"color": "D04030"}}, "other_finishes": 0}
    assert found({"toy": ball(1).paint("red").shade(0.2)}, **keys) == []
    assert [finding.check for finding in found({"toy": ball(1).paint("blue")}, **keys)] == ["finish.other"]


def test_a_finish_keeps_to_its_parts():
    parts = {"hull": ball(1).paint("blue"), "lamp.1": ball(0.4).move(y=1).paint("red")}
    finishes = {"red": {"colour": "#d04030", "on": "lamp.*"}}
    assert found(parts, finishes=finishes) == []
    parts["hull"] = parts["hull"].paint("red", lambda p: p[:, 0])
    (finding,) = found(parts, finishes=finishes)
    assert finding.check == "finish.place"
    assert '"hull"' in finding.message


@pytest.mark.parametrize("table", [{}, {"colour": "red"}, {"colour": "#fff"}, {"colour": 5}])
def test_a_finish_needs_a_colour(table):
    with pytest.raises(Refusal, match=r"finishes\.red has .*colour"):
        typed(Spec, {"finishes": {"red": table}}, "slots.toml [toy]", name="toy")
