"""The room's paints. Lamplight is baked into them, so each runs from fully lit down to nearly black."""

from ....core.model import Material
from ....modelling.palette import Paint, Palette
from ....modelling.pictures import rgb

DARKEST = (0.2, 0.15, 0.16)
# The share of its baked colour that a surface gives off, so that it looks lamplit under any other light.
BAKED = 0.6


def _lit(colour: str, roughness: float = 0.6, metal: float = 0.0) -> Paint:
    shadow = bytes(int(part) for part in rgb(colour) * DARKEST * 255)
    return Paint(colour, roughness, metal, shadow="#" + shadow.hex())


PAINTS = Palette(
    "club",
    oak=_lit("#a9642f", 0.45),
    panel=_lit("#8f4c26", 0.45),
    veneer=_lit("#a3592a", 0.4),
    beam=_lit("#83502f", 1.0),
    walnut=_lit("#6b381d", 0.45),
    polish=_lit("#b85522", 0.25),
    maple=_lit("#f0c888", 0.4),
    brass=_lit("#ffc75a", 0.3, 0.6),
    iron=_lit("#35302e"),
    soot=_lit("#2a1710", 0.95),
    oxblood=_lit("#b02f26", 0.4),
    tan=_lit("#c9722f", 0.4),
    velvet=_lit("#9c1f2a", 0.95),
    green=_lit("#2c7a52", 0.5),
    leaf=_lit("#62a044"),
    navy=_lit("#34588c"),
    cream=_lit("#ffe9bd"),
    stone=_lit("#e0a868", 0.9),
    flint=_lit("#b98352", 0.9),
    clay=_lit("#c2683c", 0.9),
)
GLOWS = Palette(
    "club_glow",
    bulb=Paint("#fff6c8", shadow="#ff9e30"),
    amber=Paint("#ffc050", shadow="#6b2a0c"),
    shade=Paint("#35b56e", 0.2, shadow="#06301c"),
    pink=Paint("#ffe3f0", shadow="#ff3d8e"),
    blue=Paint("#dcfbff", shadow="#22c4ee"),
    ember=Paint("#ffc23d", shadow="#a81a04"),
    whisky=Paint("#d9791a", 0.15, shadow="#3d1503"),
    wine=Paint("#96202c", 0.15, shadow="#22050a"),
    olive=Paint("#3f8a35", 0.15, shadow="#08200c"),
    gin=Paint("#4aa8c9", 0.15, shadow="#0c2c47"),
    stout=Paint("#4d2a14", 0.15, shadow="#120804"),
    clear=Paint("#e6e2c8", 0.15, shadow="#6e6650"),
    label=Paint("#fbeccb", shadow="#8a6a45"),
    seal=Paint("#c7342a", shadow="#3a0c08"),
    foil=Paint("#e8b545", shadow="#5a3a10"),
)


def matt(material: Material) -> Material:
    """Without the sheen that a panorama, which no wall holds back, would lay on it."""
    return Material(material.json | {"extensions": {"KHR_materials_specular": {"specularFactor": 0.15}}})


def self_lit(material: Material, share: float = BAKED) -> Material:
    picture = material.json["pbrMetallicRoughness"]["baseColorTexture"]
    return Material(material.json | {"emissiveTexture": dict(picture), "emissiveFactor": [share] * 3})
