"""Dark walnut and brass, with the pink of the neon sign for whatever burns."""

from ....play.hud.shapes import rgb
from ....play.hud.theme import Theme

BRASS, NEON, MINT = rgb("#dfb15b"), rgb("#ff5c93"), rgb("#6fe0b4")
THEME = Theme(
    paper=rgb("#23150f"),
    well=rgb("#3b271c"),
    ink=rgb("#f7ebd5"),
    faint=rgb("#bda589"),
    accent=BRASS,
    on_accent=rgb("#2a1706"),
    second=rgb("#1c7355"),
    warning=rgb("#c23b32"),
    backdrop=rgb("#170d09"),
    shadow=rgb("#050201", 0.45),
    scrim=rgb("#080302", 0.6),
    radius=9,
    lit=rgb("#55392a"),
)
CLOTH, IVORY, JET = rgb("#17664b"), rgb("#fbf6e8"), rgb("#141114")
FLAME, FOUL, CHALK = rgb("#ff8a2e"), rgb("#ff8375"), rgb("#3f9be0")
# The 1 to the 8; the 9 to the 15 are striped in the same colours.
POOL_COLOURS = (*map(rgb, ("#f3bf20", "#2a62d4", "#dc3129", "#7d43b8", "#f2781e", "#17904f", "#962b30")), JET)
SNOOKER_COLOURS = {
    "red": rgb("#d6252b"),
    "yellow": rgb("#f5cd22"),
    "green": rgb("#17904f"),
    "brown": rgb("#96582a"),
    "blue": rgb("#2a62d4"),
    "pink": rgb("#f791b0"),
    "black": JET,
}
