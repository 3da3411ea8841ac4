"""What each biome is made of: its colours, and how much of what stands round the field."""

from dataclasses import dataclass

SNOW, SNOW_SHADE = "#d3dbe8", "#9fb2cc"


@dataclass(frozen=True)
class Land:
    turf: tuple[str, str, str]  # usual, light and dark
    worn: str  # where tanks have been
    rut: str
    bank: str
    water: tuple[str, str, str]  # deep, shallow and crest
    leaves: tuple[str, str, str]  # usual, young and shaded
    scenery: dict[str, int]
    snowy: bool = False
    paved: bool = False


LANDS = {
    "grass": Land(
        turf=("#748a4c", "#979f5a", "#587545"),
        worn="#ab9670",
        rut="#6f5b3d",
        bank="#7d6a48",
        water=("#1c639f", "#2f8fc0", "#b5e6ee"),
        leaves=("#3a7d42", "#62a048", "#143a2a"),
        scenery={"environment-building": 15, "environment-tree": 140, "environment-bush": 28},
    ),
    "snow": Land(
        turf=("#bdc8db", "#cbd3e2", "#a5b6d1"),
        worn="#858da0",
        rut="#5f6a80",
        bank="#7f8ea3",
        water=("#17456f", "#286d9a", "#a9d3e6"),
        leaves=("#36755a", "#cbd8e4", "#12352f"),
        scenery={"environment-building": 13, "environment-tree": 120, "environment-bush": 18},
        snowy=True,
    ),
    "industrial": Land(
        turf=("#77716a", "#8d8373", "#5a5855"),
        worn="#6c6964",
        rut="#38373a",
        bank="#4b4a48",
        water=("#1a5670", "#2b8190", "#a5d8d0"),
        leaves=("#5a7a3c", "#87964a", "#273a24"),
        scenery={
            "environment-building": 34,
            "stack": 12,
            "silo": 16,
            "freight": 30,
            "environment-tree": 26,
            "environment-bush": 24,
        },
        paved=True,
    ),
}
