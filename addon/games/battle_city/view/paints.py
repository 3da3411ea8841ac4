"""The colours of the toys and their effects: enamel on tin."""

RINGS = {"player1": "#ffd23e", "player2": "#35d6f0"}
ENEMIES = {"basic": "#5b9bf5", "fast": "#7cebc6", "power": "#d477ee"}  # none is lost among the bricks
SCRAP = {"player1": "#d8a422", "player2": "#d8a422", "heavy": "#6c7686"} | ENEMIES
PICKUPS = {
    "star": "#ffd23e",
    "helmet": "#6fe0ff",
    "clock": "#b9a4ff",
    "shovel": "#ffa557",
    "life": "#7df08a",
    "grenade": "#ff6551",
    "ammo": "#ffe9a0",
    "repair": "#3fe0b8",
    "magnet": "#ff7fc0",
    "boost": "#c6ff4a",
}
SHOTS = {"player": "#ffc431", "piercing": "#54e0ff", "enemy": "#ff4a38"}
HOT, FLAME, EMBER = "#fff8dc", "#ffb628", "#ff6a22"
SPARKS = (HOT, "#ffe07a", FLAME)
SMOKE = ("#78726c", "#948e88", "#625e5e")
BRICK = ("#c4623a", "#a84c2e", "#dc8452", "#d8c4a4")
MORTAR = ("#d8b494", "#c89c7c")
STEEL = ("#59626e", "#8a95a2", "#343a44")
LEAVES = ("#4f8f3c", "#79b34c")
GOLD = ("#f2c040", "#c8921e", "#8c8a84")
DUST = {"grass": ("#c8bc8c",), "snow": ("#f4f8ff",), "industrial": ("#a8a298",)}
FROST, SHIELD, BALLOON, CORD = "#bdeeff", "#7fe6ff", "#ff5fa8", "#fff4e0"
SOOT, SHADE = "#16120f", "#161c22"
