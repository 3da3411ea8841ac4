"""Runs the checks on a test's model."""

from playset.addon.checks.run import run_checks
from playset.addon.slots.spec import Spec


def findings(model, **keys):
    return run_checks(model, Spec("hero", **keys)).findings


def only(check, model, **keys):
    """The model's one finding, which must be of this check and say what was measured and what to do."""
    found = findings(model, **keys)
    assert [finding.check for finding in found] == [check]
    assert found[0].limit is not None
    assert found[0].fix
    return found[0]
