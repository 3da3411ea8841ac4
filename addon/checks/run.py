"""Runs every check on one fitted model."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..core.findings import Finding
from ..core.model import Model
from ..slots.spec import Spec
from . import budget, faces, finishes, motion, playfield, proportions, rig
from .silhouette import (
    check_clear_parts,
    check_silhouettes,
    silhouette_hex,
    silhouette_kept,
    silhouette_png,
    silhouettes,
)
from .subject import Subject

__all__ = ["Checked", "run_checks", "run_vital_checks", "silhouette_hex", "silhouette_kept", "silhouette_png"]

# These measure the mesh, so they mean nothing while it holds a NaN.
MEASURING = (
    proportions.check_sizes,
    proportions.check_footprint,
    proportions.check_ratios,
    proportions.check_parts,
    playfield.check_playfield,
    finishes.check_finishes,
    check_clear_parts,
    rig.check_weights,
    rig.check_tears,
    motion.check_motion,
    faces.check_degenerate,
    faces.check_inside_out,
)
_LEVELS = ("error", "warning", "note")


@dataclass(frozen=True)
class Checked:
    findings: list[Finding]  # errors first
    silhouettes: dict[str, np.ndarray]  # "side" and "three_quarter": 64×64, True where the model is


def run_vital_checks(model: Model, spec: Spec, missing_textures: Iterable[str] = ()) -> Checked:
    """Only whether there is anything to show, and whether its textures are there."""
    if not model.triangle_count or any(faces.check_numbers(model)):
        return run_checks(model, spec, missing_textures)
    return Checked(list(budget.check_textures(model, spec, missing_textures)), {})


def run_checks(model: Model, spec: Spec, missing_textures: Iterable[str] = ()) -> Checked:
    """All but likeness, which needs the sibling slots. The model is left as it is."""
    findings = list(faces.check_numbers(model))
    if not model.triangle_count:
        fix = "Add a mesh with faces; points, lines and curves are not exported."
        findings.append(Finding("error", "mesh.empty", "The model has no triangles.", 0, 1, fix))
        return Checked(findings, silhouettes(np.zeros((0, 3)), np.zeros((0, 3), int), spec))
    with np.errstate(all="ignore" if findings else None):
        subject = Subject(model, spec)
        pictures = silhouettes(subject.standing, subject.surface.triangles, spec)
    if not findings:
        findings += [finding for check in MEASURING for finding in check(subject)]
        findings += check_silhouettes(spec, pictures)
    findings += rig.check_names(model, spec)
    findings += budget.check_counts(model, spec)
    findings += budget.check_textures(model, spec, missing_textures)
    return Checked(sorted(findings, key=lambda finding: _LEVELS.index(finding.level)), pictures)
