"""Starts the browsers that the pages are tested in. A test that needs a missing one is skipped."""

import contextlib
import os
import shutil
import subprocess
import sys

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

CHROMIUM_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
                    --disable-component-update --disable-sync --disable-dev-shm-usage"""


def program(*names):
    path = os.pathsep.join([os.environ["PATH"], os.path.dirname(sys.executable)])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or pytest.skip(f"{names[0]} is not on the PATH")


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "chromium-browser")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in CHROMIUM_FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(program("firefox-esr", "firefox"))
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # so it calls nobody
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextlib.contextmanager
def webkit():
    """It has no headless mode, so it gets a display of its own."""
    driver = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1500x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            with webdriver.WebKitGTK(service=WebKitService(driver, env=os.environ | display)) as browser:
                yield browser
        finally:
            screen.terminate()


BROWSERS = {"chromium": chromium, "firefox": firefox, "webkit": webkit}

# Marks a test of the page to run in each of them, and not in Chromium alone.
in_every_browser = pytest.mark.parametrize("driver", BROWSERS, indirect=True)
