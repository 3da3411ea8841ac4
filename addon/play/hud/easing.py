"""Curves from 0 to 1. Each takes any number, and holds its ends."""


def clamp(share: float) -> float:
    return 0.0 if share < 0 else 1.0 if share > 1 else share


def ease_out(share: float) -> float:
    return 1 - (1 - clamp(share)) ** 3


def overshoot(share: float) -> float:
    left = 1 - clamp(share)
    return 1 - 3.2 * left**3 + 2.2 * left**2
