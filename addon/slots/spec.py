"""What a slot asks for. Each field is a key of slots.toml; docs/slots.md explains them."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

Size = Annotated[float, "a number above 0"]
Count = Annotated[int, "a whole number above 0"]
Colour = Annotated[str, 'a colour such as "#e9e1cf"', "#?[0-9a-fA-F]{6}"]
Range = tuple[float, float]
Severity = Literal["error", "warning"]
# Forward is horizontal, so Blender's names (-Y) and glTF's (+Z) cannot be confused.
Axis = Literal["+X", "-X", "+Y", "-Y", "+Z", "-Z"]
_NOT_A_KEY = {"key": False}


@dataclass(frozen=True)
class ViewLimits:
    """Limits on one 64×64 silhouette."""

    fill: Range | None = None  # share of the outline's bounding box that is black
    masses: Range | None = None  # lumps that stand apart, such as head, body and feet
    gaps: Range | None = None  # holes and deep notches, such as between legs
    # For each named part, the least share of its outline that must have white beyond it.
    clear: dict[str, Size] | None = None


@dataclass(frozen=True)
class Silhouette(ViewLimits):
    """Its own limits hold for both views, unless a view sets that key."""

    side: ViewLimits = ViewLimits()
    three_quarter: ViewLimits = ViewLimits()
    unlike: tuple[str, ...] = ()  # sibling slots that a player must tell this one from
    likeness: Size = 0.85  # most overlap allowed with those
    severity: Severity | None = None  # in place of the slot's look_severity


@dataclass(frozen=True)
class FinishLimits:
    """Limits on one colour of the visible surface, with its shades."""

    colour: Colour
    share: Range | None = None
    patches: Range | None = None  # separate areas
    on: tuple[str, ...] = ()  # it may show only on these parts
    near: dict[str, Size] = field(default_factory=dict)  # or within so many metres of these joints


@dataclass(frozen=True)
class PocketLimits:
    """A pocket, and its reflections across the table's two axes."""

    across: float  # from the middle of the table to the middle of the hole
    along: float
    radius: Size  # of the hole
    mouth: Size  # the narrowest way between its jaws


@dataclass(frozen=True)
class Playfield:
    """The surface that a game's physics plays on: centred on the origin, with its length along Z."""

    length: Size  # between the cushions' noses
    width: Size
    bed: Size  # the cloth above the floor
    nose: Size  # the cushions' foremost edge above the cloth
    ball: Size  # its diameter
    pockets: dict[str, PocketLimits] = field(default_factory=dict)
    tolerance: Size = 0.003
    feet_tolerance: Size = 0.01

    @property
    def ball_share(self) -> float:
        """A ball's size against the surface's, which holds in any unit."""
        return self.ball / (self.length * self.width) ** 0.5


@dataclass(frozen=True)
class Sidecar:
    """An artist's <slot>.toml: it overrides guesses about one file."""

    forward: Axis | None = None
    up: Literal["+Y", "+Z"] = "+Y"
    height: Size | None = None
    clips: dict[str, str] = field(default_factory=dict)  # the slot's name -> the file's
    sockets: dict[str, str | tuple[float, float, float]] = field(default_factory=dict)
    joint: tuple[float, float, float] | None = None  # shares of the fitted model's bounds
    drop: tuple[str, ...] | None = None
    scene: str | None = None
    reduce: bool | None = None
    auto_rig: bool | None = None
    author: str | None = None
    licence: str | None = None
    source: str | None = None
    data: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Spec:
    name: str = field(metadata=_NOT_A_KEY)  # "munch", "props/barrel", or "city_car.van" for a variant
    variant_of: str | None = field(default=None, metadata=_NOT_A_KEY)
    kind: Literal["model", "image", "sound"] = "model"
    about: str = ""

    # Size and place
    height: Size | None = None
    width: Size | None = None
    length: Size | None = None
    resize: bool = True
    tolerance: Size = 0.1
    max_height: Size | None = None
    max_width: Size | None = None
    max_length: Size | None = None
    lane: Size | None = None
    turning_circle: Size | None = None
    forward: Axis | Literal["keep"] = "+Z"
    shape: Literal["any", "creature", "vehicle", "barrel", "cannon", "hull", "flat"] = "any"
    pivot: Literal["keep", "ground", "centre", "joint"] = "keep"
    playfield: Playfield | None = None

    # Rig
    clips: tuple[str, ...] = ()
    loops: tuple[str, ...] | None = None
    in_place: tuple[str, ...] = ()
    grounded: tuple[str, ...] | None = None
    extra_clips: Literal["keep", "drop"] = "keep"
    stand_ins: bool = True
    auto_rig: bool = False
    bones: tuple[str, ...] = ()
    sockets: tuple[str, ...] = ()

    # Look
    proportions: dict[str, Range] = field(default_factory=dict)  # "head.height / height" -> limits
    parts: dict[str, Range] = field(default_factory=dict)  # "wheel.*" -> how many
    finishes: dict[str, FinishLimits] = field(default_factory=dict)
    other_finishes: float = 1.0  # the share of the visible surface that may have none of those
    silhouette: Silhouette = Silhouette()
    look_severity: Severity = "error"  # of all these, which are matters of style
    strict: bool = False

    # Budget and export
    triangles: Count | None = None
    materials: Count | None = None
    texture: Count | None = None
    reduce: bool = False
    compress: Literal["quantize", "meshopt", "none"] = "quantize"
    preview: Count | None = None

    # Variants and built-in models
    fills_variants: bool = False
    uses: tuple[str, ...] = ()
    data: dict[str, Any] = field(default_factory=dict)

    @property
    def family(self) -> str:
        """The slot that this is a variant of, or its own name."""
        return self.variant_of or self.name

    @property
    def axes(self) -> dict[str, int]:
        """Which of X, Y and Z each size lies along: length runs the way that the export faces."""
        along = 0 if self.forward in ("+X", "-X") else 2
        return {"height": 1, "length": along, "width": 2 - along}

    @property
    def silhouette_severity(self) -> Severity:
        return self.silhouette.severity or self.look_severity

    @property
    def looping_clips(self) -> tuple[str, ...]:
        return self._or_usual(self.loops)

    @property
    def grounded_clips(self) -> tuple[str, ...]:
        """Clips in which the feet must meet the ground."""
        return self._or_usual(self.grounded)

    def _or_usual(self, given: tuple[str, ...] | None) -> tuple[str, ...]:
        usual = tuple(name for name in self.clips if name.lower() in ("idle", "walk", "run"))
        return usual if given is None else given
