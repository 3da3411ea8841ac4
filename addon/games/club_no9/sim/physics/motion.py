"""A ball on the cloth. Sliding or rolling, its acceleration is constant, so each leg is a parabola."""

from math import hypot, inf

from .tables import Table

GRAVITY = 9.81
SPIN_DECAY = 11.0  # rad/s², of spin about the vertical
STILL = 1e-9  # m/s: a slower slip or roll is rounding error

# x, y, vx, vy, wx, wy, wz
State = tuple[float, float, float, float, float, float, float]
# Start time, x, y, vx, vy, half of ax and ay, wx, wy, wz, the rates of wx and wy, end time.
# Plain tuples, because a break makes hundreds and reads thousands.
Leg = tuple[float, float, float, float, float, float, float, float, float, float, float, float, float]


def begin(table: Table, now: float, state: State) -> Leg:
    """The leg that starts from this state: a slide until the ball grips, a roll until it stops, or rest."""
    x, y, vx, vy, wx, wy, wz = state
    radius = table.radius
    ux, uy = vx - radius * wy, vy + radius * wx
    slip = hypot(ux, uy)
    if slip > STILL:
        drag = table.sliding * GRAVITY
        ax, ay, turn = -drag * ux / slip, -drag * uy / slip, 2.5 / radius
        return now, x, y, vx, vy, ax / 2, ay / 2, wx, wy, wz, turn * ay, -turn * ax, now + slip / (3.5 * drag)
    speed = hypot(vx, vy)
    if speed > STILL:
        drag = table.rolling * GRAVITY
        ax, ay = -drag * vx / speed, -drag * vy / speed
        wx, wy = -vy / radius, vx / radius
        return now, x, y, vx, vy, ax / 2, ay / 2, wx, wy, wz, -ay / radius, ax / radius, now + speed / drag
    return now, x, y, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, wz, 0.0, 0.0, inf


def state_at(leg: Leg, time: float) -> State:
    start, x, y, vx, vy, hx, hy, wx, wy, wz, dwx, dwy, _ = leg
    t = time - start
    lost = SPIN_DECAY * t
    wz = wz - lost if wz > lost else wz + lost if wz < -lost else 0.0
    hx *= t
    hy *= t
    return x + (vx + hx) * t, y + (vy + hy) * t, vx + 2 * hx, vy + 2 * hy, wx + dwx * t, wy + dwy * t, wz


def span(p: float, v: float, h: float, t: float) -> tuple[float, float]:
    """The least and greatest of p + v s + h s² for s from 0 to t."""
    q = p + (v + h * t) * t
    if v * (v + 2 * h * t) < 0:
        turn = p - v * v / (4 * h)
        return (p if p < q else q, turn) if v > 0 else (turn, p if p > q else q)
    return (p, q) if p < q else (q, p)


def energy(state: State, radius: float) -> float:
    """Kinetic energy, per kilogram."""
    _, _, vx, vy, wx, wy, wz = state
    return 0.5 * (vx * vx + vy * vy) + 0.2 * radius * radius * (wx * wx + wy * wy + wz * wz)
