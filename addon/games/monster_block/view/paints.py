"""The colours of Monster Block's effects and markers."""

from .theme import THEME

BACKGROUND = "#" + bytes(round(255 * part) for part in THEME.backdrop[:3]).hex()
DUST = ("#fff6e2", "#f2e2c4", "#e8d4b2")
SMOKE = ("#b3a79c", "#cabfb2", "#9c928b")
FIRE = ("#ffd23f", "#ff8a2b", "#fff1b8", "#f2592e")
SPARKS = ("#ffe066", "#ffffff", "#ffb02e")
CONFETTI = ("#ff7a2f", "#ffcf33", "#3fb8a6", "#f58ea0", "#6fa8e8", "#ffffff")
HOLE, PLASTER = "#5c3a30", "#fbf0d8"
FLASH, WHIFF = "#fffdf0", "#dfe8e4"
TARGET, GRAB = "#ff7426", "#ffd02e"
