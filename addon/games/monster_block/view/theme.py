"""Cream and dark green, with orange to play and yellow to create."""

from ....play.hud.shapes import rgb
from ....play.hud.theme import Theme

THEME = Theme(
    paper=rgb("#fff9ea"),
    well=rgb("#f0e6cd"),
    ink=rgb("#173d35"),
    faint=rgb("#566b60"),
    accent=rgb("#e65a24"),
    on_accent=rgb("#fffdf6"),
    second=rgb("#ffd23c"),
    warning=rgb("#c9332b"),
    backdrop=rgb("#f1e9d4"),
    shadow=rgb("#3a2c12", 0.24),
    scrim=rgb("#10302a", 0.58),
    radius=13,
)
# Behind each monster's portrait.
TINTS = {"munch": rgb("#d5e8b4"), "bongo": rgb("#ffd9ae"), "bolt": rgb("#c6e2f2")}
