"""`playset playtest`: a game's bot plays seeded rounds with the models that are in the slots."""

import json
from argparse import Namespace
from typing import Any

from ..addon.games import GAMES
from ..addon.jobs.plan import WrongCall, pick
from ..addon.play.assets import Assets
from ..addon.play.playtest import playtest as play_rounds
from .building import fetch_optimizer, slots_folder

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
    result = play_rounds(game.id, rules, seeds, assets.models, arguments.fps, stages)
    result["problems"] += [{"slot": slot, "message": reason} for slot, reason in assets.failures]
    print(json.dumps(result, indent=2) if arguments.json else _text(result))
    return 1 if result["problems"] else 0


def _text(result: dict[str, Any]) -> str:
    lines = ["  ".join(f"{key} {value}" for key, value in played.items()) for played in result["rounds"]]
    for problem in result["problems"]:
        where = problem.get("slot") or f"seed {problem['seed']}, step {problem['step']}"
        lines.append(f"problem: {where}: {problem['message']}")
    return "\n".join([*lines, f"Rounds: {len(result['rounds'])}. Problems: {len(result['problems'])}."])
