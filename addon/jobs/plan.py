"""What a build was asked for, and the slots that this comes to."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..core.findings import Finding, Refusal
from ..slots.find import Shelf, Source, entries, files_under, is_model
from ..slots.sheet import slot_key
from ..slots.tables import nearest
from .catalog import game_names, misplaced, open_game
from .game import WORLD, Game
from .orders import as_finding

DEFAULT_SEED = 1
_MOST_JOBS = 8  # each is a whole Blender


class WrongCall(Refusal):
    """The request itself makes no sense, whatever the files hold."""


@dataclass(frozen=True)
class Request:
    slots: Path | None  # None takes the built-in models alone
    out: Path | None = None  # None checks without exporting
    targets: tuple[str, ...] = ()  # GAME or GAME/SLOT; none means every game
    seed: int | None = None
    compress: str | None = None  # None leaves it to each slot
    jobs: int | None = None
    force: bool = False
    blend: bool = False  # also make a .blend of each model
    worlds: bool = True
    draft: bool = False  # only what play needs: a model that is not cached gets no checks or pictures
    file: Path | None = None  # try this file or folder in the one target slot

    @property
    def workers(self) -> int:
        return self.jobs or min(os.cpu_count() or 1, _MOST_JOBS)


@dataclass
class GamePlan:
    name: str
    built_in: Game | None
    shelf: Shelf
    names: dict[str, None] = field(default_factory=dict)  # the slots to build, in order
    whole: bool = False
    seed: int = DEFAULT_SEED

    @property
    def models(self) -> list[str]:
        return [name for name, spec in self.shelf.specs.items() if spec.kind == "model"]

    @property
    def world_parts(self) -> list[str]:
        families = self.built_in.world_slots if self.built_in else ()
        return [name for name in self.models if self.shelf.specs[name].family in families]

    def is_world(self, name: str) -> bool:
        return name == WORLD and bool(self.world_parts)


@dataclass
class Plan:
    games: dict[str, GamePlan] = field(default_factory=dict)
    problems: list[Finding] = field(default_factory=list)
    blocked: dict[str, Finding] = field(default_factory=dict)  # games of which nothing can be built


def pick(word: str, names: Sequence[str], what: str) -> str:
    known = {slot_key(name): name for name in names}
    if slot_key(word) in known:
        return known[slot_key(word)]
    close = nearest(slot_key(word), known)
    fix = f'Did you mean "{known[close]}"?' if close else f"There are: {', '.join(names[:30])}."
    raise WrongCall(f'There is no {what} "{word}".', fix)


def make_plan(request: Request, games: Sequence[Game]) -> Plan:
    slots, plan = (request.slots or Path(os.devnull)).absolute(), Plan()
    names = game_names(games, slots)
    if request.out and request.out.resolve().is_relative_to(slots.resolve()):
        top = (*request.out.resolve().relative_to(slots.resolve()).parts, "")[0]
        if not top or slot_key(top) in map(slot_key, names):
            raise WrongCall("Exports there would land among the slots' own files.", "Choose another folder.")
    strays = [] if request.file else misplaced(games, slots)
    if not request.targets:
        out = request.out.resolve() if request.out else None
        plan.problems += [
            f for path, meant, f in strays if not meant and not (out and out.is_relative_to(path.resolve()))
        ]
    for target in request.targets or names:
        first, _, slot = target.replace("\\", "/").strip("/").partition("/")
        name = pick(first, names, "game")
        if name not in plan.games and name not in plan.blocked:
            _open(plan, games, slots, name, next((f for _, meant, f in strays if meant == name), None))
        if game := plan.games.get(name):
            game.seed = DEFAULT_SEED if request.seed is None else request.seed
            _choose(game, slot, request.file)
    for game in plan.games.values():
        if not request.worlds:
            game.names = {name: None for name in game.names if not game.is_world(name)}
        if game.whole:
            others = (game.shelf.sources[n].refusal for n, s in game.shelf.specs.items() if s.kind != "model")
            found = [*game.shelf.problems, *filter(None, others)]
            plan.problems += [replace(f, message=f"{game.name}: {f.message}") for f in found]
    return plan


def _open(plan: Plan, games: Sequence[Game], slots: Path, name: str, misnamed: Finding | None) -> None:
    """With a misnamed folder about, building would export built-in models in place of the artist's."""
    if not (problem := misnamed):
        try:
            built_in = next((game for game in games if game.id == name), None)
            plan.games[name] = GamePlan(name, built_in, open_game(games, slots, name))
            return
        except (Refusal, OSError) as error:
            problem = as_finding(error)
    plan.blocked[name] = problem
    plan.problems.append(problem)


def _choose(game: GamePlan, slot: str, file: Path | None) -> None:
    shelf, world = game.shelf, [WORLD] if game.world_parts else []
    if file:
        if not slot:
            raise WrongCall(f'"{game.name}" is a game, not a slot.', "Give GAME/SLOT.")
        known = slot_key(slot) in map(slot_key, game.models)
        if not known and (spec := shelf.sheet.globbed(slot)):
            shelf.specs[spec.name] = spec
        name = pick(slot, game.models, f"slot in {game.name} named")
        shelf.sources[name], game.names[name] = _trial_source(file.absolute()), None
    elif not slot:
        game.whole = True
        game.names |= dict.fromkeys([*game.models, *world])
    elif shelf.sheet.holds_slots(folder := slot.removesuffix("/*")) and slot not in shelf.specs:
        game.names |= dict.fromkeys(n for n in game.models if slot_key(n).startswith(slot_key(folder) + "/"))
    else:
        name = pick(slot, [*shelf.specs, *world], f"slot in {game.name} named")
        specs = [shelf.specs[model] for model in game.models]
        chosen = [spec.name for spec in specs if name in (spec.name, spec.family, *spec.uses)]
        game.names |= dict.fromkeys([WORLD] if game.is_world(name) else chosen)


def _trial_source(path: Path) -> Source:
    if not path.exists():
        return Source(refusal=Refusal(f"There is no file {path}.", check="file.missing").finding)
    files = [file for file in (files_under(path) if path.is_dir() else [path]) if is_model(file)]
    if not files:
        fix = "Give a .glb, .gltf, .fbx, .obj or .blend."
        return Source(
            refusal=Refusal(f"{path.name} is no model that Playset reads.", fix, "file.wrong_kind").finding
        )
    wanted = slot_key(f"{path.name if path.is_dir() else path.stem}.toml")
    sidecar = next((p for p in (*entries(path.parent), *entries(path)) if slot_key(p.name) == wanted), None)
    return Source(files, path if path.is_dir() else None, sidecar)
