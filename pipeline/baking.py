"""`playset bake`: a replay, one of its shots or a bot's round, as a .blend of keyframes and a GLB."""

import argparse

from ..addon.core.findings import Refusal
from ..addon.games import GAMES
from ..addon.jobs.plan import DEFAULT_SEED, WrongCall, pick
from ..addon.play import BAKE_FPS
from ..addon.play.assets import Assets
from ..addon.play.film.order import Order
from . import rendering
from .building import say, slots_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("subject", metavar="REPLAY | GAME", help="a replay's file, or a game for its bot to play")
    add("--out", metavar="PATH", help=f"a .blend or a folder (default: ./{rendering.FOLDER})")
    add("--glb", action="store_true", help="also write an animated GLB beside it")
    add("--force", action="store_true", help="replace files that are there")
    add("--start", type=rendering.seconds, default=0.0, metavar="SECONDS", help="default: 0")
    add("--end", type=rendering.seconds, metavar="SECONDS", help="default: the round's end")
    add("--shot", type=int, metavar="N", help="only that shot at a billiard table, from 1")
    add("--fps", type=rendering.rate, default=BAKE_FPS, metavar="N", help=f"default: {BAKE_FPS}")
    add("--seed", type=int, metavar="N", help=f"of a bot's round (default: {DEFAULT_SEED})")


def bake(arguments: argparse.Namespace) -> int:
    if arguments.end is not None and arguments.end <= arguments.start:
        raise WrongCall("--end must be later than --start.")
    if arguments.shot is not None and arguments.shot < 1:
        raise WrongCall("--shot counts from 1.")
    if path := rendering.replay_path(arguments.subject):
        if arguments.seed is not None:
            raise WrongCall("--seed does not apply to a replay.")
        game, replay = rendering.game_and_replay(path)
        name, subject = path.stem, {"replay": replay.to_bytes()}
    else:
        games = {game.id: game for game in GAMES}
        game = games[pick(arguments.subject.strip("/\\"), list(games), "game to play named")]
        seed = DEFAULT_SEED if arguments.seed is None else arguments.seed
        name, subject = f"{game.id}-{seed}", {"seed": seed}
    out = rendering.out_path(arguments, f"{name}{f'-shot-{arguments.shot}' * bool(arguments.shot)}.blend")
    glb = out.with_suffix(".glb")
    for file in (out, glb) if arguments.glb else (out,):
        if file.exists() and not arguments.force:  # it may have been lit and worked on since
            raise Refusal(f"{file} is there already.", "Choose another --out, or replace it with --force.")
    slots = slots_folder(arguments).absolute()
    failures = Assets(game, slots).wait().failures
    for slot, reason in failures:
        say(f"{slot}: {reason} The built-in model is baked instead.")
    part = {name: getattr(arguments, name) for name in ("start", "end", "shot", "fps")}
    rendering.make(Order("bake", game=game.module, slots=slots, settings={}, **subject, **part), out)
    if arguments.glb:
        rendering.make(Order("glb", blend=out.absolute()), glb)
    return 1 if failures else 0
