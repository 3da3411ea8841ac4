"""Vector icons, each drawn on a grid of 24 by 24."""

import math
from functools import lru_cache
from itertools import pairwise

from .shapes import Arc, Box, Colour, Line, Point, Shape, Triangle

STROKE = 2.2
Part = tuple[str, tuple[float, ...]]


def _path(*points: float) -> Part:
    return "path", points


def _wedge(*corners: float) -> Part:
    return "wedge", corners


def _arc(x: float, y: float, radius: float, start: float = 0.0, sweep: float = 1.0) -> Part:
    return "arc", (x, y, radius, start, sweep)


def _slab(x: float, y: float, width: float, height: float, radius: float = 1.2, stroke: float = 0.0) -> Part:
    return "box", (x, y, width, height, radius, stroke)


def _frame(x: float, y: float, width: float, height: float, radius: float = 3.5) -> Part:
    return _slab(x, y, width, height, radius, STROKE)


def _dot(x: float, y: float, radius: float = 1.5) -> Part:
    return _slab(x - radius, y - radius, 2 * radius, 2 * radius, radius)


def _round(radius: float, turns: float, y: float = 12.0) -> Point:
    return 12 + radius * math.sin(turns * math.tau), y - radius * math.cos(turns * math.tau)


def _star(points: int, outer: float, inner: float, y: float = 12.0) -> tuple[Part, ...]:
    def ray(turns: float, side: float) -> Part:
        return _wedge(12, y, *_round(outer, turns, y), *_round(inner, turns + side / points, y))

    return tuple(ray(n / points, side) for n in range(points) for side in (-0.5, 0.5))


_SPEAKER = (_slab(2.5, 8.5, 6, 7), _wedge(5, 12, 11, 5.5, 11, 18.5))
_TRAY = _path(4, 15, 4, 20, 20, 20, 20, 15)
ICONS: dict[str, tuple[Part, ...]] = {
    "play": (_wedge(7.5, 5, 19, 12, 7.5, 19),),
    "pause": (_slab(5.5, 4.5, 4.6, 15), _slab(13.9, 4.5, 4.6, 15)),
    "forward": (_wedge(3.5, 6.5, 11, 12, 3.5, 17.5), _wedge(13, 6.5, 20.5, 12, 13, 17.5)),
    "retry": (_arc(12, 12.5, 7.8, 0.3, 0.8), _wedge(20, 4, 20, 9.6, 14.4, 9.6)),
    "home": (
        _path(3, 11.5, 12, 3.5, 21, 11.5),
        _path(5.5, 10, 5.5, 20, 18.5, 20, 18.5, 10),
        _slab(10, 13.5, 4, 7),
    ),
    "close": (_path(6, 6, 18, 18), _path(18, 6, 6, 18)),
    "check": (_path(5, 12.5, 10, 17.5, 19, 7),),
    "plus": (_path(12, 5, 12, 19), _path(5, 12, 19, 12)),
    "minus": (_path(5, 12, 19, 12),),
    "left": (_path(15, 5, 8, 12, 15, 19),),
    "right": (_path(9, 5, 16, 12, 9, 19),),
    "up": (_path(5, 15, 12, 8, 19, 15),),
    "down": (_path(5, 9, 12, 16, 19, 9),),
    "leave": (
        _path(10, 4, 4.5, 4, 4.5, 20, 10, 20),
        _path(10, 12, 20, 12),
        _path(16, 7.5, 20.5, 12, 16, 16.5),
    ),
    "link": (_path(7, 17, 17, 7), _path(8.5, 7, 17, 7, 17, 15.5)),
    "settings": (
        _arc(12, 12, 6.2),
        _arc(12, 12, 4.6),
        *(_path(*_round(7, n / 8 + d), *_round(8.9, n / 8 + d)) for n in range(8) for d in (-0.012, 0.012)),
    ),
    "sound": (*_SPEAKER, _arc(12, 12, 4.2, 0.14, 0.22), _arc(12, 12, 8.6, 0.12, 0.26)),
    "muted": (*_SPEAKER, _path(16, 9.3, 21.4, 14.7), _path(21.4, 9.3, 16, 14.7)),
    "eye": (_arc(12, 17, 11.2, -0.175, 0.35), _arc(12, 7, 11.2, 0.325, 0.35), _dot(12, 12, 3.2)),
    "dice": (
        _frame(3, 3, 18, 18, 5),
        _dot(8.3, 8.3),
        _dot(12, 12),
        _dot(15.7, 15.7),
        _dot(15.7, 8.3),
        _dot(8.3, 15.7),
    ),
    "copy": (_frame(8, 8, 13.5, 13.5), _path(4, 15, 4, 4, 15, 4)),
    "paste": (_frame(4, 4.5, 16, 17.5), _slab(8, 2, 8, 5.5, 2), _path(9, 12, 15, 12), _path(9, 16, 13, 16)),
    "save": (_TRAY, _path(12, 3.5, 12, 14.5), _path(7.5, 10.5, 12, 15, 16.5, 10.5)),
    "folder": (_path(3, 19, 3, 5, 9, 5, 11.5, 8, 21, 8, 21, 19, 3, 19),),
    "picture": (_frame(2.5, 3.5, 19, 17), _dot(8.5, 9.3, 1.8), _path(6, 19, 14.5, 11.5, 20, 16)),
    "film": (_frame(1.5, 5.5, 14.5, 13), _wedge(16, 12, 21.5, 8, 21.5, 16)),
    "cube": (
        _path(12, 2.5, 20.5, 7, 20.5, 17, 12, 21.5, 3.5, 17, 3.5, 7, 12, 2.5),
        _path(3.5, 7, 12, 11.7, 20.5, 7),
        _path(12, 11.7, 12, 21.5),
    ),
    "sparkle": _star(4, 9.6, 2.8),
    "star": _star(5, 9.4, 4.2, 12.8),
    "burst": _star(8, 10, 5),
    "flag": (_path(5.5, 3.5, 5.5, 21), _wedge(6.5, 4, 19.5, 8.5, 6.5, 13)),
    "clock": (_arc(12, 12, 8.8), _path(12, 7.2, 12, 12, 15.3, 14)),
    "warning": (_path(12, 3.5, 21.5, 20, 2.5, 20, 12, 3.5), _path(12, 10, 12, 13.3), _dot(12, 16.6, 1.2)),
    "info": (_arc(12, 12, 8.8), _path(12, 11.5, 12, 16), _dot(12, 8, 1.3)),
    "lock": (
        _slab(5, 10.5, 14, 10.5, 2.5),
        _arc(12, 8, 4, -0.25, 0.5),
        _path(8, 8, 8, 11),
        _path(16, 8, 16, 11),
    ),
    "target": (
        _arc(12, 12, 7),
        _dot(12, 12),
        *(_path(*_round(7, n / 4), *_round(10.4, n / 4)) for n in range(4)),
    ),
    "building": (
        _frame(5, 2.5, 14, 19.5, 2),
        *(_slab(x, y, 2.2, 2.4, 0.4) for x in (8.9, 12.9) for y in (6.5, 10.8)),
        _slab(10.2, 15.6, 3.6, 5, 0.6),
    ),
    "car": (
        _slab(1.5, 10.5, 21, 6.5, 2.4),
        _path(5.5, 11, 8, 6, 15, 6, 18.5, 11),
        _path(11.7, 6, 11.7, 11),
        _dot(7, 17.3, 2.7),
        _dot(17, 17.3, 2.7),
    ),
    "tank": (_slab(0.5, 13, 22, 8, 4), _slab(5, 5, 10, 7, 2.6), _slab(12, 6.8, 11.5, 2.6, 0.6)),
    "shield": (_slab(4.5, 3.5, 15, 10, 2.4), _wedge(5.6, 13, 18.4, 13, 12, 20.6)),
    "camera": (_frame(2, 6.5, 20, 14), _arc(12, 13.5, 3.2), _slab(8, 3.5, 8, 4.5, 1.6)),
    "swap": (_path(4, 8, 20, 8, 16, 4), _path(20, 16, 4, 16, 8, 20)),
    "grid": tuple(_slab(x, y, 7.5, 7.5, 1.8) for x in (3.5, 13) for y in (3.5, 13)),
    "claw": tuple(
        _wedge(x + 4.6, y - 7.6, x - 1.5, y - 1.5, x - 4, y + 7.6)
        for x, y in ((6.4, 10), (12.4, 12), (18.2, 14.2))
    ),
    "help": (_arc(12, 8.6, 4.6, -0.24, 0.66), _path(14.2, 12.7, 12, 14, 12, 15.6), _dot(12, 20, 1.6)),
    "shell": (_slab(7.5, 10, 9, 8, 0.8), _wedge(8.4, 9.6, 12, 2.6, 15.6, 9.6), _slab(6.3, 19.3, 11.4, 2.9)),
    "cluster": tuple(_dot(*_round(7.6, n / 5, 12.8), 3.2) for n in range(5)),
    "quake": (_path(2, 11, 6, 11, 9, 4, 13, 20.5, 16.5, 8, 18.5, 12, 22, 12),),
    "bounce": (
        _arc(1, 20.5, 7, 0.02, 0.23),
        _arc(18, 20.5, 10, 0.75, 0.16),
        _dot(18.4, 7.4, 4),
        _path(3, 21.5, 21, 21.5),
    ),
    "flame": (_dot(12, 15.5, 6.8), _wedge(7.4, 13.5, 13.6, 2.2, 17.6, 13.5), _wedge(6.1, 15, 6, 7.4, 11, 13)),
    "stomp": (
        _slab(9.8, 2.5, 4.4, 8),
        _wedge(6.5, 9.5, 17.5, 9.5, 12, 15.8),
        _path(4, 20.5, 20, 20.5),
        _path(2.5, 14, 5, 16.5),
        _path(21.5, 14, 19, 16.5),
    ),
}

# The languages' own names, in strokes: the first letter set in Blender's CJK font unpacks all of that font,
# which would hold up every title screen.
SPELLED = ("中文", "日本語", "한국어")
_LETTERS = {
    "中": "3 7 21 7 21 16 3 16 3 7, 12 1 12 23",
    "文": "12 1 12 5, 2 6 22 6, 18 6 15 14 10 19 2 22, 6 6 9 14 14 19 22 22",
    "日": "5 22 5 2 19 2 19 22, 5 11.5 19 11.5, 5 21 19 21",
    "本": "2 6 22 6, 12 1 12 23, 2 18 7 13 11 6, 22 18 17 13 13 6, 8 18.5 16 18.5",
    "語": "3 2 8 2, 1 6 9 6, 3 10 8 10, 3 13.5 8 13.5, 2.5 17 8.5 17 8.5 22 2.5 22 2.5 17, 12 2 22 2, "
    "16.5 2 15 12, 13 7 20.5 7 20.5 12, 11.5 12 23 12, 13 16.5 21.5 16.5 21.5 22 13 22 13 16.5",
    "한": "8.5 1 8.5 4, 2 4.5 15 4.5, 19 1 19 17, 19 9 22.5 9, 6 17.5 6 22 20 22",
    "국": "5 2 19 2 18 11, 2 11 22 11, 12 11 12 16, 5 16 19 16 19 23",
    "어": "20 1 20 23, 13 10.5 20 10.5",
}
_RINGS = {"한": (_arc(8.5, 11, 3.6),), "어": (_arc(7.5, 10.5, 5.5),)}
for _letter, _strokes in _LETTERS.items():
    _paths = (_path(*map(float, stroke.split())) for stroke in _strokes.split(","))
    ICONS[_letter] = (*_paths, *_RINGS.get(_letter, ()))


@lru_cache(maxsize=512)
def icon_shapes(name: str, centre: Point, size: float, colour: Colour) -> tuple[Shape, ...]:
    unit = size / 24
    left, top = centre[0] - size / 2, centre[1] - size / 2
    shapes: list[Shape] = []
    for kind, numbers in ICONS[name]:
        points = [
            (left + x * unit, top + y * unit) for x, y in zip(numbers[::2], numbers[1::2], strict=False)
        ]
        if kind == "path":
            shapes += [Line(start, end, STROKE * unit, colour) for start, end in pairwise(points)]
        elif kind == "wedge":
            shapes.append(Triangle(points[0], points[1], points[2], colour, 0.9 * unit))
        elif kind == "arc":
            shapes.append(Arc(points[0], numbers[2] * unit, numbers[3], numbers[4], STROKE * unit, colour))
        else:
            width, height, radius, stroke = (number * unit for number in numbers[2:])
            shapes.append(Box(*points[0], width, height, radius, colour, stroke))
    return tuple(shapes)
