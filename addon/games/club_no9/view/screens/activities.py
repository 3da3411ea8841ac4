"""All that there is to do in the club."""

from ..bar.dice_screen import DiceScreen
from ..bar.revolver_screen import RevolverScreen
from .activity import Activity
from .cueing import Cueing
from .walking import Walking

ACTIVITIES: tuple[type[Activity], ...] = (
    Walking,
    Cueing,
    DiceScreen,
    RevolverScreen,
)
