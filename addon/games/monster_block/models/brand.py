"""The scenery that carries a brand: its name and colour are slot data, and its logo an image slot."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ....core.findings import Refusal
from ....core.images import read_image
from ....core.model import Image, Material, Model, Primitive, Texture
from ....modelling.lettering import text
from ....modelling.masonry import boss, plate
from ....modelling.outlines import rectangle, rounded
from ....modelling.palette import Palette
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, cylinder, extrude, lathe, torus
from ....slots.spec import Spec
from . import cars
from .facades import awning, repeated, shopfront
from .paints import PAINTS, finished
from .rooftops import rod

LOGO_SLOT = "tripo_logo"
_WORDMARK = 2.0  # a logo this much wider than tall spells the name itself
_CLAMP = 33071
Placing = Callable[[Shape], Shape]


@dataclass
class Brand:
    name: str
    colour: str
    logo: Image | None = None
    aspect: float = 1.0  # of the logo
    # Each logo shown so far, as its corners from bottom left, counter-clockwise.
    decals: list[np.ndarray] = field(default_factory=list)

    def mark(
        self, width: float, height: float, place: Placing, depth: float = 0.0, name: str | None = None
    ) -> Shape:
        """The logo and name, fitted to a space that faces +Z at the origin, then placed."""
        name = self.name if name is None else name
        if self.logo is None:
            return place(text(name, width, height, depth).paint("ink"))
        alone = self.aspect > _WORDMARK or width < 2 * height or not name.strip()
        wide = min(width if alone else 0.3 * width, height * self.aspect)
        corners = np.column_stack([rectangle(wide, wide / self.aspect), np.zeros(4)])
        corners[:, 0] += 0 if alone else (wide - width) / 2
        outline = Shape(corners, corners, np.zeros((0, 3), int), np.full(4, ""), np.ones(4))
        self.decals += list(place(outline).points.reshape(-1, 4, 3))
        letters = text("" if alone else name, 0.94 * width - wide, height, depth)
        return place(letters.paint("ink").move(wide / 2 + 0.03 * width))


def _board(width: float, height: float, depth: float) -> Shape:
    def slab(margin: float, thickness: float) -> Shape:
        return extrude(
            rounded(rectangle(width - margin, height - margin), 0.28 - margin / 2), thickness, 0.03
        )

    return slab(0, depth - 0.06).paint("trim") + slab(0.18, depth).paint("brand")


def sculpture(brand: Brand) -> Shape:
    """A medallion with the logo or initial and a halo of toy shapes, over a plinth that bears the name."""

    def aloft(shape: Shape) -> Shape:
        return shape.turn(x=-12).move(y=1.78)

    medallion = cylinder(0.92, 0.36, 0.08, 24, 2).paint("brand") + torus(0.93, 0.08, 24, 6).paint("trim")
    toys = {
        -52: ball(0.24, sides=10).paint("red"),
        0: box(0.38, 0.38, 0.38, 0.07).turn(x=30, y=40).paint("teal"),
        52: lathe([(0.25, -0.18), (0, 0.3)], 10, 0.04).paint("pink"),
    }
    halo = join(toy.move(y=1.3).turn(z=degrees) for degrees, toy in toys.items())
    halo += join(rod(0.04, 1.3, "trim").turn(z=degrees) for degrees in toys)
    return join(
        box(2.2, 0.16, 1.2, 0.05).paint("trim").move(y=0.08),
        box(1.9, 0.66, 0.9, 0.08, 2).paint("brand").move(y=0.46),
        brand.mark(1.55, 0.46, lambda s: s.move(0, 0.46, 0.475).around(2)),
        lathe([(0.3, 0.78), (0.14, 1.0)], 10).paint("trim"),
        aloft(medallion.turn(x=90) + halo),
        brand.mark(1.1, 1.1, lambda s: aloft(s.move(z=0.2).around(2)), 0.1, brand.name.strip()[:1]),
    )


def sign(brand: Brand) -> Shape:
    return join(
        _board(3.2, 1.2, 0.26).move(y=1.0),
        brand.mark(2.6, 0.8, lambda s: s.move(0, 1.0, 0.15).around(2), 0.04),
        repeated(rod(0.08, 0.5, "iron") + box(0.3, 0.1, 0.7, 0.03).paint("iron").move(y=0.05), 2, 2.0),
    )


def billboard(brand: Brand) -> Shape:
    """On a trestle, with a catwalk and lamps."""
    stay = box(0.08, 1.6, 0.08, 0).turn(x=24).move(0, 0.75, -0.45)
    trestle = repeated(box(0.12, 1.9, 0.12, 0).move(0, 0.95, -0.14) + stay, 3, 1.15)
    lamp = box(0.05, 0.05, 0.3, 0).paint("iron").move(z=0.05) + ball(0.12, 0.08, sides=8).paint("lit").move(
        z=0.22
    )
    return join(
        (trestle + box(3.2, 0.07, 0.5, 0.02).move(0, 0.48, 0.12)).paint("iron"),
        _board(3.4, 1.6, 0.2).move(y=1.36),
        brand.mark(2.8, 1.1, lambda s: s.move(0, 1.36, 0.12), 0.05),
        repeated(lamp, 3, 1.1).move(y=2.18),
    )


def workshop(brand: Brand) -> Shape:
    """A shopfront whose back is at z = 0."""
    return join(
        plate(3.9, 1.7, 0.06).paint("brand").move(y=0.85),
        shopfront(3.5, "iron").move(z=0.02),
        awning(3.7, "brand", 1.72),
        _board(3.3, 1.05, 0.22).move(0, 2.32, 0.12),
        brand.mark(2.7, 0.7, lambda s: s.move(0, 2.32, 0.25), 0.04),
    )


def car(brand: Brand) -> Shape:
    """A cab, with the name on its roof."""
    roof_sign = box(0.2, 0.34, 0.86, 0.05).paint("brand").move(0, 1.3, -0.12)
    chequers = boss(rectangle(0.1, 0.09), 0.025, 0.005).paint("ink")
    chequers = join(chequers.move(0.1 * n - 0.25, 0.09 * (n % 2)) for n in range(6))
    return join(
        cars.saloon("brand", "brand"),
        roof_sign,
        chequers.turn(y=90).move(cars.WIDTH / 2 - 0.01, 0.38).mirror(),
        brand.mark(0.72, 0.24, lambda s: s.move(0, 1.31, 0.12).around(2).turn(y=90).move(z=-0.12)),
    )


PIECES = {"": sculpture, "sign": sign, "billboard": billboard, "workshop": workshop, "car": car}


def build(variant: str, spec: Spec, inputs: dict[str, Path]) -> Model:
    brand = _brand(spec, inputs.get(LOGO_SLOT))
    light = np.dot(list(bytes.fromhex(brand.colour[1:])), (0.3, 0.59, 0.11)) > 130
    palette = Palette("brand", **PAINTS, brand=brand.colour, ink="#1f3d38" if light else "#fbf0d8")
    model = finished(variant or "sculpture", PIECES[variant](brand), 0.3, palette)
    if brand.logo:
        model.meshes[0].primitives.append(_decals(brand.logo, np.array(brand.decals)))
    return model


def _brand(spec: Spec, logo: Path | None) -> Brand:
    def refuse(key: str, fault: str, fix: str) -> Refusal:
        return Refusal(f"{spec.family}: data.{key} {fault}.", fix, "slot.data")

    name, colour = spec.data.get("name"), spec.data.get("colour")
    if not isinstance(name, str):
        raise refuse("name", f"is {name!r}, not text", 'Write it in quotes, as in name = "Tripo".')
    if not (isinstance(colour, str) and re.fullmatch(r"#?([0-9a-fA-F]{3}){1,2}", colour.strip())):
        raise refuse("colour", f"is {colour!r}, not a colour", 'Write it as in colour = "#ffcf33".')
    digits = colour.strip().removeprefix("#")
    brand = Brand(name, "#" + "".join(digit * (6 // len(digits)) for digit in digits))
    if logo:
        brand.logo, brand.aspect = read_image(logo, "logo")
    return brand


def _decals(logo: Image, corners: np.ndarray) -> Primitive:
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0])
    attributes = {
        "POSITION": corners.reshape(-1, 3),
        "NORMAL": (normals / np.linalg.norm(normals, axis=1, keepdims=True)).repeat(4, axis=0),
        "TEXCOORD_0": np.tile([(0, 1), (1, 1), (1, 0), (0, 0)], (len(corners), 1)),
    }
    triangles = np.arange(len(corners))[:, None] * 4 + np.array([0, 1, 2, 0, 2, 3])
    texture = Texture(logo, {"wrapS": _CLAMP, "wrapT": _CLAMP})
    finish = {"baseColorTexture": {"index": texture}, "metallicFactor": 0.0, "roughnessFactor": 0.7}
    return Primitive(
        {name: values.astype(np.float32) for name, values in attributes.items()},
        triangles.reshape(-1, 3).astype(np.uint32),
        Material({"name": "logo", "pbrMetallicRoughness": finish, "alphaMode": "MASK"}),
    )
