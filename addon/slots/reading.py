"""What reading an artist's file gives, in any format."""

from dataclasses import dataclass, field
from pathlib import Path

from ..core.findings import Finding
from ..core.model import Model


@dataclass
class Reading:
    model: Model
    findings: list[Finding] = field(default_factory=list)
    # Every other file that was used or looked for in vain: a change to any of them means a new build.
    companions: list[Path] = field(default_factory=list)
    missing_textures: list[str] = field(default_factory=list)  # as the file names them
