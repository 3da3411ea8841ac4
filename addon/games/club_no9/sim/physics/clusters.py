"""A hard blow into balls that touch, or nearly do.

Balls give a little as they meet, so such a blow spreads through all of them at once. Taken a pair at a time
it would run down the sides of a rack and leave the middle standing.
"""

from math import fsum, hypot, sqrt

from .collisions import BALL_BOUNCE, normal, repay, rub
from .motion import State, energy

HARD = 0.3  # m/s: slower blows are taken a pair at a time
GIVE = 1e-4  # m: how far two balls sink into each other when they meet at 1 m/s
STIFFNESS = 0.625 / GIVE**2.5  # Hertz's constant, per kilogram
TICKS = 12  # steps in the time that the first contact would last alone
MOST_TICKS = 16 * TICKS


def give(closing: float) -> float:
    """How far two balls sink into each other, and so the widest gap that a blow crosses while it lasts."""
    return GIVE * closing**0.8


def burst(
    states: list[State], pairs: list[tuple[int, int]], closing: float, radius: float
) -> tuple[dict[int, State], list[tuple[int, int, float]]]:
    """The balls that change when the first pair meets, and the pairs that pressed, with their impulses.

    The blow lasts about a millisecond, which counts as an instant: it changes no position.
    """
    contacts = []
    for i, j in pairs:
        gap = hypot(states[j][0] - states[i][0], states[j][1] - states[i][1]) - 2 * radius
        contacts.append((i, j, *normal(states[i], states[j]), max(gap, 0.0)))
    vx, vy = [state[2] for state in states], [state[3] for state in states]
    impulses = _press(contacts, vx, vy, 2.94 * give(closing) / closing / TICKS)

    after: list[State] = [(s[0], s[1], vx[i], vy[i], s[4], s[5], s[6]) for i, s in enumerate(states)]
    for index, push in impulses.items():
        i, j, nx, ny, _ = contacts[index]
        after[i], after[j] = rub(after[i], after[j], nx, ny, push, radius)
    touched = sorted({ball for index in impulses for ball in pairs[index]})
    energies = [fsum(energy(group[ball], radius) for ball in touched) for group in (states, after)]
    pressed = [(*pairs[index], push) for index, push in impulses.items()]
    return {ball: repay(after[ball], *energies) for ball in touched}, pressed


def _press(
    contacts: list[tuple[int, int, float, float, float]], vx: list[float], vy: list[float], tick: float
) -> dict[int, float]:
    """Steps Hertz's law until nothing presses. Changes the velocities, and returns each contact's impulse.

    A contact gives back the square of the bounce as it opens, which makes that bounce at any speed.
    """
    loading = STIFFNESS * tick
    unloading = loading * BALL_BOUNCE**2
    depths = [-gap for *_, gap in contacts]
    impulses: dict[int, float] = {}
    for _ in range(MOST_TICKS):
        pushes = []
        for index, (i, j, nx, ny, _) in enumerate(contacts):
            speed = (vx[i] - vx[j]) * nx + (vy[i] - vy[j]) * ny
            depth = depths[index] = depths[index] + speed * tick
            if depth > 0:
                push = (loading if speed > 0 else unloading) * depth * sqrt(depth)
                pushes.append((i, j, push * nx, push * ny))
                impulses[index] = impulses.get(index, 0.0) + push
        if not pushes:
            break
        for i, j, px, py in pushes:
            vx[i] -= px
            vy[i] -= py
            vx[j] += px
            vy[j] += py
    return impulses
