"""Looks for what must never happen in a match."""

import itertools
import math
from typing import TYPE_CHECKING

from ....play.rules import Problem, buried
from .numbers import BELLY, NAMES, RATE

if TYPE_CHECKING:
    from .game import Game
    from .tanks import Tank

_TOLERANCE = 0.05
_STUCK_SECONDS = 60  # in one phase; no flight or slide takes half of that


def problems(game: "Game") -> list[str]:
    found: list[str] = []
    for tank in game.tanks:
        name = NAMES[tank.index]
        if tank.y + BELLY < game.island.height(tank.x, tank.z) - _TOLERANCE:
            found.append(Problem(f"{name} is under the ground.", "penetrating", f"{name}-body"))
        if tank.alive and not tank.spared and tank.y < 0 and tank.top < -_TOLERANCE:
            found.append(f"{name} is wholly under water and still in play.")
        # Nothing else can have changed for a tank that waits.
        if tank.moving or tank.loose or game.phase_steps <= 1:
            rocks = [(rock.x, rock.z, rock.radius) for rock in game.props.rocks]
            others = [disc for other in game.tanks if other is not tank for disc in other.discs()]
            for what, discs in (("a rock", rocks), ("another tank", others)):
                if _overlaps(tank, discs):
                    found.append(Problem(f"{name} is inside {what}.", "penetrating", f"{name}-body"))
    tank = game.tanks[game.active]
    if game.phase == "ready" and buried(tank.local(tank.muzzle), tank.low, tank.high):
        name = NAMES[tank.index]
        found.append(
            Problem(f"The muzzle of {name}-cannon is inside {name}-body.", "muzzle", f"{name}-cannon")
        )
    if game.phase_steps > _STUCK_SECONDS * RATE and game.phase != "over":
        found.append(Problem(f"The match is stuck in its {game.phase} phase.", "stuck"))
    return found


def _overlaps(tank: "Tank", discs: list[tuple[float, float, float]]) -> bool:
    near = [disc for disc in discs if abs(disc[0] - tank.x) < tank.reach + disc[2]]
    pairs = itertools.product(tank.discs(), near)
    return any(math.dist(a[:2], b[:2]) < a[2] + b[2] - _TOLERANCE for a, b in pairs)
