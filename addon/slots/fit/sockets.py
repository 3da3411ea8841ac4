"""Gives a model the sockets that its slot asks for: by name, from the sidecar, or from its shape."""

import numpy as np

from ...core import transforms
from ...core.findings import Finding, Level, Refusal, remedy
from ...core.measure import bounds, standing, standing_clip
from ...core.model import Model, Node
from ...core.pose import Surface, world_matrices
from ..spec import Spec
from ..tables import nearest
from .forward import AXES, end_of, gltf_axis, point_label, skin_points
from .names import letters, words

_MARKER_WORDS = {"socket", "sock", "marker", "empty", "locator", "point", "pos", "attach"}
_ALSO_CALLED = {
    "muzzle": ("fire", "shoot", "barrelend", "barreltip", "guntip", "gunend", "bulletspawn"),
    "mount": ("gunmount", "cannonmount", "turretmount", "weaponmount"),
    "joint": ("pivot", "hinge", "trunnion", "gunpivot", "cannonpivot", "barrelpivot"),
}
Choices = dict[str, str | tuple[float, float, float]]


def add_sockets(model: Model, spec: Spec, choices: Choices) -> list[Finding]:
    for name in choices:
        if name not in spec.sockets:
            fix = f"It asks for: {', '.join(spec.sockets) or 'no sockets'}."
            raise Refusal(f'sockets names "{name}", which the slot does not ask for.', fix, "toml.key")
    findings = []
    for name in spec.sockets:
        choice, level = choices.get(name), "note"
        if isinstance(choice, tuple):
            _put(model, name, np.array(choice))
            message = f'The socket "{name}" is where the slot\'s .toml puts it.'
        elif marker := _chosen(model, name, choice) if choice else _by_name(model, name):
            if marker.name == name:
                continue
            message = f'The socket "{name}" is at the file\'s "{marker.name}".'
            _retire(model, name)
            model.nodes.append(Node(name, marker))
        elif name.lower() in _GUESSES:
            guess, where = _GUESSES[name.lower()]
            point, level = guess(Surface(model), spec), "warning"
            _put(model, name, point)
            message = f'The file marks no "{name}", so it went to {where}, {point_label(point.round(3))}.'
        else:
            continue  # the rig check reports it
        fix = f"Add an empty named \"{name}\", or set sockets.{name} to glTF's [x, y, z] in the slot's .toml."
        findings.append(_movable(level, "fit.socket", message, "" if choice else fix, f"sockets.{name}"))
    return findings


def _movable(level: Level, check: str, message: str, fix: str, key: str) -> Finding:
    name = key.removeprefix("sockets.")
    return Finding(
        level, check, message, fix=fix, remedy=remedy(f"Move {name}", key), where={"parts": [name]}
    )


def find_joint(
    model: Model, spec: Spec, shares: tuple[float, ...] | None = None
) -> tuple[np.ndarray, list[Finding]]:
    """Where a gun turns: at its marker, at an origin that lies where a joint would, or near the breech."""
    if shares:
        low, high = bounds(standing(Surface(model)))
        told = _movable("note", "fit.joint", "The joint is where the slot's .toml puts it.", "", "joint")
        return low + (high - low) * shares, [told]
    if marker := _by_name(model, "joint"):
        return world_matrices(model, standing_clip(model))[0, model.nodes.index(marker), :3, 3], []
    surface, ahead = Surface(model), _ahead(spec)
    points, tip = standing(surface), _barrel_tip(surface, spec)
    length, width = np.ptp(points @ ahead), np.ptp(points @ np.cross(ahead, (0, 1, 0)))
    reach = tip @ ahead
    if 0.55 * length < reach < 1.02 * length and np.linalg.norm(tip - reach * ahead) < 0.02 * length:
        return np.zeros(3), []
    message = 'The file marks no "joint", so it turns on the barrel\'s axis, near the breech.'
    guessed = _movable("warning", "fit.joint", message, 'Add an empty named "joint".', "joint")
    return tip - ahead * (length - min(width, 0.3 * length)), [guessed]


def mark_joint(model: Model) -> None:
    """Gives a fitted gun a marker on its origin, where it turns."""
    marker = _by_name(model, "joint")
    if not marker or marker.name != "joint" or np.abs(marker.world_matrix()[:3, 3]).max() > 1e-3:
        _retire(model, "joint")
        model.nodes.append(Node("joint"))


def _chosen(model: Model, socket: str, name: str) -> Node:
    if node := model.node(name):
        return node
    close = nearest(name, (node.name for node in model.nodes))
    fix = f'Did you mean "{close}"?' if close else "Name an object or a bone, or give [x, y, z]."
    raise Refusal(f'sockets.{socket} names "{name}", which the model does not have.', fix, "toml.value")


def _by_name(model: Model, name: str) -> Node | None:
    def bare(parts: list[str]) -> str:
        return "".join(word for word in parts if word not in _MARKER_WORDS)

    # "muzzle.001" will do for "muzzle", but "seat_1" will not do for "seat_2".
    split = letters if letters(name) == words(name) else words
    # A mesh called Muzzle is a part, whose origin may be anywhere.
    markers = [node for node in model.nodes if not node.mesh]
    for wanted in (bare(split(name)), *_ALSO_CALLED.get(name.lower(), ())):
        if found := [node for node in markers if wanted and bare(split(node.name)) == wanted]:
            return min(found, key=lambda node: node.name != name)
    return model.node(name)


def _ahead(spec: Spec) -> np.ndarray:
    return np.array(AXES.get(gltf_axis(spec.forward), AXES["+Z"]))


def _barrel_tip(surface: Surface, spec: Spec) -> np.ndarray:
    points, ahead = standing(surface), _ahead(spec)
    if spec.shape == "cannon":
        return end_of(points, ahead)
    # Tracks and bumpers may reach further than the gun, but lower down.
    upper = points[points[:, 1] >= np.median(skin_points(surface)[:, 1])]
    reach, length = (upper @ ahead).max(), np.ptp(points @ ahead)
    foremost = upper[upper @ ahead > reach - 0.01 * length].mean(axis=0)
    near = (points @ ahead > reach - 0.04 * length) & (
        np.linalg.norm(points - foremost, axis=1) < 0.25 * length
    )
    rim = points[near] if near.any() else foremost[None]
    middle = (rim.min(axis=0) + rim.max(axis=0)) / 2
    return middle + ahead * (reach - middle @ ahead)


def _roof(surface: Surface, spec: Spec) -> np.ndarray:
    """The middle of the highest broad place along the spine. An antenna has too little skin to count."""
    skin, ahead = skin_points(surface), _ahead(spec)
    side = np.cross(ahead, (0, 1, 0))
    low, high = bounds(standing(surface))
    middle = (low + high) / 2
    off = np.abs(skin - middle) / np.maximum(high - low, 1e-9)
    spine = skin[(off @ np.abs(side) < 0.2) & (off @ np.abs(ahead) < 0.3)]
    spine = spine if len(spine) else skin
    top = np.median(spine[spine[:, 1] >= np.quantile(spine[:, 1], 0.85) - 1e-3 * (high - low)[1]], axis=0)
    return top + side * ((middle - top) @ side)


_GUESSES = {"muzzle": (_barrel_tip, "the tip of the barrel"), "mount": (_roof, "the top of the hull")}


def _retire(model: Model, name: str) -> None:
    for node in model.nodes:
        if node.name == name:
            node.name = f"{name}.old"


def _put(model: Model, name: str, point: np.ndarray) -> None:
    """Hangs a socket on whatever carries the nearest vertex, so that it follows a turret or a recoil."""
    surface = Surface(model)
    owner = int(surface.owners[np.linalg.norm(standing(surface) - point, axis=1).argmin()])
    carrier = world_matrices(model, standing_clip(model))[0, owner]
    local = np.linalg.pinv(carrier) @ transforms.compose(point, (0, 0, 0, 1))
    parent = model.nodes[owner]
    _retire(model, name)
    model.nodes.append(Node(name, parent, *transforms.decompose(local)))
