"""A club table in walnut, brass and leather, built round the physics' own cushions and pockets."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ....core.model import Mesh, Model, Node
from ....modelling.assembly import to_mesh
from ....modelling.lettering import text
from ....modelling.outlines import rectangle, rounded, spline
from ....modelling.palette import Paint, Palette
from ....modelling.shape import Shape, join
from ....modelling.solids import box, extrude, lathe
from ..sim.layout import TABLES
from ..sim.physics.tables import POOL, SNOOKER, Table
from .cloth import CHALK, CUSHION, FILM, cloth, lines, rail_top, spots
from .pockets import pocket_fittings
from .rails import FLAT, nosing, rail, rim
from .sweeps import Piece, arc, covered, face, grained, raised, rightward, sweep
from .wood import walnut

PALETTE = Palette(
    "table",
    brass=Paint("#c39a4c", 0.32, 0.4, shadow="#5c3d16"),
    leather=Paint("#4a2718", 0.55, shadow="#0b0605"),
    thread=Paint("#c9a979", 0.9),
    pearl=Paint("#f4efe2", 0.25),
    ebony=Paint("#1b120e", 0.35),
    chalk=Paint(CHALK, 1.0),
)
UNDERSIDE = -0.2  # of the frame
LEG, LEG_INSET = 0.17, 0.035
LEGS_A_SIDE = {"pool": 3, "snooker": 4}
# From the bottom up, as how far out from the flat top's edge and how high.
APRON = (
    *((-0.04, UNDERSIDE), (0.008, UNDERSIDE), (0.011, -0.188), (0.008, -0.176), (0.001, -0.172)),
    *((-0.004, -0.16), (-0.004, -0.04), (0.002, -0.026), (0.008, -0.021), (0.008, -0.013), (-0.002, -0.01)),
    (-0.002, 0.002),
)
# A leg's radius at each share of its height: foot, ankle, a swelling vase, and collars.
TURNING = (
    *((0.05, 0.04), (0.066, 0.075), (0.052, 0.115), (0.04, 0.135), (0.053, 0.16), (0.041, 0.19)),
    *((0.05, 0.3), (0.07, 0.46), (0.092, 0.61), (0.096, 0.7), (0.076, 0.775), (0.054, 0.805)),
    *((0.072, 0.835), (0.058, 0.865), (0.08, 0.9), (0.07, 0.93)),
)
REEDS = 10


def build(name: str, wood: Path | None = None) -> Model:
    table, bed = {"pool": POOL, "snooker": SNOOKER}[name], TABLES[name].bed
    places = _leg_places(table)
    timber = [*_rails(table), *_frame(table), *(piece for place in places for piece in _leg(place, bed))]
    cups = lathe([(0.056, 0), (0.056, 0.008), (0.048, 0.012), (0.052, 0.03)], 20).paint("brass")
    fittings = join(_sights(table), _nameplate(table), _trim(table), cups.at(raised(places, -bed)))
    slate, cushions = cloth(table)
    meshes = [
        Mesh("bed", [slate]),
        Mesh("cushions", [cushions]),
        Mesh("frame", [covered(timber, *walnut(wood))]),
        to_mesh("pockets", join(pocket_fittings(table, i) for i in range(len(table.pockets))), PALETTE),
        to_mesh("fittings", fittings, PALETTE),
        Mesh("lines", [lines(table)]),
        to_mesh("spots", spots(table).paint("chalk"), PALETTE),
    ]
    return Model([Node(mesh.name, translation=np.array([0, bed, 0]), mesh=mesh) for mesh in meshes])


def _rails(table: Table) -> Iterator[Piece]:
    top = rail_top(table)
    for i, cushion in enumerate(table.cushions):
        corners = rail(table, i)
        section = np.vstack([nosing(table), (CUSHION - FLAT + 0.0015, top), (CUSHION - FLAT, top - 0.0015)])
        shape, uv = sweep(corners[[3, 2]], section, -np.array([cushion.normal] * 2))
        yield Piece(shape, uv + 0.37 * i)  # each from its own part of the board


def _frame(table: Table) -> Iterator[Piece]:
    outline = rim(table)
    yield sweep(outline, rounded(APRON, 0.003, 2, closed=False))
    under = face(outline - rightward(outline) * 0.03, -UNDERSIDE).scale(1, -1, 1)
    yield grained(under, (0, 0, 1), (1, 0, 0))
    for i, (centre, way, length) in enumerate(_panels(table)):
        panel = box(length, 0.078, 0.016, 0.007, 2)
        yield Piece(panel.aim(way).move(*centre), panel.points[:, :2] + 0.23 * i)


def _panels(table: Table) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """The raised panels of the apron: the middle of each, the way it faces and its length."""
    for i, cushion in enumerate(table.cushions):
        end, start = rail(table, i)[2:]
        for share in (0.245, 0.755):
            centre = raised(start + (end - start) * share + np.multiply(cushion.normal, 0.004), -0.1)
            yield centre, -raised(cushion.normal, 0), 0.44 * float(np.linalg.norm(end - start))


def _trim(table: Table) -> Shape:
    """A brass line under the rail, a dark bed for each panel, and rosettes over the bolts between them."""
    line = sweep(rim(table), arc((0.007, -0.017), 0.0035, -np.pi / 2, np.pi, 4)).shape.paint("brass")
    beds = [box(long + 0.012, 0.09, 0.003, 0).aim(way).move(*at) for at, way, long in _panels(table)]
    rosette = lathe([(0.017, 0), (0.016, 0.004), (0.011, 0.003), (0.007, 0.008), (0, 0.01)], 14).turn(x=90)
    rosettes = [
        rosette.aim(-raised(normal, 0)).move(
            *raised(rail(table, i)[2:].mean(axis=0), -0.1) + raised(normal, 0) * 0.004
        )
        for i, (_, _, normal) in enumerate(table.cushions)
    ]
    return join(line, join(beds).paint("ebony"), join(rosettes).paint("brass"))


def _leg_places(table: Table) -> np.ndarray:
    x, y = table.width / 2 - LEG_INSET, table.length / 2 - 2 * LEG_INSET
    return np.array(
        [(side, along) for side in (x, -x) for along in np.linspace(-y, y, LEGS_A_SIDE[table.name])]
    )


def _leg(place: np.ndarray, bed: float) -> Iterator[Piece]:
    height = bed + UNDERSIDE

    def reeded(points: np.ndarray) -> np.ndarray:
        x, y, z = points.T
        vase = np.sin(np.pi * np.clip((y / height - 0.2) / 0.58, 0, 1)) ** 0.5
        swell = 1 + 0.045 * vase * np.cos(REEDS * np.arctan2(x, z))
        return points * np.column_stack([swell, np.ones_like(swell), swell])

    turned = lathe(spline(TURNING, 2) * (1, height), 3 * REEDS).warp(reeded)
    block = box(LEG, 0.08 * height, LEG, 0.008, 2).move(y=0.96 * height)
    yield grained((turned + block).move(*raised(place, -bed)), (0, 1, 0), (0.8, 0, 0.6))


def _sights(table: Table) -> Shape:
    """Three pearl diamonds on each rail, at the eighths of the table's length."""
    top, parts = rail_top(table), []
    diamond = np.array([(-0.0065, 0), (0, -0.0125), (0.0065, 0), (0, 0.0125)])
    ends = [np.sign(pocket.centre) * (table.width / 2, table.length / 2) for pocket in table.pockets]
    sight = face(diamond * 1.3, FILM).paint("brass") + face(diamond, 2 * FILM).paint("pearl")
    for i, cushion in enumerate(table.cushions):
        start, end, normal = ends[i], ends[(i + 1) % len(ends)], np.array(cushion.normal)
        places = np.linspace(start, end, 5)[1:-1] - normal * (CUSHION + FLAT) / 2
        parts.append(sight.aim(raised(normal, 0)).at(raised(places, top)))
    return join(parts)


def _nameplate(table: Table) -> Shape:
    """On the baulk rail, read by whoever breaks."""
    plate = extrude(rounded(rectangle(0.1, 0.026), 0.006), 0.002, 0.0005)
    sign = plate.paint("brass") + text("CLUB No.9", 0.084, 0.014).move(z=0.001 + FILM).paint("ebony")
    return sign.turn(x=-90).move(table.width / 8, rail_top(table), table.length / 2 + (CUSHION + FLAT) / 2)
