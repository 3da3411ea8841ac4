"""A games table made of plain blocks, as an artist might block one out, and the ways it can be wrong."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.checks.playfield import check_playfield
from playset.addon.checks.run import run_checks
from playset.addon.checks.subject import Subject
from playset.addon.core.pose import Surface
from playset.addon.modelling.assembly import assemble
from playset.addon.modelling.palette import Palette
from playset.addon.modelling.shape import join
from playset.addon.modelling.solids import ball, box, extrude
from playset.addon.slots.fit.run import Fit
from playset.addon.slots.spec import Playfield, PocketLimits, Sidecar, Spec

PALETTE = Palette("table", green="#207040")
HOLE = 0.04
POCKETS = {"corner": PocketLimits(0.52, 1.02, HOLE, 0.09), "middle": PocketLimits(0.56, 0, HOLE, 0.09)}
SPEC = Spec("table", playfield=Playfield(2.0, 1.0, 0.8, 0.036, 0.057, POCKETS))


def blocks(width=1.0, bed=0.8, nose=0.036, corner=0.09, middle=0.09, shift=0.0, hole=HOLE, middles=True):
    x, cut = width / 2, corner / np.sqrt(2)

    def slab(outline, low, high, holes=()):
        return extrude(outline, high - low, 0, holes).turn(x=90).move(y=bed + (low + high) / 2)

    turn = np.arange(8) * np.pi / 4
    places = [(i * (x + 0.02), j * 1.02) for i in (1, -1) for j in (1, -1)]
    places += [(i * (x + 0.06), shift) for i in (1, -1) if middles]
    holes = [np.column_stack([np.cos(turn), np.sin(turn)]) * hole + place for place in places]
    slate = slab([(-0.7, -1.2), (0.7, -1.2), (0.7, 1.2), (-0.7, 1.2)], -0.04, 0, holes)
    end = [(cut - x, 1), (x - cut, 1), (x - cut + 0.1, 1.1), (cut - x - 0.1, 1.1)]
    cushions = [slab(np.multiply(end, (1, j)), nose - 0.001, nose + 0.001) for j in (1, -1)]
    for j in (1, -1):
        jaw = shift + j * middle / 2
        side = [(x, jaw), (x + 0.1, jaw), (x + 0.1, j * (1.1 - cut)), (x, j * (1 - cut))]
        cushions.append(slab(side, nose - 0.001, nose + 0.001).mirror())
    return {
        "slate": slate,
        "cushions": join(cushions),
        "plinth": box(0.6, bed - 0.04, 1.4, 0).move(y=bed / 2 - 0.02),
    }


def fitted(parts, spec=SPEC, **sidecar):
    model = assemble(PALETTE, {name: shape.paint("green") for name, shape in parts.items()})
    return Fit(model, spec, Sidecar(**sidecar)).run()


def faults(parts, spec=SPEC, **sidecar):
    return list(check_playfield(Subject(fitted(parts, spec, **sidecar).model, spec)))


def test_a_true_table_passes_and_is_left_where_it_is():
    assert fitted(blocks()).findings == []
    assert faults(blocks()) == []


@pytest.mark.parametrize(
    ("wrong", "check", "count", "measured", "limit"),
    [
        ({"width": 0.98}, "cushion", 2, 490, 500),
        ({"corner": 0.11}, "mouth", 4, 110, 90),
        ({"middle": 0.085}, "mouth", 2, 85, 90),
        ({"middles": False}, "pocket", 2, None, None),
        ({"shift": 0.1}, "pocket", 2, None, None),
        ({"shift": 0.008}, "place", 2, 8, 0),
        ({"hole": 0.05}, "drop", 6, 50, 40),
        ({"bed": 0.83}, "bed", 1, 830, 800),
        ({"bed": 0.76}, "bed", 1, 760, 800),
        ({"nose": 0.045}, "nose", 1, 44, 36),
    ],
)
def test_a_wrong_table_is_told_how_in_millimetres(wrong, check, count, measured, limit):
    found = [finding for finding in faults(blocks(**wrong)) if finding.check == f"playfield.{check}"]
    assert [(f.level, f.limit) for f in found] == [("error", limit)] * count
    assert [f.measured for f in found] == [pytest.approx(measured, abs=0.6)] * count
    assert all(" mm" in f.message and f.fix for f in found)


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.sampled_from([0.01, 1, 39.37, 1000]), st.sampled_from([0, 90, 180, 33, -70]), st.floats(-5, 5))
def test_any_unit_turn_and_place_is_fitted_by_the_playing_surface(scale, yaw, away):
    # The lamp and the side table make the outer box useless.
    extras = {"lamp": box(0.9, 0.2, 1.9, 0).move(y=2), "shelf": box(0.5, 0.9, 0.5, 0).move(1.5, 0.45, 2)}
    parts = {n: s.turn(y=yaw).move(away, away, 1).scale(scale) for n, s in (blocks() | extras).items()}
    assert faults(parts) == []


def test_the_cloth_of_a_tall_table_is_set_where_the_balls_roll():
    model = fitted(blocks(bed=0.9)).model
    surface = Surface(model)
    assert surface.at()[surface.part(model.node("slate")), 1].max() == pytest.approx(0.8, abs=1e-5)


def test_a_slot_that_never_resizes_only_checks():
    parts = {name: shape.scale(1.05) for name, shape in blocks().items()}
    assert faults(parts) == []
    assert "playfield.cushion" in {finding.check for finding in faults(parts, replace(SPEC, resize=False))}


def test_balls_left_on_the_cloth_do_not_mislead_the_fit_and_can_be_dropped():
    parts = blocks() | {f"Ball.{i:03}": ball(0.028).move(0.16, 0.828, 0.1 * i) for i in range(3)}
    assert fitted(parts).findings == []
    assert {finding.check for finding in faults(parts)} == {"playfield.cushion"}
    assert faults(parts, drop=("Ball.*",)) == []


@pytest.mark.parametrize("shape", [ball(1), box(1, 0.8, 2, 0)])
def test_what_is_no_games_table_fails_its_checks(shape):
    findings = run_checks(fitted({"thing": shape}).model, SPEC).findings
    assert [finding.check for finding in findings] == ["playfield.surface"]
