import base64
from html.parser import HTMLParser

from playset.addon.export.report import report_html
from playset.addon.export.report_files import ReportFiles


class Page(HTMLParser):
    def __init__(self, assets, out, problems=()):
        super().__init__()
        self.tags, self.text = [], ""
        manifest = {"format": 1, "generator": "Playset", "problems": list(problems), "assets": assets}
        self.html = report_html(manifest, out, ReportFiles(out, {}))
        self.feed(self.html.encode().decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, tag, attribute):
        return [attributes[attribute] for name, attributes in self.tags if name == tag]


def finding(level="error", text="Too tall"):
    return {"level": level, "check": text, "message": text, "measured": 12345, "limit": text, "fix": text}


def asset(slot="hero", **keys):
    return {
        "game": "game",
        "slot": slot,
        "status": "ok",
        "file": f"game/{slot}.glb",
        "bytes": 25_000,
        "source_bytes": 100_000,
        "optimized": True,
        "compress": "quantize",
        "triangles": 4321,
        "bounds": {"min": [-1, 0, -0.25], "max": [1, 5.6, 0.25]},
        "clips": {"run": 0.8},
        "sockets": {"muzzle": [-0.0, 1.5, 2]},
        "origin": {"kind": "file", "file": "hero.fbx", "author": "Zoë", "licence": "CC0"},
        "findings": [],
        "pictures": {},
    } | keys


def test_a_card_holds_the_slots_facts(tmp_path):
    text = Page({"game/hero": asset(findings=[finding("warning")])}, tmp_path).text
    facts = ["100.0 kB → 25.0 kB", "−75%", "4,321", "2 × 5.6 × 0.5 m", "run 0.8 s", "muzzle 0, 1.5, 2"]
    for fact in [*facts, "hero.fbx", "Zoë", "CC0", "Measured 12,345", "Fix: Too tall"]:
        assert fact in text


def test_failures_come_first_whatever_the_manifests_order(tmp_path):
    assets = {
        "game/a": asset("a", findings=[finding("note")]),
        "game/b": asset("b", findings=[finding("warning")]),
        "game/c": asset("c", status="stale", findings=[finding()]),
        "game/d": {"game": "game", "slot": "d", "status": "failed", "findings": [finding()]},
    }
    page = Page(assets, tmp_path)
    assert page.values("article", "id") == ["game/d", "game/c", "game/b", "game/a"]
    assert "2 of 4 slots failed" in page.text
    assert "earlier export stays" in page.text
    assert page.html == Page(dict(reversed(assets.items())), tmp_path).html


def test_the_summary_hides_nothing(tmp_path):
    page = Page({"game/hero": asset(optimized=False)}, tmp_path, [finding(text="No slot is named heor")])
    for words in ("The build has problems", "No slot is named heor", "Valid but not optimized: 1"):
        assert words in page.text
    assert "Nothing is built" in Page({}, tmp_path).text


def test_pictures_are_embedded_from_the_export_folder_only(tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (out / "hero.png").write_bytes(b"picture")
    (tmp_path / "private.png").write_bytes(b"private")
    pictures = {"thumbnail": "hero.png", "side": "gone.png", "three_quarter": "../private.png"}
    page = Page({"game/hero": asset(pictures=pictures)}, out)
    assert page.values("img", "src") == ["data:image/png;base64," + base64.b64encode(b"picture").decode()]


def test_users_text_stays_text(tmp_path):
    def page(text):
        origin = dict.fromkeys(("file", "author", "licence", "source"), text)
        keys = {"game": text, "compress": text, "seed": text, "origin": origin}
        named = {"clips": {text: 1}, "sockets": {text: [0, 0, 0]}, "findings": [finding("note", text)]}
        return Page({text: asset(text, **keys, **named)}, tmp_path, [finding(text=text)])

    text = '"><b x="1">&amp; \udce9'
    odd, plain = page(text), page("plain")
    assert [(tag, list(keys)) for tag, keys in odd.tags] == [(tag, list(keys)) for tag, keys in plain.tags]
    assert odd.text == plain.text.replace("plain", text[:-1] + "?")
