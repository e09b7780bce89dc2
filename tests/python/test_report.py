"""Drives the report in headless Chromium."""

import csv
import io
import json
import shutil
from xml.etree import ElementTree

import pytest
from boards import Board, parse_square
from program import ROOT, TINY, attempt, json_lines, metrics_of, outflank, train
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

    def saved_csv(self):
        assert self.one("#save-csv").is_displayed()
        return self.run("return data.files['curves.csv']")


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


def finally_rated_copy(run, directory, elo):
    rated_copy(run, directory, 300)
    last = metrics_of(run)[-1]
    point = {key: last[key] for key in ["games", "steps", "seconds"]}
    point |= {"elo": elo, "elo_low": elo - 40, "elo_high": elo + 40, "elo_games": 300, "disc_loss": 1.5}
    point |= {"solved_disc_error": 4.5, "solved_empties": 16}
    match = {"opponent": "alphabeta:depth=4", "games": 4, "wins": 3, "draws": 0, "losses": 1, "score": 0.75}
    ratings = {"format": 1, "curve_seconds": 0, "points": [point], "final": point, "matches": []}
    (directory / "ratings.json").write_text(json.dumps(ratings | {"closing_match": match}))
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
    page.open(tmp_path / "first-vs-second.html")
    assert not page.one("#results").is_displayed()  # they are of different games
    _, *series = page.chart_data("elo")
    assert [set(values) - {None} for values in series] == [{700}, {650}, {770}, {1200}, {1150}, {1270}]
    assert "model.type pattern resnet" in page.one("#differences").text

    page.all("#axis button")[1].click()
    assert page.chart_data("elo")[0][-1] == metrics_of(trained("othello-pattern"))[-1]["games"]
    assert len(page.all("#game-board .felt")) == 64
    page.all("#runs button")[1].click()
    assert len(page.all("#game-board .felt")) == 36


def test_the_headline_is_the_final_rating_until_the_run_goes_on(page, trained, tmp_path):
    run = finally_rated_copy(trained("othello-pattern"), tmp_path / "run", 900)
    outflank("report", run)
    page.open(run / "report.html")
    assert " ".join(page.one("#summary").text.split()).startswith(
        "Elo 900 ± 40 final Closing match 75% of 4 games against alphabeta:depth=4 Games 48"
    )
    assert page.chart_data("disc_loss")[1] == [1.5]
    assert page.chart_data("solved_disc_error")[1] == [4.5]
    assert "with 16 empty squares" in page.one("#solved").text

    shutil.copy(trained("othello-pattern") / "metrics.jsonl", run)
    ratings = (run / "ratings.json").read_text()
    train(run, {"stop.games": 64})
    (run / "ratings.json").write_text(ratings)  # as if the resumed run could not write it
    outflank("report", run)
    page.open(run / "report.html")
    assert " ".join(page.one("#summary").text.split()).startswith(
        "Elo 900 ± 40 not final: as of 48 games Games 64"
    )


def test_a_rating_of_a_few_games_is_not_drawn(page, trained, tmp_path):
    run = finally_rated_copy(trained("othello-pattern"), tmp_path / "run", 900)
    lines = [line | {"elo": 2000, "elo_games": 6} for line in metrics_of(trained("othello-pattern"))]
    (run / "metrics.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    outflank("report", run)
    page.open(run / "report.html")
    assert len(lines) > 1 and page.chart_data("elo")[1] == [900]


def test_runs_are_ranked_by_the_same_games_and_not_by_their_own_ratings(page, trained, tmp_path):
    first, second = (
        finally_rated_copy(trained("othello-pattern"), tmp_path / name, elo)
        for name, elo in [("a", 900), ("b", 1488)]
    )
    own_page = (first / "report.html").read_bytes()
    text = outflank("report", first, second, "--games=8", "--threads=1").stdout
    assert (first / "report.html").read_bytes() == own_page
    page.open(tmp_path / "a-vs-b.html")
    assert page.one("#conclusion").text.startswith("Undecided against a: b (+0 Elo).")
    assert page.one("#conclusion").text in text
    assert "1488" not in page.one("#summary").text
    assert [row.text.split()[:2] for row in page.all("#by-setting tbody tr")] == [["a", "0"], ["b", "0"]]


def test_a_comparison_names_the_winner_that_eval_finds(page, tmp_path):
    small = {"game.size": 6, "checkpoint.every_seconds": 0}
    weak, strong = tmp_path / "weak", tmp_path / "strong"
    train(weak, small | {"stop.games": 16})
    train(strong, small | {"stop.games": 1000, "search.simulations": 8, "learner.rate": 0.003})
    flags = ["--games=100", "--threads=1", "--json"]
    (line,) = json_lines(outflank("report", weak, strong, "--player-options=simulations=8", *flags).stdout)
    players = [f"model:simulations=8,path={run}" for run in [strong, weak]]
    (match,) = json_lines(outflank("eval", players[0], "--opponent", players[1], *flags).stdout)
    assert match["elo_low"] > 0 and line["comparison"]["settings"][1]["verdict"] == "better"

    page.open(tmp_path / "weak-vs-strong.html")
    assert page.one("#conclusion").text.startswith("strong is the strongest. Better than weak: strong")
    page.all("#axis button")[3].click()
    evaluations, *_, ratings, _, _ = page.chart_data("tournament_elo")
    checkpoints = line["comparison"]["settings"][1]["seeds"][0]["checkpoints"]
    assert [elo for elo in ratings if elo is not None] == [each["tournament_elo"] for each in checkpoints]
    assert len(checkpoints) > 3 and evaluations[-1] == metrics_of(strong)[-1]["simulations"]
    assert checkpoints[0]["tournament_elo_high"] < checkpoints[-1]["tournament_elo"]


def test_a_run_from_a_model_says_how_it_compares_with_it(page, trained, tmp_path):
    start = trained("othello-pattern")
    text = train(tmp_path / "run", {"start_from": start, "ladder.closing_games": 2}).stdout
    page.open(tmp_path / "run/report.html")
    assert str(start) in page.one("#start-match").text
    assert page.one("#start-match").text in text


def test_a_live_runs_boards_are_not_of_its_untrained_checkpoint(page, trained, tmp_path):
    run = shutil.copytree(trained("othello-pattern"), tmp_path / "run")
    shutil.copy(run / "run.previous.json", run / "run.json")  # the first save, as before the second
    outflank("report", run)
    page.open(run / "report.html")
    assert page.one("#games-note").text.startswith("48 games")
    assert "Games\n48" in page.one("#summary").text


def test_the_saved_table_has_every_line_although_the_charts_are_thinned(page, trained, tmp_path):
    run = shutil.copytree(trained("othello-pattern"), tmp_path / "run")
    lines = [{"games": i, "steps": i, "seconds": i, "policy_loss": i % 7} for i in range(1, 2001)]
    (run / "metrics.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    outflank("report", run)
    page.open(run / "report.html")
    assert len(page.chart_data("policy_loss")[0]) < 700
    rows = csv.DictReader(io.StringIO(page.saved_csv()))
    assert [int(row["policy_loss"]) for row in rows] == [line["policy_loss"] for line in lines]


def test_curves_are_saved_as_csv_and_svg(trained, tmp_path):
    name = '=1+1,"<b>&'
    run = finally_rated_copy(trained("othello-pattern"), tmp_path / name, 900)
    outflank("report", run, "--output", tmp_path / "curves.csv")
    rows = list(csv.DictReader((tmp_path / "curves.csv").read_text().splitlines()))
    metrics = metrics_of(trained("othello-pattern"))
    assert [float(row["policy_loss"]) for row in rows] == [line["policy_loss"] for line in metrics]
    assert (rows[-1]["run"], float(rows[-1]["elo"]), rows[0]["disc_loss"]) == ("'" + name, 900, "")

    outflank("report", run, "--output", tmp_path / "elo.svg", "--against", "games", "--log-scale")
    chart = ElementTree.parse(tmp_path / "elo.svg")
    assert {name, "games", "Elo"} <= {text.text for text in chart.findall(".//{*}text")}
    heights = [float(point.split(",")[1]) for point in chart.find("{*}polyline").get("points").split()]
    assert len(heights) == len(metrics)
    assert heights[-1] < heights[0]  # higher on the page
    assert attempt("report", run, "--output", tmp_path / "x.svg", "--curve", "absent").returncode == 2


def test_a_sweeps_page_has_its_table_its_curves_and_its_runs(page, tmp_path):
    settings = [f"--set={key}={value}" for key, value in TINY.items()]
    arguments = ["--vary=learner.rate=0.02,0", "--seeds=2", "--games=4", "--dir", tmp_path, *settings]
    table = outflank("sweep", ROOT / "configs/quick.yaml", *arguments).stdout
    page.open(tmp_path / "report.html", width=360)
    assert page.one("#conclusion").text in table
    assert [row.text.split()[0] for row in page.all("#by-setting tbody tr")] == [
        "learner.rate=0.02",
        "learner.rate=0",
    ]
    assert len(page.all("#by-setting circle")) == 4
    assert page.run("return document.documentElement.scrollWidth") <= 360
    last_losses = [metrics_of(tmp_path / f"learner.rate=0/seed-{seed}")[-1]["policy_loss"] for seed in [1, 2]]
    drawn = [loss for loss in page.chart_data("policy_loss")[2] if loss is not None]
    assert drawn[-1] == pytest.approx(sum(last_losses) / 2)
    assert page.saved_csv() == (tmp_path / "curves.csv").read_text()
    assert page.one("#scaling").is_displayed()
    page.driver.get(page.all("#by-setting a")[3].get_property("href"))
    assert page.one("h1").text == "seed-2"

    # One seed alone has a rating, and only one.
    run = tmp_path / "learner.rate=0/seed-2"
    lines = metrics_of(run)
    lines[0] |= {"elo": 500, "elo_low": 400, "elo_high": 600}
    (run / "metrics.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    for curve in ["elo", "learning_rate"]:
        outflank("report", tmp_path, "--output", tmp_path / "chart.svg", "--curve", curve)
    outflank("report", tmp_path)
    page.open(tmp_path / "report.html")
    assert page.chart_data("elo")[1:] == [[500], [400], [600]]

    outflank("train", run, "--set=stop.games=64")
    outflank("report", tmp_path)
    page.open(tmp_path / "report.html")
    assert page.one("#conclusion").text.startswith("The runs have trained further")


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
