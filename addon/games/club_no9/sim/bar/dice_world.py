"""Dice as rigid bodies, in a tray with a cup upside down on it. The origin is the middle of the tray's felt.

A die is a smaller cube swollen by ROUNDING, so it meets the tray and the cup with a ball at each corner.
With so few bodies, plain floats are quicker than numpy.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

Vector = tuple[float, float, float]

SIDE, ROUNDING = 0.024, 0.0035
WELL, RIM = 0.062, 0.02  # the tray's radius inside, and its wall's height
TAPER = 0.14  # by which the cup narrows, for each metre above that
# The pips on the two ends of a die's own X, Y and Z: the positive end, then the negative.
PIPS = ((3, 4), (1, 6), (2, 5))
GRAVITY = 4.5  # under half of the real one, at which a roll is over before the eye can follow it
SUBSTEPS, SWEEPS = 3, 3
FASTEST, FASTEST_SPIN = 1.3, 55.0  # so that nothing passes through a die in one substep
FLAT = math.cos(math.radians(3))  # a die that leans more is cocked
SLACK = 0.0005  # within which things touch

_HALF = SIDE / 2
_CORE = _HALF - ROUNDING
_REACH = _CORE * math.sqrt(3) + ROUNDING  # from the centre to a corner
_TURNING = 6.4 / SIDE**2  # mass over moment of inertia, which for a cube is the same about every axis
_BOUNCING = 0.12  # m/s: anything slower does not rebound
_STILL, _STILL_SPIN, _STILL_SECONDS = 0.012, 0.7, 0.15
# Friction and rebound.
_SURFACES = {"felt": (0.75, 0.42), "tray": (0.04, 0.5), "cup": (0.5, 0.45), "die": (0.08, 0.5)}


class Knock(NamedTuple):
    on: str  # a key of _SURFACES
    speed: float


class Die:
    __slots__ = ("at", "axes", "rotation", "spin", "velocity")

    def __init__(self, at: Sequence[float], rotation: Sequence[float]) -> None:
        self.at, self.velocity, self.spin = list(at), [0.0] * 3, [0.0] * 3
        self._face(*rotation)

    def _face(self, x: float, y: float, z: float, w: float) -> None:
        length = math.hypot(x, y, z, w)
        self.rotation = x, y, z, w = x / length, y / length, z / length, w / length
        self.axes: tuple[Vector, Vector, Vector] = (
            (1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
            (2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
            (2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
        )

    def move(self, seconds: float) -> None:
        for rates, most in ((self.velocity, FASTEST), (self.spin, FASTEST_SPIN)):
            if (rate := math.hypot(*rates)) > most:
                rates[:] = (part * most / rate for part in rates)
        _add(self.at, self.velocity, seconds)
        (a, b, c), (x, y, z, w), half = self.spin, self.rotation, seconds / 2
        self._face(
            x + half * (a * w + b * z - c * y),
            y + half * (b * w + c * x - a * z),
            z + half * (c * w + a * y - b * x),
            w - half * (a * x + b * y + c * z),
        )

    def corners(self) -> list[Vector]:
        """The centres of its corners' balls, from its own."""
        (ax, ay, az), (bx, by, bz), (cx, cy, cz) = self.axes
        return [
            (i * ax + j * bx + k * cx, i * ay + j * by + k * cy, i * az + j * bz + k * cz)
            for i, j, k in _CORNERS
        ]

    @property
    def top(self) -> int:
        """The pips on the face that is most nearly upwards."""
        rises = [abs(axis[1]) for axis in self.axes]
        axis = rises.index(max(rises))
        return PIPS[axis][self.axes[axis][1] < 0]

    @property
    def cocked(self) -> bool:
        """Leaning, or off the felt."""
        return max(abs(axis[1]) for axis in self.axes) < FLAT or self.at[1] > _HALF + 2 * SLACK

    @property
    def ceiling(self) -> float:
        """How high its centre could get, with the energy that it has."""
        energy = _dot(self.velocity, self.velocity) + _dot(self.spin, self.spin) / _TURNING
        return self.at[1] + energy / (2 * GRAVITY)


_CORNERS = [(i, j, k) for i in (-_CORE, _CORE) for j in (-_CORE, _CORE) for k in (-_CORE, _CORE)]


class Contact(NamedTuple):
    on: str
    die: Die
    arm: Vector  # from its centre
    normal: Vector  # the way it is pushed
    gap: float
    other: Die | None = None
    other_arm: Vector = (0.0, 0.0, 0.0)


class World:
    def __init__(self, dice: list[Die], roof: float) -> None:
        self.dice, self.roof = dice, roof
        self.covered = False
        self._contacts: list[Contact] = []
        self._still = _STILL_SECONDS

    @property
    def asleep(self) -> bool:
        return self._still >= _STILL_SECONDS

    @property
    def contained(self) -> bool:
        """Whether the cup may come off: all their energy together would not carry one out of the tray."""
        return sum(die.ceiling - _HALF for die in self.dice) < RIM

    def step(self, seconds: float, pull: Vector | None = None) -> list[Knock]:
        """`pull` is gravity as it is felt in a tray that moves. Gives the hardest knock on each surface."""
        if pull is None and self.asleep:
            return []
        hardest: dict[str, float] = {}
        seconds /= SUBSTEPS
        for _ in range(SUBSTEPS):
            for die in self.dice:
                _add(die.velocity, pull or (0.0, -GRAVITY, 0.0), seconds)
            _collide(self._contacts, seconds, hardest)
            for die in self.dice:
                die.move(seconds)
            self._contacts = self._part()
        moving = any(math.hypot(*d.velocity) > _STILL or math.hypot(*d.spin) > _STILL_SPIN for d in self.dice)
        self._still = 0.0 if pull or moving else self._still + seconds * SUBSTEPS
        return [Knock(*knock) for knock in hardest.items()]

    def _part(self) -> list[Contact]:
        """Moves apart whatever has sunk together, and gives all that touches."""
        contacts = []
        for die, other in combinations(self.dice, 2):
            found = _between(die, other)
            contacts += found
            if found and (gap := min(contact.gap for contact in found)) < 0:
                _add(die.at, found[0].normal, -gap / 2)
                _add(other.at, found[0].normal, gap / 2)
        for die in self.dice:
            found = self._against_walls(die)
            contacts += found
            start = tuple(die.at)
            for contact in found:
                normal = contact.normal
                if contact.gap < 0 and (gap := contact.gap + _dot(die.at, normal) - _dot(start, normal)) < 0:
                    _add(die.at, normal, -gap)
        return contacts

    def _against_walls(self, die: Die) -> list[Contact]:
        x, y, z = die.at
        found: list[Contact] = []
        by_wall = math.hypot(x, z) + 1.02 * _REACH + SLACK > WELL - TAPER * max(y - RIM, 0)
        if not by_wall and _REACH + SLACK < y < self.roof - _REACH - SLACK:
            return found
        for a, b, c in die.corners():
            height = y + b
            if (gap := height - ROUNDING) < SLACK:
                found.append(Contact("felt", die, (a, b - ROUNDING, c), (0.0, 1.0, 0.0), gap))
            elif self.covered and (gap := self.roof - height - ROUNDING) < SLACK:
                found.append(Contact("cup", die, (a, b + ROUNDING, c), (0.0, -1.0, 0.0), gap))
            if by_wall and (self.covered or height < RIM + ROUNDING):
                slope = TAPER if height > RIM + ROUNDING else 0.0
                out = math.hypot(x + a, z + c)
                if (gap := WELL - slope * (height - RIM - ROUNDING) - out - ROUNDING) < SLACK:
                    share = 1 / math.hypot(1, slope)
                    i, j, k = -(x + a) / out * share, -slope * share, -(z + c) / out * share
                    arm = a - ROUNDING * i, b - ROUNDING * j, c - ROUNDING * k
                    found.append(Contact("cup" if slope else "tray", die, arm, (i, j, k), gap))
        # Deepest first. In the corners' own order, the same one would always take the blow and load the die.
        return sorted(found, key=lambda contact: contact.gap)

    def problems(self) -> list[str]:
        found = [
            "A die has left the tray."
            for x, y, z in (die.at for die in self.dice)
            if not (math.hypot(x, z) < WELL and 0 < y < self.roof)
        ]
        if self.asleep:
            gaps = (contact.gap for pair in combinations(self.dice, 2) for contact in _between(*pair))
            found += ["Two dice overlap."] * (min(gaps, default=0) < -SLACK)
        return found


def _between(die: Die, other: Die) -> list[Contact]:
    """By the axis along which the two lie farthest apart: a face's, or one across an edge of each."""
    if math.dist(die.at, other.at) > 2 * _REACH + SLACK:
        return []
    x, y, z = apart = die.at[0] - other.at[0], die.at[1] - other.at[1], die.at[2] - other.at[2]
    own, others = die.axes, other.axes
    cosines = [[abs(a * i + b * j + c * k) for i, j, k in others] for a, b, c in own]
    gap, normal, edges, owner = -math.inf, own[0], None, die
    for body, rows in ((die, cosines), (other, zip(*cosines, strict=True))):
        for axis, row in zip(body.axes, rows, strict=True):
            clear = abs(x * axis[0] + y * axis[1] + z * axis[2]) - _CORE * (1 + sum(row)) - 2 * ROUNDING
            if clear > SLACK:
                return []
            if clear > gap:
                gap, normal, owner = clear, axis, body
    for m, (a, b, c) in enumerate(own):
        for n, (i, j, k) in enumerate(others):
            if (sine := math.sqrt(max(1 - cosines[m][n] ** 2, 0))) > 0.1:
                u, v, w = b * k - c * j, c * i - a * k, a * j - b * i
                spread = cosines[m - 1][n] + cosines[m - 2][n] + cosines[m][n - 1] + cosines[m][n - 2]
                clear = (abs(x * u + y * v + z * w) - _CORE * spread) / sine - 2 * ROUNDING
                if clear > SLACK:
                    return []
                if clear > gap + (0 if edges else SLACK / 2):
                    gap, normal, edges = clear, (u / sine, v / sine, w / sine), (m, n)
    if _dot(normal, apart) < 0:
        normal = -normal[0], -normal[1], -normal[2]
    if edges:
        point = _crossing(die, other, edges, normal)
    else:
        point = _on_face(other, die, normal, 1) if owner is other else _on_face(die, other, normal, -1)
    return [Contact("die", die, _from(die.at, point), normal, gap, other, _from(other.at, point))]


def _on_face(owner: Die, guest: Die, normal: Vector, way: int) -> list[float]:
    """The middle of the guest's nearest corner, edge or face, brought within the owner's face."""
    nearest, point = list(guest.at), list(owner.at)
    for axis in guest.axes:
        _add(nearest, axis, -_CORE * max(-1, min(1, 12 * way * _dot(axis, normal))))
    offset = _from(owner.at, nearest)
    for axis in owner.axes:
        limit = _HALF if abs(_dot(axis, normal)) > 0.5 else _CORE
        _add(point, axis, max(-limit, min(limit, _dot(axis, offset))))
    return point


def _crossing(die: Die, other: Die, edges: tuple[int, int], normal: Vector) -> list[float]:
    """Where an edge of each passes the other."""
    point, far = list(die.at), list(other.at)
    for body, middle, edge, way in ((die, point, edges[0], -1), (other, far, edges[1], 1)):
        for axis in (body.axes[edge - 1], body.axes[edge - 2]):
            _add(middle, axis, way * math.copysign(_CORE, _dot(axis, normal)))
    along, across, apart = die.axes[edges[0]], other.axes[edges[1]], _from(point, far)
    cosine = _dot(along, across)
    share = (_dot(apart, along) - cosine * _dot(apart, across)) / (1 - cosine * cosine)
    _add(point, along, max(-_CORE, min(_CORE, share)))
    _add(point, normal, -ROUNDING)
    return point


def _collide(contacts: list[Contact], seconds: float, hardest: dict[str, float]) -> None:
    """Impulses at each contact in turn, for unit masses. Notes the speeds at which things struck."""
    for _ in range(SWEEPS):
        most = 0.0
        for on, die, arm, (i, j, k), gap, other, other_arm in contacts:
            x, y, z = _velocity_at(die, arm)
            if other:
                a, b, c = _velocity_at(other, other_arm)
                x, y, z = x - a, y - b, z - c
            closing = -(x * i + y * j + z * k)
            friction, rebound = _SURFACES[on]
            if closing > _BOUNCING:
                change = closing * (1 + rebound)
                hardest[on] = max(hardest.get(on, 0.0), closing)
            elif (change := closing - gap / seconds if gap > 0 else closing) <= 0:
                continue
            most = max(most, change)
            x, y, z = x + closing * i, y + closing * j, z + closing * k
            sliding = math.hypot(x, y, z) or 1e-9
            x, y, z = x / sliding, y / sliding, z / sliding
            give, slip = _give(arm, i, j, k), _give(arm, x, y, z)
            if other:
                give, slip = give + _give(other_arm, i, j, k), slip + _give(other_arm, x, y, z)
            push = change / give
            drag = min(sliding / slip, friction * push)
            x, y, z = push * i - drag * x, push * j - drag * y, push * k - drag * z
            _strike(die, arm, x, y, z)
            if other:
                _strike(other, other_arm, -x, -y, -z)
        if most < _STILL / 4:
            return
        contacts.reverse()  # or the corner that always came first would make a resting die creep


def _velocity_at(die: Die, arm: Vector) -> Vector:
    (x, y, z), (i, j, k), (a, b, c) = die.velocity, die.spin, arm
    return x + j * c - k * b, y + k * a - i * c, z + i * b - j * a


def _give(arm: Vector, x: float, y: float, z: float) -> float:
    """The speed that a point gains from a unit impulse in that direction."""
    a, b, c = arm
    along = a * x + b * y + c * z
    return 1 + _TURNING * (a * a + b * b + c * c - along * along)


def _strike(die: Die, arm: Vector, x: float, y: float, z: float) -> None:
    (u, v, w), (i, j, k), (a, b, c) = die.velocity, die.spin, arm
    die.velocity = [u + x, v + y, w + z]
    die.spin = [
        i + _TURNING * (b * z - c * y),
        j + _TURNING * (c * x - a * z),
        k + _TURNING * (a * y - b * x),
    ]


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _from(origin: Sequence[float], point: Sequence[float]) -> Vector:
    return point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]


def _add(to: list[float], way: Sequence[float], amount: float) -> None:
    to[0] += way[0] * amount
    to[1] += way[1] * amount
    to[2] += way[2] * amount
