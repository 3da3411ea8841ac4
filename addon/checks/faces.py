"""Faults in a model's numbers and triangles."""

from collections.abc import Iterator

import numpy as np

from ..core.findings import Finding
from ..core.model import Model
from .subject import Subject
from .wording import counted, listed

DEGENERATE_SHARE = 0.02  # a few come with most real files and harm nothing


def _arrays(model: Model) -> Iterator[tuple[str, np.ndarray]]:
    for mesh in model.meshes:
        for primitive in mesh.primitives:
            for table in (primitive.attributes, *primitive.targets):
                yield from ((f'{name} of "{mesh.name}"', values) for name, values in table.items())
    for node in model.nodes:
        yield f'the transform of "{node.name}"', np.concatenate([node.translation, node.rotation, node.scale])
    for skin in model.skins:
        yield "the bind pose", skin.inverse_binds
    for clip in model.clips:
        keys = [array.ravel() for track in clip.tracks for array in (track.times, track.values)]
        yield f'the clip "{clip.name}"', np.concatenate([np.zeros(0), *keys])


def check_numbers(model: Model) -> Iterator[Finding]:
    bad = [(where, count) for where, values in _arrays(model) if (count := int((~np.isfinite(values)).sum()))]
    if bad:
        total = sum(count for _, count in bad)
        yield Finding(
            "error",
            "mesh.nan",
            f"{counted(total, 'number is', 'numbers are')} NaN or infinite, first in {bad[0][0]}.",
            total,
            0,
            "Delete or reset those vertices or keys. A zero scale or a failed modifier is the usual cause.",
        )


def check_degenerate(subject: Subject) -> Iterator[Finding]:
    counts = {mesh: int(topology.degenerate.sum()) for mesh, topology in subject.topologies.items()}
    if count := sum(counts.values()):
        total = sum(len(topology.triangles) for topology in subject.topologies.values())
        limit = int(total * DEGENERATE_SHARE)
        yield Finding(
            "warning" if count > limit else "note",
            "mesh.degenerate",
            f"{count:,} of {counted(total, 'triangle')} {'has' if count == 1 else 'have'} no area, "
            f"in {listed(mesh.name for mesh in counts if counts[mesh])}.",
            count,
            limit,
            "In Edit Mode, select all and use Mesh > Clean Up > Degenerate Dissolve.",
            where={"vertices": "degenerate"},
        )


def check_inside_out(subject: Subject) -> Iterator[Finding]:
    culled, drawn = [], []
    for mesh, topology in subject.topologies.items():
        ends = np.cumsum([len(primitive.triangles) for primitive in mesh.primitives])
        for primitive, flipped in zip(mesh.primitives, np.split(topology.inside_out(), ends), strict=False):
            if flipped.any():
                two_sided = primitive.material and primitive.material.json.get("doubleSided")
                (drawn if two_sided else culled).append((mesh.name, int(flipped.sum())))
    if found := culled or drawn:
        count = sum(count for _, count in found)
        effect = "A game shows holes there." if culled else "A double-sided material hides that."
        yield Finding(
            "warning" if culled else "note",
            "mesh.inside_out",
            f"{counted(count, 'triangle is', 'triangles are')} inside out, "
            f"in {listed(name for name, _ in found)}. {effect}",
            count,
            0,
            "In Edit Mode, select all and use Mesh > Normals > Recalculate Outside.",
            where={"vertices": "inside_out"},
        )
