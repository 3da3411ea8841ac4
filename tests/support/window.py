"""A real Blender with Playset's zip installed in a clean profile, with or without a window.

    profile = Profile(tmp_path)
    profile.window(SCENARIOS, "build_world", seed=3)

runs the generator `build_world(window, seed)` of the file SCENARIOS inside Blender; `window` is a
support.driver.Window. A failed assertion there, or any traceback that Blender prints, fails the test.
Screenshots go to `profile.shots`; set PLAYSET_SHOTS to keep them in a folder of your choice.
"""

import json
import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

from playset.addon.core.files import cache_folder
from playset.pipeline.package import package

from .tools import blender, need

DRIVER = Path(__file__).with_name("driver.py")
MARK = "@window "
# No splash screen or tooltips over screenshots, and no test leaves its preferences to the next.
QUIET = (
    "import bpy; view = bpy.context.preferences.view; view.show_splash = view.show_tooltips = False;"
    "bpy.context.preferences.use_preferences_save = False; bpy.ops.wm.save_userpref()"
)


class Profile:
    def __init__(self, folder):
        self.executable = blender()
        self.folder = folder
        self.shots = Path(os.environ.get("PLAYSET_SHOTS") or folder / "shots")
        self.env = os.environ | {"BLENDER_USER_RESOURCES": str(folder / "profile")}
        # Two versions of Mesa that share one shader cache can crash each other.
        self.env["MESA_SHADER_CACHE_DIR"] = str(cache_folder() / "shaders" / Path(self.executable).name)
        self.env.pop("WAYLAND_DISPLAY", None)  # or the window would open on the desktop
        self.zip = package(folder)
        self.run("--command", "extension", "install-file", "-r", "user_default", "-e", self.zip)
        self.script(QUIET)

    def run(self, *arguments, timeout=300):
        """What Blender printed. It must succeed."""
        done = subprocess.run(
            [self.executable, *map(str, arguments)],
            env=self.env,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )
        assert done.returncode == 0 and "Traceback" not in done.stdout, done.stdout
        return done.stdout

    def script(self, source):
        """Runs Python under `blender -b`."""
        return self.run("-b", "--python-exit-code", "1", "--python-expr", source)

    def window(self, file, scenario, size=(1280, 800), timeout=300, faults=0, **arguments):
        """Plays a scenario in a window. Arguments and the value that it returns travel as JSON.

        Blender must print exactly `faults` tracebacks. All that it printed is left in `log`.
        """
        camera = need("ImageMagick", shutil.which("import"))
        self.shots.mkdir(parents=True, exist_ok=True)
        job = json.dumps({"file": file, "scenario": scenario, "arguments": arguments}, default=str)
        command = [self.executable, "--enable-event-simulate", "-noaudio", "-p", "0", "0", *map(str, size)]
        printed, results = [], []
        with (
            _display(size) as display,
            subprocess.Popen(
                [*command, "-P", DRIVER, "--", job],
                env=self.env | {"DISPLAY": display},
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            ) as child,
        ):
            watchdog = threading.Timer(timeout, child.kill)
            watchdog.start()
            try:
                for line in child.stdout:
                    _, marked, text = line.partition(MARK)
                    if not marked:
                        printed.append(line)
                    elif "shot" in (message := json.loads(text)):
                        path = self.shots / f"{message['shot']}.png"
                        subprocess.run([camera, "-display", display, "-window", "root", path], check=True)
                        print(file=child.stdin, flush=True)
                    elif "resize" in message:
                        find = [
                            need("xdotool", shutil.which("xdotool")),
                            "search",
                            "--onlyvisible",
                            "--class",
                        ]
                        resize = ["Blender", "windowsize", *map(str, message["resize"])]
                        subprocess.run(find + resize, env={"DISPLAY": display}, check=True)
                        print(file=child.stdin, flush=True)
                    else:
                        results.append(message["result"])
                child.wait()
            finally:
                watchdog.cancel()
                child.kill()
        self.log = log = "".join(printed)
        assert results and child.returncode == 0, f"Blender ended with status {child.returncode}:\n{log}"
        assert log.count("Traceback") == faults, log
        return results[0]


@contextmanager
def _display(size):
    """A screen of its own, so that tests can run side by side."""
    command = [need("Xvfb", shutil.which("Xvfb")), "-displayfd", "1", "-nolisten", "tcp"]
    screen = ["-screen", "0", "{}x{}x24".format(*size)]
    with subprocess.Popen([*command, *screen], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
