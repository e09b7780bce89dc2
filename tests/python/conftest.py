import functools
import os
import shutil
import signal

import pytest
from program import train
from selenium import webdriver

pytest_plugins = ["web_fixtures"]

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
           --disable-component-update --disable-sync --disable-dev-shm-usage"""

# A job in the background starts with Ctrl-C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)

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
def driver():
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser or not shutil.which("chromedriver"):
        pytest.skip("chromium and chromedriver are not on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as chrome:
        yield chrome
