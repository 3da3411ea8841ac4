"""The sign over the back bar, bent from glass tube."""

import numpy as np

from ....modelling.outlines import rounded
from ....modelling.shape import Shape, join
from ....modelling.solids import loft
from .lamplight import NEON

_TALL, _SLANT, _TUBE = 0.46, 0.14, 0.024


def _arc(x: float, y: float, wide: float, tall: float, start: float, end: float) -> np.ndarray:
    angles = np.radians(np.linspace(start, end, 2 + int(abs(end - start) / 22)))
    return np.column_stack([x + wide * np.cos(angles), y + tall * np.sin(angles)])


def _bent(*corners: tuple[float, float]) -> np.ndarray:
    return rounded(corners, 0.07, closed=False)


# Each letter's colour, where it starts, and its strokes, in capital heights.
_LETTERS = (
    ("pink", 0.0, [_arc(0.42, 0.5, 0.42, 0.5, 48, 312)]),
    ("pink", 0.95, [_bent((0, 1), (0, 0), (0.55, 0))]),
    ("pink", 1.7, [np.vstack([(0, 1), _arc(0.33, 0.33, 0.33, 0.33, 180, 360), (0.66, 1)])]),
    (
        "pink",
        2.65,
        [
            np.vstack([_bent((0, 0), (0, 1), (0.2, 1)), _arc(0.32, 0.77, 0.24, 0.23, 90, -90), (0.1, 0.54)]),
            np.vstack([_arc(0.35, 0.27, 0.28, 0.27, 90, -90), (0, 0)]),
        ],
    ),
    ("blue", 3.9, [_bent((0, 0), (0, 1.03), (0.62, -0.03), (0.62, 1))]),
    ("blue", 4.78, [_arc(0.25, 0.3, 0.25, 0.3, 0, 360)]),
    ("blue", 5.5, [_arc(0, 0.04, 0.03, 0.03, 0, 360)[::3]]),
    ("blue", 5.75, [_arc(0.32, 0.69, 0.32, 0.31, 0, 360), _arc(0.2, 0.66, 0.44, 0.66, 0, -105)]),
)
_LENGTH = 6.45


def strokes() -> list[tuple[str, np.ndarray]]:
    """Each tube's colour, and its path as x and y on the back wall."""
    lean = np.array([[1, 0], [_SLANT, 1]]) * _TALL
    tubes = [(colour, path + np.array([x, 0])) for colour, x, paths in _LETTERS for path in paths]
    return [(colour, (path - (_LENGTH / 2, 0.5)) @ lean + NEON[:2]) for colour, path in tubes]


def sign() -> Shape:
    """White-hot where a tube faces the room, and coloured at its sides."""
    tubes = join(
        loft(np.insert(path, 2, NEON[2], axis=1), _TUBE, 8, 1).paint(colour) for colour, path in strokes()
    )
    return tubes.shade(lambda _: np.maximum(tubes.normals[:, 2], 0) ** 1.2)
