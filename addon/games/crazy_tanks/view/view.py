"""Crazy Tanks as the host sees it."""

from ....play.view import View
from .callouts import shouts
from .director import Director, featuring
from .show import Show
from .sounds import CUES, Sounds
from .texts import TEXTS
from .theme import THEME

VIEW = View(Show, Director, THEME, TEXTS, CUES, Sounds, shouts=shouts, linger=2.4, featuring=featuring)
