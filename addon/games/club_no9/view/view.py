"""Club No.9 as the host sees it."""

from typing import cast

from ....play.view import View
from .bar.sounds import CUES, Sounds
from .director import Director
from .show import Show
from .texts import TEXTS
from .theme import THEME

VIEW = View(
    Show,
    Director,
    THEME,
    TEXTS,
    CUES,
    Sounds,
    open_shot=lambda session, number: cast(Director, session.director).timeline.open_shot(number),
)
