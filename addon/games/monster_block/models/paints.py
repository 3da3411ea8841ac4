"""The city's paint box: matt toy colours, all on one material."""

from ....core.model import Model
from ....modelling.assembly import assemble
from ....modelling.occlusion import occlude
from ....modelling.palette import Paint, Palette
from ....modelling.shape import Shape

PAINTS: dict[str, str | Paint] = {
    # Walls
    "terracotta": "#e08866",
    "mustard": Paint("#efbe5c", shadow="#a8672c"),
    "teal": Paint("#6cada5", shadow="#2f5c63"),
    "pink": Paint("#eba5a0", shadow="#a35c63"),
    "blue": Paint("#8ea9c2", shadow="#4c5c7e"),
    "cream": Paint("#f0d9ae", shadow="#ad8562"),
    "sage": Paint("#a3bb8a", shadow="#566f50"),
    # Trim and roofs
    "trim": Paint("#fbf0d8", shadow="#b39a7e"),
    "glass": Paint("#2b6468", roughness=0.45, shadow="#12343b"),
    "glint": Paint("#55969a", roughness=0.45),
    "lit": Paint("#ffd98a", glow=0.35, shadow="#e09a48"),
    "deck": "#c6bda3",
    "tile": "#d4704c",
    "slate": "#6f879b",
    "pine": Paint("#4b917b", shadow="#1d4a47"),
    "iron": "#405b59",
    "wood": "#c6935f",
    "bark": "#8a5c3e",
    "steel": "#c9d0cc",
    "red": "#e05a47",
    "orange": "#f28a3c",
    "water": Paint("#7fd0d0", roughness=0.35),
    # Ground and plants
    "road": Paint("#96a48f", roughness=0.9, shadow="#56635e"),
    "paving": Paint("#e6d5b5", roughness=0.9),
    "grass": Paint("#abc47c", roughness=0.9, shadow="#5a8048"),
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
