"""Looks for what must never happen in a match."""

import itertools
import math
from typing import TYPE_CHECKING

from .numbers import BELLY, NAMES, RATE

if TYPE_CHECKING:
    from .game import Game
    from .tanks import Tank

_TOLERANCE = 0.05
_STUCK_SECONDS = 60  # in one phase; no flight or slide takes half of that
_CORE = 0.6  # the share of a hull's box, from its middle outwards, that is solid in any model


def problems(game: "Game") -> list[str]:
    found = []
    for tank in game.tanks:
        name = NAMES[tank.index]
        if tank.y + BELLY < game.island.height(tank.x, tank.z) - _TOLERANCE:
            found.append(f"{name} is under the ground.")
        if tank.alive and not tank.spared and tank.y < 0 and tank.top < -_TOLERANCE:
            found.append(f"{name} is wholly under water and still in play.")
        # Nothing else can have changed for a tank that waits.
        if tank.moving or tank.loose or game.phase_steps <= 1:
            rocks = [(rock.x, rock.z, rock.radius) for rock in game.props.rocks]
            others = [disc for other in game.tanks if other is not tank for disc in other.discs()]
            for what, discs in (("a rock", rocks), ("another tank", others)):
                if _overlaps(tank, discs):
                    found.append(f"{name} is inside {what}.")
    tank = game.tanks[game.active]
    if game.phase == "ready" and _in_the_hull(tank):
        name = NAMES[tank.index]
        found.append(f"The muzzle of {name}-cannon is inside {name}-body.")
    if game.phase_steps > _STUCK_SECONDS * RATE and game.phase != "over":
        found.append(f"The match is stuck in its {game.phase} phase.")
    return found


def _overlaps(tank: "Tank", discs: list[tuple[float, float, float]]) -> bool:
    near = [disc for disc in discs if abs(disc[0] - tank.x) < tank.reach + disc[2]]
    pairs = itertools.product(tank.discs(), near)
    return any(math.dist(a[:2], b[:2]) < a[2] + b[2] - _TOLERANCE for a, b in pairs)


def _in_the_hull(tank: "Tank") -> bool:
    sides = zip(tank.local(tank.muzzle), tank.low, tank.high, strict=True)
    return all(abs(2 * at - low - high) < (high - low) * _CORE for at, low, high in sides)
