"""The grain of sawn wood, as pictures. Grain runs across a picture, along U."""

import numpy as np

from .pictures import enlarged, over, rgb


def late_wood(years: np.ndarray) -> np.ndarray:
    """From 0 to about 0.65: each growth ring darkens slowly, and ends at once."""
    year = years % 1
    return year**2.5 * np.minimum((1 - year) / 0.16, 1)


def board(
    seed: int, pale: str, dark: str, height: int = 512, width: int = 1024, rings: int = 22
) -> np.ndarray:
    """Planed timber that repeats both ways: wandering rings, broad streaks of colour and open pores."""
    dice = np.random.default_rng(seed)

    def streaks(across: int, along: int) -> np.ndarray:
        return enlarged(dice.uniform(-1, 1, (across, along)), height, width, 0.8)

    down = np.arange(height, dtype=np.float32)[:, None] / height
    years = rings * down + 3.4 * streaks(4, 3) + 0.9 * streaks(11, 5) + 0.12 * streaks(50, 40)
    pores = np.maximum(streaks(height * 2 // 3, width // 14) - 0.25, 0)
    depth = 0.3 + 0.3 * streaks(9, 2) + 0.16 * streaks(70, 4) + 0.5 * pores
    depth += late_wood(years) * (0.62 + 0.4 * streaks(8, 4))
    return over(np.broadcast_to(rgb(pale), (height, width, 3)), dark, depth.clip(0, 1))
