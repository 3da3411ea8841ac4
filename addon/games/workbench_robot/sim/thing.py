"""One loose thing: a bolt, a crate or the ball. To the rules each is an upright cylinder."""

import math
from dataclasses import dataclass

from ....play.rules import Models
from .intent import Disc, Point
from .layout import size
from .space import Place


@dataclass(eq=False)
class Thing:
    key: str
    x: float
    z: float
    yaw: float = 0.0
    y: float = 0.0  # of its underside
    radius: float = 0.0
    height: float = 0.0
    velocity: Place = (0.0, 0.0)
    rise: float = 0.0
    spin: float = 0.0
    rolled: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)  # the ball's rotation
    holder: str = ""  # "hand" or "mouth"
    goal: Place | None = None  # where it is sliding to, having been let go where it cannot rest
    nest: "Thing | Disc | None" = None  # the crate that it is on, or the jar or bowl that it is in
    resting: bool = True
    asked: bool = False  # placed by the player, for the robot to deal with

    def __post_init__(self) -> None:
        self.kind = self.key.partition(".")[0]

    def measure(self, models: Models) -> None:
        width, self.height, length = size(models, self.kind)
        self.radius = (math.hypot(width, length) * 0.96 if self.kind == "crate" else max(width, length)) / 2

    @property
    def place(self) -> Place:
        return self.x, self.z

    @property
    def centre(self) -> Point:
        return self.x, self.y + self.height / 2, self.z

    @property
    def speed(self) -> float:
        return math.hypot(*self.velocity)

    @property
    def disc(self) -> Disc:
        return Disc(self.x, self.z, self.radius, self.y + self.height)

    @property
    def bite(self) -> tuple[float, float]:
        """How far ahead of the mouth its middle is held, and how far below: a crate goes by its top edge."""
        forward, down = {"bolt": (0.0, 0.0), "ball": (0.3, 0.25), "crate": (0.4, 0.38)}[self.kind]
        return forward * self.height, down * self.height

    def move(self, x: float, z: float) -> None:
        far = math.hypot(x - self.x, z - self.z)
        if self.kind == "ball" and far > 1e-9 and self.holder != "mouth":
            half = far / self.radius / 2
            a, c = (z - self.z) / far * math.sin(half), (self.x - x) / far * math.sin(half)
            d, (i, j, k, w) = math.cos(half), self.rolled
            self.rolled = (
                d * i + a * w - c * j,
                d * j + c * i - a * k,
                d * k + c * w + a * j,
                d * w - a * i - c * k,
            )
        self.x, self.z = x, z

    def state(self) -> tuple[float, ...]:
        if self.kind != "ball":
            return self.x, self.y, self.z, 0.0, math.sin(self.yaw / 2), 0.0, math.cos(self.yaw / 2)
        # It turns about its middle, but the model's origin is at its foot.
        (i, j, k, w), half = self.rolled, self.height / 2
        up = 2 * (i * j - k * w), 1 - 2 * (i * i + k * k), 2 * (j * k + i * w)
        return self.x - up[0] * half, self.y + half - up[1] * half, self.z - up[2] * half, i, j, k, w
