"""Size, room to move, and ratios between parts."""

from collections.abc import Iterator

import numpy as np

from ..core import measure
from ..core.findings import Finding
from .subject import Subject
from .wording import counted, figure, listed, metres, span

SLACK = 1.001  # a model scaled exactly to a limit must not fail by rounding
_ENDS = ("top", "bottom", "front", "back")


def check_sizes(subject: Subject) -> Iterator[Finding]:
    spec = subject.spec
    for name, axis in subject.spec.axes.items():
        size, wanted, most = float(subject.size[axis]), getattr(spec, name), getattr(spec, f"max_{name}")
        if wanted and abs(size - wanted) > wanted * (spec.tolerance + SLACK - 1):
            yield Finding(
                "error",
                f"size.{name}",
                f"The {name} is {metres(size)}; the slot wants {metres(wanted)}, "
                f"give or take {spec.tolerance:.0%}.",
                figure(size),
                figure(wanted),
                f"Bring the {name} to between {metres(wanted * max(0, 1 - spec.tolerance))} and "
                f"{metres(wanted * (1 + spec.tolerance))}, and check which way the model faces.",
            )
        if most and size > most * SLACK:
            yield Finding(
                "error",
                f"size.max_{name}",
                f"The {name} is {metres(size)}; the slot allows {metres(most)}.",
                figure(size),
                figure(most),
                f"Take {metres(size - most)} off the {name}, or scale the model to {most / size:.0%}.",
            )


def check_footprint(subject: Subject) -> Iterator[Finding]:
    spec = subject.spec
    if not (spec.lane or spec.turning_circle):
        return
    lane, circle = measure.lane_needs(measure.footprint(subject.surface, spec.clips), spec.axes["width"])
    for check, need, most, purpose, culprits in (
        ("size.lane", lane, spec.lane, "to go straight", "arms or wings"),
        ("size.turning_circle", circle, spec.turning_circle, "to turn round", "tail or limbs"),
    ):
        if most and need > most * SLACK:
            yield Finding(
                "error",
                check,
                f"The model needs {metres(need)} {purpose}, clips included; the game has {metres(most)}.",
                figure(need),
                figure(most),
                f"Keep the {culprits} closer to the pivot, or scale the model to {most / need:.0%}.",
            )


class _Unmeasurable(Exception):
    """Holds the finding's check, message and fix."""


def _term(subject: Subject, term: str) -> float:
    part, _, dimension = term.strip().rpartition(".")
    if dimension not in (*subject.spec.axes, *_ENDS):
        raise _Unmeasurable(
            "proportions.key",
            f'"{term.strip()}" does not end in height, width, length, top, bottom, front or back',
            'In slots.toml, write a key such as "head.height / height".',
        )
    surface, nodes = subject.surface, subject.model.nodes
    vertices = np.arange(surface.vertex_count)
    if part:
        node = subject.model.node(part)
        vertices = subject.part(node) if node else vertices[:0]
    if not len(vertices):
        parts = listed(nodes[i].name for i in np.unique(surface.owners))
        raise _Unmeasurable(
            "proportions.part",
            f'no bone or object named "{part}" has any vertices',
            f'Name that part "{part}". The model has {parts}.',
        )
    points, axes = subject.standing[vertices], subject.spec.axes
    if dimension in axes:
        return float(np.ptp(points[:, axes[dimension]]))
    ahead = points[:, axes["length"]] * (-1 if subject.spec.forward in ("-X", "-Z") else 1)
    along = points[:, 1] if dimension in ("top", "bottom") else ahead
    return float(along.max() if dimension in ("top", "front") else along.min())


def check_parts(subject: Subject) -> Iterator[Finding]:
    for pattern, limits in subject.spec.parts.items():
        count = sum(len(subject.part(node)) > 0 for node in subject.named(pattern))
        if not limits[0] <= count <= limits[1]:
            yield Finding(
                subject.spec.look_severity,
                "parts.count",
                f'The model has {counted(count, "part")} named "{pattern}"; the slot wants {span(limits)}.',
                count,
                span(limits),
                "Make each an object or a bone of its own, with a name that fits.",
            )


def check_ratios(subject: Subject) -> Iterator[Finding]:
    level, told = subject.spec.look_severity, set()
    for key, (low, high) in subject.spec.proportions.items():
        top, slash, bottom = key.partition(" / " if " / " in key else "/")
        try:
            above, below = _term(subject, top), _term(subject, bottom) if slash else 1.0
            if below == 0:
                raise _Unmeasurable("proportions.ratio", f"{bottom.strip()} is 0", "Give that part depth.")
        except _Unmeasurable as cause:
            check, why, fix = cause.args
            if why not in told:  # one missing part can be in many keys
                told.add(why)
                message = f'"{key}" cannot be measured: {why}.'
                yield Finding(level, check, message, None, span((low, high)), fix)
            continue
        value = above / below
        if not low - abs(low) * (SLACK - 1) <= value <= high + abs(high) * (SLACK - 1):
            yield Finding(
                level,
                "proportions.ratio",
                f'"{key}" is {value:.3g}; the slot wants {span((low, high))}.',
                figure(value),
                span((low, high)),
                f"Bring {top.strip()} from {metres(above)} to between {metres(low * below)} and "
                f"{metres(high * below)}.",
            )
