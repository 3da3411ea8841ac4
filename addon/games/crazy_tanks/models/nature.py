"""The paints of all that grows or lies on the island."""

from ....modelling.palette import Paint, Palette

PAINTS = Palette(
    "nature",
    sand=Paint("#f8e9bd", 0.95, shadow="#cfae7c"),
    stone=Paint("#eab683", 0.9, shadow="#99604a"),
    vein=Paint("#d8925f", 0.9, shadow="#8b5140"),
    crown=Paint("#f7d6a4", 0.9, shadow="#b07c5a"),
    grass=Paint("#a9d66b", 0.9, shadow="#4c9457"),
    bark=Paint("#c99a62", 0.9, shadow="#6f452f"),
    nut=Paint("#8a5a36", 0.7),
    frond=Paint("#4fb257", 0.65, shadow="#17684a"),
    shoot=Paint("#93d454", 0.65, shadow="#348c47"),
    cactus=Paint("#58bd82", 0.6, shadow="#1b6a56"),
    petal=Paint("#ff7f9c", 0.7, shadow="#cf3f6c"),
    pollen=Paint("#ffd95a", 0.7),
    spine=Paint("#fff8e2", 0.7, shadow="#cfd2b4"),
)
