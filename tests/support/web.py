"""Other people's readers of our exports: the Khronos validator and three.js, under Node."""

import atexit
import functools
import tempfile
from pathlib import Path

import numpy as np
from playset.addon.core.findings import Refusal
from playset.addon.core.pose import Surface, world_matrices
from playset.addon.core.process import LineProcess
from playset.addon.export.tools import NodeTool

from .tools import need

WEB_TOOLS = NodeTool("web-tests", "three.js and the glTF validator", Path(__file__).parent / "js")
# Where in each clip bounds are taken, as shares of its duration.
SHARES = (0.0, 0.37, 1.0)


def installed(tool):
    """Installs a NodeTool if need be. Without Node or the network the test skips, or fails in CI."""
    try:
        tool.install(print)
    except Refusal as refusal:
        need(f"{tool.title} ({refusal})", None)
    return tool


@functools.cache
def _node():
    process = LineProcess(installed(WEB_TOOLS).command())
    atexit.register(process.close)
    return process


def _ask(task, paths, **options):
    paths = [Path(path) for path in paths]
    try:
        answer = _node().ask({"task": task, "paths": [str(path.absolute()) for path in paths], **options})
    except Exception:
        _node.cache_clear()
        raise
    return dict(zip(paths, answer["results"], strict=True))


def validate(paths):
    """The Khronos validator's errors, for each file that has any: `assert validate(paths) == {}`."""
    return {path: errors for path, errors in _ask("validate", paths).items() if errors}


def load_in_three(paths, decoder=False):
    """What three.js's GLTFLoader finds in each file. Only with `decoder` can it read meshopt.

    names: {name: world position}; bounds: [low, high] at rest; clips: {name: {duration, bounds at each of
    SHARES}}; morphs: {name: target names}; triangles; geometries; textures: [[width, height]]; asset;
    extras; complaints: the warnings and errors that it logged.
    """
    return _ask("three", paths, decoder=decoder, shares=SHARES)


def assert_three_agrees(loaded, model, tolerance):
    """One result of `load_in_three` has the model's names, clips, triangles and poses, to so many metres."""
    assert loaded["complaints"] == []
    assert loaded["triangles"] == model.triangle_count
    names = [node.name for node in model.nodes]
    assert set(loaded["names"]) == set(names) - {""}
    for name, matrix in zip(names, world_matrices(model)[0], strict=True):
        if name and names.count(name) == 1:
            np.testing.assert_allclose(loaded["names"][name], matrix[:3, 3], 1e-5, 1e-4, err_msg=name)

    def box(points):
        return np.stack([points.min(axis=-2), points.max(axis=-2)], axis=-2)

    surface = Surface(model)
    np.testing.assert_allclose(loaded["bounds"], box(surface.at()), 0, tolerance, err_msg="at rest")
    assert list(loaded["clips"]) == [clip.name for clip in model.clips]
    for clip in model.clips:
        found = loaded["clips"][clip.name]
        np.testing.assert_allclose(found["duration"], clip.duration, 1e-6, err_msg=clip.name)
        if all(track.path != "weights" for track in clip.tracks):  # a Surface does not play morph targets
            expected = box(surface.through(clip, np.multiply(SHARES, clip.duration)))
            np.testing.assert_allclose(found["bounds"], expected, 0, tolerance, err_msg=clip.name)


def compress_with_draco(source, target):
    _ask("draco", [source], target=str(target))


def pixels(encoded):
    """A PNG, JPEG or WebP file's RGBA rows."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "image"), Path(folder, "pixels")
        source.write_bytes(encoded)
        shape = _ask("pixels", [source], target=str(target))[source]
        return np.frombuffer(target.read_bytes(), np.uint8).reshape(shape)
