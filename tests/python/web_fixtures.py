"""Fixtures for the tests of the page. conftest.py loads them."""

import subprocess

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
    """The page may load nothing, so an attempt shows in the console, as any error does."""
    yield WebPage(driver)
    driver.get("about:blank")  # which ends its searches
    assert driver.get_log("browser") == []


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
