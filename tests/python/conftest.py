import contextlib
import functools
import os
import signal

import pytest
from browsers import BROWSERS
from program import train

pytest_plugins = ["web_fixtures"]

# A job in the background starts with Ctrl-C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)

# As in CMakePresets.json.
os.environ["UCX_MEM_MMAP_HOOK_MODE"] = "none"

RUNS = {
    "othello-pattern": {"model.type": "pattern"},
    "othello-resnet": {"model.type": "resnet"},
    "16x16-pattern": {"model.type": "pattern", "game.size": 16, "stop.games": 16},
    "reversi-pattern": {"model.type": "pattern", "game.variant": "reversi", "game.size": 6},
    "reversi-resnet": {"model.type": "resnet", "game.variant": "reversi", "game.size": 6},
    "royal-resnet": {"model.type": "resnet", "game.variant": "royal", "game.size": 7, "game.players": 3},
}


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """Gives the directory of one of RUNS, which is trained when it is first asked for."""

    @functools.cache
    def directory_of(name):
        directory = tmp_path_factory.mktemp("runs") / name
        train(directory, RUNS[name])
        return directory

    return directory_of


@pytest.fixture(scope="session", params=RUNS)
def any_run(request, trained):
    return trained(request.param)


@pytest.fixture(scope="session")
def browser_named():
    with contextlib.ExitStack() as running:
        yield functools.cache(lambda name: running.enter_context(BROWSERS[name]()))


@pytest.fixture
def driver(request, browser_named):
    return browser_named(getattr(request, "param", "chromium"))
