"""A model in black on white at 64×64, and the slot's limits on how that reads."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..core import measure, raster
from ..core.findings import Finding
from ..core.model import Model, Node
from ..core.png import to_png
from ..core.pose import Surface
from ..slots.spec import Spec
from . import shapes
from .subject import Subject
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


def _setting(spec: Spec, view: str, key: str, default: Any = None) -> Any:
    """The view's own value, or else the one for both views."""
    given = (getattr(table, key) for table in (getattr(spec.silhouette, view), spec.silhouette))
    return next((value for value in given if value is not None), default)


def _picture(points: np.ndarray, triangles: np.ndarray, spec: Spec, view: str) -> np.ndarray:
    """Framed to hold all the points, whichever triangles are drawn."""
    yaw, pitch = VIEWS[view]
    fine = _draw(points, triangles, raster.view_axes(yaw + _HEADINGS.get(spec.forward, 0.0), pitch))
    covered = fine.reshape(SIZE, SAMPLES, -1).sum(axis=1).reshape(SIZE, SIZE, SAMPLES).sum(axis=2)
    return 2 * covered >= SAMPLES**2


def silhouettes(points: np.ndarray, triangles: np.ndarray, spec: Spec) -> dict[str, np.ndarray]:
    """Each view as 64×64 bools, True where the model is; the model fills the picture."""
    return {view: _picture(points, triangles, spec, view) for view in VIEWS}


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
            limits = _setting(spec, view, name)
            if limits and not limits[0] <= (value := take(mask)) <= limits[1]:
                yield Finding(
                    spec.silhouette_severity,
                    f"silhouette.{name}",
                    f"The {view.replace('_', '-')} silhouette has {phrase.format(value)}; "
                    f"the slot wants {span(limits)}.",
                    figure(value),
                    span(limits),
                    raise_it if value < limits[0] else lower_it,
                )


def clearance(subject: Subject, node: Node, view: str) -> float:
    """How clear a part stands. What hangs from it, as a jaw does from a head, does not count against it."""
    triangles, own = subject.surface.triangles, subject.part(node)
    family = np.concatenate([own, subject.surface.part(node, with_children=True)])
    chosen = np.isin(triangles[:, 0], own), ~np.isin(triangles[:, 0], family)
    return shapes.clearance(*(_picture(subject.standing, triangles[c], subject.spec, view) for c in chosen))


def check_clear_parts(subject: Subject) -> Iterator[Finding]:
    for view in VIEWS:
        for pattern, least in _setting(subject.spec, view, "clear", {}).items():
            shares = {node.name: clearance(subject, node, view) for node in subject.named(pattern)}
            for name, share in (shares or {pattern: 0.0}).items():
                if share < least:
                    yield Finding(
                        subject.spec.silhouette_severity,
                        "silhouette.clear",
                        f'In the {view.replace("_", "-")} silhouette, {share:.0%} of the outline of "{name}" '
                        f"stands clear; the slot wants {least:.0%}.",
                        figure(share),
                        least,
                        "Lengthen it or move it out from the rest, until white shows on both sides."
                        if shares
                        else f'Give that bone or object a name that fits "{pattern}".',
                        where={"parts": [name]} if shares else None,
                    )
