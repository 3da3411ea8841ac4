"""How findings write numbers and names."""

from collections.abc import Iterable

MOST_NAMES = 8


def figure(value: float) -> float:
    """Rounded, so that a manifest does not change with a machine's last bits."""
    return float(f"{value:.4g}")


def metres(value: float) -> str:
    return f"{figure(value):g} m" if abs(value) >= 100 else f"{value:.3g} m"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Iterable[str]) -> str:
    quoted = [f'"{name}"' for name in dict.fromkeys(names)]
    more = f" and {len(quoted) - MOST_NAMES} more" if len(quoted) > MOST_NAMES else ""
    return ", ".join(quoted[:MOST_NAMES]) + more if quoted else "none"


def span(limits: tuple[float, float]) -> str:
    return f"{limits[0]:g}" if limits[0] == limits[1] else f"{limits[0]:g} to {limits[1]:g}"
