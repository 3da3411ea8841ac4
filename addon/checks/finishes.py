"""What a model's visible surface is painted with: how much of each finish there is, and where."""

from collections.abc import Iterator

import numpy as np

from ..core import raster
from ..core.findings import Finding
from ..core.graph import components
from ..core.measure import standing_clip
from ..core.model import Node
from ..core.paint import Paint
from ..core.pose import world_matrices
from ..slots.spec import FinishLimits
from .subject import Subject
from .wording import counted, figure, listed, metres, span

SIZE = 128
VIEWS = [(yaw + 22.5, 20.0) for yaw in range(0, 360, 45)]  # degrees round from the front, and above
# Colours are compared by the logarithms of their channels, in which shade is one step down in all three.
HUE = 0.12  # the most that the channels' steps may differ from their mean
DARKER, LIGHTER = 0.85, 0.15  # the most that their mean may be, down and up
TONE_WEIGHT = 0.2  # of brightness against hue, in choosing between two finishes that both match
BLACK = 0.04  # added to each channel, as a dark colour's hue is mostly noise
STRAY = 0.02  # the share of a finish that may be out of place: a texture blurs where two colours meet
PATCH_GAP = 0.025  # as a share of the model's longest side
SMALLEST_PATCH = 0.1  # as a share of the largest


def _seen(subject: Subject) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pixel of the model in every view: its base colour in sRGB, its place and its triangle."""
    points, triangles = subject.standing, subject.surface.triangles
    paint, colours, places, faces = Paint(subject.surface), [], [], []
    # One scale for all views, so that each pixel stands for the same area.
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    frame = np.outer((-1, 1), np.ones(3)) * np.linalg.norm(points - middle, axis=1).max()
    for view in VIEWS:
        screen = raster.to_screen((points - middle) @ raster.view_axes(*view).T, SIZE, 0, frame)
        planes = raster.Planes(screen, triangles)
        nearest, _ = raster.nearest(screen, triangles, SIZE)
        y, x = np.nonzero(nearest >= 0)
        at = np.array([nearest[y, x], x, y])
        colours.append(paint.finish(planes, at).colour.T)
        places.append(planes.blend(points.T, *at).T)
        faces.append(at[0])
    linear = np.vstack(colours).clip(0, 1)
    srgb = np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return srgb, np.vstack(places), np.concatenate(faces)


def _matched(colours: np.ndarray, wanted: list[str]) -> np.ndarray:
    """The index of the finish that each colour is, or is a shade of; -1 where there is none."""
    swatches = np.array([list(bytes.fromhex(colour.removeprefix("#"))) for colour in wanted]) / 255
    steps = np.log(colours[:, None] + BLACK) - np.log(swatches + BLACK)
    tone = steps.mean(axis=2)
    hue = np.abs(steps - tone[..., None]).max(axis=2)
    match = (hue <= HUE) & (tone >= -DARKER) & (tone <= LIGHTER)
    cost = np.where(match, hue + TONE_WEIGHT * np.abs(tone), np.inf)
    return np.where(match.any(axis=1), cost.argmin(axis=1), -1)


def _patches(places: np.ndarray, gap: float) -> int:
    """Groups of points in touching cells of this size, specks aside."""
    if not len(places):
        return 0
    cells = ((places - places.min(axis=0)) / gap).astype(np.int64) + 1
    strides = (cells.max() + 2) ** np.arange(3)
    keys, sizes = np.unique(cells @ strides, return_counts=True)
    around = keys[:, None] + strides @ np.mgrid[-1:2, -1:2, -1:2].reshape(3, -1)
    cell, way = np.nonzero(np.isin(around, keys))
    groups = np.bincount(components(len(keys), cell, np.searchsorted(keys, around[cell, way])), sizes)
    return int((groups >= SMALLEST_PATCH * groups.max()).sum())


def _in_place(subject: Subject, limits: FinishLimits, places: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """Whether each point is on one of the finish's parts or near one of its joints."""
    model, allowed = subject.model, np.zeros(len(places), bool)
    for node in subject.named(*limits.on):
        allowed |= np.isin(subject.surface.triangles[faces, 0], subject.part(node))
    origins = world_matrices(model, standing_clip(model))[0, :, :3, 3]
    origin: dict[Node, np.ndarray] = dict(zip(model.nodes, origins, strict=True))
    for pattern, reach in limits.near.items():
        for node in subject.named(pattern):
            allowed |= np.linalg.norm(places - origin[node], axis=1) <= reach
    return allowed


def check_finishes(subject: Subject) -> Iterator[Finding]:
    spec, level = subject.spec, subject.spec.look_severity
    if not spec.finishes:
        return
    colours, places, faces = _seen(subject)
    finish, total = _matched(colours, [f.colour for f in spec.finishes.values()]), max(1, len(colours))
    if (other := (finish < 0).sum() / total) > spec.other_finishes:
        commonest, counts = np.unique(np.rint(colours[finish < 0] * 15), axis=0, return_counts=True)
        yield Finding(
            level,
            "finish.other",
            f"{other:.1%} of the visible surface has none of the slot's finishes, most of it about "
            f"#{bytes((commonest[counts.argmax()] * 17).astype(np.uint8)).hex()}; "
            f"the slot allows {spec.other_finishes:.0%}.",
            figure(other),
            spec.other_finishes,
            f"Keep to {', '.join(f'{name} ({f.colour})' for name, f in spec.finishes.items())}.",
        )
    for index, (name, limits) in enumerate(spec.finishes.items()):
        own = finish == index
        if limits.share and not limits.share[0] <= (share := own.sum() / total) <= limits.share[1]:
            yield Finding(
                level,
                "finish.share",
                f'"{name}" covers {share:.1%} of the visible surface; '
                f"the slot wants {limits.share[0]:.1%} to {limits.share[1]:.1%}.",
                figure(share),
                span(limits.share),
                f"Paint {'more' if share < limits.share[0] else 'less'} of the model {limits.colour}.",
            )
        if limits.patches and not (
            limits.patches[0]
            <= (patches := _patches(places[own], PATCH_GAP * subject.size.max()))
            <= limits.patches[1]
        ):
            yield Finding(
                level,
                "finish.patches",
                f'"{name}" shows in {counted(patches, "patch", "patches")}; '
                f"the slot wants {span(limits.patches)}.",
                patches,
                span(limits.patches),
                f"Paint {'more' if patches < limits.patches[0] else 'fewer'} separate areas {limits.colour}.",
            )
        if (limits.on or limits.near) and own.any():
            astray = faces[own][~_in_place(subject, limits, places[own], faces[own])]
            if (share := len(astray) / own.sum()) > STRAY:
                movers = listed(map(subject.mover, subject.surface.triangles[np.unique(astray), 0]))
                homes = [f'on "{part}"' for part in limits.on]
                homes += [f'within {metres(reach)} of "{joint}"' for joint, reach in limits.near.items()]
                yield Finding(
                    level,
                    "finish.place",
                    f'{share:.0%} of "{name}" is out of place, on {movers}.',
                    figure(share),
                    STRAY,
                    f"Keep {limits.colour} {' or '.join(homes)}.",
                )
