"""What the page makes of files and pasted text, its book and drills, and how it fits a screen."""

import re

import pytest
from boards import parse_square
from program import json_lines, outflank
from selenium.webdriver.common.keys import Keys
from web_games import WIPE_OUT, board_after, cells_of, pgn, random_game


def drop(page, path):
    page.one("#files").send_keys(str(path))
    page.wait(page.one("#archive-dialog").is_displayed)


def wthor(games):
    header = bytes([20, 24, 1, 1]) + len(games).to_bytes(4, "little") + bytes([0, 0, 0xE8, 7, 8, 0, 24, 0])
    squares = [bytes(10 * row + column + 11 for row, column in map(parse_square, game)) for game in games]
    return header + b"".join(bytes(6) + bytes([40, 32]) + moves.ljust(60, b"\0") for moves in squares)


def test_every_game_of_a_long_archive_can_be_reached(opened, tmp_path):
    page = opened
    games = [["f5", "d6"]] * 149 + [["f5", "f6", "e6"]] + [["f5", "d6"]] * 100
    (tmp_path / "WTH_2024.wtb").write_bytes(wthor(games))
    drop(page, tmp_path / "WTH_2024.wtb")
    scroll = "const list = document.getElementById('archive-games'); list.scrollTop = list.scrollHeight"
    page.wait(lambda: page.run(scroll) or len(page.texts("#archive-games li")) == 250)
    page.press("150")
    page.click("#archive-games button")
    assert page.moves() == games[149]
    assert page.text("#review-result") == "Black wins 40–24"


def test_a_bad_game_is_named_and_the_rest_load(opened, tmp_path):
    page = opened
    (tmp_path / "club.pgn").write_text(
        pgn("Ann", "Bob", "f5") + pgn("Cy", "Di", "f5a1") + pgn("Ed", "Flo", "f5d6")
    )
    drop(page, tmp_path / "club.pgn")
    assert page.texts("#archive-games span:first-child") == ["Ann – Bob", "Ed – Flo"]
    assert re.match(r"Left out: club.pgn: game 2\b.*a1", page.text("#archive-problem"))


def test_a_result_is_shown_as_it_was_recorded(opened, tmp_path):
    page = opened
    results = {"B+R": "Black wins by resignation", "W+T": "White wins on time", "1-0": "Black wins"}
    (tmp_path / "games.sgf").write_text(
        "".join(f"(;GM[2]SZ[8]RE[{result}];B[f5];W[d6])\n" for result in results)
    )
    drop(page, tmp_path / "games.sgf")
    assert page.texts("#archive-games .result") == list(results.values())
    page.click("#archive-games li:nth-child(2) button")
    page.click("#last")
    assert page.text("#headline") == page.text("#review-result") == "White wins on time"


def test_given_moves_are_not_mistakes(shipped):
    page = shipped
    page.paste('[Variant "xot"]\n' + pgn("Ann", "Bob", WIPE_OUT))
    page.wait(lambda: page.moves() and not page.text("#review-progress"))
    assert len(page.texts("#moves .given")) == 8 and page.text("#given-note") == "8 moves given"
    assert (
        not page.texts("#moves b") and not page.texts("#mistakes .loss") and not page.texts("#graph circle")
    )
    page.click("#given")
    assert "8" in page.texts("#mistakes .number") and not page.texts("#moves .given")


def test_symmetric_moves_have_equal_values(opened):
    page = opened
    page.choose("overlay", "values")
    for _ in range(3):  # at several depths
        values = page.wait(lambda: page.numbers(r"(\S+) discs"))
        assert len(values) == 4 and len(set(values.values())) == 1


def test_a_board_is_pasted_as_rows(opened):
    page = opened
    cells = cells_of(board_after(["f5", "d6", "c3"]))
    page.paste("\n".join(re.findall(".{8}", cells)))
    page.wait(lambda: page.cells() == cells)
    assert page.one("#setup-side [value=white]").is_selected()  # a guess, to be checked
    page.click("#tab-play")
    page.paste("\n".join(re.findall(".{8}", cells)) + "\nBlack to move")
    page.wait(page.one("#graph").is_displayed)
    assert page.cells() == cells and page.text("#lines-title") == "Best moves for Black"


def test_a_message_about_a_bad_paste_names_no_flag(opened):
    page = opened
    for text in ("e4e3", "g6", "hello"):  # Reversi, 10x10, and no game at all
        page.paste(text)
        page.wait(page.one("#toast").is_displayed)
        assert "--" not in page.text("#toast-text")
        page.click("#toast-close")


def test_the_book_gives_names_values_and_starts(shipped):
    page = shipped
    page.choose("human", "both")
    page.choose("overlay", "values")
    page.play("f5", "d6", "c3", "d3", "c4")
    assert page.text("#opening") == "Tiger"

    def in_book():
        return json_lines(
            outflank("book", "show", "pretrained", "--moves", "".join(page.moves()), "--json").stdout
        )[0]

    values = {move["move"]: move["discs"] for move in in_book()["moves"]}
    assert page.wait(lambda: page.numbers(r"(\S+) discs")) == pytest.approx(values, abs=0.051)
    page.click("#random-opening")
    page.wait(lambda: len(page.moves()) == 8)
    assert abs(in_book()["discs"]) <= 2


def test_a_file_of_problems_is_drilled(opened, tmp_path):
    page = opened
    moves = random_game(seed=1)
    (tmp_path / "late.txt").write_text("".join(moves[:50]) + "\n" + "".join(moves[:48]) + "\n")
    outflank("convert", tmp_path / "late.txt", tmp_path / "late.obf")
    first, second = json_lines(outflank("solve", tmp_path / "late.obf", "--all-moves", "--json").stdout)
    drop(page, tmp_path / "late.obf")
    page.click("#archive-drill")
    page.play(first["move"])
    page.wait(lambda: page.text("#headline") == "Right")
    page.click("#drill-next")
    worst = min(second["moves"], key=second["moves"].get)
    page.play(worst)
    verdict = f"{worst} loses {second['score'] - second['moves'][worst]} discs"
    page.wait(lambda: page.text("#headline") == verdict)
    page.reload()
    assert page.text("#drill-score") == "1 of 2 found"
    page.click("#drill-play")
    assert page.text("#headline") == "Your move" and page.cells() == cells_of(board_after(moves[:48]))


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320), (844, 390)])
def test_everything_fits_a_small_phone(shipped, tmp_path, width, height):
    page = shipped
    page.open(tmp_path / "play.html", width=width, height=height)
    overflowing = """
        return [...document.querySelectorAll("header *, main button, main label, dialog[open] *")]
        .filter((e) => !e.closest(".continuation, .unseen, svg") && e.checkVisibility())
        .filter((e) => {
          const room = (e.closest(".card, dialog") ?? document.body).getBoundingClientRect();
          return e.getBoundingClientRect().right > Math.min(room.right, innerWidth) + 0.5;
        }).map((e) => e.id || e.textContent)"""

    def check():
        assert page.run("return document.documentElement.scrollWidth") <= width
        assert page.run(overflowing) == []
        page.run("scrollTo(0, 0)")
        board = page.run("return document.getElementById('board').getBoundingClientRect()")
        assert board["right"] <= width and board["bottom"] <= height and board["width"] > 280

    check()
    page.click("#set-up")
    check()
    page.click("#tab-play")
    page.paste(pgn("Annabella Longname", "Bob", WIPE_OUT))
    page.wait(page.one("#drill-mistakes").is_displayed)
    page.play("f5")
    check()
    page.click("#drill-mistakes")
    check()
    page.click("#save")
    check()


def test_a_row_of_two_digits_can_be_typed(page, trained, tmp_path):
    outflank("export", trained("16x16-pattern"), "--output", tmp_path / "play.html")
    page.open(tmp_path / "play.html")
    page.press(*[Keys.TAB] * 6)
    for square in ("c11", "d1", "p16", "a10", "b7"):
        page.press(square)
        assert page.driver.switch_to.active_element.get_attribute("id") == f"square-{square}"


def test_the_page_says_so_where_scripts_are_off(opened, tmp_path):
    page = opened
    assert not page.one("#no-scripts").is_displayed()
    page.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    try:
        page.driver.refresh()
    finally:
        page.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    assert "iPhone" in page.one("#no-scripts").text and not page.one("#loading").is_displayed()
