"""A game's colours, by what each is for."""

from typing import NamedTuple

from .shapes import Colour, rgb


class Theme(NamedTuple):
    paper: Colour = rgb("#f7f4ec")  # panels
    well: Colour = rgb("#e6e1d4")  # what is sunk into a panel: tracks, quiet buttons
    ink: Colour = rgb("#22303a")  # text, and dark panels
    faint: Colour = rgb("#5a666d")  # text of second rank
    accent: Colour = rgb("#1f7a80")  # the main action
    on_accent: Colour = rgb("#ffffff")
    second: Colour = rgb("#f5c842")  # another kind of action; it carries ink, and shows on ink
    warning: Colour = rgb("#c2372b")
    backdrop: Colour = rgb("#e6e1d4")  # behind the loading screen
    shadow: Colour = rgb("#141c22", 0.3)
    scrim: Colour = rgb("#141c22", 0.6)  # over the game, behind a dialog
    radius: float = 12.0
    lit: Colour = rgb("#ffffff")  # paper in full light, which still carries ink: key caps, hovered panels
