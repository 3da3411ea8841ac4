"""Billiards, event by event and exact between events. docs/pool_physics.md has the equations.

    shot = simulate(POOL, {"cue": (0.0, -0.6), "1": (0.0, 0.6)}, velocity=(0.0, 2.0), spin=(0.0, 0.0, 0.0))

Metres from the table's centre, y along its length, z up. Plain floats throughout: on so few balls they are
faster than numpy, and a shot does not depend on its version.
"""

from .cue import squirt, strike
from .layouts import BadShot
from .shot import Event, Shot, simulate
from .tables import POOL, SNOOKER, Cushion, Jaw, Pocket, Point, Table, Vector

__all__ = [
    "POOL",
    "SNOOKER",
    "BadShot",
    "Cushion",
    "Event",
    "Jaw",
    "Pocket",
    "Point",
    "Shot",
    "Table",
    "Vector",
    "simulate",
    "squirt",
    "strike",
]
