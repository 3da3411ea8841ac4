"""Crowds and pools of effects, which a stage draws as one mesh each, as objects of their own."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..stage.crowd import GONE
from ..stage.effects import Particles, Pool
from .keys import CLOSE, REST, SIZE, Log, key_pose, poses_of, shown
from .meshes import Add, Faces, Morph, Patch, paint_of, points_of

_NEAR, _NEAR_TURN = 0.03, 0.02  # of a particle's size, and of its quaternion: no eye follows one closer


class Copies:
    """Of a crowd: one for each face of its mesh."""

    def __init__(self) -> None:
        self._log, self._points = Log(len(REST)), np.zeros(0)

    def see(self, frame: int, mesh: Any) -> None:
        if np.array_equal(points := points_of(mesh), self._points):
            return
        self._points, corners = points, points.reshape(-1, 4, 3).astype(float)
        x, y = corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]
        sizes = np.maximum(np.linalg.norm(x, axis=1, keepdims=True), 1e-9)
        poses = poses_of(corners.mean(axis=1), np.stack([x, y, np.cross(x, y) / sizes], axis=2))
        poses[sizes[:, 0] < 2 * GONE, SIZE] = 0
        self._log.see(frame, np.arange(len(poses)), poses)

    def tracks(self, offset: np.ndarray) -> list[Any]:
        tracks = [track for track in self._log.tracks().values() if shown(track.values).any()]
        for track in tracks:
            track.values[:, :3] += offset
        return tracks


@dataclass
class _Seat:
    """An object that shows one piece after another, all of one colour."""

    number: int
    colour: bytes
    morph: Morph | None = None
    left: int = 0  # the frame in which its last piece was gone


class Pieces:
    """Of a pool. Particles keep their form and need only a pose; rings and ribbons take shape keys too."""

    def __init__(self, pool: Pool, kept: Any) -> None:
        self._count, self._log = pool.count, Log(len(REST))
        self._patch = Patch(Faces(kept), np.arange(len(kept.polygons) // pool.count))
        self._form = pool.form if isinstance(pool, Particles) else None
        if self._form is not None:
            self._fit = np.linalg.pinv(np.column_stack([self._form, np.ones(len(self._form))]), 1e-5)
        self._seats: list[_Seat] = []
        self._taken: dict[int, _Seat] = {}
        self._free: dict[bytes, list[_Seat]] = {}

    def see(self, frame: int, mesh: Any) -> None:
        points = points_of(mesh).reshape(self._count, -1, 3)
        live = np.flatnonzero((points != points[:, :1]).any(axis=(1, 2))).tolist()
        if not (live or self._taken):
            return
        paint = paint_of(mesh).reshape(self._count, -1, 2)
        colours = {n: paint[n, 0].tobytes() for n in live}
        gone = []
        for n, seat in list(self._taken.items()):
            full = bool(seat.morph and seat.morph.full)
            if full or colours.get(n) != seat.colour:
                gone.append(self._taken.pop(n).number)
                seat.left = frame
                if not full:
                    self._free.setdefault(seat.colour, []).append(seat)
        self._log.see(frame, np.array(gone, int), np.zeros((len(gone), len(REST))))
        known = len(self._seats)
        for n in live:
            self._taken[n] = self._taken.get(n) or self._seat(frame, colours[n])
        if frame > 1:
            late = np.arange(known, len(self._seats))
            self._log.see(1, late, np.zeros((len(late), len(REST))))
        if live:
            seats = [self._taken[n] for n in live]
            poses = self._poses(frame, seats, points[live], paint[live])
            self._log.see(frame, np.array([seat.number for seat in seats]), poses)

    def build(self, add: Add) -> None:
        meshes: dict[bytes, Any] = {}
        for number, track in self._log.tracks().items():
            seat = self._seats[number]
            if seat.morph:
                key_pose(seat.morph.build(self._patch, add), track)
            elif self._form is not None:
                if seat.colour not in meshes:
                    paint = np.tile(np.frombuffer(seat.colour, "f"), len(self._patch.loops))
                    meshes[seat.colour] = self._patch.mesh(self._form, paint)
                near = max(_NEAR * float(track.values[:, SIZE].max()), CLOSE)
                key_pose(add(meshes[seat.colour]), track, (near, _NEAR_TURN, near))

    def _seat(self, frame: int, colour: bytes) -> _Seat:
        free = self._free.get(colour)
        if free and frame - free[0].left > 1:  # it has had a frame in which to move unseen
            return free.pop(0)
        self._seats.append(_Seat(len(self._seats), colour))
        return self._seats[-1]

    def _poses(self, frame: int, seats: list[_Seat], points: np.ndarray, paint: np.ndarray) -> np.ndarray:
        if self._form is not None:
            fitted = self._fit @ points
            axes = fitted[:, :3].copy()
            for flat in np.flatnonzero(np.ptp(self._form, axis=0) < 1e-6):
                a, b = axes[:, flat - 2], axes[:, flat - 1]
                axes[:, flat] = np.cross(a, b) / np.maximum(np.linalg.norm(a, axis=1, keepdims=True), 1e-12)
            return poses_of(fitted[:, 3], axes.transpose(0, 2, 1))
        poses = np.tile(REST, (len(seats), 1))
        poses[:, :3] = points.mean(axis=1)
        for seat, own, spots in zip(seats, points - poses[:, None, :3], paint, strict=True):
            seat.morph = seat.morph or Morph(frame, own, spots)
            seat.morph.see(frame, own)
        return poses
