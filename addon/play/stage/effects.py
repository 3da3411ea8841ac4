"""Pools of short effects. Each pool is one mesh, which costs nothing while it has nothing to show."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..store import Settings
from . import shapes
from .colours import linear, swatch
from .lighting import SUN
from .motion import smooth
from .shapes import Form
from .space import TO_BLENDER, Point, move_points
from .stage import Stage


class Pool:
    """`count` copies of a form, each shrunk to a point until it is needed."""

    def __init__(self, stage: Stage, name: str, form: Form, count: int, glow: float) -> None:
        self.count = count
        self._mesh = stage.mesh(name, shapes.joined([form.scaled(0)] * count), glow=glow)
        self.thing = stage.add(name, self._mesh, changing=True)
        self.thing.visible_shadow = glow < 1
        stage.pools[self.thing] = self
        self._points = np.zeros((count, len(form.points), 3), np.float32)  # in Blender's space
        self._spots = np.zeros((count, form.faces.size, 2), np.float32)
        self._recoloured = False

    def _paint(self, which: Any, colours: Sequence[str]) -> None:
        self._spots[which] = np.array([swatch(colour) for colour in colours])[:, None]
        self._recoloured = True

    def _write(self) -> None:
        if self._recoloured:
            self._mesh.uv_layers[0].uv.foreach_set("vector", self._spots.ravel())
            self._recoloured = False
        move_points(self._mesh, self._points)


@dataclass(frozen=True)
class Matter:
    """How one kind of particle behaves."""

    gravity: float = 0.0
    drag: float = 0.01
    bounce: float = 0.0  # share of its speed that it keeps off the floor
    spin: float = 0.0  # radians a second, at most
    swell: float = 0.08  # share of its life for which it grows
    fade: float = 0.3  # and for which it shrinks
    uneven: float = 0.0  # how far its proportions vary


class Particles(Pool):
    def __init__(
        self, stage: Stage, name: str, form: Form, count: int, matter: Matter, glow: float = 0.0
    ) -> None:
        super().__init__(stage, name, form, count, glow)
        self.floor, self.reach = 0.0, math.inf  # past `reach` along X or Z there is no floor
        self.ground: Callable[[np.ndarray, np.ndarray], np.ndarray] | None = None  # its height above that
        self.form, self._matter, self._dice = form.points, matter, np.random.default_rng(count)
        self._at, self._speed = np.zeros((2, count, 3))
        self._age, self._life, self._size, self._spin, self._angle = np.ones((5, count))
        # A particle is a sum of six patterns: three that turn it about its axis, and three that move it.
        self._patterns = np.zeros((count, 6, *form.points.shape), np.float32)
        self._patterns[:, 3:] = TO_BLENDER[:, None]
        self._weights = np.zeros((count, 1, 6), np.float32)
        self._next, self._left = 0, -1.0

    @property
    def alive(self) -> int:
        return int((self._age < self._life).sum())

    def emit(
        self, at: ArrayLike, speeds: np.ndarray, size: float, life: float, colours: Sequence[str]
    ) -> None:
        """One for each row of `speeds`, in place of the oldest. Size and life vary about those given."""
        count, dice = len(speeds), self._dice
        which = (self._next + np.arange(count)) % self.count
        self._next += count
        luck = dice.random((count, 10))
        self._at[which], self._speed[which], self._age[which] = at, speeds, 0
        self._size[which], self._life[which] = (
            size * (0.6 + 0.7 * luck[:, 0]),
            life * (0.7 + 0.5 * luck[:, 1]),
        )
        self._spin[which], self._angle[which] = self._matter.spin * (0.4 + 0.6 * luck[:, 2]), 6 * luck[:, 3]
        points = self.form * (1 - self._matter.uneven * luck[:, None, 4:7])
        axis = luck[:, None, 7:] - 0.5
        axis /= np.sqrt((axis * axis).sum(axis=2, keepdims=True)) + 1e-9
        along = axis * (points * axis).sum(axis=2, keepdims=True)
        across = axis[..., [1, 2, 0]] * points[..., [2, 0, 1]] - axis[..., [2, 0, 1]] * points[..., [1, 2, 0]]
        self._patterns[which, :3] = np.stack([along, points - along, across], axis=1)
        self._paint(which, [colours[n % len(colours)] for n in range(self._next, self._next + count)])
        self._left = max(self._left, 1.2 * life)

    def clear(self) -> None:
        """Lets all of them shrink away."""
        self._age = np.maximum(self._age, self._life * (1 - self._matter.fade))

    def update(self, seconds: float) -> None:
        if self._left < 0 or not seconds:
            return
        self._left -= seconds
        matter, at, speed = self._matter, self._at, self._speed
        kept, terminal = math.exp(-matter.drag * seconds), matter.gravity / matter.drag
        speed[:, 1] += terminal
        at += speed * ((1 - kept) / matter.drag)
        at[:, 1] -= terminal * seconds
        speed *= kept
        speed[:, 1] -= terminal
        self._age += seconds
        self._angle += self._spin * seconds
        share = self._age / self._life
        grown = np.minimum(np.maximum(np.minimum(share / matter.swell, (1 - share) / matter.fade), 0), 1)
        size = self._size * grown * (2 - grown)
        if matter.bounce:
            floor = self.floor + 0.5 * size
            if self.ground:
                floor += self.ground(at[:, 0], at[:, 2])
            landed = (at[:, 1] < floor) & (np.maximum(abs(at[:, 0]), abs(at[:, 2])) < self.reach)
            at[landed, 1] = floor[landed]
            landed &= speed[:, 1] < 0
            speed[landed] *= (0.6, -matter.bounce, 0.6)
            self._spin[landed] *= 0.55
        weights = self._weights[:, 0]
        weights[:, 0], weights[:, 1], weights[:, 2] = (
            size,
            size * np.cos(self._angle),
            size * np.sin(self._angle),
        )
        # Idle ones wait inside a live one, since Rich redraws every shadow within the mesh's bounds.
        weights[:, 3:] = np.where((size > 0)[:, None], at, at[size.argmax()] * size.any())
        np.matmul(
            self._weights, self._patterns.reshape(self.count, 6, -1), self._points.reshape(self.count, 1, -1)
        )
        self._write()


_STEPS = np.linspace(0, 1, 37, dtype=np.float32)
_CRESCENT = np.sin(np.pi * _STEPS**1.6) * (_STEPS < 1)


@dataclass
class _Stroke:
    radius: float
    width: float
    life: float
    sweep: float  # radians; 0 makes a ring
    age: float = 0.0


class Strokes(Pool):
    """Rings that spread and thin away, and slashes that are drawn along an arc."""

    def __init__(self, stage: Stage, count: int = 24) -> None:
        super().__init__(stage, "strokes", shapes.sheet(np.zeros((2, len(_STEPS), 3)), True), count, 1.0)
        self._live: dict[int, _Stroke] = {}
        self._frames = np.zeros((count, 3, 3), np.float32)  # two axes and a centre
        self._next = 0

    @property
    def alive(self) -> int:
        return len(self._live)

    def ring(
        self, centre: Point, radius: float, width: float, life: float, colour: str, wait: float = 0.0
    ) -> None:
        self.slash(centre, ((0, 0, 1), (1, 0, 0)), radius, width, life, colour, 0, wait)

    def slash(
        self,
        centre: Point,
        axes: ArrayLike,
        radius: float,
        width: float,
        life: float,
        colour: str,
        sweep: float = 2.2,
        wait: float = 0.0,
    ) -> None:
        """Its middle lies along the first of two unit axes, and it travels along the second."""
        self._next = (self._next + 1) % self.count
        self._frames[self._next] = np.vstack([axes, centre]) @ TO_BLENDER
        self._points[self._next] = 0
        self._live[self._next] = _Stroke(radius, width, life, sweep, -wait)
        self._paint([self._next], [colour])

    def update(self, seconds: float) -> None:
        if not (self._live and seconds):
            return
        rows, drawn = [], []
        for n, stroke in list(self._live.items()):
            stroke.age += seconds
            share = stroke.age / stroke.life
            out = 1 - (1 - share) ** 3
            if share >= 1:
                self._points[n] = 0
                del self._live[n]
            elif share > 0 and stroke.sweep:
                tail, head = smooth(share * 1.4 - 0.4), min(1, 1.5 * out)
                angles = (tail - 0.5) * stroke.sweep, (head - tail) * stroke.sweep
                rows.append((*angles, stroke.radius, 0, stroke.width * (1 - share**3)))
                drawn.append(n)
            elif share > 0:
                radius = stroke.radius * out
                rows.append((0, math.tau, radius, min(stroke.width * (1 - share), radius), 0))
                drawn.append(n)
        if drawn:
            start, sweep, radius, band, crescent = np.array(rows, np.float32).T[..., None]
            angles = start + sweep * _STEPS
            radii = np.stack([radius - band - crescent * _CRESCENT, radius + 0 * _STEPS], axis=1)
            flat = np.ones((*radii.shape, 3), np.float32)
            flat[..., 0], flat[..., 1] = radii * np.cos(angles)[:, None], radii * np.sin(angles)[:, None]
            self._points[drawn] = flat.reshape(len(drawn), -1, 3) @ self._frames[drawn]
        self._write()


_AWAY = -SUN[0] / SUN[1], -SUN[2] / SUN[1]  # how far a shadow falls for each metre of height


class Shadows(Pool):
    """Soft patches under things, for the look that casts no shadows."""

    def __init__(self, stage: Stage, count: int, squareness: float = 0.0, colour: str = "#2a3038") -> None:
        angles = np.linspace(0, math.tau, 20, endpoint=False)
        circle = np.column_stack([np.sin(angles), 0 * angles, np.cos(angles)])
        outline = np.sign(circle) * abs(circle) ** (1 - 0.75 * squareness)
        layers = [
            Form(outline * size + (0, 0.004 * n, 0), np.arange(len(angles))[None])
            for n, size in enumerate(np.linspace(1.12, 0.8, 6))
        ]
        form = shapes.joined(layers)
        super().__init__(stage, "shadows", form, count, 0.0)
        self._form, self._stage = form.points, stage
        self._wanted: dict[int, tuple[float, ...]] = {}
        self._last: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {}
        material = self._mesh.materials[0] = stage.blocks.new("materials", "shadow")
        material.diffuse_color, material.roughness = (*linear(colour), 0.08), 1.0
        stage.only_in_fast(self.thing)

    def put(
        self, n: int, at: Point, width: float, length: float, yaw: float = 0.0, height: float = 0.0
    ) -> None:
        """The sizes are radii. A thing with a height draws its patch out, away from the sun."""
        place, sizes = (*at, yaw), (width, length, height)
        last_place, last_sizes = self._last.get(n, (None, sizes))
        # Rewriting the mesh costs far more than a soft patch's slight change of size shows.
        if place != last_place or any(abs(a - b) > 0.1 * a for a, b in zip(sizes, last_sizes, strict=True)):
            self._last[n], self._wanted[n] = (place, sizes), (*at, width, length, yaw, height)

    def update(self) -> None:
        if not (self._wanted and self._stage.look == "fast"):
            return
        which = list(self._wanted)
        x, y, z, width, length, yaw, height = np.array(list(self._wanted.values())).T[..., None]
        self._wanted = {}
        across, along, sin, cos = (
            self._form[:, 0] * width,
            self._form[:, 2] * length,
            np.sin(yaw),
            np.cos(yaw),
        )
        east, south = across * cos + along * sin, along * cos - across * sin
        behind = (east * _AWAY[0] + south * _AWAY[1]) * 2 / (width + 1e-6) + 0.5
        drawn = np.minimum(np.maximum(behind, 0), 1) * height
        self._points[which, :, 0] = x + east + drawn * _AWAY[0]
        self._points[which, :, 1] = -(z + south + drawn * _AWAY[1])
        self._points[which, :, 2] = y + self._form[:, 1]
        self._write()


class Effects:
    """The usual pools. Reduced motion leaves out whatever flies about."""

    def __init__(
        self,
        stage: Stage,
        settings: Settings,
        scale: float = 1.0,
        counts: Sequence[int] = (96, 56, 32, 120, 24),
    ) -> None:
        """`scale` is the size of the game's world beside a city's. `counts` has one for each pool below."""
        self._settings, self._dice = settings, np.random.default_rng(0)
        chunk, flake = shapes.block(), shapes.block().scaled((1, 0.06, 0.6))
        chunk.points[[1, 6]] *= 0.72  # broken corners
        chunks, puffs, stars, flakes, strokes = counts
        self.chunks = Particles(
            stage, "debris", chunk, chunks, Matter(30 * scale, 0.3, 0.42, 14, 0.03, 0.25, 0.55)
        )
        self.puffs = Particles(
            stage, "puffs", shapes.ball(), puffs, Matter(-2.5 * scale, 3.6, 0, 0, 0.18, 0.7, 0.15), 0.3
        )
        self.stars = Particles(
            stage, "sparks", shapes.star(), stars, Matter(6 * scale, 5, 0, 9, 0.1, 0.7), 1.0
        )
        self.flakes = Particles(
            stage, "confetti", flake, flakes, Matter(9 * scale, 2.2, 0.05, 12, 0.03, 0.15), 0.3
        )
        self.strokes = Strokes(stage, strokes)
        self._time = 0.0
        self._waiting: list[tuple[float, Callable[[], None]]] = []
        self._particles = self.chunks, self.puffs, self.stars, self.flakes

    @property
    def calm(self) -> bool:
        return self._settings.reduced_motion

    def set_floor(self, height: float, reach: float) -> None:
        for pool in self._particles:
            pool.floor, pool.reach = height, reach

    def burst(
        self,
        pool: Particles,
        at: Point,
        count: int,
        colours: Sequence[str],
        *,
        size: float,
        life: float,
        speed: float = 0.0,
        drift: Point = (0, 0, 0),
        radius: float = 0.0,
        height: float = 0.0,
        wait: float = 0.0,
    ) -> None:
        """They start up to `height` above a circle round `at`, and fly outwards on top of their `drift`."""
        if self.calm and pool is not self.puffs:
            return
        luck = self._dice.random((4, count, 1))
        angles = (np.arange(count)[:, None] + luck[0] * 0.7) * (math.tau / count) + luck[1, 0] * math.tau
        out = np.hstack([np.sin(angles), 0 * angles, np.cos(angles)])
        starts = out * radius + at
        starts[:, 1:2] += luck[1] * height
        speeds = out * (speed * (0.55 + 0.45 * luck[2])) + (0.5 + luck[3]) * drift
        speeds *= 0.2 if self.calm else 1
        self._waiting.append((self._time + wait, partial(pool.emit, starts, speeds, size, life, colours)))

    def clear(self) -> None:
        self._waiting = []
        for pool in self._particles:
            pool.clear()

    def update(self, seconds: float) -> None:
        self._time += seconds
        for due, emit in self._waiting:
            if due <= self._time:
                emit()
        self._waiting = [row for row in self._waiting if row[0] > self._time]
        for pool in (*self._particles, self.strokes):
            pool.update(seconds)
