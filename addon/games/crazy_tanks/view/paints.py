"""The colours of shells and of what they throw up."""

from typing import NamedTuple

HOT, FLAME, EMBER, COAL = "#fff6cf", "#ffc23d", "#ff7629", "#d8431f"
SPARKS = (HOT, FLAME, "#ffe27a")
SMOKE = ("#6f6a70", "#8b8588", "#a9a29e")
GUN_SMOKE = ("#f4efe6", "#dcd6cf")
DUST = ("#ecd9ac", "#d9bf8c", "#f4e7c4")
SOIL = ("#8a5c38", "#a87848", "#6b452c", "#93c463")
STONE = ("#dba874", "#c48d5c", "#ecc795")
SPRAY = ("#ffffff", "#d6f8f6", "#9fe8e6")
FOAM = "#f4fffc"
SHADE, CHARRED = "#24404a", "#5a5350"
MINT, GOLD = "#7cf0c4", "#ffcf4d"
TANKS = ("#45c095", "#ff8058", "#7a7ae8")
SCRAP = {"rock": STONE, "palm": ("#58b04e", "#8bd160", "#a9794a"), "cactus": ("#5cb468", "#ff8fb0")}
CRATE = (GOLD, "#4fdcec", "#4a5058")


class Look(NamedTuple):
    tint: str | None  # of the shell's model; None leaves it as it is
    size: float
    glow: str  # its trail and its shock ring


SHELLS = {
    "he": Look(None, 1.5, "#fff0c0"),
    "cluster": Look("#5aa8ff", 1.7, "#e4f4ff"),
    "seismic": Look("#b58cff", 2.0, "#d3b8ff"),
    "bouncer": Look("#8cf07a", 1.5, "#c4ffa8"),
    "cataclysm": Look("#ff4d5e", 2.7, "#ff8f8f"),
    "incendiary": Look("#ff9030", 1.7, "#ffb44d"),
    "part": Look("#5aa8ff", 1.1, "#e4f4ff"),
}
