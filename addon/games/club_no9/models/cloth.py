"""All that is covered in cloth: the bed, its fall into each pocket, and the cushions with their jaws."""

from dataclasses import replace
from functools import cache

import numpy as np

from ....core.model import Primitive
from ....core.transforms import unit
from ....modelling.pictures import edge, enlarged, over, pictured, rgb
from ....modelling.shape import Shape, join
from ..sim.physics.tables import Jaw, Pocket, Table
from .sweeps import Piece, arc, bearing, covered, face, grained, raised, sweep, travelled

CUSHION = 0.05  # from the nose back to the wood
_RISE = 0.009  # from the nose up to the rail's top
_COLOURS = {"pool": "#256f7c", "snooker": "#2c7842"}
_PIXELS, _WEAVE = 512, 0.2  # the nap's picture, and the metres that it spans
_ROLL = 0.003  # the radius on which the cloth goes over the slate's edge
FILM = 0.0003  # between a surface and what lies on it: enough to outlast a quantized export
CHALK = "#dfe8dc"
_LINE, _RIBBON, _SPOT = 0.004, 0.05, 0.005
# A cushion from the bed up: how far before the nose, the height as a share of the nose's, and its light.
_SHADOW = ((0.016, 0.0, 1.0), (0.002, 0.0, 0.8), (-0.014, 0.0, 0.42))
_RUBBER = (
    (-0.014, 0.0, 0.42),
    (-0.0105, 0.42, 0.55),
    (-0.002, 0.88, 0.8),
    (-0.0004, 0.95, 0.95),
    (0.0, 1.0, 1.08),
    (-0.0005, 1.05, 1.14),
    (-0.002, 1.1, 1.1),
    (-0.005, 1.13, 1.02),
)
_TOP_LIGHT = 0.93
_STRIP = 0.12  # the metres of that section which the cushions' picture spans


def rail_top(table: Table) -> float:
    return table.nose_height + _RISE


def nose_line(table: Table, index: int) -> np.ndarray:
    """A cushion's plan, anticlockwise round the table: out of the wood, round a jaw, along and back in."""
    normal = np.array(table.cushions[index].normal)
    first, last = table.jaws[2 * index : 2 * index + 2]
    return np.vstack([_jaw(first, normal)[::-1], _jaw(last, normal)])


def _jaw(jaw: Jaw, normal: np.ndarray) -> np.ndarray:
    (nx, ny), (ex, ey) = normal, np.subtract(jaw.end, jaw.centre)
    turn = np.arccos(max(1 - CUSHION / jaw.radius, 0)) * np.sign(nx * ey - ny * ex)
    curve = arc(jaw.centre, jaw.radius, bearing(jaw.centre, jaw.start), turn, 14)
    if jaw.radius >= CUSHION:
        return curve
    return np.vstack([curve, curve[-1] - normal * (CUSHION - jaw.radius)])


def cloth(table: Table) -> tuple[Primitive, Primitive]:
    """The bed, and the cushions."""
    nap = _nap(_COLOURS[table.name])
    section = np.array([*_SHADOW, *_RUBBER[1:], (-CUSHION, 1.25, _TOP_LIGHT)])
    down = travelled(section[:, :2] * (1, table.nose_height))
    rows = round(_PIXELS * _STRIP / _WEAVE)
    light = np.interp(np.arange(rows) * _STRIP / rows, [*down, _STRIP], [*section[:, 2], 1])
    # Shade is painted in, as the quick look casts no shadows.
    shaded = nap[:rows] * light[:, None, None]
    edges = [_slate_edge(table, pocket, _ROLL) for pocket in table.pockets]
    bed = [grained(face(np.vstack(edges), 0), (1, 0, 0), (0, 0, 1))]
    cushions = [piece for i in range(len(table.cushions)) for piece in _cushion(table, i, down)]
    falls = [_fall(table, pocket, down[len(_SHADOW) - 1]) for pocket in table.pockets]
    return (
        covered(bed, pictured("cloth", nap, 1.0, repeats=True), (_WEAVE, _WEAVE)),
        covered(cushions + falls, pictured("cushions", shaded, 1.0, repeats=True), (_WEAVE, _STRIP)),
    )


@cache
def _nap(colour: str) -> np.ndarray:
    """Fine wool, brushed along the table. Nothing in it is large enough to show that it repeats."""
    dice = np.random.default_rng(9)
    layers = ((512, 512, 0.06), (90, 400, 0.055), (200, 200, 0.035), (40, 64, 0.014))
    fibres = sum(enlarged(dice.uniform(-k, k, (rows, n)), _PIXELS, _PIXELS) for rows, n, k in layers)
    return rgb(colour) + (rgb(colour) + 0.15) * np.asarray(fibres)[..., None]


def _slate_edge(table: Table, pocket: Pocket, margin: float) -> np.ndarray:
    """The side of a hole that lies before the wood, anticlockwise round the table."""
    radius, centre = pocket.radius + margin, np.array(pocket.centre)
    short = table.width / 2 + CUSHION - abs(centre[0])
    half = np.pi - np.arccos(short / radius) - (np.pi / 4 if centre[1] else 0)
    return arc(centre, radius, bearing(centre, pocket.mouth) + half, -2 * half, 24)


def _fall(table: Table, pocket: Pocket, darkest: float) -> Piece:
    brink = _slate_edge(table, pocket, _ROLL)
    roll = arc((0, -_ROLL), _ROLL, 0, np.pi / 2, 3)
    shape, uv = sweep(brink, [(_ROLL, -0.04), *roll], unit(pocket.centre - brink))
    shape = replace(shape, normals=np.where(shape.points[:, 1:2] > -1e-6, (0, 1, 0), shape.normals))
    return Piece(shape, np.column_stack([uv[:, 0], darkest * np.sqrt(np.abs(shape.points[:, 1]) / 0.04)]))


def _cushion(table: Table, index: int, down: np.ndarray) -> list[Piece]:
    path, (start, _, normal) = nose_line(table, index)[::-1], table.cushions[index]
    profile = [(out, share * table.nose_height) for out, share, _ in _RUBBER]
    shape, uv = sweep(path, [*profile, (-CUSHION, rail_top(table))])
    # Its top is one slope up to the wood, however the jaws curve.
    rows = shape.points.reshape(-1, len(path), 3).copy()
    inward = raised(normal, 0)
    depth = (raised(start, 0) - rows[-2]) @ inward
    rows[-1] = rows[-2] - inward * (CUSHION - depth)[:, None]
    lift = rail_top(table) - 0.0006 - profile[-1][1]
    rows[-3:-1, :, 1] += lift * np.clip((depth - 0.005) / (CUSHION - 0.005), 0, 1) * [[0.6], [1]]
    rows[-1, :, 1] = profile[-1][1] + lift
    uv[:, 1] = down[len(_SHADOW) - 1 :].repeat(len(path))
    uv[-len(path) :, 0] = _along(rows[-1], uv[: len(path), 0])
    uv[-len(path) :, 1] = down[-2] + np.abs(CUSHION - depth)
    shadow, places = sweep(path, [(out, FILM) for out, _, _ in _SHADOW])
    points = shadow.points
    for pocket in table.pockets:  # none of it may hang over a hole
        away = points - raised(pocket.centre, FILM)
        inside = np.maximum(pocket.radius + _ROLL - np.linalg.norm(away, axis=1, keepdims=True), 0)
        points = points + unit(away) * inside
    return [
        Piece(replace(shape, points=rows.reshape(-1, 3)), uv),
        Piece(replace(shadow, points=points), places),
    ]


def _along(back: np.ndarray, nose: np.ndarray) -> np.ndarray:
    """Distances along a cushion's back edge that agree with its nose's where the two run straight."""
    middle, distances = len(back) // 2, travelled(back)
    return distances - distances[middle] + nose[middle]


def lines(table: Table) -> Primitive:
    """The baulk line or head string, and the D, each painted on a ribbon of cloth."""
    rows = round(_PIXELS * _RIBBON / _WEAVE)
    aside = np.abs((np.arange(rows)[:, None] + 0.5) / rows - 0.5) * _RIBBON
    # The quick look samples each pixel once, so only a soft, dusty line is whole from afar.
    chalk = 0.17 * edge(aside, 0.9 * _LINE, 0.4 * _LINE) + 0.2 * edge(aside, 3 * _LINE, 0.3 * _LINE)
    picture = over(_nap(_COLOURS[table.name])[:rows], CHALK, chalk)
    reach = table.width / 2 - _SHADOW[0][0]
    paths = [np.array([(-reach, table.baulk), (reach, table.baulk)])]
    if table.d_radius:
        paths.append(arc((0, table.baulk - _LINE / 2), table.d_radius, np.pi, np.pi, 64))
    ribbons = (
        sweep(path, [(_RIBBON / 2, i * FILM / 2), (-_RIBBON / 2, i * FILM / 2)])
        for i, path in enumerate(paths, 1)
    )
    return covered(ribbons, pictured("lines", picture, 1.0, repeats=True), (_WEAVE, _RIBBON))


def spots(table: Table) -> Shape:
    return join(face(arc(spot, _SPOT, 0, 2 * np.pi, 16), 2 * FILM) for spot in table.spots.values())
