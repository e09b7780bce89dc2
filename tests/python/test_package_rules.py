"""Games, positions, records and the solver, from Python."""

import copy
import pickle
import random

import numpy as np
import outflank
import pytest
from outflank import Game, InputError, Record

GAMES = [Game(), Game(size=10), Game("reversi", size=6), Game("royal", size=7, players=3)]

# Black has no move here, and White takes everything from a1.
BLACK_PASSES = "-XOO" + "OOOO" * 3 + " X"


def random_game(game, seed):
    choose = random.Random(seed).choice
    positions, moves = [game.start()], []
    while not positions[-1].is_over():
        moves.append(choose(positions[-1].legal_moves()))
        positions.append(positions[-1].play(moves[-1]))
    return positions, moves


def leaves(position, depth):
    return 1 if depth == 0 else sum(leaves(position.play(move), depth - 1) for move in position.legal_moves())


def minimax(position, seat):
    if position.is_over():
        return position.margin(seat)
    best = max if position.to_move == seat else min
    return best(minimax(position.play(move), seat) for move in position.legal_moves())


def test_moves_match_the_published_counts():
    assert [leaves(Game().start(), depth) for depth in range(1, 6)] == [4, 12, 56, 244, 1396]


def test_positions_are_immutable_values():
    start = Game("othello", size=8).start()
    position = start.play("f5").play("D6")
    assert start == Game().start() != position
    assert position.legal_moves() == ["c3", "c4", "c5", "c6", "c7"]
    assert (position.to_move, position.discs(0), position.discs(1), position.empties) == (0, 3, 3, 58)
    assert len({start.play(move).canonical() for move in start.legal_moves()}) == 1
    assert len({position.transformed(symmetry) for symmetry in range(8)}) == 8
    assert position != "f5d6"
    with pytest.raises(AttributeError):
        position.to_move = 1


def test_planes_are_the_mover_the_opponent_and_the_legal_squares():
    planes = Game().start().play("f5").planes()
    assert (planes.dtype, planes.shape) == (np.float32, (3, 8, 8))
    squares = [{"abcdefgh"[column] + str(row + 1) for row, column in np.argwhere(plane)} for plane in planes]
    assert squares == [{"d4"}, {"e4", "d5", "e5", "f5"}, {"f4", "d6", "f6"}]


def test_a_forced_pass_is_made_for_you():
    passes = 0
    for seed in range(20):
        positions, _ = random_game(Game(size=4), seed)
        assert all("pass" not in position.legal_moves() for position in positions)
        passes += sum(a.to_move == b.to_move for a, b in zip(positions[:-2], positions[1:-1], strict=True))
    assert passes > 0


def test_a_position_from_text_keeps_the_side_that_it_names():
    position = Game(size=4).position(BLACK_PASSES)
    assert (position.to_move, position.legal_moves(), position.text) == (0, ["pass"], BLACK_PASSES)
    assert position.play("pass").play("a1") == position.play("a1")
    solution = outflank.solve(position)
    assert (solution.score, solution.move) == (-16, "pass")


def test_a_position_is_read_as_people_type_it():
    game = Game(size=4)
    for text in ["---- -OX- -XO- ---- X", "....\n.o*.\n.*o.\n....\nblack\n", " -----OX--XO----- X; b1:-10;"]:
        assert game.position(text) == game.start()


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_everything_survives_pickling(game):
    positions, moves = random_game(game, 1)
    record = Record(game.start(), moves, players=["Åsa", "Bo"], event="Open")
    for value in [game, record, *positions]:
        assert pickle.loads(pickle.dumps(value)) == value == copy.deepcopy(value)
    assert all(position.planes().shape == game.board_shape for position in positions)
    assert record.end() == positions[-1] and record.positions() == positions
    assert eval(repr(game)) == game


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game("chess"), "othello"),
        (lambda: Game(size=7), "size"),
        (lambda: Game(sise=8), "size"),
        (lambda: Game().start().play("a1"), "a1"),
        (lambda: Game().start().play("z99"), "z99"),
        (lambda: Game().start().play("pass"), "pass"),
        (lambda: Game().start().discs(2), "seat"),
        (lambda: Game().start().transformed(8), "symmetry"),
        (lambda: Game().position(""), "side to move"),
        (lambda: Game().position(BLACK_PASSES), "64"),
        (lambda: Record(Game().start(), ["f5", "f5"]), "f5"),
        (lambda: outflank.solve(Game("royal").start()), "royal"),
        (lambda: outflank.Solver(threads=-1), "threads"),
        (lambda: outflank.read_records("no such file.pgn"), "no such file.pgn"),
    ],
)
def test_wrong_input_names_its_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_the_solver_agrees_with_minimax():
    solver = outflank.Solver(memory_mb=1)
    for seed in range(5):
        position = random_game(Game(size=6), seed)[0][-8]
        solution = solver.solve(position)
        assert solution.score == minimax(position, position.to_move)
        assert solution.score == minimax(position.play(solution.move), position.to_move)


@pytest.mark.parametrize("extension", ["ggf", "sgf", "pgn"])
def test_records_go_to_a_file_and_back(tmp_path, extension):
    game = Game(size=6)
    records = [Record(game.start(), random_game(game, seed)[1], players=["Åsa", "Bo"]) for seed in range(9)]
    path = tmp_path / f"games.{extension}"
    outflank.write_records(path, iter(records))
    read = list(outflank.read_records(path, game))
    assert [(r.moves, r.players, r.result) for r in read] == [
        (r.moves, ["Åsa", "Bo"], r.end().margin(0)) for r in records
    ]


def test_a_pickle_keeps_what_a_file_said_of_clocks_and_moves(tmp_path):
    board = "4 -----O*--*O----- *"
    (tmp_path / "in.ggf").write_text(f"(;GM[Othello]TI[5:00/2]TY[4]RE[+16:r]BO[{board}]B[b1/-9.5/1.25];)")
    outflank.write_records(
        tmp_path / "out.ggf", copy.deepcopy(list(outflank.read_records(tmp_path / "in.ggf")))
    )
    assert list(outflank.read_records(tmp_path / "out.ggf")) == list(
        outflank.read_records(tmp_path / "in.ggf")
    )
    assert "1.25" in (tmp_path / "out.ggf").read_text()


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def records():
        yield Record(Game().start(), ["f5"])
        raise KeyError("mine")

    path = tmp_path / "games.txt"
    path.write_text("d3\n")
    with pytest.raises(KeyError, match="mine"):
        outflank.write_records(path, records())
    assert [file.read_text() for file in tmp_path.iterdir()] == ["d3\n"]


def test_problems_bring_their_scores(tmp_path):
    (tmp_path / "one.obf").write_text("-----OX--XO----- X; b1:-10;\n")
    (record,) = outflank.read_records(tmp_path / "one.obf")
    assert (record.start, record.scores, record.result) == (Game(size=4).start(), {"b1": -10}, None)


def test_a_win_without_a_score_has_a_result_and_no_score(tmp_path):
    (tmp_path / "game.sgf").write_text("(;GM[2]SZ[8]RE[W+R];B[fe])")
    (record,) = outflank.read_records(tmp_path / "game.sgf")
    assert (record.result, record.score) == (-1, None)
    state = list(
        record.__getstate__()[0]
    )  # all that version 0.1 pickled, with the whole board for such a win
    state[6] = (-64, state[6][1])
    stored = Record.__new__(Record)
    stored.__setstate__(tuple(state))
    assert stored == record
