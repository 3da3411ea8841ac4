"""The half of support.window that runs inside Blender. Use each of Window's actions with `yield from`."""

import faulthandler
import importlib
import json
import os
import runpy
import sys
import time
import traceback
from pathlib import Path

import bpy

MARK = "@window "
EXTENSION = "bl_ext.user_default.playset"


class Window:
    def module(self, name):
        """One of the installed extension's modules, such as "addon.ui.task"."""
        return importlib.import_module(f"{EXTENSION}.{name}")

    @property
    def window(self):
        return bpy.context.window_manager.windows[0]  # looked up anew: undo and file loads replace it

    @property
    def viewport(self):
        return next(area for area in self.window.screen.areas if area.type == "VIEW_3D")

    def region(self, kind="WINDOW"):
        return next(region for region in self.viewport.regions if region.type == kind)

    def context(self):
        """For calling operators as if the pointer were over the viewport."""
        return bpy.context.temp_override(window=self.window, area=self.viewport, region=self.region())

    def steps(self, count=3):
        """Lets Blender handle its events and redraw."""
        for _ in range(count):
            yield

    def until(self, condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            yield

    def send(self, kind, value, **details):
        """One raw event, such as ("W", "PRESS") or ("WINDOW_DEACTIVATE", "NOTHING")."""
        self.window.event_simulate(kind, value, x=self.pointer[0], y=self.pointer[1], **details)

    pointer = (0, 0)

    def move(self, x=None, y=None):
        """To a pixel counted from the window's bottom left; by default, the middle of the viewport."""
        region = self.region()
        self.pointer = (region.x + region.width // 2, region.y + region.height // 2) if x is None else (x, y)
        self.send("MOUSEMOVE", "NOTHING")
        yield from self.steps()

    def click(self, x, y):
        yield from self.move(x, y)
        yield from self.tap("LEFTMOUSE")

    def tap(self, key, **modifiers):
        self.send(key, "PRESS", **modifiers)
        yield
        self.send(key, "RELEASE", **modifiers)
        yield from self.steps()

    def type(self, text):
        for letter in text:
            self.send("A", "PRESS", unicode=letter)
            self.send("A", "RELEASE")
        yield from self.steps()

    def choose(self, entry):
        """Picks a menu's entry through Blender's menu search, such as "Playset Build World"."""
        yield from self.move()
        yield from self.tap("F3")
        yield from self.type(entry)
        yield from self.tap("RET")

    def resize(self, width, height):
        _tell(resize=[width, height])
        sys.stdin.readline()

    def shot(self, name):
        yield from self.steps()
        _tell(shot=name)
        sys.stdin.readline()


def _tell(**message):
    print(MARK + json.dumps(message), flush=True)


def _play(job):
    window = Window()
    yield from window.steps()
    yield from window.move()
    scenario = runpy.run_path(job["file"])[job["scenario"]]
    _tell(result=(yield from scenario(window, **job["arguments"])))
    with window.context():
        bpy.ops.wm.quit_blender()


def main():
    faulthandler.enable()  # a crash then says which line caused it
    sys.path.append(str(Path(__file__).parents[1]))  # scenarios may import support.*
    steps = _play(json.loads(sys.argv[-1]))

    def advance():
        try:
            next(steps)
        except StopIteration:
            return None
        except BaseException:
            traceback.print_exc()
            sys.stderr.flush()
            os._exit(1)
        return 0.02

    bpy.app.timers.register(advance, persistent=True)


if __name__ == "__main__":
    main()
