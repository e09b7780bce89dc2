"""The page loses nothing: games, variations, set-up positions, and what earlier releases stored."""

import json
import re

from boards import parse_square
from browsers import in_every_browser
from program import outflank
from selenium.webdriver.common.keys import Keys
from web_games import WIPE_OUT, board_after, cells_of, pgn


def two_people(page, *moves):
    page.choose("human", "both")
    page.play(*moves)


def try_variation(page):
    """Of Ann's and Bob's game, from its third move."""
    page.paste(pgn("Ann", "Bob", "f5d6c3d3c4"))
    page.wait(page.moves)
    page.click("#moves li:nth-child(2) button")
    page.play("c5", "f4")


def kept_games(page):
    page.click("#open")
    return [note.split(" · ")[1] for note in page.texts("#kept-games .note")]


@in_every_browser
def test_saving_keeps_the_game_and_marks_a_variation_as_one(opened, tmp_path):
    page = opened
    try_variation(page)
    assert page.saved("txt") == "f5d6c3d3c4\n"
    for extension, branch in [("pgn", r"\([^)]*c5 f4\s*\)"), ("sgf", r"\(;B\[(c5|ce)\]")]:
        saved = tmp_path / f"game.{extension}"
        saved.write_text(page.saved(extension))
        assert "Ann" in saved.read_text() and re.search(branch, saved.read_text())
        assert outflank("convert", saved, "-").stdout == "f5d6c3d3c4\n"
    page.click("#save")
    page.choose("format", "pgn")
    page.choose("part", "variation")
    alone = page.one("#saved").get_attribute("value")
    assert "Variation from move 3 of Ann – Bob" in alone and '[Black "Ann"]' not in alone and "c5 f4" in alone


def test_a_variation_outlives_going_to_the_end_and_leaving_it(opened):
    page = opened
    try_variation(page)
    end = page.cells()
    page.click("#back")
    page.click("#last")
    assert page.cells() == end
    page.click("#first")
    page.click("#last")
    assert page.cells() == cells_of(board_after(page.moves())) != end
    page.reload()
    assert page.texts("#variations button") == ["from move 3: c5 f4"]
    page.click("#variations button")
    assert page.cells() == end


def test_the_transcript_of_a_set_up_game_reloads_as_the_same_game(opened):
    page = opened
    two_people(page)
    page.click("#set-up")
    page.play("a1")
    page.click("#setup-play")
    page.play("f5", "d6")
    cells = page.cells()
    page.paste(page.saved("txt"))
    page.wait(page.one("#graph").is_displayed)
    assert cells[0] == "X" and page.cells() == cells and page.moves() == ["f5", "d6"]


def test_a_late_random_opening_is_dropped(opened):
    page = opened
    two_people(page)
    page.run(
        "for (const id of ['random-opening', 'new-game', 'square-f5']) document.getElementById(id).click()"
    )
    page.click("#advance")  # the same worker gives the hint, after the opening
    page.wait(lambda: page.text("#detail").startswith("Hint"))
    assert page.moves() == ["f5"]


def test_undone_moves_stay_when_the_sides_change(opened):
    page = opened
    two_people(page, "f5", "d6", "c3", "d3")
    page.click("#undo")
    page.click("#undo")
    page.choose("human", "white")
    assert page.text("#headline") == "Outflank is waiting"
    page.reload()
    page.click("#redo")
    assert page.moves() == ["f5", "d6", "c3", "d3"] and page.cells() == cells_of(
        board_after(["f5", "d6", "c3"])
    )
    page.choose("human", "black")
    page.click("#advance")
    page.wait(lambda: page.text("#headline") == "Your move")
    assert page.moves()[:3] == ["f5", "d6", "c3"] and len(page.moves()) == 4


@in_every_browser
def test_two_tabs_lose_no_game(opened, tmp_path):
    page, driver = opened, opened.driver
    two_people(page, "f5", "d6")
    older = driver.current_window_handle
    driver.switch_to.new_window("tab")
    page.open(tmp_path / "play.html")
    page.click("#new-game")
    page.play("d3", "c3", "c4")
    driver.close()
    driver.switch_to.window(older)
    page.reload()
    assert page.moves() == ["f5", "d6"]

    page.run("sessionStorage.clear()")  # as a third tab finds it
    page.reload()
    assert page.moves() == ["d3", "c3", "c4"]
    assert kept_games(page) == ["3 moves", "2 moves"]
    page.click("#kept-games li:last-child button")
    assert page.moves() == ["f5", "d6"]


def test_a_position_being_set_up_outlives_a_reload_and_leaving(opened):
    page = opened
    page.click("#set-up")
    page.play("a1", "h8")
    cells = page.cells()
    page.reload()
    assert page.cells() == cells
    for way_out in ("#tab-review", "#setup-cancel"):
        page.click(way_out)
        page.click("#tab-play")
        assert page.cells() != cells
        page.click("#set-up")
        assert page.cells() == cells
    page.click("#setup-copy")
    assert page.cells() == cells_of(board_after([]))


def test_what_the_first_release_stored_still_opens(opened, model, tmp_path):
    def numbers(moves):
        return [8 * row + column for row, column in map(parse_square, re.findall("..", moves))]

    play = {
        "game": {"moves": numbers("f5d6c3")},
        "ply": 3,
        "opening": 0,
        "human": "both",
        "level": 3,
        "seed": 7,
    }
    resigned = {"moves": numbers("f5f6e6"), "black": "Ann", "white": "Bob", "result": 64, "verdict": 1}
    variation = {"from": 1, "game": {"moves": numbers("f5f4")}}
    session = {
        "page": "8x8 othello",
        "mode": "review",
        "play": play | {"overlay": "moves"},
        "review": {"game": resigned, "ply": 2, "variation": variation, "overlay": "values"},
        "theme": "light dark",
    }
    page = opened
    store = "sessionStorage.clear(); localStorage.setItem('outflank.1:' + location.pathname, arguments[0])"
    page.run(store, json.dumps(session))
    page.reload()
    assert page.text("#detail") == "Variation from move 2: f4" and page.moves() == ["f5", "f6", "e6"]
    assert page.text("#review-result") == "Black wins by resignation"
    assert "64" not in page.saved("pgn")
    page.click("#tab-play")
    assert page.moves() == ["f5", "d6", "c3"]

    page.run("localStorage.clear();" + store, json.dumps(session))
    outflank("analyze", model, "--moves", WIPE_OUT, "--output", tmp_path / "play.html")
    page.reload()  # a page that starts afresh, at the same address
    assert kept_games(page) == ["3 moves"]


@in_every_browser
def test_a_hosted_page_works_offline(page, model, site, tmp_path):
    outflank("export", model, "--output", tmp_path / "index.html")
    address = f"http://127.0.0.1:{site.server_port}/"
    page.visit(address)
    page.driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    site.shutdown()
    site.server_close()
    page.driver.get("about:blank")  # Firefox's driver reloads past any service worker
    page.visit(address)
    page.press(*[Keys.TAB] * 6, "f5", Keys.ENTER)
    page.wait(lambda: len(page.moves()) == 2)
