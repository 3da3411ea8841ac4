"""The robot."""

from .robot_bones import MOUTH, skeleton

__all__ = ["MOUTH", "skeleton"]
