"""The steps of a fit, in order, and the ones about size and place."""

from dataclasses import dataclass, field, replace

import numpy as np

from ...core import transforms
from ...core.findings import Finding, Level, Refusal, remedy
from ...core.measure import bounds, extent, footprint, lane_needs, standing
from ...core.model import Json, Model
from ...core.pose import Surface
from ..rigging.run import add_rig
from ..spec import Sidecar, Spec
from .clips import match_clips, offer_clips
from .forward import Facing, axis_label, gltf_axis, guess_forward, point_label, turn_between, turns_from
from .level import lay_level
from .mend import PRUNED_SHAPES, drop_loose_objects, drop_objects, drop_own_gun, mend
from .move import place, rescale
from .playfield import fit_playfield
from .retarget import as_modelled, retarget
from .root_motion import hold_in_place
from .sockets import add_sockets, find_joint
from .stand_ins import add_stand_ins

# An origin this near the middle, as a share of the model's size, was put there on purpose.
_NEAR_ENOUGH = 0.1
_ROUNDING = 1e-3


@dataclass
class Fit:
    """Changes its model in place."""

    model: Model
    spec: Spec  # afterwards, with the sizes that the model was really fitted to
    sidecar: Sidecar = field(default_factory=Sidecar)
    findings: list[Finding] = field(default_factory=list)
    outline: np.ndarray | None = None  # afterwards, the model's footprint if the fit had to measure it
    _scale: float = 1.0  # that brought it to the slot's size
    _bound: tuple[list[object], Surface] | None = None

    def run(self) -> "Fit":
        model, sidecar = self.model, self.sidecar
        self.findings += drop_objects(model, sidecar.drop or ()) + mend(model)
        in_file = [clip.name for clip in model.clips]
        self.findings += match_clips(model, self.spec, sidecar.clips)
        given = {"author": sidecar.author, "licence": sidecar.licence, "source": sidecar.source}
        model.credits |= {key: value for key, value in given.items() if value}
        if not self._is_finite():
            return self  # nothing can be measured; the checks say where the NaN is
        if sidecar.height:
            self.spec = replace(self.spec, height=sidecar.height, width=None, length=None, resize=True)
        if self.spec.shape in PRUNED_SHAPES and sidecar.drop is None:
            self.findings += drop_loose_objects(model)
        with as_modelled(model, self.spec):
            self._face_forward()
        if self.spec.shape == "hull" and sidecar.drop is None:
            self.findings += drop_own_gun(model)  # only now, as it shows which way the hull faces
        self.findings += retarget(model, self.spec)  # before the size, which is measured in "idle"
        self._resize()
        self._set_pivot()
        if self.spec.playfield:
            resize = self.spec.resize and not sidecar.height
            self.findings += fit_playfield(model, self.spec.playfield, resize)
        travelled = self._hold_in_place()
        self._rig()
        self.findings += add_stand_ins(model, self.spec)
        shrunk = self._shrink_to_fit()
        self._say_scale(self._scale * shrunk)
        for name, metres in travelled.items():
            if clip := model.clip(name):
                clip.extras["speed"] = round(metres * shrunk / clip.duration, 4)
        self.findings += add_sockets(model, self.spec, sidecar.sockets)
        self.findings = [offer_clips(finding, self.spec, in_file) for finding in self.findings]
        return self

    def _say(self, level: Level, check: str, message: str, fix: str = "", cure: Json | None = None) -> None:
        self.findings.append(Finding(level, f"fit.{check}", message, fix=fix, remedy=cure))

    def _surface(self) -> Surface:
        """Turning and moving keep it. Any other step replaces a node or an array, and never writes in one."""
        parts: list[object] = [part for node in self.model.nodes for part in (node, node.mesh, node.skin)]
        parts += [a for each in self.model.primitives for a in (each.triangles, *each.attributes.values())]
        if not self._bound or [*map(id, parts)] != [*map(id, self._bound[0])]:
            self._bound = parts, Surface(self.model)
        return self._bound[1]

    def _is_finite(self) -> bool:
        tracks = (track.values for clip in self.model.clips for track in clip.tracks)
        return all(np.isfinite(array).all() for array in (self._surface().at(), *tracks))

    def _face_forward(self) -> None:
        if self.sidecar.up == "+Z":
            place(self.model, transforms.turn((1, 0, 0), -np.pi / 2))
            self._say("note", "up", "Stood the model up: it was saved with +Z up.")
        if self.spec.shape == "cannon" and not self.sidecar.forward:
            self.findings += lay_level(self.model)
        if self.spec.forward == "keep" and not self.sidecar.forward:
            return
        wanted = "+Z" if self.spec.forward == "keep" else gltf_axis(self.spec.forward)
        if self.sidecar.forward:
            facing = Facing(gltf_axis(self.sidecar.forward), "the slot's .toml")
        elif not (facing := guess_forward(self._surface(), self.spec.shape)):
            if self.spec.shape in ("any", "flat"):
                return
            facing = Facing("+Z", "glTF's convention, as its shape does not say")
        turned = facing.axis != wanted
        if turned:
            place(self.model, turn_between(facing.axis, wanted))
        faces = "Faces" if facing.sure else "Probably faces"
        self._say(
            "note" if facing.sure else "warning",
            "forward",
            f"{faces} {axis_label(facing.axis)}, going by {facing.reason}"
            + (f"; turned to face {axis_label(wanted)}." if turned else "."),
            'If not, set forward = "+X", "-X", "+Y" or "-Y" in the slot\'s .toml.'
            * (not self.sidecar.forward),
            remedy("Turn", "forward", turns_from(facing.axis)),
        )

    def _sized_side(self) -> str | None:
        return next((name for name in self.spec.axes if getattr(self.spec, name)), None)

    def _say_scale(self, factor: float) -> None:
        """Once, from the file's size to the final one, however many steps led there."""
        if (name := self._sized_side()) and self._scale != 1 and abs(factor - 1) > _ROUNDING:
            size = getattr(self.spec, name)
            self._say("note", "scale", f"Scaled by {factor:.4g}: {name} {size / factor:.4g} to {size:.4g}.")

    def _resize(self) -> None:
        name = self._sized_side()
        if name is None or not self.spec.resize:
            return
        size = extent(standing(self._surface()))
        measured, wanted = float(size[self.spec.axes[name]]), getattr(self.spec, name)
        flat = [side for side, axis in self.spec.axes.items() if size[axis] <= 1e-4 * size.max()]
        if name in flat or (flat and self.spec.shape != "flat"):
            raise Refusal(
                f"the model is flat: it has no {flat[0]}, so it cannot be fitted to a {name} of {wanted:g}.",
                'Give it depth. A slot for cards and signs takes shape = "flat".',
                "fit.flat",
            )
        if abs(wanted / measured - 1) > _ROUNDING:
            rescale(self.model, wanted / measured)
            self._scale *= wanted / measured

    def _set_pivot(self) -> None:
        if self.spec.pivot == "keep":
            return
        points = standing(self._surface())
        low, high = bounds(points)
        size, pivot = high - low, (low + high) / 2
        if self.spec.pivot == "ground":
            # It turns on its feet or tracks, however long its tail or gun.
            if self.spec.shape in ("creature", "barrel", "hull"):
                pivot = np.mean(bounds(points[points[:, 1] <= low[1] + 0.1 * size[1]]), axis=0)
            pivot = np.where(np.abs(pivot) < _NEAR_ENOUGH * size[[0, 2]].max(), 0, pivot)
            pivot[1] = low[1]
        elif self.spec.pivot == "joint":
            pivot, guesses = find_joint(self.model, self.spec, self.sidecar.joint)
            self.findings += guesses
        if np.abs(pivot).max() > _ROUNDING * size.max() / 10:
            place(self.model, offset=-pivot)
            moved = point_label(-pivot)
            self._say("note", "pivot", f"Moved by {moved} to put its {self.spec.pivot} pivot on the origin.")

    def _rig(self) -> None:
        wanted = self.spec.auto_rig if self.sidecar.auto_rig is None else self.sidecar.auto_rig
        if wanted and not self.model.skins and not self.model.clips:
            self.findings += add_rig(self.model, self.spec) + retarget(self.model, self.spec)
            self._resize()  # it now stands with its arms lowered

    def _hold_in_place(self) -> dict[str, float]:
        clips = [clip for name in self.spec.in_place if (clip := self.model.clip(name))]
        surface = self._surface() if clips else None
        travelled = {}
        for clip in clips:
            if surface and (metres := hold_in_place(surface, clip)):
                travelled[clip.name] = metres
                self._say("note", "root_motion", f'Took {metres:.3g} m of travel out of "{clip.name}".')
        return travelled

    def _shrink_to_fit(self) -> float:
        spec = self.spec
        limits = {name: getattr(spec, f"max_{name}") for name in self.spec.axes}
        limits |= {"animated width": spec.lane, "turning circle": spec.turning_circle}
        if not spec.resize or not any(limits.values()):
            return 1.0
        surface = self._surface()
        size = extent(standing(surface))
        needs = {name: float(size[axis]) for name, axis in self.spec.axes.items()}
        if spec.lane or spec.turning_circle:
            self.outline = footprint(surface, spec.clips)
            needs["animated width"], needs["turning circle"] = lane_needs(self.outline, spec.axes["width"])
        factor, name = min((limit / max(needs[name], 1e-9), name) for name, limit in limits.items() if limit)
        if factor >= 1 - 1e-6:
            return 1.0
        factor *= 1 - _ROUNDING
        rescale(self.model, factor)
        self.outline = None if self.outline is None else self.outline * factor
        sizes = {key: getattr(spec, key) * factor for key in self.spec.axes if getattr(spec, key)}
        self.spec = replace(spec, **sizes)
        message = (
            f"At full size its {name} was {needs[name]:.3g} and the game has room for {limits[name]:g}, "
            f"so it was scaled to {factor:.1%} of that: it is now {size[1] * factor:.3g} tall."
        )
        fix = "To keep it full size, make it more compact."
        self.findings.append(
            Finding("warning", "fit.shrunk", message, round(needs[name], 3), limits[name], fix)
        )
        return factor
