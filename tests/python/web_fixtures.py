"""Fixtures for the tests of the page. conftest.py loads them."""

import functools
import http.server
import re
import subprocess
import threading

import pytest
from program import ROOT, outflank
from web_page import WebPage


@pytest.fixture(scope="session")
def built_engine():
    """The first build takes longer than a command is given."""
    subprocess.run([ROOT / "scripts/web"], check=True)


@pytest.fixture
def model(trained):
    return trained("othello-pattern")


@pytest.fixture
def page(driver, built_engine):
    """The page may load nothing, so an attempt shows in the console, as any error does.

    A search learns that it is to stop by failing to read a blob, which shows there too.
    """
    yield WebPage(driver)
    driver.get("about:blank")  # which ends its searches
    if driver.name != "chrome":  # the others' drivers keep no console
        return
    lines = [line["message"] for line in driver.get_log("browser")]
    assert [
        line for line in lines if not re.search(r"local resource: blob:|^blob:.*Failed to load", line)
    ] == []


@pytest.fixture
def opened(page, model, tmp_path):
    outflank("export", model, "--output", tmp_path / "play.html")
    page.open(tmp_path / "play.html")
    return page


@pytest.fixture
def shipped(page, tmp_path):
    """The page of `pretrained`, which has its book."""
    outflank("export", "pretrained", "--output", tmp_path / "play.html")
    page.open(tmp_path / "play.html")
    return page


@pytest.fixture
def site(tmp_path):
    """A static web server for the test's folder."""

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=tmp_path))
    threading.Thread(target=server.serve_forever).start()
    yield server
    server.shutdown()
    server.server_close()
