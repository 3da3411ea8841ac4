"""A stroke's events, put into words."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..theme import FOUL, MINT
from .calls import Call

if TYPE_CHECKING:
    from ..director import Director

EXERCISES = 3


def verdict(director: Director, told: dict[str, dict[str, Any]], mode: str) -> Call | None:
    """The most important of the events that came together, by kind."""
    text, names, turn = director.session.text, director.names, told.get("turn")
    if lesson := told.get("lesson"):
        if lesson["passed"] < EXERCISES:
            return None
        after = text("lesson.last") if lesson["last"] else text(f"lesson.{lesson['lesson'] + 1}")
        return Call(text("lesson.done"), after, MINT)
    if (tried := told.get("exercise")) and tried["exercise"]:
        if tried["passed"]:
            return Call(text("exercise.passed"), colour=MINT)
        why = f"miss.{tried['why']}"
        return Call(text("exercise.again"), text(why), FOUL) if why in text else None
    if "frame" in told or mode == "lesson":
        return None
    if told.get("respot", {}).get("tie"):
        return Call(text("tie"), text("tie.about"))
    if foul := told.get("foul"):
        other, title = names[1 - foul["player"]], text("foul")
        if foul["points"]:
            title = text("foul.points", points=foul["points"], name=other)
        elif mode == "match":
            title = text("foul.hand", name=other)
        if "free_ball" in told:
            title += f" · {text('free_ball')}"
        return Call(title, text(f"foul.{foul['why']}"), FOUL)
    if groups := told.get("groups"):
        player = groups["player"]
        group = groups["groups"][player]
        return Call(f"{names[player]} · {text(f'group.{group}')}", text(f"group.{group}.about"))
    if "refused" in told:
        return Call(text("refused"), text("refused.about"))
    if turn and mode == "match":
        player = turn["player"]
        return Call(text("turn.yours") if director.is_you(player) else text("turn.of", name=names[player]))
    return None
