"""All that there is to do in the club."""

from ..bar.darts_screen import DartsScreen
from ..bar.dice_screen import DiceScreen
from ..bar.revolver_screen import RevolverScreen
from ..bar.whisky_screen import WhiskyScreen
from .activity import Activity
from .cueing import Cueing
from .walking import Walking

ACTIVITIES: tuple[type[Activity], ...] = (
    Walking,
    Cueing,
    DartsScreen,
    DiceScreen,
    RevolverScreen,
    WhiskyScreen,
)
