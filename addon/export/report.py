"""The build's report: one page that works offline, made from the manifest."""

import base64
import json
from collections import Counter
from html import escape
from pathlib import Path
from typing import Any

from .report_files import FOLDER, LARGEST, ReportFiles, exported

Json = dict[str, Any]

# Worst first: the order of cards and findings.
STATES = {"failed": "Failed", "stale": "Stale", "warning": "Warnings", "ok": "Passed"}
LEVELS = ("error", "warning", "note")
STATE_NOTES = {
    "failed": "Nothing is exported for this slot.",
    "stale": "This build failed. The earlier export stays, and the pictures and figures are its own.",
}
# No inline script and no network. The meshopt decoder is WebAssembly, and textures load from blobs.
POLICY = (
    "default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; connect-src blob:; "
    "script-src 'self' file: 'wasm-unsafe-eval'"
)
VIEWS = {"side": "Side", "three_quarter": "Three-quarter"}


def report_html(manifest: Json, out: Path, files: ReportFiles) -> str:
    """`out` is the export folder, from which the manifest's pictures are read."""
    assets, problems = manifest.get("assets", {}), manifest.get("problems", [])
    order = list(STATES)
    keys = sorted(assets, key=lambda key: (order.index(_state(assets[key])), key))
    sections: dict[str, list[str]] = {}
    for key in keys:
        asset = assets[key]
        title = "Needs fixing" if _state(asset) in STATE_NOTES else _text(asset["game"])
        sections.setdefault(title, []).append(_card(key, asset, out, files.models.get(key)))
    titles = sorted(sections, key=lambda title: (title != "Needs fixing", title))
    body = _summary(list(assets.values()), problems) + _viewer(files)
    if len(sections) > 1:
        links = (f'<a href="#{title}">{title} <small>{len(sections[title])}</small></a>' for title in titles)
        body += f"<nav>{''.join(links)}</nav>"
    if problems:
        card = f'<div class="card">{_findings(problems)}</div>'
        body += f"<section><h2>Problems outside any slot</h2>{card}</section>"
    for title in titles:
        cards = "\n".join(sections[title])
        body += f'\n<section><h2 id="{title}">{title}</h2><div class="cards">\n{cards}\n</div></section>'
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>Playset build report</title>
<style>
{style}</style>
</head>
<body>
{body}
<footer>{_text(manifest.get("generator", "Playset"))} · Metres, +Y up</footer>
</body>
</html>
"""


def _viewer(files: ReportFiles) -> str:
    if files.problem:
        why = f"Pictures only, since three.js comes with the optimizer: {_text(files.problem)}"
        return f'<p class="notice">{why}</p>'
    if not files.viewer:
        return ""
    # The script replaces these words, so they stay if the page is sent on without its folder.
    alone = f"Pictures only: the 3D view needs JavaScript, and the folder {FOLDER} beside this page."
    return f'<p id="hint" class="alone">{alone}</p><script defer src="{files.viewer}"></script>'


def _opener(asset: Json, script: str | None) -> str:
    if not script:
        large = asset.get("bytes", 0) > LARGEST
        return f'<small class="turn">No 3D view over {_bytes(LARGEST)}</small>' if large else ""
    model = {"script": script, "bounds": asset.get("bounds"), "sockets": list(asset.get("sockets") or ())}
    return (
        f'<button class="open" data-model="{_text(json.dumps(model))}"><span class="turn">3D</span></button>'
    )


def _text(value: object) -> str:
    # A file name that is not valid Unicode holds lone surrogates, which no page can.
    return escape(str(value).encode("utf-8", "replace").decode())


def _state(asset: Json) -> str:
    if asset["status"] != "ok":
        return asset["status"]
    return "warning" if any(finding["level"] != "note" for finding in asset["findings"]) else "ok"


def _bytes(count: int) -> str:
    if count < 1000:
        return f"{count} B"
    return f"{count / 1e3:.1f} kB" if count < 999_950 else f"{count / 1e6:.1f} MB"


def _number(value: float) -> str:
    return f"{round(value, 3 if abs(value) < 1 else 2) + 0:,g}" if abs(value) < 1e4 else f"{value:,.0f}"


def _summary(assets: list[Json], problems: list[Json]) -> str:
    states = Counter(_state(asset) for asset in assets)
    broken = states["failed"] + states["stale"]
    if broken:
        mood, headline = "failed", f"{broken:,} of {len(assets):,} slots failed"
    elif any(problem["level"] == "error" for problem in problems):
        mood, headline = "failed", "The build has problems"
    elif assets:
        mood, headline = (
            "ok",
            "The slot is exported" if len(assets) == 1 else f"All {len(assets):,} slots are exported",
        )
    else:
        mood, headline = "ok", "Nothing is built yet"
    files = [asset for asset in assets if "bytes" in asset]
    after = sum(asset["bytes"] for asset in files)
    before = sum(asset.get("source_bytes") or asset["bytes"] for asset in files)
    tiles = [
        f'<div class="tile {state}"><b>{states[state]:,}</b>{label}</div>'
        for state, label in {**STATES, "warning": "With warnings"}.items()
        if states[state]
    ]
    if files:
        tiles.append(
            f'<div class="tile"><b>{sum(a.get("triangles") or 0 for a in files):,}</b>Triangles</div>'
        )
        origin = f"From {_bytes(before)}" if before != after else "In all"
        tiles.append(f'<div class="tile"><b>{_bytes(after)}</b>{origin}</div>')
    plain = sum(a.get("optimized") is False and a.get("compress") != "none" for a in files)
    notice = f'<p class="notice">Valid but not optimized: {plain:,} of the exports.</p>' if plain else ""
    return (
        f'<header class="{mood}"><p class="brand">Playset build report</p><h1>{headline}</h1></header>'
        f'<div class="tiles">{"".join(tiles)}</div>{notice}'
    )


def _made_from(origin: Json) -> str:
    if origin.get("kind") == "mixed":
        return "Built-in, with " + ", ".join(dict.fromkeys(map(_made_from, origin["parts"].values())))
    return "Built-in" if origin.get("kind") == "built-in" else origin.get("file") or ""


def _picture(asset: Json, kind: str, out: Path, label: str) -> str:
    if not (path := exported(out, (asset.get("pictures") or {}).get(kind))):
        return ""
    data = base64.b64encode(path.read_bytes()).decode()
    return f'<img class="{kind}" alt="{label}" title="{label}" src="data:image/png;base64,{data}">'


def _card(key: str, asset: Json, out: Path, script: str | None) -> str:
    state = _state(asset)
    portrait = _picture(asset, "thumbnail", out, "Thumbnail")
    outlines = "".join(_picture(asset, view, out, f"{label} silhouette") for view, label in VIEWS.items())
    outlines = f'<div class="outlines">{outlines}</div>' if outlines else ""
    stage = f'<div class="portrait">{portrait}{_opener(asset, script)}</div>{outlines}'
    rows = "".join(f"<dt>{label}</dt><dd>{value}</dd>" for label, value in _facts(asset).items() if value)
    return "".join(
        [
            f'<article class="card {state}" id="{_text(key)}"><div class="title">',
            f"<h3><small>{_text(asset['game'])}/</small>{_text(asset['slot'])}</h3>",
            f'<span class="badge">{STATES[state]}</span></div>',
            f'<p class="state">{STATE_NOTES[state]}</p>' if state in STATE_NOTES else "",
            f'<div class="stage">{stage}</div>' if portrait or outlines or script else "",
            f"<dl>{rows}</dl>" if rows else "",
            _findings(asset["findings"]),
            "</article>",
        ]
    )


def _facts(asset: Json) -> dict[str, str]:
    origin, bounds = asset.get("origin") or {}, asset.get("bounds")
    sides = [high - low for low, high in zip(bounds["min"], bounds["max"], strict=True)] if bounds else []
    clips, sockets = asset.get("clips") or {}, asset.get("sockets") or {}
    return {
        "File": _text(asset.get("file") or ""),
        "Size": _weight(asset) if "bytes" in asset else "",
        "Triangles": f"{asset['triangles']:,}" if asset.get("triangles") else "",
        "W × H × L": f"{' × '.join(map(_number, sides))} m" if sides else "",
        "Clips": "".join(_chip(name, f"{_number(seconds)} s") for name, seconds in clips.items()),
        "Sockets": "".join(_chip(name, ", ".join(map(_number, place))) for name, place in sockets.items()),
        "Seed": _text(asset.get("seed", "")),
        "Origin": _text(_made_from(origin)),
        **{key.title(): _text(origin.get(key) or "") for key in ("author", "licence", "source")},
    }


def _chip(name: str, detail: str) -> str:
    return f'<span class="chip">{_text(name)} <small>{detail}</small></span> '


def _weight(asset: Json) -> str:
    after, before = asset["bytes"], asset.get("source_bytes")
    if not (asset.get("optimized") and before):
        return _bytes(after) + (" <small>not optimized</small>" if asset.get("optimized") is False else "")
    change = f"{after / before - 1:+.0%}".replace("-", "−")
    method = _text(asset.get("compress", ""))
    return (
        f"{_bytes(before)} → <b>{_bytes(after)}</b> <small>{change}, {method}</small>"
        f'<span class="bar"><span style="width:{min(1, after / before):.0%}"></span></span>'
    )


def _findings(findings: list[Json]) -> str:
    items = {level: [_finding(f) for f in findings if f["level"] == level] for level in LEVELS}
    pressing, notes = "".join(items["error"] + items["warning"]), items["note"]
    html = f'<ul class="findings">{pressing}</ul>' if pressing else ""
    if notes:
        summary = f"<summary>{len(notes)} note{'s' * (len(notes) > 1)}</summary>"
        html += f'<details>{summary}<ul class="findings">{"".join(notes)}</ul></details>'
    return html


def _finding(finding: Json) -> str:
    figures = " · ".join(
        f"{key.title()} <b>{f'{value:,}' if isinstance(value, int) else _text(value)}</b>"
        for key in ("measured", "limit")
        if (value := finding.get(key)) is not None
    )
    return "".join(
        [
            f'<li class="{finding["level"]}"><p class="check"><b>{finding["level"].title()}</b> ',
            f"<code>{_text(finding['check'])}</code></p><p>{_text(finding['message'])}</p>",
            f'<p class="figures">{figures}</p>' if figures else "",
            f"<p><b>Fix:</b> {_text(finding['fix'])}</p>" if finding.get("fix") else "",
            "</li>",
        ]
    )
