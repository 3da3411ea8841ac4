"""`playset render`: a game's still or proofs, a slot's model sheet, or a replay as an MP4."""

import argparse
import math
import re
import sys
from pathlib import Path
from typing import Any

from ..addon.core.files import write_atomic
from ..addon.core.findings import Refusal
from ..addon.games import GAMES
from ..addon.jobs.build import Build, Request, WrongCall
from ..addon.jobs.catalog import game_names
from ..addon.jobs.game import Game
from ..addon.jobs.plan import DEFAULT_SEED, pick
from ..addon.play.assets import Assets
from ..addon.play.film.order import Order
from ..addon.play.replay import SUFFIX, Replay, read_replay
from ..addon.play.store import LANGUAGES
from ..addon.slots.find import entries
from ..addon.slots.sheet import slot_key
from .building import say, slots_folder

FOLDER = Path("renders")
SIDES = range(64, 4097)
RATES = range(4, 121)  # any slower, and a frame would be longer than the clock allows


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+) *[xX×] *(\d+)", text.strip())
    if not found or any(int(side) not in SIDES for side in found.groups()):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not like 1280x720, from {SIDES[0]} to {SIDES[-1]} a side"
        )
    return int(found[1]), int(found[2])


def rate(text: str) -> int:
    if not text.isdecimal() or int(text) not in RATES:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {RATES[0]} to {RATES[-1]}")
    return int(text)


def seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,6}(\.\d*)?|\.\d+", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds, like 12.5")
    return float(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """All but --slots, which several commands share."""
    add = parser.add_argument
    add("subject", metavar="GAME | GAME/SLOT | REPLAY", help="for a still, a model sheet or an MP4")
    add("--out", metavar="PATH", help=f"a file or a folder (default: ./{FOLDER})")
    add("--seed", type=int, metavar="N", help=f"of a still's round (default: {DEFAULT_SEED})")
    add("--size", type=_size, metavar="WxH", help="default: 1920x1080, or 1280x720 for a replay")
    add("--look", choices=("rich", "fast"), help="default: rich, or fast for a replay")
    add("--language", choices=LANGUAGES, help="of a replay's HUD (default: en)")
    add("--fps", type=rate, metavar="N", help="of a replay (default: 30)")
    add("--start", type=seconds, metavar="SECONDS", help="of a replay (default: 0)")
    add("--end", type=seconds, metavar="SECONDS", help="of a replay (default: after its result)")


def render(arguments: argparse.Namespace) -> int:
    subject = arguments.subject
    if path := replay_path(subject):
        return _film(arguments, path)
    return _sheets(arguments) if "/" in subject.replace("\\", "/").strip("/") else _still(arguments)


def replay_path(subject: str) -> Path | None:
    path = Path(subject).expanduser()
    return path if subject.lower().endswith(SUFFIX) or path.is_file() else None


def game_and_replay(path: Path) -> tuple[Game, Replay]:
    replay = read_replay(path)
    if not (game := next((game for game in GAMES if game.id == replay.game), None)):
        raise Refusal(f"{path.name} is of a game that this Playset lacks: {replay.game!r}.")
    return game, replay


def _still(arguments: argparse.Namespace) -> int:
    _refuse_options(arguments, "a game's still", "language", "fps", "start", "end")
    games = {game.id: game for game in GAMES}
    game = games[pick(arguments.subject.strip("/\\"), list(games), "game to play named")]
    seed = DEFAULT_SEED if arguments.seed is None else arguments.seed
    if not (proofs := getattr(game.load("view"), "PROOFS", ())):
        return _play(arguments, game, "still", {out_path(arguments, f"{game.id}-{seed}.png"): {"seed": seed}})
    outs = {out_path(arguments, f"{game.id}-{name}.png"): {"name": name, "seed": seed} for name in proofs}
    if len(outs) < len(proofs):
        raise WrongCall(f"{game.id} has {len(proofs)} pictures.", "Give --out a folder.")
    return _play(arguments, game, "proof", outs)


def _film(arguments: argparse.Namespace, path: Path) -> int:
    _refuse_options(arguments, "a replay", "seed")
    out, (game, replay) = out_path(arguments, f"{path.stem}.mp4"), game_and_replay(path)
    start, end = arguments.start or 0.0, arguments.end
    if out.exists() and out.samefile(path):
        raise WrongCall(f"{out} is the replay itself.", "Choose another --out.")
    if start > replay.seconds:
        raise WrongCall(f"--start is past the end of {path.name}, which lasts {replay.seconds:.1f} s.")
    if end is not None and end <= start:
        raise WrongCall("--end must be later than --start.")
    if any(side % 2 for side in arguments.size or ()):
        raise WrongCall("An MP4's width and height must be even.")
    details = {"replay": replay.to_bytes(), "fps": arguments.fps, "start": start, "end": end}
    return _play(arguments, game, "film", {out: details})


def _play(arguments: argparse.Namespace, game: Game, kind: str, outs: dict[Path, dict[str, Any]]) -> int:
    slots = slots_folder(arguments).absolute()
    failures = Assets(game, slots).wait().failures
    for slot, reason in failures:
        say(f"{slot}: {reason} The built-in model is shown instead.")
    look = arguments.look or ("fast" if kind == "film" else "rich")
    settings = {"look": look, "language": arguments.language or "en"}
    common = {"game": game.module, "slots": slots, "settings": settings, "size": arguments.size}
    for out, details in outs.items():
        make(Order(kind, **common, **details), out)
    return 1 if failures else 0


def _sheets(arguments: argparse.Namespace) -> int:
    """A slot brings its variants along, as in a build. A model that fails a check still gets its sheet."""
    _refuse_options(arguments, "a model sheet", "seed", "look", "language", "fps", "start", "end")
    request = Request(slots_folder(arguments), targets=(arguments.subject,), blend=True, worlds=False)
    outcome = Build(request, GAMES).run()
    if not (outcome.assets or outcome.problems):
        raise WrongCall(f"{arguments.subject} is not a slot for a model.")
    outs = {asset: out_path(arguments, f"{asset}.png") for asset in outcome.assets}
    if len(set(outs.values())) < len(outs):
        raise WrongCall(f"{arguments.subject} has {len(outs)} models.", "Give --out a folder, or name one.")
    for problem in outcome.problems:
        say(str(problem))
    for asset, row in outcome.assets.items():
        for finding in row["findings"]:
            if finding["level"] == "error":
                say(f"{asset}: {finding['message']} {finding['fix']}".strip())
        if asset in outcome.blends:
            shapes = [path for kind, path in row["pictures"].items() if kind not in ("thumbnail", "preview")]
            files = {"glb": outcome.entries[asset].runtime, "blend": outcome.blends[asset]}
            width = arguments.size and arguments.size[0]
            make(Order("sheet", title=asset, silhouettes=shapes, width=width, **files), outs[asset])
    return 0 if outcome.ok else 1


def _refuse_options(arguments: argparse.Namespace, what: str, *names: str) -> None:
    for name in names:
        if getattr(arguments, name) is not None:
            raise WrongCall(f"--{name} does not apply to {what}.")


def out_path(arguments: argparse.Namespace, name: str) -> Path:
    out, suffix = Path(arguments.out or FOLDER).expanduser(), Path(name).suffix
    if out.is_dir() or not out.suffix or arguments.out.endswith(("/", "\\")):
        out /= name
    if out.suffix.lower() != suffix:
        raise WrongCall(f"{out.name} must end in {suffix}.")
    slots = slots_folder(arguments).resolve()
    # A picture in a game's folder could be, or become, an image slot's file or a model's texture.
    games = set(map(slot_key, game_names(GAMES, slots)))
    folders = [slots / game.id for game in GAMES] + [p for p in entries(slots) if slot_key(p.name) in games]
    above = [folder.resolve() for folder in out.absolute().parents] + list(out.resolve().parents)
    if any(folder.resolve() in above for folder in folders):
        raise WrongCall(f"{out} would land among the slots' own files.", "Choose another --out.")
    return out


def make(order: Order, out: Path) -> None:
    shown = 0

    def progress(share: float) -> None:
        nonlocal shown
        if sys.stderr.isatty():
            print(f"\r{share:4.0%}\r", end="", file=sys.stderr, flush=True)
        elif order.kind in ("film", "bake") and shown < (shown := math.floor(share * 10)):
            say(f"{share:.0%}")

    out.parent.mkdir(parents=True, exist_ok=True)  # now, rather than failing after a long wait
    write_atomic(out, order.run(progress))
    print(out)
