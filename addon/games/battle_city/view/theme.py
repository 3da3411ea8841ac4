"""A command post's colours: dark olive, with warm yellow for what matters most."""

from ....play.hud.shapes import rgb
from ....play.hud.theme import Theme
from . import paints

THEME = Theme(
    paper=rgb("#232a19"),
    well=rgb("#394329"),
    ink=rgb("#f4efd6"),
    faint=rgb("#b3ba94"),
    accent=rgb("#ffc533"),
    on_accent=rgb("#26200a"),
    second=rgb("#5f7a2e"),
    warning=rgb("#ff7d5c"),
    backdrop=rgb("#1b2113"),
    shadow=rgb("#0a0d05", 0.4),
    scrim=rgb("#0d1108", 0.62),
    radius=10,
    lit=rgb("#55623c"),
)
RIM = rgb("#c9d49a", 0.2)  # the hairline round a panel
NIGHT = rgb("#12170c")  # what is sunk deepest: the radar, and the ground behind a picture
PLAYER_COLOURS = {1: THEME.accent, 2: rgb(paints.RINGS["player2"])}
ENEMY = rgb("#ff6450")
ARMOUR = rgb("#a4dc62")
KIND_COLOURS = {kind: rgb(code) for kind, code in (paints.ENEMIES | {"heavy": "#a3adbd"}).items()}
