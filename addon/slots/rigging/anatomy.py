"""Finds the legs, trunk, head, arms and tail of an upright shape that faces +Z, or says what it lacks."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...modelling.biped import SIDES
from .volume import MOST_PIECES, Volume

# Shares of the height.
_ON_GROUND, _FOOT_TOP = 0.04, 0.09
_LONGEST_FOOT = 1.0
_WHEELBASE = 0.25  # supports further apart than this, front to back, are two pairs
_CROTCH = (0.08, 0.65)
_PELVIS = 0.07  # legs that touch for less than this have only brushed
_LEG_SEARCH = 0.06  # how far from one layer's middle the next one's is looked for
_SHORTEST_ARM = 0.08
_SHORTEST_TAIL = 0.1
_TAIL_BONES = 4
_SMALLEST_HEAD = 0.05  # of the outline: anything less is a horn or an aerial
_LEAST_SYMMETRY = 0.5  # the share of the outline, seen from the front, that its mirror image covers


class NotABiped(Exception):
    def __init__(self, reason: str, fix: str = "") -> None:
        super().__init__(reason)
        self.fix = fix


@dataclass
class Bone:
    parent: str | None
    place: np.ndarray  # in cells
    core: np.ndarray  # the cells that surely are this bone's
    limb: str = "trunk"  # or the first bone of its arm, leg or tail


class Anatomy:
    def __init__(self, volume: Volume) -> None:
        self.volume = volume
        self.x, self.y, self.z = volume.places.T
        self.height = int(self.y.max())
        self.bones: dict[str, Bone] = {}
        if volume.piece_count > MOST_PIECES:
            raise NotABiped(f"it is a cloud of {volume.piece_count:,} pieces that do not touch")
        self.middle = float(np.median(self.x))
        self.aside = self.x - self.middle
        self.outline = np.zeros((self.x.max() + 2, self.height + 1), bool)
        self.outline[self.x, self.y] = True
        legs = self._follow_legs(self._find_feet())
        self._check_symmetry()
        self._add_trunk(legs)
        self._add_legs(legs)
        for side, way in SIDES:
            self._add_arm(side, way)
        self._add_tail()

    def _lumps(self, among: np.ndarray) -> list[np.ndarray]:
        cells, labels = np.flatnonzero(among), self.volume.pieces(among)
        return [cells[labels == label] for label in np.unique(labels)]

    def _find_feet(self) -> list[np.ndarray]:
        """The middle of each foot, left first. Knuckles and a tail may rest on the ground too."""
        lumps = self._lumps(self.y <= _FOOT_TOP * self.height)
        lumps = [cells for cells in lumps if self.y[cells].min() <= _ON_GROUND * self.height]
        lumps = [cells for cells in lumps if len(cells) > 0.05 * max(map(len, lumps))]
        if max(np.ptp(self.z[cells]) for cells in lumps) > _LONGEST_FOOT * self.height:
            raise NotABiped(
                "it lies along the ground or on tracks, and does not stand on legs",
                'If it should stand, set up = "+Z" in the slot\'s .toml.',
            )
        feet = [[c for c in lumps if (way * self.aside[c] > 0).mean() > 0.9] for _, way in SIDES]
        if not any(feet):  # feet that touch, if there are legs above them
            feet = [
                [c[way * self.aside[c] >= 0] for c in lumps if (way * self.aside[c] >= 0).any()]
                for _, way in SIDES
            ]
        elif all(feet) and all(map(self._in_file, feet)):
            raise NotABiped(f"it stands on {sum(map(len, feet))} legs or wheels, not 2")
        if not all(feet):
            raise NotABiped("it has only one foot on the ground", "Stand it on both feet.")
        inner = [min(side, key=lambda cells: abs(self.aside[cells].mean())) for side in feet]
        return [self.volume.places[cells].mean(axis=0) for cells in inner]

    def _in_file(self, supports: list[np.ndarray]) -> bool:
        """Whether one side's supports are behind each other, unlike a foot and the knuckles beside it."""
        across, _, along = np.ptp([self.volume.places[cells].mean(axis=0) for cells in supports], axis=0)
        return along > max(_WHEELBASE * self.height, 1.5 * across)

    def _follow_legs(self, feet: list[np.ndarray]) -> np.ndarray:
        """(layers, 2, 3): the middle of each leg in each layer, from the ground to the crotch."""
        places, now, rows, crotch = self.volume.places, np.array(feet), [], 0
        for y in range(int(_CROTCH[1] * self.height)):
            now[:, 1] = y
            lumps = self._lumps(self.y == y)
            own = [min(lumps, key=lambda cells: ((places[cells] - at) ** 2).sum(axis=1).min()) for at in now]
            if all(
                (way * self.aside[cells] > 0).mean() > 0.8 for cells, (_, way) in zip(own, SIDES, strict=True)
            ):
                crotch = y
                for i, cells in enumerate(own):
                    # A hand that brushes the leg must not draw the line out to itself.
                    gaps = np.linalg.norm(places[cells] - now[i], axis=1)
                    near = np.exp(-(((gaps - gaps.min()) / (_LEG_SEARCH * self.height)) ** 2))
                    outside = np.abs(self.aside[cells]) > abs(feet[i][0] - self.middle) + 0.05 * self.height
                    now[i] = np.average(places[cells], axis=0, weights=near * np.where(outside, 0.05, 1))
            elif crotch > _CROTCH[0] * self.height and y - crotch > _PELVIS * self.height:
                break
            rows.append(now.copy())
        else:
            if crotch > (_CROTCH[1] - _PELVIS) * self.height:
                raise NotABiped("its two supports do not meet in a body")
        if crotch <= _CROTCH[0] * self.height:
            raise NotABiped(
                "it stands on one trunk or base, with no gap between two legs",
                "If it has legs, part them and remove any base or long robe.",
            )
        return np.array(rows[: crotch + 1])

    def _check_symmetry(self) -> None:
        x, y = np.nonzero(self.outline)
        mirrored = np.clip(np.rint(2 * self.middle - x).astype(int), -1, len(self.outline) - 1)
        if self.outline[mirrored, y].mean() < _LEAST_SYMMETRY:
            raise NotABiped(
                "its left and right are not alike", "Check which way it faces, and stand it square."
            )

    def _half_widths(self) -> np.ndarray:
        """Of the outline in each layer, from the middle out to the first gap."""
        middle = round(self.middle)
        halves = (self.outline[middle:], self.outline[middle::-1])
        return np.mean([np.logical_and.accumulate(half).sum(axis=0) for half in halves], axis=0)

    def _find_neck(self, crotch: int, widths: np.ndarray) -> int:
        """The deepest notch in the outline; without one, a quarter of the height is head."""
        lowest, area = int(crotch + 0.35 * (self.height - crotch)), self.outline.sum(axis=0)
        notches = {}
        for y in range(lowest, int(0.9 * self.height)):
            below, above = widths[crotch : y + 1].max() - widths[y], widths[y:].max() - widths[y]
            if min(below, above) >= 0.015 * self.height and area[y:].sum() > _SMALLEST_HEAD * area.sum():
                notches[y] = (below * above) ** 0.5 / max(widths[y], 1)
        deep = (y for y, notch in notches.items() if notch >= 0.85 * max(notches.values()))
        return next(deep, max(int(0.75 * self.height), lowest))

    def _find_girth(self, low: int, widths: np.ndarray) -> float:
        """Half the trunk's width, measured if possible where there is air between it and the arms."""
        layers = slice(low, self.neck)
        clear = self.outline[:, layers].sum(axis=0) > 2 * widths[layers] + 2
        if clear.sum() >= 3:
            return max(float(np.median(widths[layers][clear])), 1.5)
        # Otherwise by the widest balls that fit in the chest, which are too big for an arm.
        depth = self.volume.depth * (self.y == (low + 2 * self.neck) // 3)
        across = (np.abs(self.aside) + depth)[depth >= 0.7 * depth.max()].max()
        return float(np.clip(across, 0.7 * np.median(widths[layers]), np.median(widths[layers]))) or 1.5

    def _add_trunk(self, legs: np.ndarray) -> None:
        crotch, widths, depth = len(legs) - 1, self._half_widths(), self.volume.depth
        self.neck = neck = self._find_neck(crotch, widths)
        self.girth = self._find_girth(crotch + (neck - crotch) // 4, widths)
        self.head_width = widths[neck:].max()
        central = np.abs(self.aside) <= self.girth / 2

        def centre(low: float, high: float) -> np.ndarray:
            cells = np.flatnonzero((self.y >= low - 1) & (self.y <= high + 1))
            weights = depth[cells] ** 3 * (central[cells] + 1e-3)
            return np.array([self.middle, (low + high) / 2, np.average(self.z[cells], weights=weights)])

        self.stance = np.ptp(legs[-1, :, 0]) / 2
        hips = legs[-1].mean(axis=0) + np.array([0, min(0.8 * self.stance, 0.28 * (neck - crotch)), 0])
        spine, chest = (centre(y, y) for y in hips[1] + np.array([0.22, 0.55]) * (neck - hips[1]))
        head = centre(neck, neck)
        self.backbone = np.array([hips, spine, chest, head])
        self.from_backbone = self._from_backbone(self.volume.places)
        inner = self.from_backbone <= 0.7 * self.girth
        # A belly may be far wider than the chest: it is what the biggest balls that fit inside cover.
        depths = depth * (inner & (self.y >= hips[1]) & (self.y < chest[1]))
        radius = 0.75 * depths.max()
        self.beyond_belly = (
            self.volume.distances(np.flatnonzero(depths > radius), limit=2 * radius + 3) - radius
        )
        inner |= (self.beyond_belly < -2) & (self.y > spine[1])
        levels = (hips[1] - 1, spine[1], chest[1], neck - 1)
        parent = None
        for name, place, (low, high) in zip(
            ("hips", "spine", "chest"), self.backbone, pairwise(levels), strict=False
        ):
            core = np.flatnonzero(inner & (self.y >= low) & (self.y < high))
            self.bones[name], parent = Bone(parent, place, np.append(core, self.volume.nearest(place))), name
        above = self._lumps((self.y > neck + 1) & (np.abs(self.aside) <= np.median(widths[neck:]) + 1))
        if not above:
            raise NotABiped("it has no head above the middle of its body")
        self.bones["head"] = Bone("chest", head, max(above, key=len))

    def _from_backbone(self, places: np.ndarray) -> np.ndarray:
        z = np.interp(places[:, 1], self.backbone[:, 1], self.backbone[:, 2])
        return np.hypot(places[:, 0] - self.middle, places[:, 2] - z)

    def _add_chain(self, parent: str, names: list[str], line: np.ndarray, shares: list[float]) -> None:
        """Bones along a line, each starting at its share of the length."""
        along = _shares(line)
        for name, (start, end) in zip(names, pairwise([*shares, 1.0]), strict=True):
            # A limb's root lies in the trunk, which keeps the flesh round it.
            first = start + 0.3 * (end - start) * (start == 0)
            places = _at(line, along, np.array([start, *np.linspace(first, end, 24)[1:-1]]))
            core = np.array([self.volume.nearest(place) for place in places[1:]])
            self.bones[name], parent = Bone(parent, places[0], core, names[0]), name

    def _add_legs(self, legs: np.ndarray) -> None:
        hips = self.bones["hips"].place
        ankle = max(round(min(0.055 * self.height + 1, 0.25 * hips[1])), 1)
        knee = min(round((hips[1] + ankle) / 2), len(legs) - 1)
        self.in_legs = np.zeros(len(self.y), bool)
        for (side, _), leg in zip(SIDES, legs.transpose(1, 0, 2), strict=True):
            top, foot = leg[-1].copy(), leg[min(round(1.5 * ankle), knee)].copy()
            top[1], foot[1] = hips[1], ankle
            # A knee on the line from hip to ankle, seen from the front, bends without twisting.
            bend = top + (foot - top) * (top[1] - knee) / (top[1] - ankle)
            bend[2] = max(bend[2], leg[knee, 2])
            line = np.array([top, bend, foot])
            self._add_chain("hips", [f"thigh.{side}", f"shin.{side}"], line, list(_shares(line)[:2]))
            own_side = (self.y < ankle) & (self.aside * (foot[0] - self.middle) > 0)
            if not own_side.any():
                raise NotABiped("it has only one foot on the ground", "Stand it on both feet.")
            sole = min(
                self._lumps(own_side), key=lambda cells: np.abs(self.volume.places[cells] - foot).sum(1).min()
            )
            self.bones[f"foot.{side}"] = Bone(f"shin.{side}", foot, sole, f"thigh.{side}")
            centres = leg[np.minimum(self.y, len(leg) - 1)]
            self.in_legs |= np.hypot(self.x - centres[:, 0], self.z - centres[:, 2]) <= self.stance
            self.in_legs[sole] = True
        self.in_legs &= self.y <= hips[1]

    def _add_arm(self, side: str, way: int) -> None:
        volume, (_, spine, chest, head) = self.volume, self.backbone
        start = volume.nearest((chest + head) / 2)
        # With the belly and legs barred, the only way to a hand that rests on them is down the arm.
        belly = (self.from_backbone < 1.2 * self.girth) | (self.beyond_belly < 2)
        belly |= self.z < spine[2] - self.girth
        barred = self.in_legs | (belly & (self.y < (spine[1] + chest[1]) / 2))
        barred[self.bones["head"].core] = True
        reach = volume.distances(np.array([start]), np.where(barred, np.inf, 1))
        beside = (way * self.aside > 0.8 * self.girth) & (self.from_backbone > 1.3 * self.girth)
        for cells in self._lumps(beside & (self.y > chest[1])):  # wings rise behind the shoulders
            if self.z[cells].mean() < head[2] - self.girth:
                beside[cells] = False
        beside &= (self.z > chest[2] - self.girth) & np.isfinite(reach)
        beside &= (self.y < self.neck - 1) | (way * self.aside > 1.2 * self.head_width)
        line = np.zeros((1, 3))
        if beside.any():
            line = volume.middle_line(int(np.where(beside, reach, 0).argmax()), start, barred)
            radius = np.median(volume.depth[volume.at(line)])
            line = line[: np.argmax(self._from_backbone(line) <= self.girth + 0.5 * radius) + 1][::-1]
        if np.linalg.norm(line[-1] - line[0]) < _SHORTEST_ARM * self.height:
            raise NotABiped(
                f"no {'left' if way > 0 else 'right'} arm stands clear of its body",
                "Pose it with its arms out, in an A or a T.",
            )
        self._add_chain(
            "chest", [f"{bone}.{side}" for bone in ("upper_arm", "forearm", "hand")], line, [0, 0.4, 0.74]
        )

    def _add_tail(self) -> None:
        volume, (hips, _, chest, _) = self.volume, self.backbone
        behind = self.z < hips[2] - self.girth - _SHORTEST_TAIL * self.height
        if not behind.any():
            return
        root = volume.nearest(hips)
        from_hips, from_chest = (volume.distances(np.array([cell])) for cell in (root, volume.nearest(chest)))
        behind &= (from_hips < from_chest) & ~self.in_legs  # wings and packs hang from the chest
        if behind.any():
            line = volume.middle_line(
                int(np.where(behind, from_hips, 0).argmax()), root, np.zeros_like(behind)
            )
            line = line[: np.argmax(line[:, 2] >= hips[2] - 0.7 * self.girth) + 1][::-1]
            names = [f"tail.{i + 1}" for i in range(_TAIL_BONES)]
            self._add_chain("hips", names, line, [i / _TAIL_BONES for i in range(_TAIL_BONES)])


def _shares(line: np.ndarray) -> np.ndarray:
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1)))
    return along / along[-1]


def _at(line: np.ndarray, along: np.ndarray, shares: np.ndarray) -> np.ndarray:
    return np.column_stack([np.interp(shares, along, axis) for axis in line.T])
