import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from vitalife._engines.circuits import shortening

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis would mix in constants of the modules imported so far, and so depend on which tests ran before.
providers._get_local_constants = lambda: providers._local_constants

# The tests compile hundreds of random rules, and need their circuits right, not short.
shortening._MOST_MOVES = 1500

# A shell's background job ignores Ctrl-C, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption(
        "--site", type=Path, metavar="OUT", help="run the browser tests against this build of the site"
    )


def pytest_make_parametrize_id(val, argname):
    """Bytes never name a test: archives hold the time, and parallel workers must agree on the names."""
    return argname if isinstance(val, bytes) else None


def pytest_itemcollected(item):
    if "visit" in item.fixturenames and item.path.name != "test_main_paths.py":
        item.add_marker("page")


def pytest_collection_modifyitems(config, items):
    """The fixture `site` is the page wherever it runs, and `built` is the folder of a build."""

    def wanted(item):
        if config.getoption("site") is None:
            return "built" not in item.fixturenames
        return {"site", "built"} & set(item.fixturenames) and not item.get_closest_marker("server")

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Messages are English whatever the developer's locale."""
    monkeypatch.setitem(os.environ, "LC_ALL", "C.UTF-8")
