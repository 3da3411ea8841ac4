"""The paints and assembly that the tanks, the eagle and the pickups share."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from ....core.model import Model
from ....modelling.assembly import Part, assemble
from ....modelling.fittings import lengthwise, shaded
from ....modelling.palette import Paint, Palette
from ....modelling.shape import Shape

# Metals are only partly metallic: under a plain sky a true metal has nothing to mirror, and goes dull.
PALETTE = Palette(
    "armoury",
    mustard=Paint("#eeb232", roughness=0.5, shadow="#9a5a1a"),
    ochre=Paint("#cf8d25", roughness=0.55, shadow="#7a4416"),
    teal=Paint("#2c9490", roughness=0.5, shadow="#144a55"),
    cream=Paint("#fbf2da", roughness=0.55, shadow="#b8a283"),
    pale=Paint("#e9e9e4", roughness=0.5, shadow="#929499"),
    ash=Paint("#b4b6b6", roughness=0.55, shadow="#74777d"),
    navy=Paint("#566c8c", roughness=0.5, shadow="#252e48"),
    orange=Paint("#f2792f", roughness=0.5, shadow="#9c3a1c"),
    red=Paint("#e5443a", roughness=0.4, shadow="#8a1f2a"),
    blue=Paint("#3b94e6", roughness=0.4, shadow="#1e468c"),
    charge=Paint("#8fe640", roughness=0.3, glow=0.35, shadow="#3c9a35"),
    drab=Paint("#7f9a4c", roughness=0.55, shadow="#35502a"),
    olive=Paint("#5c7d3a", roughness=0.5, shadow="#28401f"),
    canvas=Paint("#c9b98a", roughness=0.95, shadow="#75654a"),
    wood=Paint("#c98b4e", roughness=0.8, shadow="#74431f"),
    leather=Paint("#7d4a2b", roughness=0.8),
    steel=Paint("#c6d0d8", roughness=0.35, metal=0.35, shadow="#606b7c"),
    iron=Paint("#535b63", roughness=0.5, metal=0.2, shadow="#262a31"),
    rubber=Paint("#2c2e33", roughness=0.9, shadow="#141418"),
    gold=Paint("#fbb81c", roughness=0.28, metal=0.55, glow=0.04, shadow="#9c4f08"),
    sunlit=Paint("#ffd950", roughness=0.28, metal=0.5, glow=0.04, shadow="#c07a14"),
    bronze=Paint("#cf7d18", roughness=0.35, metal=0.4, shadow="#7d400e"),
    stone=Paint("#ded5c2", roughness=0.9, shadow="#867c72"),
    slate=Paint("#8b9096", roughness=0.9, shadow="#484b57"),
    glass=Paint("#8fe6f2", roughness=0.2, glow=0.3),
    lamp=Paint("#fff0b8", glow=0.8, shadow="#ffd070"),
    ember=Paint("#ff4a2a", glow=0.9, shadow="#e02a18"),
)


def finished(parts: Mapping[str, Part], reach: float = 0.14, ground: float | None = 0.0) -> Model:
    return assemble(PALETTE, shaded(parts, reach, ground))


def tank(hull: Shape, turret: Shape, barrel: Shape, breech: ArrayLike, **loose: Shape) -> Model:
    """`barrel` is modelled upright from the origin, and is laid forwards from `breech`."""
    breech = np.asarray(breech, float)
    muzzle = breech + np.array([0, 0, barrel.bounds[1][1]])
    parts = {
        "hull": Part(hull),
        "turret": Part(turret, (0, turret.bounds[0][1], 0), "hull"),
        "barrel": Part(lengthwise(barrel).move(*breech), breech, "turret"),
        "muzzle": Part(None, muzzle, "barrel"),
    }
    pieces = {name: Part(piece, np.mean(piece.bounds, axis=0), "hull") for name, piece in loose.items()}
    return finished(parts | pieces)
