"""Drives the report in headless Chromium."""

import json
import shutil

import pytest
from boards import Board, parse_square
from program import attempt, metrics_of, outflank
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def open(self, path, width=1200, scheme="light"):
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        self.driver.get(path.as_uri())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def chart_data(self, name):
        return self.run("return plots.get(byId(arguments[0])).data", name)


@pytest.fixture
def page(driver):
    """The page may load nothing, so an attempt shows in the console, as any error does."""
    yield Page(driver)
    assert driver.get_log("browser") == []


def rated_copy(run, directory, elo):
    """A run this small has no time for ratings, so the copy is given some, and a line half written."""
    shutil.copytree(run, directory)
    rating = {"elo": elo, "elo_low": elo - 50, "elo_high": elo + 70}
    lines = "".join(json.dumps(line | rating) + "\n" for line in metrics_of(run))
    (directory / "metrics.jsonl").write_text(lines + '{"games": 1')
    return directory


def test_training_leaves_a_page_with_every_panel(page, any_run):
    page.open(any_run / "report.html")
    metrics = metrics_of(any_run)
    assert page.one("h1").text == any_run.name
    for name in ["policy_loss", "value_loss", "simulations_per_second"]:
        assert page.chart_data(name) == [[line[key] for line in metrics] for key in ["seconds", name]]
    maps = page.all("#maps button")
    assert maps[0].text.endswith("Untrained")
    assert f"{metrics[-1]['games']} games" in maps[-1].text
    assert len(page.all("#opening-list svg")) >= 2
    assert len(page.chart_data("start_value")[1]) == len(maps)
    assert ("Perfect play is a draw" in page.one("#start-note").text) == any_run.name.startswith("othello")
    config = "".join(part.get_property("textContent") for part in page.all("#config pre"))
    assert config == (any_run / "config.yaml").read_text()
    page.one("#last").click()
    assert any(word in page.one("#game-status").text for word in ["win", "draw"])


def test_a_sample_game_steps_through_legal_play(page, trained):
    page.open(trained("othello-pattern") / "report.html")
    page.all("#game-tabs button")[1].click()
    board = Board({"game.variant": "othello", "game.size": 8, "game.players": 2, "planes": ""})
    moves = page.one("#game-moves").text.split()[:8]
    for number, move in enumerate(moves):
        assert page.one("#game-status").text.startswith(f"{['Black', 'White'][board.mover]} plays {move}")
        assert len(page.all("#game-board .choice")) == len(board.legal())
        board.play(parse_square(move))
        if number % 2 == 0:
            page.one("#forward").click()
        else:
            page.one("body").send_keys(Keys.ARROW_RIGHT)
    discs = """return [...document.querySelectorAll('#game-board .disc')].map(
        (disc) => [disc.cy.baseVal.value, disc.cx.baseVal.value, disc.classList.contains('seat1')])"""
    assert {(int(row), int(column)): int(white) for row, column, white in page.run(discs)} == board.owners
    page.one("#first").click()
    assert page.one("#game-discs").text == "Black 2 White 2"


def test_several_runs_are_overlaid(page, trained, tmp_path):
    first = rated_copy(trained("othello-pattern"), tmp_path / "first", 700)
    second = rated_copy(trained("reversi-resnet"), tmp_path / "second", 1200)
    outflank("report", first, second)
    page.open(first / "report.html")
    _, *series = page.chart_data("elo")
    assert [set(values) - {None} for values in series] == [{700}, {650}, {770}, {1200}, {1150}, {1270}]
    assert "model.type pattern resnet" in page.one("#differences").text

    page.all("#axis button")[1].click()
    assert page.chart_data("elo")[0][-1] == metrics_of(trained("othello-pattern"))[-1]["games"]
    assert len(page.all("#game-board .felt")) == 64
    page.all("#runs button")[1].click()
    assert len(page.all("#game-board .felt")) == 36


def test_names_and_config_text_stay_text(page, trained, tmp_path):
    name = "<img src=x onerror=\"document.title='x'\"> & <!-- <script> é {{data}}"
    text = "# </script><b id=markup>bold</b> \u2028 &amp;\n"
    run = rated_copy(trained("othello-pattern"), tmp_path / name, 700)
    (run / "config.yaml").write_bytes(text.encode() + b"not: \xff UTF-8\n")
    outflank("report", run, trained("othello-resnet"), "--output", tmp_path / "page.html")
    page.open(tmp_path / "page.html")
    assert page.driver.title.startswith(name)
    assert page.all("#runs button")[0].text == name
    assert name in page.one("#elo .u-legend").text
    assert page.one("#config").get_property("textContent") == text + "not: \ufffd UTF-8\n"
    assert page.all("img, #markup") == []


def test_it_follows_the_theme_and_fits_a_phone(page, trained):
    def is_dark():
        return page.run("return getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128")

    report = trained("16x16-pattern") / "report.html"
    page.open(report)
    assert not is_dark()
    page.open(report, width=360, scheme="dark")
    assert is_dark()
    assert page.run("return document.documentElement.scrollWidth") <= 360
    assert all(200 < plot.size["width"] < 360 for plot in page.all(".uplot"))
    page.one("#theme").click()
    assert not is_dark()


def test_a_folder_without_a_run_is_refused(tmp_path):
    result = attempt("report", tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "is not a run directory" in result.stderr
    assert not any(tmp_path.iterdir())
