"""Cream above and deep teal below. Gold is the reference power and Fire; mint is the real charge."""

from ....play.hud.shapes import rgb
from ....play.hud.theme import Theme

GOLD, MINT = rgb("#f7bd3c"), rgb("#6fe8bd")
THEME = Theme(
    paper=rgb("#fcf5e0"),
    well=rgb("#ebe0c2"),
    ink=rgb("#113a3f"),
    faint=rgb("#566f69"),
    accent=GOLD,
    on_accent=rgb("#3a2a05"),
    second=MINT,
    warning=rgb("#c8402c"),
    backdrop=rgb("#bfe9e2"),
    shadow=rgb("#06282c", 0.26),
    scrim=rgb("#06282c", 0.55),
    radius=13,
    lit=rgb("#fffdf6"),
)
DECK = THEME._replace(
    paper=THEME.ink,
    well=rgb("#1f5257"),
    ink=THEME.paper,
    faint=rgb("#9cc5bf"),
    lit=rgb("#2f6a6e"),
)
NIGHT = rgb("#09262a")  # what is sunk deepest in the deck
TEAL = rgb("#087c82")  # the arc and its ring
HURT = rgb("#ff7a59")
TANK_NAMES = "jade", "ember", "bolt"
TANK_COLOURS = rgb("#1a9a72"), rgb("#e5603a"), rgb("#6562d6")
SHELL_LOOKS = {
    "he": ("shell", rgb("#f3d9a0")),
    "cluster": ("cluster", rgb("#8fe0ff")),
    "seismic": ("quake", rgb("#d9b0ff")),
    "bouncer": ("bounce", rgb("#b5ef78")),
    "cataclysm": ("burst", rgb("#ff8fa6")),
    "incendiary": ("flame", rgb("#ffa052")),
}
