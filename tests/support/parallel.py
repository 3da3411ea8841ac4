"""A pytest plugin: the whole suite runs on every core, while named files skip the workers' start-up."""

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    whole_suite = config.args_source is pytest.Config.ArgsSource.TESTPATHS
    can_share = config.pluginmanager.hasplugin("xdist") and not hasattr(config, "workerinput")
    if whole_suite and can_share and config.option.numprocesses is None:
        config.option.numprocesses = "auto"
        config.option.maxprocesses = 4  # each one holds Blender and starts workers of its own
        config.option.dist = "loadfile"  # a file's fixtures are then made once
    return (yield)
