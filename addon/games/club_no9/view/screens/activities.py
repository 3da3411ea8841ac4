"""All that there is to do in the club."""

from .activity import Activity
from .cueing import Cueing
from .walking import Walking

ACTIVITIES: tuple[type[Activity], ...] = (Walking, Cueing)
