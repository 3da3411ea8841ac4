"""Whether a player can tell a slot from its siblings. Runs on every build, so it does without numpy."""

from ..core.findings import Finding
from ..slots.spec import Spec
from .wording import figure


def overlap(one: str, other: str) -> float:
    """Of two packed silhouettes: pixels black in both, as a share of those black in either."""
    a, b = int(one, 16), int(other, 16)
    return (a & b).bit_count() / max(1, (a | b).bit_count())


def check_likeness(spec: Spec, own: dict[str, str], siblings: dict[str, dict[str, str]]) -> list[Finding]:
    """Compares with each sibling that `silhouette.unlike` names and that has been built."""
    findings, limit = [], spec.silhouette.likeness
    for name in spec.silhouette.unlike:
        theirs = siblings.get(name, {}) if name != spec.name else {}
        shares = [overlap(own[view], theirs[view]) for view in own if view in theirs]
        if shares and (likeness := sum(shares) / len(shares)) > limit:
            findings.append(
                Finding(
                    spec.silhouette_severity,
                    "silhouette.likeness",
                    f'The silhouettes overlap those of "{name}" by {likeness:.0%}; '
                    f"the slot allows {limit:.0%}.",
                    figure(likeness),
                    limit,
                    f'Give it a build, a stance or a big feature that "{name}" lacks.',
                )
            )
    return findings
