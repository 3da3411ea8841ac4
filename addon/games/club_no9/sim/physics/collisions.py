"""Impacts: one impulse along the normal, and friction against the slip until the surfaces grip.

Impulses are per unit mass. The table takes whatever is vertical, so balls never jump.
"""

from math import exp, hypot, sqrt

from .motion import State, energy
from .tables import NOSE, Point

BALL_BOUNCE = 0.95
CUSHION_BOUNCE = 0.85
CUSHION_FRICTION = 0.2
# Spin can press a ball against another or a cushion, in ever smaller bounces without end. So nothing parts
# slower than this (m/s), and the energy for that comes out of the balls' own motion.
PARTING = 0.004

SINE = 2 * NOSE - 1  # of the angle above its equator at which a ball meets the nose
COSINE = sqrt(1 - SINE * SINE)


def ball_friction(slip: float) -> float:
    """Alciatore's fit to Marlow's measurements: slow contacts cling, and so throw more."""
    return 0.009951 + 0.108 * exp(-1.088 * slip)


def normal(a: State, b: State) -> Point:
    """The direction from one ball to another."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    apart = hypot(dx, dy)
    return dx / apart, dy / apart


def closing_speed(a: State, b: State) -> float:
    nx, ny = normal(a, b)
    return (a[2] - b[2]) * nx + (a[3] - b[3]) * ny


def off_ball(a: State, b: State, closing: float, radius: float) -> tuple[State, State]:
    """Both balls after they meet."""
    nx, ny = normal(a, b)
    gentle = closing * BALL_BOUNCE < PARTING
    push = (closing + (PARTING if gentle else closing * BALL_BOUNCE)) / 2
    new_a = a[0], a[1], a[2] - push * nx, a[3] - push * ny, a[4], a[5], a[6]
    new_b = b[0], b[1], b[2] + push * nx, b[3] + push * ny, b[4], b[5], b[6]
    new_a, new_b = rub(new_a, new_b, nx, ny, push, radius)
    if gentle:
        before, after = energy(a, radius) + energy(b, radius), energy(new_a, radius) + energy(new_b, radius)
        new_a, new_b = repay(new_a, before, after), repay(new_b, before, after)
    return new_a, new_b


def rub(a: State, b: State, nx: float, ny: float, push: float, radius: float) -> tuple[State, State]:
    """The friction that goes with a push between two balls: it throws them, and hands spin over."""
    ax, ay, avx, avy, awx, awy, awz = a
    bx, by, bvx, bvy, bwx, bwy, bwz = b
    # How a's surface slips over b's: along the tangent (-ny, nx), and upwards.
    along = (avy - bvy) * nx - (avx - bvx) * ny + radius * (awz + bwz)
    up = radius * ((awx + bwx) * ny - (awy + bwy) * nx)
    slip = hypot(along, up)
    share = min(ball_friction(slip) * push / slip, 1 / 7) if slip else 0.0
    along *= share
    up *= share

    jx, jy, turn = -along * ny, along * nx, 2.5 / radius
    dwx, dwy, dwz = -turn * up * ny, turn * up * nx, -turn * along
    return (
        (ax, ay, avx - jx, avy - jy, awx + dwx, awy + dwy, awz + dwz),
        (bx, by, bvx + jx, bvy + jy, bwx + dwx, bwy + dwy, bwz + dwz),
    )


def off_cushion(ball: State, nx: float, ny: float, radius: float) -> tuple[State, float]:
    """A ball after it meets a nose that lies towards (nx, ny), and the speed at which it closed."""
    x, y, vx, vy, wx, wy, wz = ball
    closing, vt = vx * nx + vy * ny, vy * nx - vx * ny
    wn, wt = wx * nx + wy * ny, wy * nx - wx * ny
    push = (1 + CUSHION_BOUNCE) * closing * COSINE

    # How the ball's surface slips over the nose: along it, and down across it.
    along = vt + radius * (wz * COSINE - wn * SINE)
    down = closing * SINE + radius * wt
    slip = hypot(along, down)
    share = min(CUSHION_FRICTION * push / slip, 2 / 7) if slip else 0.0
    along *= share
    down *= share

    leaving = push * COSINE + down * SINE - closing
    vn, vt = -max(leaving, PARTING), vt - along
    turn = 2.5 / radius
    wn, wt, wz = wn + turn * along * SINE, wt - turn * down, wz - turn * along * COSINE
    after = x, y, vn * nx - vt * ny, vn * ny + vt * nx, wn * nx - wt * ny, wn * ny + wt * nx, wz
    if leaving < PARTING:
        after = repay(after, energy(ball, radius), energy(after, radius))
    return after, closing


def repay(state: State, before: float, after: float) -> State:
    """Slows a ball by its share of any energy that an impact gained."""
    if after <= before:
        return state
    x, y, vx, vy, wx, wy, wz = state
    k = sqrt(before / after)
    return x, y, k * vx, k * vy, k * wx, k * wy, k * wz
