"""The tanks: how they drive, recoil and arrive, and the badges that tell their state."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from ....play.assets import Asset
from ....play.stage.flares import pooled
from ....play.stage.motion import Spring, clamp, overshoot, smooth
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ..sim import numbers
from ..sim.numbers import AHEAD, ARRIVING, BOOSTED, CARRIER, FROZEN, HIDDEN, MOVING, SHIELDED
from . import forms, paints
from .blasts import PRINT_LENGTH, Blasts
from .bodies import LOOSE, PLATES, SLOTS, TRACKS, Body, blob

MOST_ENEMIES = max(numbers.AT_ONCE) + numbers.AT_ONCE_FOR_A_FRIEND
DROP = 3.0  # the height from which an enemy parachutes in
RECOIL, RECOIL_SECONDS, FLASH_SECONDS = 0.2, 0.26, 0.09
FADE = 0.16  # seconds in which a badge or a tank comes and goes
SHIELD_WARNING = 2.0
TRACK_STEP = 0.2  # metres between two turns of the tracks


class Badge:
    """Borrows an object that grows when it is wanted, and shrinks and goes back when it is not."""

    def __init__(self, stage: Stage, spares: list[Any]) -> None:
        self._stage, self._spares = stage, spares
        self.thing: Any = None
        self._share = 0.0
        self._shown: tuple[Any, ...] = ()

    def update(self, wanted: Any, seconds: float, at: Point, yaw: float = 0.0, size: float = 1.0) -> None:
        if wanted or self._share:
            self._share = clamp(self._share + (seconds if wanted else -seconds) / FADE)
            self.show(at, yaw, size * smooth(self._share))

    def show(self, at: Point, yaw: float, size: float) -> None:
        if not self.thing and size and self._spares:
            self.thing, self._shown = self._spares.pop(), ()
        if self.thing and self._shown != (at, yaw, size):
            self._shown = at, yaw, size
            self._stage.place(self.thing, at, yaw, size)
            if not size:
                self._spares.append(self.thing)
                self.thing = None


class Tank:
    def __init__(self, stage: Stage, blasts: Blasts, kind: str, spares: Mapping[str, list[Any]]) -> None:
        self._stage, self._blasts, self.kind = stage, blasts, kind
        self.is_player = kind in paints.RINGS
        self.hull = stage.instance(kind)
        self.parts = {name: stage.instance(name, self.hull) for name in LOOSE.get(kind, ())}
        self.plates = [self.parts[name] for name in PLATES if name in self.parts]
        stage.hide(self.hull)
        self.badges = {name: Badge(stage, things) for name, things in spares.items()}
        self.body: Body
        self.start()

    def start(self, at_once: bool = False) -> None:
        self.x = self.y = self.z = self.yaw = 0.0
        self.direction = self.flags = self.health = self.level = 0
        self.size = 1.0 if at_once else 0.0
        self._age = self._driven = 0.0
        self._fired = RECOIL_SECONDS
        self.badges["flash"].show((0, 0, 0), 0.0, 0.0)
        self._rock = Spring(pace=15, damping=0.35), Spring(pace=15, damping=0.35)
        self._squash = Spring(pace=20, damping=0.4)
        self._shown: tuple[Any, ...] = ()
        self._prints = self._track_turns = 0
        self._rolled = 0.0
        for part in self.parts.values():
            self._stage.place(part, (0, 0, 0))

    def dress(self, body: Body) -> None:
        self.body = body
        for name, thing in (self.parts | {"hull": self.hull}).items():
            thing.instance_collection = body.parts[name]

    @property
    def muzzle(self) -> tuple[float, float, float]:
        (x, y, z), sin, cos = self.body.muzzle, math.sin(self.yaw), math.cos(self.yaw)
        return self.x + x * cos + z * sin, self.y + y, self.z + z * cos - x * sin

    @property
    def gone(self) -> bool:
        return not self.size and not any(badge.thing for badge in self.badges.values())

    def fire(self) -> None:
        self._fired = -1.0  # the next frame shows the whole flash, however long it is
        self.knock(self.direction, -0.08)

    def knock(self, direction: int, by: float) -> None:
        if not self._blasts.effects.calm:
            for spring, part in zip(self._rock, AHEAD[direction], strict=True):
                spring.push(by * part)

    def squash(self, by: float) -> None:
        if not self._blasts.effects.calm:
            self._squash.push(-by)

    def follow(self, row: tuple[Any, ...], seconds: float) -> None:
        """Takes its row of the state."""
        _, x, z, direction, health, self.level, flags = row
        changed, blasts = flags ^ self.flags, self._blasts
        if flags & MOVING and (changed & MOVING or direction != self.direction):
            self.knock(direction, -0.07)
        elif changed & MOVING:
            self.knock(direction, 0.07)
        if changed & self.flags & ARRIVING:
            self.squash(0.3)
            blasts.puff((x, 0.12, z), 6, blasts.dust_colours, 0.24, 0.7)
        if changed & HIDDEN and self._age and not self.is_player:
            blasts.debris((x, 0.7, z), 4, paints.LEAVES, force=0.6)
        moved = abs(x - self.x) + abs(z - self.z) if self._age else 0.0
        self._driven, self._rolled = self._driven + moved, self._rolled + moved
        if self._rolled >= TRACK_STEP and self.is_player and not blasts.effects.calm:
            self._rolled, self._track_turns = self._rolled % TRACK_STEP, self._track_turns + 1
            self._stage.place(self.parts[TRACKS], (0, 0, 0), math.pi * (self._track_turns % 2))
        if self._driven >= PRINT_LENGTH and self.is_player:
            self._driven, self._prints = self._driven % PRINT_LENGTH, self._prints + 1
            blasts.track(x, z, direction, self._prints % 2 == 0)
            if flags & BOOSTED:
                blasts.sparks((x, 0.3, z), 2, (paints.PICKUPS["boost"],), direction)
        if health != self.health:
            for n, plate in enumerate(self.plates):
                self._stage.place(plate, (0, 0, 0), size=float(n < health))
        self.x, self.z, self.direction, self.health, self.flags = x, z, direction, health, flags
        self.yaw = direction * math.pi / 2
        self._age += seconds

    def draw(self, there: bool, seconds: float, camera_yaw: float, shield_left: float = math.inf) -> None:
        flags, calm = self.flags if there else 0, self._blasts.effects.calm
        seen = there and (self.is_player or not flags & HIDDEN)
        self.size = clamp(self.size + (seconds if seen else -seconds) / FADE)
        dropping = flags & ARRIVING and not self.is_player
        self.y = DROP * (1 - clamp(self._age / numbers.ARRIVAL_SECONDS)) if dropping and not calm else 0.0
        lean = self._rock[0].step(0, seconds), self._rock[1].step(0, seconds)
        squash, size = self._squash.step(0, seconds), overshoot(self.size) if seen else self.size**2
        if flags & MOVING and not calm:
            squash += 0.012 * math.sin(38 * self._age)
        # It rocks on the edge of its tracks, so that they never sink into the ground.
        at = self.x, self.y + 0.7 * (abs(lean[0]) + abs(lean[1])), self.z
        wide = size * (1 - squash / 2)
        if self._shown != (shown := (at, self.yaw, (wide, size * (1 + squash), wide), lean)):
            self._shown = shown
            self._stage.place(self.hull, *shown)
        if self._fired < RECOIL_SECONDS:
            self._recoil(seconds, calm)

        time, badges = 0.0 if calm else self._age, self.badges
        ground, top = (self.x, 0.06, self.z), (self.x, self.y + self.body.height, self.z)
        above = self.x, top[1] + 0.35, self.z
        if self.is_player:
            badges[self.kind].update(there, seconds, ground)
            waning = 1.0 if shield_left > SHIELD_WARNING else 0.92 + 0.08 * math.cos(20 * time)
            badges["shield"].update(flags & SHIELDED, seconds, (self.x, 0.6, self.z), 4 * time, waning)
            for level in (1, 2, 3):
                badges[f"rank{level}"].update(there and self.level == level, seconds, above, camera_yaw)
        else:
            badges["frost"].update(seen and flags & FROZEN and not dropping, seconds, ground)
            badges["balloon"].update(seen and flags & CARRIER and not dropping, seconds, top)
            badges["parachute"].update(seen and dropping, seconds, (self.x, top[1] - 0.3, self.z), time)
        if self.plates:  # a model with no plates to lose shows its armour as a bar
            length = self.health / len(self.plates)
            badges["gauge"].update(seen and not self.body.plated, seconds, above, camera_yaw, length)

    def _recoil(self, seconds: float, calm: bool) -> None:
        self._fired = 0.0 if self._fired < 0 else self._fired + seconds
        if barrel := self.parts.get("barrel"):
            self._stage.place(barrel, (0, 0, -RECOIL * (1 - smooth(self._fired / RECOIL_SECONDS))))
        size = (0.5 if calm else 1.0) * (1 - clamp(self._fired / FLASH_SECONDS) ** 2)
        self.badges["flash"].show(self.muzzle, self.yaw, size)


class Tanks:
    def __init__(self, stage: Stage, blasts: Blasts) -> None:
        self._stage, self._shadow = stage, blob(stage)
        # Every object in the scene adds to each frame's cost, even a hidden one, so tanks share these.
        counts = {forms.flash: 5, forms.shield: 2, forms.balloon: len(numbers.CARRIERS), forms.parachute: 2}
        counts |= {forms.frost: MOST_ENEMIES, forms.gauge: MOST_ENEMIES}
        spares = {make.__name__: pooled(stage, "badge", make(stage), count) for make, count in counts.items()}
        spares |= {kind: pooled(stage, "ring", forms.ring(stage, kind)) for kind in paints.RINGS}
        spares |= {f"rank{level}": pooled(stage, "rank", forms.rank(stage, level), 2) for level in (1, 2, 3)}
        # A second of each player grows while the last round's shrinks.
        kinds = [kind for kind in SLOTS for _ in range(2 if kind in paints.RINGS else MOST_ENEMIES)]
        self._all = [Tank(stage, blasts, kind, spares) for kind in kinds]
        self.live: dict[str, Tank] = {}  # by their keys in the state
        self._going: list[Tank] = []

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        for tank in self._all:
            asset, tint = assets[SLOTS[tank.kind]], paints.ENEMIES.get(tank.kind)
            make = partial(Body, self._stage, asset, tint, LOOSE.get(tank.kind, ()), self._shadow)
            tank.dress(self._stage.library.once(asset, (Body, tank.kind), make))

    def clear(self) -> None:
        self._going += self.live.values()
        self.live = {}

    def follow(self, rows: dict[str, tuple[Any, ...]], seconds: float, at_once: bool) -> None:
        self._going += [self.live.pop(key) for key in self.live.keys() - rows.keys()]
        for key, row in rows.items():
            if key not in self.live:
                self.live[key] = self._spare(row[0])
                self.live[key].start(at_once)
            self.live[key].follow(row, seconds)

    def draw(self, seconds: float, camera_yaw: float, state: Mapping[str, Any]) -> None:
        for tank in self.live.values():
            tank.draw(True, seconds, camera_yaw, state.get(f"timer.helmet.{tank.kind[-1]}", math.inf))
        for tank in self._going:
            tank.draw(False, seconds, camera_yaw)
        self._going = [tank for tank in self._going if not tank.gone]

    def _spare(self, kind: str) -> Tank:
        """An idle one, or else one that is on its way out."""
        unused = [tank for tank in self._all if tank.kind == kind and tank not in self.live.values()]
        tank = min(unused, key=lambda tank: tank in self._going)
        self._going = [other for other in self._going if other is not tank]
        return tank
