"""Monster Block as the host sees it."""

from ....play.view import View
from .card import score_card
from .director import Director, featuring
from .feedback import shouts
from .show import Show
from .sounds import CUES, Sounds
from .texts import TEXTS
from .theme import THEME

VIEW = View(Show, Director, THEME, TEXTS, CUES, Sounds, card=score_card, shouts=shouts, featuring=featuring)
