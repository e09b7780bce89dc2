"""outflank.Book."""

import pickle
from dataclasses import asdict

import outflank
import program
import pytest


def test_a_book_s_moves_are_those_that_the_program_shows():
    book = pickle.loads(pickle.dumps(outflank.Book("pretrained")))
    position = book.game.start().play("f5")
    shown = program.outflank("book", "show", "pretrained", "--moves", "f5", "--json").stdout
    (line,) = program.json_lines(shown)
    assert [asdict(move) for move in book.moves(position)] == line["moves"]
    assert {move.move for move in book.moves(position)} == {"d6", "f4", "f6"}
    assert len(book) == line["positions"]
    assert book.name(position.play("f4")) == "Parallel opening"


def test_a_missing_book_and_another_game_are_refused(tmp_path):
    with pytest.raises(outflank.InputError, match="none.book"):
        outflank.Book(tmp_path / "none.book")
    with pytest.raises(outflank.InputError, match="6x6"):
        outflank.Book("pretrained").moves(outflank.Game("othello", size=6).start())
