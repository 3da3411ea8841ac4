"""Where every bone is, from the few numbers of a State."""

from collections.abc import Mapping, Sequence
from typing import Any


def pose(bones: Mapping[str, Sequence[float]], state: Mapping[str, Any]) -> dict[str, Any]:
    """{bone: (world position, world rotation from rest as x y z w)}. Empty for a model without the bones."""
    return {}
