"""Plays and reviews games on an exported page, in a browser."""

import os
import re

import pytest
from boards import square_name
from browsers import in_every_browser
from program import attempt, json_lines, outflank
from selenium.webdriver.common.keys import Keys
from web_games import BLACK_MUST_PASS, HOSTILE, WIPE_OUT, board_after, cells_of, pgn, random_game, start


@in_every_browser
def test_a_whole_game_against_the_engine_is_legal_and_can_be_reviewed(opened):
    page = opened
    while page.wait(lambda: "thinking" not in page.text("#headline")) and page.squares("legal"):
        board = board_after(page.moves())
        assert page.cells() == cells_of(board)
        assert page.squares("legal") == [square_name(square) for square in board.legal()]
        page.play(page.squares("legal")[0])

    moves = page.moves()
    end = board_after(moves)
    assert not end.legal()
    black, white = cells_of(end).count("X"), cells_of(end).count("O")
    assert (page.text("#black-discs"), page.text("#white-discs")) == (str(black), str(white))
    verb = "You win" if black > white else "Outflank wins" if white > black else "A draw,"
    least = 32 if black == white else min(black, white)
    assert page.text("#headline") == f"{verb} {64 - least}–{least}"
    assert page.saved("txt") == "".join(moves) + "\n"

    page.click("#advance")
    assert page.one("#graph").is_displayed() and page.moves() == moves


@in_every_browser
def test_a_review_agrees_with_the_solver_and_lists_the_worst_mistakes(page, model, tmp_path):
    moves = random_game(seed=1)
    assert len(moves) == 60
    (tmp_path / "game.pgn").write_text(pgn("Ann", "Bob", "".join(moves)))
    outflank("analyze", model, tmp_path / "game.pgn", "--output", tmp_path / "review.html")
    page.open(tmp_path / "review.html")
    assert page.texts("#scores strong") == ["Ann", "Bob"]
    page.wait(lambda: page.run("return document.querySelector('#graph polygon').points.length") == 61 + 2)
    page.wait(lambda: len(page.texts("#mistakes .loss")) == 5)
    page.click("#review-pause")

    page.click("#moves li:nth-child(48) button")
    page.wait(lambda: page.text("#lines-depth") == "exact")
    (tmp_path / "position.obf").write_text(page.saved("obf"))
    (solved,) = json_lines(outflank("solve", tmp_path / "position.obf", "--all-moves", "--json").stdout)
    assert page.numbers(r"(\S+) discs") == solved["moves"]
    leader = "Black" if (solved["score"] > 0) == (board_after(moves[:48]).mover == 0) else "White"
    assert page.text("#headline") == f"{leader} wins by {abs(solved['score'])} with best play"

    losses = [float(text[1:]) for text in page.texts("#mistakes .loss")]
    assert len(losses) == 5 and losses == sorted(losses, reverse=True)
    before = moves[: int(page.texts("#mistakes .number")[0]) - 1]
    better = page.texts("#mistakes .continuation button")[0]
    page.click("#mistakes .continuation button")
    assert page.cells() == cells_of(board_after([*before, better]))
    page.reload()
    assert page.text("#detail").endswith(f": {better}")
    page.click("#return")
    assert page.cells() == cells_of(board_after(before))
    assert page.squares("played in the game") == [moves[len(before)]] != [better]


@in_every_browser
def test_a_hint_is_the_command_line_s_move_and_value(opened, model):
    page = opened
    page.choose("human", "both")
    page.play("f5", "d6", "c3")
    page.click("#advance")
    hint = page.wait(lambda: re.match(r"Hint: (\w+), worth (\S+) discs", page.text("#detail")))
    player = f"model:nodes=1000000,path={model}"
    (line,) = json_lines(outflank("analyze", player, "--moves", "f5d6c3", "--best", 1, "--json").stdout)
    assert hint[1] == line["move"]
    assert float(hint[2].replace("−", "-")) == pytest.approx(line["discs"], abs=0.051)


def test_the_network_s_policy_and_ownership_are_shown(opened, model):
    page = opened
    page.choose("human", "both")
    page.play("f5", "d6", "c3")
    page.choose("overlay", "policy")
    shown = page.wait(lambda: page.numbers(r"policy (\d+)%"))
    player = f"model:simulations=0,path={model}"
    (line,) = json_lines(outflank("analyze", player, "--moves", "f5d6c3", "--json").stdout)
    assert shown == pytest.approx({move: 100 * share for move, share in line["policy"].items()}, abs=1.5)
    page.choose("overlay", "ownership")
    assert len(page.numbers(r"(\d+)% (?:black|white) at the end")) == 64


def test_the_keyboard_plays_undoes_and_redoes_and_a_reload_loses_nothing(opened):
    page = opened
    page.press(*[Keys.TAB] * 6, "f5", Keys.ENTER)
    page.wait(lambda: len(page.moves()) == 2)
    played = page.cells()
    page.press(Keys.ARROW_UP)
    assert page.driver.switch_to.active_element.accessible_name.startswith("f4, ")
    page.press("[")
    assert page.cells() == cells_of(start())
    page.reload()
    assert page.cells() == cells_of(start())
    page.click("#redo")
    assert page.cells() == played and page.text("#headline") == "Your move"


def test_a_pass_and_a_wipe_out_are_announced(opened):
    page = opened
    page.choose("human", "both")
    page.play(*re.findall("..", BLACK_MUST_PASS))
    assert page.text("#detail") == "White played c1. Black has no move, and passes."
    assert page.text("#headline") == "White to move"
    assert page.one("#pass").text == "Black has no move, and passes"
    assert page.texts("#moves .pass") == ["Black passes"]
    page.click("#new-game")
    page.play(*re.findall("..", WIPE_OUT))
    assert page.text("#headline") == "Black wins 64–0"
    reason = "White has no discs left. The discs are 13–0, and the 51 empty squares go to the winner."
    assert page.text("#detail").endswith(reason) and not page.one("#pass").is_displayed()


@pytest.mark.parametrize("hosted", [False, True])
@in_every_browser
def test_a_search_can_be_stopped(opened, site, hosted):
    page = opened
    if hosted:  # and as in Safari, where a busy worker cannot be ended
        page.visit(f"http://127.0.0.1:{site.server_port}/play.html")
        page.run("Worker.prototype.terminate = () => { window.terminated = true }")
    page.one("#level").send_keys(Keys.END)
    page.play("f5")
    page.wait(lambda: page.one("#advance").get_attribute("aria-disabled") == "false")
    page.click("#advance")
    assert len(page.moves()) == 2

    page.click("#tab-review")
    page.wait(lambda: page.text("#lines-depth"))
    for label in ("Stop", "Look deeper", "Stop"):  # the second has no limit
        if page.text("#deeper") == label:
            page.click("#deeper")
    page.click("#back")  # its values can come only from the worker that was searching without limit
    page.wait(lambda: page.numbers(r"(\S+) discs").keys() == {"f4", "d6", "f6"} and page.text("#lines-depth"))
    page.choose("overlay", "policy")
    page.wait(lambda: page.numbers(r"policy (\d+)%"))
    assert page.run("return window.terminated") is None and not page.one("#toast").is_displayed()


def test_random_openings_differ_and_cannot_be_undone(opened):
    page = opened
    page.choose("human", "both")
    page.click("#random-opening")
    first = page.wait(page.moves)
    page.click("#undo")
    assert len(first) == 8 and page.cells() == cells_of(board_after(first))
    page.click("#random-opening")
    page.wait(lambda: page.moves() != first)


@in_every_browser
def test_a_position_is_set_up_by_hand_or_pasted(opened):
    page = opened
    page.choose("human", "both")
    page.click("#set-up")
    page.click("#setup-clear")
    assert page.one("#setup-play").get_attribute("aria-disabled") == "true"
    page.play("b1")
    page.choose("brush", "O")
    page.play("a1")
    page.click("#setup-play")
    assert page.text("#detail") == "Black has no move, and passes."
    assert page.squares("legal") == ["c1"]

    page.click("#set-up")
    cells = cells_of(board_after(["f5", "d6", "c3"]))
    page.paste(f"{cells} O;")
    page.wait(lambda: page.cells() == cells)
    page.click("#setup-play")
    assert page.saved("obf") == f"{cells} O;\n"


def test_a_bad_paste_gets_the_reader_s_message_and_the_game_stays(opened):
    page = opened
    page.choose("human", "both")
    page.play("f5", "d6")
    page.paste("f5d6a1")
    assert "a1" in page.wait(lambda: page.text("#toast-text"))
    assert page.moves() == ["f5", "d6"]
    page.paste(WIPE_OUT)
    page.wait(lambda: len(page.moves()) == 9)
    page.click("#tab-play")
    assert page.moves() == ["f5", "d6"]


@pytest.mark.parametrize("extension", ["ggf", "sgf", "pgn"])
def test_a_saved_game_reads_back(opened, tmp_path, extension):
    page = opened
    page.paste(pgn("Zoë", "Bob", BLACK_MUST_PASS))
    page.wait(page.moves)
    saved = tmp_path / f"game.{extension}"
    saved.write_text(page.saved(extension))
    assert "Zoë" in saved.read_text()
    assert outflank("convert", saved, "-").stdout == BLACK_MUST_PASS + "\n"


@in_every_browser
def test_a_game_is_picked_from_an_archive_and_names_stay_text(opened, model, tmp_path):
    page = opened
    archive = tmp_path / "club.pgn"
    archive.write_text(pgn("Ann", "Bob", "f5d6") + pgn("Zoë", HOSTILE, WIPE_OUT), encoding="utf-16")
    page.one("#files").send_keys(str(archive))
    page.wait(lambda: page.text("#archive-count") == "2 games")
    page.press("zoe")
    assert page.text("#archive-count") == "1 game"
    page.click("#archive-games button")
    assert page.texts("#scores strong") == ["Zoë", HOSTILE]
    page.reload()
    page.wait(page.one("#choose").is_displayed)

    outflank("analyze", model, archive, "--game", 2, "--output", tmp_path / "review.html")
    page.open(tmp_path / "review.html")
    assert page.texts("#scores strong") == ["Zoë", HOSTILE] and not page.texts("img")


@pytest.mark.parametrize(
    ("run", "game"), [("reversi-pattern", {"size": 6, "variant": "reversi"}), ("16x16-pattern", {"size": 16})]
)
def test_other_games_play_and_fit_a_phone(page, trained, tmp_path, run, game):
    outflank("export", trained(run), "--output", tmp_path / "play.html")
    page.open(tmp_path / "play.html", width=360, height=740, scheme="dark")
    for placed in (2, 4, 6):
        page.play(page.squares("legal")[0])
        page.wait(lambda placed=placed: len(page.moves()) >= placed and page.squares("legal"))
    assert page.cells() == cells_of(board_after(page.moves(), **game))
    page.paste("(;GM[2]FF[4]SZ[10];B[g6])")
    refusal = "SGF cannot hold 6x6 reversi" if "variant" in game else "10x10"
    assert refusal in page.wait(lambda: page.text("#toast-text"))
    for tab in ("play", "review"):
        page.click(f"#tab-{tab}")
        assert page.run("return document.documentElement.scrollWidth") <= 360


def test_play_opens_the_page_in_the_user_s_browser(page, model, tmp_path):
    flags = ["--web", "--side", "white", "--skill", 5, "--moves", "f5"]
    result = attempt("play", model, *flags, cwd=tmp_path, env=os.environ | {"BROWSER": "echo"})
    assert result.returncode == 0, result.stderr
    assert str(tmp_path / "outflank-play.html") in result.stdout.splitlines()
    page.open(tmp_path / "outflank-play.html")
    assert page.text("#headline") == "Your move" and page.moves() == ["f5"]
    assert page.texts("#scores strong") == ["Outflank 5", "You"]


def test_other_players_are_refused(trained, tmp_path):
    output = tmp_path / "play.html"
    resnet = attempt("export", trained("othello-resnet"), "--output", output)
    assert resnet.returncode == 2 and "pattern network" in resnet.stderr
    baseline = attempt("analyze", "alphabeta:depth=2", "--moves", "f5", "--output", output)
    assert baseline.returncode == 2 and "model" in baseline.stderr
    assert not list(tmp_path.iterdir())
