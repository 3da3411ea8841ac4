"""The colours of Monster Block's effects and markers."""

from .theme import THEME

BACKGROUND = "#" + bytes(round(255 * part) for part in THEME.backdrop[:3]).hex()
DUST = ("#fff6e2", "#f2e2c4", "#e8d4b2")
SMOKE = ("#7d7873", "#98908a", "#66625f")
FIRE = ("#ffd23f", "#ff8a2b", "#fff1b8", "#f2592e")
SPARKS = ("#ffe066", "#ffffff", "#ffb02e")
CONFETTI = ("#ff7a2f", "#ffcf33", "#3fb8a6", "#f58ea0", "#6fa8e8", "#ffffff")
HOLE, PLASTER = "#3a2c2c", "#fbf0d8"
FLASH, WHIFF = "#fffdf0", "#dfe8e4"
TARGET, GRAB = "#ff7426", "#ffd02e"
