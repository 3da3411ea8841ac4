"""Turns frames of any length into whole steps."""

# A longer frame slows the game down, rather than making the next frame longer still.
LONGEST_FRAME = 0.25


class Clock:
    def __init__(self, rate: int) -> None:
        self.rate = rate
        self.share = 0.0  # how far the present is between the last step and the next

    def advance(self, seconds: float, speed: float = 1.0) -> int:
        """How many steps are due."""
        self.share += min(max(seconds, 0.0), LONGEST_FRAME) * speed * self.rate
        steps = int(self.share + 1e-9)
        self.share = max(self.share - steps, 0.0)
        return steps
