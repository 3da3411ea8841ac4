"""Workbench Robot as the host sees it: silent, and with no menus."""

from ....play.hud.shapes import rgb
from ....play.hud.theme import Theme
from ....play.view import View
from . import PROOFS, proofs
from .director import Director
from .room import BACKGROUND
from .show import Show
from .texts import TEXTS

THEME = Theme(
    paper=rgb("#f1eadb"),
    well=rgb("#ddd3bf"),
    ink=rgb("#2b2925"),
    faint=rgb("#625b50"),
    backdrop=rgb(BACKGROUND),
    shadow=rgb("#14100a", 0.3),
    radius=11,
)
VIEW = View(
    Show, Director, THEME, TEXTS, menus=False, proofs={name: getattr(proofs, name) for name in PROOFS}
)
