"""Artists' names for bones, objects and clips, as words."""

import re


def words(name: str) -> list[str]:
    """ "mixamorig:LeftUpLeg.001" is left, up, leg, 001."""
    last = re.split(r"[|:]", name)[-1]
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", last)
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def letters(name: str) -> list[str]:
    """The words without numbers."""
    return [word for word in words(name) if not word.isdigit()]
