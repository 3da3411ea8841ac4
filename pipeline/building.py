"""`playset build` and `playset check`: runs the build and prints what came of it."""

import json
import sys
import threading
from argparse import Namespace
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NoReturn

from ..addon.core.findings import Refusal
from ..addon.export.manifest import REPORT, make_manifest
from ..addon.export.tools import ensure_pygltflib, install_optimizer, optimizer_missing
from ..addon.games import GAMES
from ..addon.jobs.build import Build, Outcome, Request, WrongCall
from ..addon.jobs.watching import Watcher
from ..addon.jobs.workers import Workers
from ..addon.slots.sheet import slot_key


def printable(text: str) -> str:
    """Names come from artists' files, and must not steer the terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def slots_folder(arguments: Namespace) -> Path:
    return arguments.slots or Path("asset_slots")


def fetch_optimizer() -> bool:
    """Whether it was missing and is there now. Without it a build goes on, and says so."""
    if not optimizer_missing():
        return False
    try:
        install_optimizer(say)
    except Refusal as refusal:
        say(str(refusal))
    return not optimizer_missing()


def _progress(done: int, total: int, latest: str) -> None:
    latest = printable(latest)
    if sys.stderr.isatty():
        line = f"[{done}/{total}] {latest}"[:78] if done < total else ""
        print(f"\r{line:78}\r", end="", file=sys.stderr, flush=True)
    elif latest:
        say(f"[{done}/{total}] {latest}")


def build(arguments: Namespace) -> int:
    request = Request(
        slots_folder(arguments),
        arguments.out,
        tuple(arguments.targets),
        arguments.seed,
        arguments.compress,
        arguments.jobs,
        arguments.force,
    )
    fetch_optimizer()
    if not optimizer_missing() and (libraries := ensure_pygltflib(say)):
        sys.path.append(str(libraries))
    if arguments.watch:
        _watch(request, arguments)
    return 0 if _build_once(Build(request, GAMES), arguments).ok else 1


def _build_once(work: Build, arguments: Namespace) -> Outcome:
    outcome = work.run(_progress)
    _show(outcome, arguments.json)
    if not arguments.json and (report := arguments.out / REPORT).is_file():
        print(f"Report: {report}")
    return outcome


def _watch(request: Request, arguments: Namespace) -> NoReturn:
    """Builds again after each save, with the same workers, until it is interrupted."""
    slots, out, saved = slots_folder(arguments), arguments.out.resolve(), threading.Event()
    named = {slot_key(target.replace("\\", "/").strip("/").partition("/")[0]) for target in request.targets}

    def wanted(top: Path) -> bool:
        return slot_key(top.name) in named if named else not out.is_relative_to(top.resolve())

    with (
        Workers(request.workers) as workers,
        closing(Watcher(slots, wanted, lambda _: saved.set())) as watcher,
    ):
        outcome = _build_once(Build(request, GAMES, workers), arguments)
        while True:
            watcher.follow(path for used in outcome.companions.values() for path in used)
            sys.stdout.flush()
            say(f"Watching {slots}. Ctrl+C stops.")
            while not saved.wait(0.5):  # on Windows, Ctrl+C does not end an endless wait
                pass
            saved.clear()
            try:
                outcome = _build_once(Build(replace(request, force=False), GAMES, workers), arguments)
            except WrongCall as error:  # a slot that was named has gone, and may come back
                say(str(error))


def check(arguments: Namespace) -> int:
    request = Request(slots_folder(arguments), targets=(arguments.slot,), file=arguments.file)
    outcome = Build(request, GAMES).run()
    found = (finding["check"] for row in outcome.assets.values() for finding in row["findings"])
    if "file.undecodable" in found and fetch_optimizer():
        outcome = Build(request, GAMES).run()
    _show(outcome, arguments.json)
    return 0 if outcome.ok else 1


def _show(outcome: Outcome, as_json: bool) -> None:
    problems = [asdict(problem) for problem in outcome.problems]
    if as_json:
        verdict = {"ok": outcome.ok, "summary": outcome.summary}
        print(json.dumps(verdict | make_manifest(outcome.assets, problems), indent=2))
        return
    width, said = max(map(len, outcome.assets), default=0), {}
    for asset, row in outcome.assets.items():
        fresh = outcome.written is None or asset in outcome.written
        if not fresh and row["status"] == "ok" and all(f["level"] == "note" for f in row["findings"]):
            continue
        print(printable(f"{row['status']:7}{asset:{width}}  {_figures(row)}").rstrip())
        # One file may fill a dozen variants.
        first = said.setdefault(json.dumps(row["findings"]), asset)
        if row["findings"] and first != asset and asset.startswith(f"{first}."):
            print(f"       as {printable(first)}")
            continue
        for finding in row["findings"]:
            _show_finding(finding, "       ")
        if outcome.written is None and row.get("pictures"):
            print(f"       Pictures: {Path(row['pictures']['side']).parent}")
    for problem in problems:
        _show_finding(problem, "")
    print(outcome.summary)


def _figures(row: dict[str, Any]) -> str:
    if row["status"] == "stale":
        return "the earlier export stays"
    figures = [f"{row['triangles']:>7,} triangles"] if "triangles" in row else []
    if "bytes" in row:
        figures.append(f"{row['source_bytes'] / 1000:>6,.0f} -> {row['bytes'] / 1000:,.0f} kB")
    return "  ".join([*figures, row.get("origin", {}).get("file", "")])


def _show_finding(finding: dict[str, Any], indent: str) -> None:
    text = f"{finding['level']}: {finding['message']} {finding['fix']}".strip() + f" [{finding['check']}]"
    print(indent + printable(text))
