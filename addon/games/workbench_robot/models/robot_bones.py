"""Where the robot's joints are when it stands at rest."""

from ....modelling.rig import Skeleton

FOOT_RADIUS = 0.0115
# Each leg's side (left is +X) and end (the front is +Z).
LEGS = {"FL": (1, 1), "FR": (-1, 1), "BL": (1, -1), "BR": (-1, -1)}
# The centre of a thing held between the mouth plates. It moves with the head.
MOUTH = (0.0, 0.1915, 0.168)


def skeleton() -> Skeleton:
    """All four knees point backwards, so the legs fold flat along the flanks without meeting."""
    bones: dict[str, tuple[str | None, tuple[float, float, float]]] = {
        "body": (None, (0, 0.13, 0)),
        "neck": ("body", (0, 0.148, 0.07)),
        "head": ("neck", (0, 0.204, 0.108)),
        "jaw": ("head", (0, 0.192, 0.124)),
        "antenna": ("head", (-0.022, 0.249, 0.108)),
        "antenna.tip": ("antenna", (-0.022, 0.265, 0.104)),
        "tail": ("body", (0, 0.146, -0.086)),
    }
    for leg, (side, end) in LEGS.items():
        x, z = 0.064 * side, 0.06 * end
        bones[f"upper.{leg}"] = ("body", (x, 0.116, z))
        bones[f"lower.{leg}"] = (f"upper.{leg}", (x, 0.065, z - 0.034))
        bones[f"foot.{leg}"] = (f"lower.{leg}", (x, FOOT_RADIUS, z))
    return Skeleton(bones)
