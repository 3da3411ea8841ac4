"""`playset playtest`: a game's bot plays seeded rounds with the models that are in the slots."""

import json
import os
import re
import shlex
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..addon.games import GAMES
from ..addon.jobs.plan import WrongCall, pick
from ..addon.play.assets import Assets
from ..addon.play.playtest import playtest as play_rounds
from .building import fetch_optimizer, printable, slots_folder

ROUNDS = 3


def playtest(arguments: Namespace) -> int:
    games = {game.id: game for game in GAMES}
    game = games[pick(arguments.game, list(games), "game")]
    rules = game.load("sim.rules").RULES
    if arguments.stages and not rules.stages:
        raise WrongCall(f"{game.title} takes no stage pack.", "Leave out --stages.")
    stages = rules.stages(arguments.stages) if arguments.stages else []
    assets = Assets(game, slots_folder(arguments), blends=False).wait()
    if assets.failures and fetch_optimizer():  # a compressed file needs it
        assets = Assets(game, slots_folder(arguments), blends=False).wait()
    seeds = range(arguments.seed, arguments.seed + (arguments.rounds or len(stages) or ROUNDS))
    suspect = next(iter(assets.own)) if len(assets.own) == 1 else None
    result = play_rounds(game.id, rules, seeds, assets.models, arguments.fps, stages, arguments.out, suspect)
    result["problems"] += [
        {"kind": "file", "slot": slot, "message": reason} for slot, reason in assets.failures
    ]
    print(json.dumps(result, indent=2) if arguments.json else _text(result, arguments.slots))
    return 1 if result["problems"] else 0


def _for_windows(words: list[str]) -> str:
    """Its shells act on & and the like outside quotes. No path there holds a quote."""
    return " ".join(word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"' for word in words)


def _text(result: dict[str, Any], slots: Path | None) -> str:
    lines = ["  ".join(f"{key} {value}" for key, value in played.items()) for played in result["rounds"]]
    for problem in result["problems"]:
        when = f"seed {problem['seed']} at {problem['seconds']:g} s" if "seed" in problem else None
        where = ", ".join(filter(None, (problem["slot"], when)))
        lines.append(f"problem: {where}: {problem['message']} [{problem['kind']}]")
        if "replay" in problem:
            watch = [
                "playset",
                "play",
                "--replay",
                problem["replay"],
                *(["--slots", str(slots)] if slots else []),
            ]
            lines.append(f"         {(_for_windows if os.name == 'nt' else shlex.join)(watch)}")
    return "\n".join(
        [*map(printable, lines), f"Rounds: {len(result['rounds'])}. Problems: {len(result['problems'])}."]
    )
