"""A model in black on white at 64×64, and the slot's limits on how that reads."""

from collections.abc import Iterator

import numpy as np

from ..core import measure, raster
from ..core.findings import Finding
from ..core.model import Model
from ..core.png import to_png
from ..core.pose import Surface
from ..slots.spec import Spec
from . import shapes
from .wording import figure, span

SIZE = 64
SAMPLES = 4  # along each side of a pixel, which is black when half of it is covered
MARGIN = 2 / SIZE
VIEWS = {"side": (90.0, 0.0), "three_quarter": (45.0, 10.0)}  # degrees round from the front, and above
_HEADINGS = {"+X": 90.0, "-Z": 180.0, "-X": 270.0}

# For each measure: how it is taken, its name in a message, and the fix when it is too low and too high.
_MEASURES = {
    "fill": (
        shapes.fill,
        "a fill of {:.3g}",
        "Thicken the body and limbs, or shorten thin parts that stick far out.",
        "Open up the outline: part the limbs from the body and vary its width.",
    ),
    "masses": (
        shapes.masses,
        "a count of {} for separate masses",
        "Make the parts stand apart: narrow the neck, part the legs, lengthen the tail.",
        "Merge or remove small parts that stick out, so that the main ones read.",
    ),
    "gaps": (
        shapes.gaps,
        "a count of {} for gaps",
        "Widen the spaces between the legs, under the arms and at the neck to two pixels or more.",
        "Close small holes and notches, so that the outline reads as one shape.",
    ),
}


def _draw(
    points: np.ndarray, triangles: np.ndarray, axes: np.ndarray, frame: np.ndarray | None = None
) -> np.ndarray:
    size = SIZE * SAMPLES
    screen = raster.to_screen(points @ axes.T, size, MARGIN, None if frame is None else frame @ axes.T)
    return raster.coverage(screen, triangles, size)


def silhouettes(points: np.ndarray, triangles: np.ndarray, forward: str = "+Z") -> dict[str, np.ndarray]:
    """Each view as 64×64 bools, True where the model is; the model fills the picture."""
    pictures = {}
    for view, (yaw, pitch) in VIEWS.items():
        fine = _draw(points, triangles, raster.view_axes(yaw + _HEADINGS.get(forward, 0.0), pitch))
        covered = fine.reshape(SIZE, SAMPLES, -1).sum(axis=1).reshape(SIZE, SIZE, SAMPLES).sum(axis=2)
        pictures[view] = 2 * covered >= SAMPLES**2
    return pictures


def silhouette_png(mask: np.ndarray) -> bytes:
    return to_png(np.where(mask, 0, 255).astype(np.uint8))


def silhouette_hex(mask: np.ndarray) -> str:
    """One bit a pixel, row by row, as `check_likeness` takes it."""
    return np.packbits(mask).tobytes().hex()


def silhouette_kept(before: Model, after: Model) -> float:
    """From 0 to 1: how far two versions of a model overlap, in the worst of front, side and three-quarter."""
    surfaces = Surface(before), Surface(after)
    poses = [measure.standing(surface) for surface in surfaces]
    frame, overlaps = np.vstack(poses), []
    for angles in ((0.0, 0.0), *VIEWS.values()):
        axes = raster.view_axes(*angles)
        a, b = (_draw(pose, s.triangles, axes, frame) for pose, s in zip(poses, surfaces, strict=True))
        overlaps.append((a & b).sum() / (a | b).sum() if (a | b).any() else 1.0)
    return float(min(overlaps))


def check_silhouettes(spec: Spec, pictures: dict[str, np.ndarray]) -> Iterator[Finding]:
    for view, mask in pictures.items():
        for name, (take, phrase, raise_it, lower_it) in _MEASURES.items():
            limits = getattr(getattr(spec.silhouette, view), name) or getattr(spec.silhouette, name)
            if limits and not limits[0] <= (value := take(mask)) <= limits[1]:
                yield Finding(
                    spec.look_severity,
                    f"silhouette.{name}",
                    f"The {view.replace('_', '-')} silhouette has {phrase.format(value)}; "
                    f"the slot wants {span(limits)}.",
                    figure(value),
                    span(limits),
                    raise_it if value < limits[0] else lower_it,
                )
