"""The seeded city: what stands where. Metres, +Y up; a quarter turn takes a front from +Z to +X."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

T = TypeVar("T")
Point = tuple[float, float, float]

GROUND = 0.0  # the road's surface
KERB = 0.1  # pavements and the rim stand this far above it
PLATFORM = 52.6
SPACING = 10.4
LOT = 4.8  # a building stays inside this square, awnings and all
PAVEMENT = 6.5
ROAD = SPACING - PAVEMENT
LOTS = tuple(round(SPACING * n, 1) for n in (-1.5, -0.5, 0.5, 1.5))
AVENUES = tuple(round(SPACING * n, 1) for n in (-2, -1, 0, 1, 2))
RIM = AVENUES[-1] + ROAD / 2  # where the outer avenues end and the park round them begins
RIM_LINE = 24.95  # the rim's trees and lamps stand on this line
START: Point = (0.0, GROUND, SPACING)
HOME: Point = (0.0, GROUND, 2 * SPACING)

# Asset: floors, and height to the tip of the roof. Every city has each once, so all are equally hard.
DESIGNS = {
    "city_building": (3, 4.82),
    "city_building.noods": (2, 5.87),
    "city_building.bakery": (2, 5.5),
    "city_building.workshop": (2, 5.1),
    "city_building.fire_station": (2, 5.99),
    "city_building.cinema": (3, 5.5),
    "city_building.cafe": (3, 5.49),
    "city_building.townhouses": (3, 6.45),
    "city_building.town_hall": (3, 8.36),
    "city_building.mansard": (4, 6.67),
    "city_building.terraces": (4, 6.61),
    "city_building.tenement": (4, 7.78),
    "city_building.studio": (4, 6.29),
    "city_building.hotel": (5, 8.5),
    "city_building.tower": (5, 9.15),
    "city_building.offices": (5, 7.5),
}
# The brand's scenery, by the building that carries it.
BRANDED: dict[str, tuple[tuple[str, Literal["roof", "front"]], ...]] = {
    "city_building": (("tripo_scenery.sign", "roof"),),
    "city_building.offices": (("tripo_scenery.billboard", "roof"),),
    "city_building.studio": (("tripo_scenery", "roof"),),
    "city_building.workshop": (("tripo_scenery.workshop", "front"),),
}
YELLOW_CAR = "tripo_scenery.car"
CARS = ("city_car", "city_car.van", "city_car.pickup", "city_car.bubble", "city_car.bus")
PLAIN_CARS, OTHER_YELLOW_CARS = 10, 2
LANE = 0.98  # from an avenue's middle to a car's
STREET_TREES = ("city_decor", "city_decor", "city_decor.poplar", "city_decor.blossom")
PARK_TREES = (*STREET_TREES, "city_decor.pine", "city_decor.maple")
FURNITURE = ("city_decor.hydrant", "city_decor.postbox", "city_decor.signal", "city_decor.planter")
PLATFORM_ASSET, PAVEMENT_ASSET, RUBBLE_ASSET = (
    "city_decor.platform",
    "city_decor.pavement",
    "city_decor.rubble",
)
LOT_CORNER = 2.78  # from a lot's middle to the tree at its corner, along each axis


@dataclass(frozen=True)
class Scenery:
    """Fixed to a building, and falls with it. Its exact place comes from that building's model."""

    asset: str
    mount: Literal["roof", "front"]


@dataclass(frozen=True)
class Building:
    asset: str
    floors: int
    height: float
    position: Point
    turns: int
    scenery: tuple[Scenery, ...] = ()


@dataclass(frozen=True)
class Prop:
    asset: str
    position: Point
    turns: int = 0
    scale: float = 1.0


@dataclass(frozen=True)
class City:
    seed: int
    buildings: tuple[Building, ...]
    cars: tuple[Prop, ...]  # the first is the yellow one near the start
    trees: tuple[Prop, ...]
    lamps: tuple[Prop, ...]
    furniture: tuple[Prop, ...]
    start: Point = START
    home: Point = HOME


class _Dice:
    """Draws only on random(), the one method whose sequence Python keeps from version to version."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def between(self, low: float, high: float) -> float:
        return round(low + (high - low) * self._random.random(), 3)

    def pick(self, things: Sequence[T]) -> T:
        return things[int(self._random.random() * len(things))]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self._random.random())


def layout(seed: int) -> City:
    dice = _Dice(seed)
    buildings, cars = tuple(_buildings(dice)), tuple(_cars(dice))
    props = [*_lot_corners(dice), *_park(dice)]
    trees = tuple(prop for prop in props if prop.asset in PARK_TREES)
    furniture = tuple(prop for prop in props if prop.asset not in PARK_TREES)
    lamps = tuple(Prop("city_decor.lamp", _on_side(side, RIM_LINE, RIM_LINE, KERB)) for side in range(4))
    return City(seed, buildings, cars, trees, lamps, furniture)


def _on_side(turns: int, along: float, out: float, up: float) -> Point:
    """The point (along, up, out), turned about the city's middle."""
    for _ in range(turns):
        along, out = out, -along
    return round(along, 3) + 0.0, GROUND + up, round(out, 3) + 0.0


def _buildings(dice: _Dice) -> Iterator[Building]:
    # Low buildings tend to the camera's corner, so that the skyline climbs away and hides little.
    lots = sorted(((x, z) for z in LOTS for x in LOTS), key=lambda lot: dice.between(-14, 14) - sum(lot))
    assets = sorted(DESIGNS, key=lambda asset: DESIGNS[asset][0] + dice.between(-0.9, 0.9))
    for (x, z), asset in sorted(zip(lots, assets, strict=True)):
        scenery = tuple(Scenery(*each) for each in BRANDED.get(asset, ()))
        yield Building(asset, *DESIGNS[asset], (x, GROUND + KERB, z), dice.pick((0, 0, 1)), scenery)


def _cars(dice: _Dice) -> Iterator[Prop]:
    yield Prop(YELLOW_CAR, (LOTS[2], GROUND, round(START[2] + LANE, 3)), turns=1)
    # One car at most on a stretch between two crossings, and none other where a monster first stands.
    stretches = [(x, z) for x in AVENUES for z in LOTS] + [(x, z) for x in LOTS for z in AVENUES]
    free = [
        (x, z)
        for x, z in stretches
        if all(abs(x - spot[0]) + abs(z - spot[2]) > SPACING * 0.75 for spot in (START, HOME))
    ]
    assets = [CARS[n % len(CARS)] for n in range(PLAIN_CARS)] + [YELLOW_CAR] * OTHER_YELLOW_CARS
    for asset, (x, z) in zip(assets, dice.shuffled(free), strict=False):
        turns = dice.pick((0, 2) if x in AVENUES else (1, 3))
        right, _, ahead = _on_side(turns, -LANE, dice.between(-1.0, 1.0), 0)
        yield Prop(asset, (round(x + right, 3), GROUND, round(z + ahead, 3)), turns)


def _lot_corners(dice: _Dice) -> Iterator[Prop]:
    for x in LOTS:
        for z in LOTS:
            # Side 0's corner is nearest the camera: only something small goes there, to show the shops.
            for side in (0, 1, 3) if dice.pick((True, False)) else (0, 2, dice.pick((1, 3))):
                across, y, along = _on_side(side, LOT_CORNER, LOT_CORNER, KERB)
                position = (round(x + across, 3), y, round(z + along, 3))
                if side == 0:
                    yield Prop(dice.pick(FURNITURE), position, dice.pick((0, 1)))
                else:
                    yield Prop(dice.pick(STREET_TREES), position, dice.pick(range(4)), dice.between(0.8, 1.0))


def _park(dice: _Dice) -> Iterator[Prop]:
    for side in range(4):
        for middle in LOTS:
            seat = dice.pick((-1, 0, 1))
            for place in (-1, 0, 1):
                position = _on_side(side, middle + place * 2.7 + dice.between(-0.4, 0.4), RIM_LINE, KERB)
                if place == seat:
                    yield Prop(dice.pick(("city_decor.bench", "city_decor.bush")), position, (side + 2) % 4)
                else:
                    yield Prop(dice.pick(PARK_TREES), position, dice.pick(range(4)), dice.between(1.0, 1.4))
