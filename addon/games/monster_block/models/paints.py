"""The city's paint box: matt toy colours, all on one material."""

from ....core.model import Model
from ....modelling.assembly import assemble
from ....modelling.occlusion import occlude
from ....modelling.palette import Paint, Palette
from ....modelling.shape import Shape

PAINTS: dict[str, str | Paint] = {
    # Walls
    "terracotta": "#d9785a",
    "mustard": Paint("#e9b652", shadow="#a8672c"),
    "teal": Paint("#5fa39e", shadow="#2f5c63"),
    "pink": Paint("#eba5a0", shadow="#a35c63"),
    "blue": Paint("#8ea9c2", shadow="#4c5c7e"),
    "cream": Paint("#f0d9ae", shadow="#ad8562"),
    "sage": Paint("#a3bb8a", shadow="#566f50"),
    # Trim and roofs
    "trim": Paint("#fbf0d8", shadow="#b39a7e"),
    "glass": Paint("#2b6468", roughness=0.45, shadow="#12343b"),
    "glint": Paint("#55969a", roughness=0.45),
    "lit": Paint("#ffd98a", glow=0.35, shadow="#e09a48"),
    "deck": "#b4b09d",
    "tile": "#c9603f",
    "slate": "#5d7489",
    "pine": Paint("#3f8571", shadow="#1d4a47"),
    "iron": "#38504f",
    "wood": "#b98553",
    "bark": "#8a5c3e",
    "steel": "#c9d0cc",
    "red": "#dd4f3f",
    "orange": "#f28a3c",
    "water": Paint("#7fd0d0", roughness=0.35),
    # Ground and plants
    "road": Paint("#8b9b8e", roughness=0.9, shadow="#56635e"),
    "paving": Paint("#e6d5b5", roughness=0.9),
    "grass": Paint("#a4c273", roughness=0.9, shadow="#5a8048"),
    "leaf": Paint("#82b95a", shadow="#356b42"),
    "lime": Paint("#b2cf66", shadow="#57883f"),
    "blossom": Paint("#f8bcc0", shadow="#c96f86"),
    "amber": Paint("#f3ad48", shadow="#bd5a2c"),
    "tyre": "#34393b",
}
PALETTE = Palette("city", **PAINTS)


def finished(name: str, shape: Shape, reach: float, palette: Palette = PALETTE) -> Model:
    """One mesh, with contact shade that spreads this far."""
    return assemble(palette, {name: occlude(shape, reach, strength=0.6)})
