"""Rebinding a game's actions."""

from ...core.findings import Refusal
from ...jobs.game import Game
from ..store import Settings

RESERVED = {
    "ESC": "pauses and leaves",
    "RET": "takes a menu's main action",
    "NUMPAD_ENTER": "takes a menu's main action",
    "TAB": "moves between buttons",
    "M": "mutes",
    "ONE": "shows slot models",
    "TWO": "shows built-in models",
    "OSKEY": "belongs to the system",
}


def rebind(settings: Settings, game: Game, action: str, place: int, key: str) -> str | None:
    """Puts a key at one place among an action's keys. Returns the action that it was taken from, if any.

    That action gets the replaced key in exchange, so that none is ever left without one.
    """
    if key in RESERVED and key not in game.actions[action]:
        raise Refusal(f"That key {RESERVED[key]} in every game.", "Choose another.")
    bound = {name: list(keys) for name, keys in settings.bindings(game.id, game.actions).items()}
    replaced = bound[action][place : place + 1]
    # A game may give one key to two actions that are never possible at once.
    sharing = {name for name, keys in game.actions.items() if key in keys and key in game.actions[action]}
    others = [name for name, keys in bound.items() if key in keys and name not in {action, *sharing}]
    for other in others:
        at = bound[other].index(key)
        bound[other][at : at + 1] = replaced
        if not bound[other]:
            raise Refusal(f"That is the only key for {label(other)}.", "Give that another key first.")
    if key in bound[action] and replaced:
        bound[action][bound[action].index(key)] = replaced[0]
    bound[action][place : place + 1] = [key]
    _keep(settings, game, {name: list(dict.fromkeys(keys)) for name, keys in bound.items()})
    return others[0] if others else None


def reset(settings: Settings, game: Game) -> None:
    _keep(settings, game, {})


def label(action: str) -> str:
    """In a game for several, an action's name ends in its player's number: "fire.2"."""
    name, _, player = action.replace("_", " ").title().partition(".")
    return f"Player {player} {name}" if player else name


def _keep(settings: Settings, game: Game, bound: dict[str, list[str]]) -> None:
    """Only what differs from the defaults, so that a later release can improve the rest."""
    settings.keys = {name: keys for name, keys in settings.keys.items() if not name.startswith(f"{game.id}.")}
    settings.keys |= {f"{game.id}.{a}": keys for a, keys in bound.items() if tuple(keys) != game.actions[a]}
