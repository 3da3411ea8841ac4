"""A page in headless Chromium, drawn in software."""

import base64
import shutil

from playset.addon.core.process import LineProcess

from .tools import need
from .web import WEB_TOOLS, installed, pixels


class Browser:
    """Call it with the name and arguments of a method of Playwright's Page: `page("click", ".open")`."""

    def __init__(self):
        chromium = need("Chromium", shutil.which("chromium"))
        self._process = LineProcess([*installed(WEB_TOOLS).command("browser.mjs"), chromium])
        self.requests, self.errors = [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self("quit")
        finally:
            self._process.close()

    def __call__(self, method, *parameters):
        answer = self._process.ask({"method": method, "parameters": parameters})
        self.requests += answer["requests"]
        self.errors += answer["errors"]
        assert "failure" not in answer, (answer["failure"], self.errors)
        return answer.get("result")

    def open(self, url):
        self.requests, self.errors = [], []
        self("goto", url)

    def texts(self, selector):
        return self("evaluate", f"[...document.querySelectorAll({selector!r})].map((e) => e.textContent)")

    def picture(self, selector):
        """An element's RGB rows, as the screen shows them."""
        box = self("evaluate", f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
        self("evaluate", "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        clip = {key: box[key] for key in ("x", "y", "width", "height")}
        return pixels(base64.b64decode(self("screenshot", {"clip": clip})))[..., :3].astype(int)
