"""The tables, cue and balls as drawn, against the physics and their slots."""

import copy
import functools
from math import dist

import numpy as np
import pytest
from playset.addon.checks.run import run_checks
from playset.addon.core.findings import Refusal
from playset.addon.core.playfield import Cut, between
from playset.addon.core.png import to_png
from playset.addon.core.pose import Surface
from playset.addon.core.texels import sample
from playset.addon.games.club_no9 import GAME, models
from playset.addon.games.club_no9.models.balls import IVORY, ball_atlas, ball_mesh, colour_of
from playset.addon.games.club_no9.sim.layout import TABLES
from playset.addon.games.club_no9.sim.physics import POOL, SNOOKER
from playset.addon.modelling.assembly import assemble
from playset.addon.modelling.palette import Palette
from playset.addon.modelling.pictures import rgb
from playset.addon.modelling.solids import box
from playset.addon.slots.fit.run import Fit
from playset.addon.slots.spec import Sidecar, Spec
from playset.addon.slots.tables import read_toml, typed

both = pytest.mark.parametrize("table", [POOL, SNOOKER], ids=lambda table: table.name)


def spec(name):
    return typed(Spec, read_toml(GAME.sheet)[name], name, name=name)


@functools.cache
def built(name):
    return models.build(spec(name), {})


@both
def test_the_slot_holds_the_physics_figures(table):
    field = spec(f"{table.name}-table").playfield
    assert (field.width, field.length, field.bed) == (table.width, table.length, TABLES[table.name].bed)
    assert (field.nose, field.ball) == pytest.approx((table.nose_height, 2 * table.radius), abs=1e-4)
    for i, ((x, y), radius, _) in enumerate(table.pockets):
        told, mouth = (
            field.pockets["corner" if y else "middle"],
            dist(table.jaws[2 * i].end, table.jaws[2 * i - 1].end),
        )
        assert (told.across, told.along, told.radius, told.mouth) == pytest.approx(
            (abs(x), abs(y), radius, mouth), abs=1e-4
        )


@pytest.mark.parametrize("name", ["pool-table", "snooker-table", "cue"])
def test_a_built_in_model_needs_no_fitting_and_passes_every_check(name):
    fit = Fit(copy.deepcopy(built(name)), spec(name)).run()
    assert fit.findings + run_checks(fit.model, fit.spec).findings == []


@both
def test_every_jaw_is_drawn_on_the_physics_circle(table):
    surface, bed = Surface(built(f"{table.name}-table")), TABLES[table.name].bed
    corners = between(surface.at()[surface.triangles].astype(float), bed, bed + table.nose_height)
    for jaw in table.jaws:
        near = corners[(np.abs(corners[..., ::2] * (1, -1) - jaw.centre).max(axis=2) < 0.1).any(axis=1)]
        for share in (0.05, 0.5, 1):
            way = (np.add(np.multiply(jaw.start, 1 - share), np.multiply(jaw.end, share)) - jaw.centre) * (
                1,
                -1,
            )
            way /= np.linalg.norm(way)
            start = np.multiply(jaw.centre, (1, -1)) + way * (jaw.radius + table.radius)
            assert Cut(near, start, -way).wall(bed, 2 * table.radius)[0] == pytest.approx(
                table.radius, abs=3e-4
            )


@both
def test_walkers_are_kept_off_the_rails_and_the_markings_are_on_the_spots(table):
    model = built(f"{table.name}-table")
    surface = Surface(model)
    points = surface.at()[:, ::2] * (1, -1)
    assert np.abs(points).max(axis=0) == pytest.approx(TABLES[table.name].half, abs=0.003)
    marks = points[surface.part(model.node("spots"))]
    assert all(np.linalg.norm(marks - spot, axis=1).min() < 0.006 for spot in table.spots.values())


def test_a_snooker_table_is_no_pool_table():
    fit = Fit(copy.deepcopy(built("snooker-table")), spec("pool-table")).run()
    failed = {finding.check for finding in run_checks(fit.model, fit.spec).findings}
    assert {"playfield.bed", "playfield.nose", "playfield.mouth"} <= failed


def test_the_cue_has_its_tip_on_the_origin_and_its_butt_behind():
    points = Surface(built("cue")).at()
    assert points[points[:, 2].argmax()] == pytest.approx((0, 0, 0), abs=1e-6)
    assert (
        np.abs(points[points[:, 2] > -0.02, 0]).max() < 0.006 < np.abs(points[points[:, 2] < -1.4, 0]).max()
    )


@pytest.mark.parametrize("name", ["pool-table", "cue"])
def test_an_artists_wood_is_used_and_a_broken_picture_is_named(name, tmp_path):
    picture = tmp_path / "wood.png"
    picture.write_bytes(to_png(np.full((8, 8, 3), 99, np.uint8)))
    assert spec(name).uses == ("wood",)
    assert picture.read_bytes() in [
        image.data for image in models.build(spec(name), {"wood": picture}).images
    ]
    picture.write_text("not a picture")
    with pytest.raises(Refusal, match=r"wood\.png is not a PNG"):
        models.build(spec(name), {"wood": picture})


@pytest.mark.parametrize("drop", [("PoolTable*",), ("PoolTable", "PoolTable.001")])
def test_a_room_hides_the_objects_that_it_names_and_nothing_moves(drop):
    block = box(1, 1, 1).paint("oak")
    parts = {"Counter": block.move(3, 0.5, 2), "PoolTable": block, "PoolTable.001": block, "Rack": block}
    room = assemble(Palette("bar", oak="#806040"), parts)
    room.node("Rack").parent = room.node("PoolTable")
    fit = Fit(room, spec("room"), Sidecar(drop=drop)).run()
    assert [node.name for node in room.nodes] == ["Counter"]
    assert Surface(room).at().min(axis=0) == pytest.approx((2.5, 0, 1.5))
    assert [finding.message for finding in fit.findings] == ["Left out PoolTable, PoolTable.001, as asked."]
    with pytest.raises(Refusal, match="Snooker"):
        Fit(room, spec("room"), Sidecar(drop=("Snooker*",))).run()


@pytest.mark.parametrize(
    ("name", "pole"), [("3", None), ("8", None), ("11", IVORY), ("red7", None), ("pink", None)]
)
def test_a_ball_is_round_and_wears_its_colour(name, pole):
    (primitive,) = ball_mesh(name, 0.03).primitives
    points, uv = primitive.attributes["POSITION"], primitive.attributes["TEXCOORD_0"]
    assert np.linalg.norm(points, axis=1) == pytest.approx(0.03)
    a, b, c = points[primitive.triangles.T]
    assert ((np.cross(b - a, c - a) * a).sum(axis=1) > 0).all()
    use = ball_atlas().json["pbrMetallicRoughness"]["baseColorTexture"]
    side, top = sample(use, uv[points.argmax(axis=0)[:2]].T, slice(3), colour=False).T
    assert side == pytest.approx(rgb(colour_of(name)), abs=0.01)
    assert top == pytest.approx(rgb(pole or colour_of(name)), abs=0.01)
