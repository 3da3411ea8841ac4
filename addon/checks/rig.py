"""Bones, sockets, clips and skin."""

from collections.abc import Iterator

import numpy as np

from ..core.findings import Finding, remedy
from ..core.model import Model
from ..core.pose import Piece, frames, influences
from ..slots.spec import Spec
from .subject import Subject
from .wording import counted, figure, listed, metres

MOST_INFLUENCES = 4
# An edge has torn when it grows both by this share of the model's stature and to this many times its length.
TEAR_GROWTH, TEAR_RATIO = 0.15, 8.0
SEAM_GAP = 0.01  # of stature
WATCHED_EDGES = 1500  # those whose ends are weighted most differently; no others can stretch as far


def check_names(model: Model, spec: Spec) -> Iterator[Finding]:
    joints = set(model.bones)
    bones = [bone.name for bone in model.bones]
    # Objects that a clip moves serve as bones in a model of rigid parts.
    bones += [track.node.name for clip in model.clips for track in clip.tracks]
    empties = [node.name for node in model.nodes if not node.mesh and node not in joints]
    clips = [clip.name for clip in model.clips]
    for kind, wanted, present, offered, fix in (
        ("bone", spec.bones, bones, bones, "Add or rename bones to match, letter for letter."),
        (
            "socket",
            spec.sockets,
            [node.name for node in model.nodes],
            empties,
            "Add an empty of that name, or place it under [sockets] in the slot's .toml.",
        ),
        (
            "clip",
            spec.clips,
            clips,
            clips,
            "Add an action of that name, or choose one under [clips] in the slot's .toml.",
        ),
    ):
        if missing := [name for name in wanted if name not in present]:
            choices = {name: name for name in offered} if kind == "clip" else None
            label = f"{'Choose' if choices else 'Move'} {missing[0]}"
            yield Finding(
                "error",
                f"rig.{kind}s",
                f"{counted(len(missing), f'{kind} is', f'{kind}s are')} missing: {listed(missing)}. "
                f"The model has {listed(offered)}.",
                len(wanted) - len(missing),
                len(wanted),
                fix,
                remedy(label, f"{kind}s.{missing[0]}", choices) if choices or kind == "socket" else None,
            )


def _skinned(subject: Subject) -> list[Piece]:
    return [piece for piece in subject.surface.pieces if piece.node.skin]


def _influences(piece: Piece) -> tuple[np.ndarray, np.ndarray]:
    if "JOINTS_0" in piece.primitive.attributes:
        return influences(piece.primitive)
    count = piece.vertices.stop - piece.vertices.start
    return np.zeros((count, 1), int), np.zeros((count, 1))


def check_weights(subject: Subject) -> Iterator[Finding]:
    loose, crowded, most = [], [], 0
    for piece in _skinned(subject):
        joints, weights = _influences(piece)
        # Blender's exporter hangs vertices that have no weights on a bone of this name.
        real = np.array([j.name != "neutral_bone" for j in piece.node.skin.joints] if piece.node.skin else [])
        counts = ((weights > 0) & real.take(joints, mode="clip")).sum(axis=1)
        most = max(most, int(counts.max(initial=0)))
        for found, wrong in ((loose, counts == 0), (crowded, counts > MOST_INFLUENCES)):
            if wrong.any():
                found.append((piece.node.name, int(wrong.sum())))
    if loose:
        count = sum(count for _, count in loose)
        yield Finding(
            "warning",
            "rig.unweighted",
            f"{counted(count, 'vertex follows', 'vertices follow')} no bone, "
            f"in {listed(name for name, _ in loose)}.",
            count,
            0,
            "In Edit Mode, use Select > Select All by Trait > Ungrouped Vertices, and assign them to a bone.",
            where={"vertices": "unweighted"},
        )
    if crowded:
        yield Finding(
            "warning",
            "rig.influences",
            f"{counted(sum(count for _, count in crowded), 'vertex follows', 'vertices follow')} up to "
            f"{most} bones, in {listed(name for name, _ in crowded)}; most engines use {MOST_INFLUENCES}.",
            most,
            MOST_INFLUENCES,
            f"In Weight Paint, use Weights > Limit Total with {MOST_INFLUENCES}, then Normalize All.",
            where={"vertices": "influences"},
        )


def _watched(subject: Subject) -> tuple[np.ndarray, np.ndarray]:
    """Edges and seams that might tear, as pairs of the surface's vertices, and which of them are seams."""
    # Each bone gets a fixed random point, and each vertex their blend: like weights give like points.
    blends = np.zeros((subject.surface.vertex_count, 4), np.float32)
    edges, seams = [np.zeros((0, 2), int)], [np.zeros((0, 2), int)]
    for piece in _skinned(subject):
        joints, weights = _influences(piece)
        marks = np.random.default_rng(0).normal(size=(int(joints.max(initial=0)) + 1, 4)).astype(np.float32)
        blends[piece.vertices] = np.einsum("vj,vjk->vk", weights, marks[joints])
        corners = subject.surface.triangles[piece.triangles]
        edges.append(np.column_stack([corners.ravel(), np.roll(corners, -1, axis=1).ravel()]))
        if piece.node.mesh and piece.primitive is piece.node.mesh.primitives[0]:
            seams.append(subject.topologies[piece.node.mesh].seams() + piece.vertices.start)
    chosen = []
    for pairs in (np.vstack(edges), np.vstack(seams)):
        apart = blends.take(pairs[:, 0], axis=0) - blends.take(pairs[:, 1], axis=0)
        unlike = np.einsum("ek,ek->e", apart, apart)
        differing = np.flatnonzero(unlike > 1e-6)
        chosen.append(pairs[differing[np.argsort(-unlike[differing], kind="stable")[:WATCHED_EDGES]]])
    return np.vstack(chosen), np.repeat([False, True], [len(pairs) for pairs in chosen])


def check_tears(subject: Subject) -> Iterator[Finding]:
    if not subject.model.clips:
        return
    pairs, seam = _watched(subject)
    if not len(pairs):
        return
    vertices, places = np.unique(pairs.ravel(), return_inverse=True)

    def lengths(poses: np.ndarray) -> np.ndarray:
        by_vertex = poses.transpose(1, 0, 2)
        apart = by_vertex[places[0::2]] - by_vertex[places[1::2]]
        return np.sqrt(np.einsum("etk,etk->et", apart, apart))

    rest = lengths(subject.surface.through(None, [0.0], vertices))[:, 0]
    stretched = np.maximum(rest + TEAR_GROWTH * subject.stature, rest * TEAR_RATIO)
    limits = np.where(seam, rest + SEAM_GAP * subject.stature, stretched)
    torn = []
    for clip in subject.model.clips:
        times = frames(clip, most=13)
        posed = lengths(subject.surface.through(clip, times, vertices))
        excess = posed - limits[:, None]
        edge, frame = divmod(int(excess.argmax()), len(times))
        if excess[edge, frame] > 0:
            torn.append((excess[edge, frame], clip.name, times[frame], edge, float(posed[edge, frame])))
    if torn:
        _, name, time, edge, length = max(torn)
        what = "a seam opens by" if seam[edge] else f"an edge of {metres(float(rest[edge]))} stretches to"
        movers = list(dict.fromkeys(subject.mover(vertex) for vertex in pairs[edge]))
        bones = " and ".join(f'"{mover}"' for mover in movers)
        yield Finding(
            "warning",
            "rig.tear",
            f"The skin tears in {listed(clip for _, clip, *_ in torn)}: {what} {metres(length)} "
            f'at {time:.2f} s of "{name}".',
            figure(length),
            figure(float(limits[edge])),
            f"Give both sides of the seam at {bones} the same weights."
            if seam[edge]
            else f"Remove stray weights of {bones}, or smooth the weights there.",
            where={"parts": movers, "clip": name, "time": figure(float(time))},
        )
