"""Colours, shade and assembly."""

import numpy as np
import pytest
from playset.addon.core.pose import Surface
from playset.addon.modelling.assembly import Part, assemble
from playset.addon.modelling.occlusion import occlude
from playset.addon.modelling.palette import Paint, Palette
from playset.addon.modelling.solids import ball, box

PALETTE = Palette("test", red="#ff0000", blue="#0000ff", lamp=Paint("#ffffaa", glow=1))


def test_a_patch_of_paint_has_a_crisp_edge():
    shape = ball(1).paint("red").paint("blue", lambda p: 0.5 - p[:, 1])
    colours = shape.colours[shape.triangles]
    assert (colours == colours[:, :1]).all()
    assert shape.points[shape.colours == "blue", 1].min() == pytest.approx(0.5)


def test_uvs_sit_in_the_middle_of_swatches():
    uv = PALETTE.uv(np.array(["red", "lamp"]), np.array([1.0, 0.0]))
    assert uv[:, 0].tolist() == [0.125, 0.625]
    assert 0.1 < uv[0, 1] < uv[1, 1] < 0.9


def test_an_unknown_colour_is_named():
    with pytest.raises(KeyError, match="pink"):
        assemble(PALETTE, {"toy": ball(1).paint("pink")})


def test_shade_gathers_in_corners_and_leaves_open_faces_light():
    shape = occlude(box(6, 1, 6, cell=0.25) + box(2, 2, 2).move(y=1.5), ground=None)
    top = np.isclose(shape.points[:, 1], 0.5)
    out = np.abs(shape.points[:, [0, 2]]).max(axis=1)
    assert shape.light[top & (out > 1) & (out < 1.3)].mean() < 0.75
    assert shape.light[top & (out > 2.5)].min() > 0.93


def test_parts_stay_where_they_were_drawn_and_turn_about_their_pivots():
    turret = box(1, 1, 1).paint("red").move(y=2)
    model = assemble(
        PALETTE, {"turret": Part(turret, (0, 1.5, 0)), "muzzle": Part(None, (0, 2, 3), "turret")}
    )
    assert np.allclose(Surface(model).at(), turret.points, atol=1e-6)
    assert model.node("muzzle").translation.tolist() == [0, 0.5, 3]
