"""Small pictures for the walls: the city at night, and landscapes in oils."""

import numpy as np

from ....modelling.pictures import edge, enlarged, over, rgb

_SCHEMES = (  # high sky, low sky, far hills, near hills
    ("#3f6f7c", "#f5c774", "#9a7a52", "#22331f"),
    ("#5a3550", "#f59a4a", "#a04a38", "#2a1620"),
    ("#6f9aa0", "#f0e2b0", "#6c8c6a", "#2c4426"),
)


def _sky(height: int, width: int, high: str, low: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The picture, and how far across and down each pixel is, in heights."""
    down, across = np.mgrid[:height, :width].astype(np.float32) / height
    return over(np.broadcast_to(rgb(high), (height, width, 3)), low, edge(down, 0.0, 0.7)), across, down


def night(dice: np.random.Generator, height: int, width: int) -> np.ndarray:
    picture, across, down = _sky(height, width, "#0a1230", "#35508f")
    picture = over(picture, "#dfe8ff", (dice.random((height, width)) > 0.997) * (1 - down))
    for colour, top, blocks in (("#1d2b55", 0.42, 9), ("#0c1229", 0.6, 5)):
        roofs = (top + dice.uniform(-0.13, 0.13, blocks))[np.arange(width) * blocks // width]
        picture = over(picture, colour, down > roofs)
        rows, columns = np.ogrid[:height, :width]
        awake = dice.random((height // 9 + 1, width // 7 + 1)) > 0.76
        panes = awake[rows // 9, columns // 7] & (rows % 9 < 4) & (columns % 7 < 3) & (down > roofs + 0.03)
        picture = over(picture, "#ffcf7a", panes * (top + 0.3))
    return over(picture, "#6f86c0", 0.1 * edge(abs((across + down * 0.6) % 0.9 - 0.45), 0.12, 0.0))


def landscape(dice: np.random.Generator, height: int, width: int) -> np.ndarray:
    high, low, far, near = _SCHEMES[dice.integers(len(_SCHEMES))]
    picture, across, down = _sky(height, width, high, low)
    sun = np.hypot(across - dice.uniform(0.3, 0.9), down - 0.38)
    picture = over(picture, "#fff2c8", edge(sun, 0.085, 0.07) * 0.7 + edge(sun, 0.4, 0.0) * 0.3)
    for depth in np.linspace(0, 1, 4):
        ridge = 0.5 + 0.33 * depth + enlarged(dice.uniform(-0.1, 0.1, (1, 6)), 1, width, 0.9)
        picture = over(picture, rgb(far) + (rgb(near) - rgb(far)) * depth, edge(down - ridge, -0.01, 0.01))
    return picture * (0.85 + 0.08 * enlarged(dice.uniform(-1, 1, (30, 12)), height, width))[..., None]
