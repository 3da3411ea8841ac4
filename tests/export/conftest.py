import itertools

import pytest
from playset.addon.core.glb import to_glb
from playset.addon.export.optimizer import Optimizer
from playset.addon.export.tools import OPTIMIZER
from support.web import installed


@pytest.fixture(scope="session")
def optimizer():
    installed(OPTIMIZER)
    with Optimizer() as running:
        yield running


@pytest.fixture
def export(optimizer, tmp_path):
    """From a model to the paths of its plain GLB and its optimized one."""
    numbers = itertools.count()

    def run(model, compress="quantize", texture=None):
        source = tmp_path / f"plain é {next(numbers)}.glb"
        target = source.with_suffix(f".{compress}.glb")
        source.write_bytes(to_glb(model))
        optimizer.optimize(source, target, compress, texture)
        return source, target

    return run


@pytest.fixture
def decoded(optimizer, tmp_path):
    """From a compressed GLB to the path of a plain one."""

    def run(path):
        target = tmp_path / f"decoded {path.parent.name} {path.name}"
        optimizer.decode(path, target)
        return target

    return run
