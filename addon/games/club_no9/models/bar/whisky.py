"""The house whisky, and a cut tumbler. Gleams are modelled, so that they are glass in any light."""

from collections.abc import Mapping

import numpy as np

from .....core.model import Material, Mesh, Model, Node
from .....modelling.assembly import to_mesh
from .....modelling.lettering import text
from .....modelling.outlines import rounded, spline
from .....modelling.palette import Paint, Palette
from .....modelling.pictures import centres, edge, over, pictured, rgb, surface
from .....modelling.shape import Shape, join
from .....modelling.solids import grid, lathe, loft, torus
from .....modelling.world import World
from ...sim.bar.whisky_vessels import BOTTLE
from ...sim.layout import STATIONS
from ..paints import self_lit

LIQUID = "whisky"  # the part that play replaces with one that moves
BOTTLE_AT = 0.17  # where it stands, to the right of the glass
PAINTS = Palette(
    "whisky_label",
    paper=Paint("#f8e9c6"),
    ink=Paint("#1d1512"),
    gold=Paint("#e9b64e", 0.35, 0.4),
    red=Paint("#a5231f", 0.4),
)
_SIDES = 40
_WALL = 0.003
_SIDE = 0.0437  # the radius on which the label lies
_FILLED = 0.14
_TUMBLER = ((0.037, 0.0), (0.039, 0.004), (0.043, 0.092))


def amber() -> np.ndarray:
    """Whisky with light behind it, as seen from the side. The top quarter is its surface, from above."""
    across, down = centres(64)
    aside = abs(2 * across - 1)
    body = over(
        np.broadcast_to(rgb("#b85204"), (64, 64, 3)), "#f79a12", edge(down, 0.3, 1.0) * (1 - aside**2)
    )
    body = over(body, "#4a1602", 0.9 * edge(aside, 0.45, 1.0))
    body = over(body, "#ffd977", 0.55 * edge(abs(across - 0.7), 0.09, 0.0) * edge(down, 0.35, 0.9))
    top = over(np.broadcast_to(rgb("#d97a0c"), (64, 64, 3)), "#ffdf8f", edge(aside, 0.55, 1.0))
    return over(body, top, down < 0.25)


def _film(name: str, colour: str, alpha: float, glow: float) -> Material:
    """With no picture, as only then does Solid mode see through it."""
    tint = rgb(colour) ** 2.2
    pbr = {"baseColorFactor": [*tint.tolist(), alpha], "roughnessFactor": 0.08, "metallicFactor": 0.0}
    lit = {"emissiveFactor": (glow * tint).tolist(), "alphaMode": "BLEND"}
    return Material({"name": name, "pbrMetallicRoughness": pbr} | lit)


def _glazed(name: str, shapes: Mapping[str, Shape]) -> Node:
    films = {
        "wall": ("#cfe6e2", 0.018, 0.25),
        "smoked": ("#33220c", 0.16, 0.1),
        "thick": ("#d8ece6", 0.13, 0.4),
        "cut": ("#5f9c98", 0.3, 0.3),  # darker than a pale page, and paler than the bar
        "gleam": ("#ffffff", 0.5, 0.9),
    }
    primitives = [
        surface(s.points, s.triangles, 0 * s.points[:, :2] + 0.5, _film(f"glass_{k}", *films[k]), s.normals)
        for k, s in shapes.items()
    ]
    return Node(name, mesh=Mesh(name, primitives))


def _on(profile: np.ndarray, degrees: np.ndarray, heights: np.ndarray, proud: float = 0.0003) -> np.ndarray:
    """Points on a round wall, by degrees from its front."""
    radii, turns = np.interp(heights, profile[:, 1], profile[:, 0]) + proud, np.radians(degrees)
    return np.stack(np.broadcast_arrays(radii * np.sin(turns), heights, radii * np.cos(turns)), -1)


def _gleam(profile: np.ndarray, degrees: float, wide: float, low: float, high: float) -> Shape:
    """A lamp's reflection: a streak with pointed ends."""
    along = np.linspace(-1, 1, 21)[:, None]
    turns = degrees + wide / 2 * (1.02 - along**4) * np.linspace(-1, 1, 3)
    return Shape.of(_on(profile, turns, low + (high - low) * (along + 1) / 2).reshape(-1, 3), grid(21, 3))


def _patch(colour: str, width: float, low: float, high: float, arch: float = 0.0) -> Shape:
    """Flat, and cut finely enough to be wrapped."""
    across = np.linspace(-1, 1, 21)
    rows = [np.column_stack([across * width / 2, y + 0 * across, 0 * across]) for y in (low, high)]
    rows[1][:, 1] += arch * np.cos(across * np.pi / 2) ** 2
    return Shape.of(np.vstack(rows), grid(2, 21)).paint(colour)


def _label() -> Shape:
    layers = (
        _patch("gold", 0.074, 0.04, 0.103, 0.011),
        _patch("ink", 0.071, 0.0415, 0.1015, 0.011),
        _patch("paper", 0.071, 0.0535, 0.0675) + _patch("gold", 0.05, 0.0703, 0.0711),
        join(
            text("CLUB", 0.022, 0.006).move(y=0.1015).paint("gold"),
            text("No.9", 0.052, 0.021).move(y=0.0845).paint("paper"),
            text("WHISKY", 0.048, 0.009).move(y=0.0605).paint("red"),
            text("9 YEARS", 0.03, 0.005).move(y=0.0475).paint("gold"),
        ),
    )

    def wrapped(points: np.ndarray) -> np.ndarray:
        turn, radius = points[:, 0] / _SIDE, _SIDE + points[:, 2]
        return np.column_stack([radius * np.sin(turn), points[:, 1], radius * np.cos(turn)])

    return join(layer.move(z=0.0004 * n) for n, layer in enumerate(layers)).warp(wrapped)


def _collar() -> Shape:
    bands = (("gold", 0.228, 0.23), ("red", 0.23, 0.248), ("gold", 0.248, 0.25))
    outside = np.add(BOTTLE, (_WALL + 0.0006, 0))
    turns = np.linspace(0, 360, 25)
    return join(
        Shape.of(_on(outside, turns, np.array([[low], [high]])).reshape(-1, 3), grid(2, 25)).paint(colour)
        for colour, low, high in bands
    )


def _still_whisky() -> Node:
    liquid = lathe([*BOTTLE[:2], (0.0395, _FILLED)], _SIDES)
    x, y, _ = liquid.points.T
    uv = np.column_stack([0.5 + x / 0.081, np.where(liquid.normals[:, 1] > 0.9, 0.1, 1 - 0.7 * y / _FILLED)])
    material = self_lit(pictured("whisky", amber(), 0.15))
    return Node(
        LIQUID, mesh=Mesh(LIQUID, [surface(liquid.points, liquid.triangles, uv, material, liquid.normals)])
    )


def bottle() -> Model:
    inside = np.vstack([BOTTLE[:2], spline(BOTTLE[2:], 2)])
    inside = inside[np.argsort(inside[:, 1])]
    outside = np.vstack([(0.039, 0), (0.0412, 0.004), np.add(inside[1:], (_WALL, 0))])
    top = BOTTLE[-1][1]
    glass = {
        "smoked": lathe(np.vstack([outside, inside[::-1]]), _SIDES),  # or it is lost against the lit shelves
        "thick": lathe([(0.0385, 0.0005), (0.0405, 0.004), (0.0405, 0.0135)], _SIDES, 0.002)
        + torus(0.0125, 0.003, 24).at([(0, top - 0.003, 0), (0, top - 0.012, 0)]),
        "gleam": join(
            _gleam(outside, -56, 9, 0.02, 0.16),
            _gleam(outside, -38, 14, 0.156, 0.196),
            _gleam(outside, -40, 16, 0.2, 0.226),
            _gleam(outside, 62, 4, 0.03, 0.185),
            (_gleam(outside, side, 12, 0.004, 0.226) for side in (-88, 88)),
        ),
    }
    label = to_mesh("label", _label() + _collar(), PAINTS)
    label.primitives[0].material = self_lit(PAINTS.material, 0.45)
    return Model([_glazed("bottle", glass), Node("label", mesh=label), _still_whisky()])


def glass() -> Model:
    outside, (rim, height), floor = np.array(_TUMBLER), _TUMBLER[-1], 0.017
    inside = rounded([(rim - _WALL, height), (0.0362, floor), (0.02, floor)], 0.005, closed=False)
    # A band of cut diamonds, low enough to leave the whisky's level clear, with a fan between each two.
    diamond = _on(outside, np.array([0, 13, 0, -13, 0]), np.array([0.004, 0.019, 0.034, 0.019, 0.019]))
    facets = Shape.of(diamond, [(0, 1, 4), (2, 3, 4)])
    cuts = [loft(diamond[[n, (n + 1) % 4]], 0.0005, 4, 1) for n in range(4)]
    fans = (
        loft(_on(outside, 15 + np.array([0, lean]), np.array([0.023, top])), (0.0007, 0.0002), 4, 1)
        for lean, top in ((-7, 0.04), (0, 0.047), (7, 0.04))
    )
    hoops = (torus(r, 0.0008, _SIDES, 4).move(y=y) for r, y in ((0.0378, 0.0012), (rim - 0.0006, 0.088)))
    shapes = {
        "wall": lathe(np.vstack([outside, inside]), _SIDES),
        "thick": lathe([(0.0365, 0.0005), (0.0385, 0.004), (0.039, floor - 0.0005)], _SIDES, 0.002),
        "cut": join(join(facets, fans).around(12), hoops),
        "gleam": join(
            torus(rim - _WALL / 2, _WALL * 0.4, _SIDES, 6).move(y=height - 0.001),
            join(cuts).around(12),
            _gleam(outside, -48, 9, 0.026, 0.086),
            _gleam(outside, -35, 2.5, 0.036, 0.082),
            _gleam(outside, 58, 4, 0.028, 0.08),
            (_gleam(outside, side, 14, 0.002, height) for side in (-86, 86)),
        ),
    }
    return Model([_glazed("glass", shapes)])


def furnish(world: World) -> None:
    x, y, z = STATIONS["whisky"].prop
    world.place("prop", "whisky-glass", (x, y, z))
    world.place("prop", "whisky-bottle", (x + BOTTLE_AT, y, z))
