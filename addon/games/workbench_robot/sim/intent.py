"""What the robot's mind asks of its body, and the ground that the body has to keep to."""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float, float]
Posture = Literal["stand", "sit", "crouch", "brace", "peer", "fold"]


@dataclass
class Intent:
    """Any field may jump from one step to the next: the body eases. Places are the world's."""

    velocity: tuple[float, float] = (0.0, 0.0)  # x and z, any way; held to `Body.top_speed`
    heading: float | None = None  # the yaw to turn to; None keeps the one it has
    run: bool = False
    skid: bool = False  # brakes on locked feet if it is running, sliding about `Body.skid_length`
    look: Point | None = None  # None: it glances about by itself
    posture: Posture = "stand"  # sitting, crouched or folded it stays put; braced it pushes on slowly
    mouth: Point | None = None  # where to bring the mouth; see `Body.stand_off`
    jaw: float = 0.0  # 0 shut to 1 wide open
    paw: Point | None = None  # the nearer front foot's sole is laid here; see `Body.paw_stand_off`
    carried: Point | None = None  # where the hand holds its origin, which is under its feet
    cells: int = 4
    skill: float = 0.0
    load: float = 0.0  # 0 nothing, 0.15 a bolt, 1 a crate


@dataclass(frozen=True)
class Disc:
    x: float
    z: float
    radius: float
    height: float = 0.0  # of a platform's top
