"""Fits a games table by the surface that is played on, whatever its rails, legs and lamp measure."""

import numpy as np

from ...core import transforms
from ...core.findings import Finding
from ...core.measure import standing
from ...core.model import Model
from ...core.playfield import find_bed
from ...core.pose import Surface
from ..spec import Playfield
from .forward import point_label
from .move import place, rescale

_ROUNDING = 1e-4


def fit_playfield(model: Model, field: Playfield, resize: bool) -> list[Finding]:
    """A model with no such surface stays as it is, and the check says so."""
    surface = Surface(model)
    bed = find_bed(standing(surface)[surface.triangles].astype(float), field.ball_share)
    if bed is None:
        return []
    factor = field.length / bed.length if resize else 1.0
    steps = []
    if bed.yaw:
        steps.append(f"turned by {-np.degrees(bed.yaw):.3g}°")
    if abs(factor - 1) > _ROUNDING:
        steps.append(f"scaled by {factor:.4g}")
    turn = transforms.turn((0, 1, 0), -bed.yaw)
    offset = (0, field.bed, 0) - transforms.rotation_matrix(turn) @ bed.centre * factor
    if np.abs(offset).max() > _ROUNDING:
        steps.append(f"moved by {point_label(offset)}")
    if not steps:
        return []
    rescale(model, factor)
    place(model, turn, offset)
    found = f"Its playing surface was {bed.length:.4g} by {bed.width:.4g} between the cushions"
    return [Finding("note", "fit.playfield", f"{found}: {', '.join(steps)}.")]
