"""Games for the tests of the page, by rules of the tests' own."""

import random
import re

from boards import Board, parse_square, square_name

WIPE_OUT = "d3c3b3d2e1d6d7e3f4"
BLACK_MUST_PASS = "d3c3b3b2f5a3a1c1"
HOSTILE = "</script><img src=x onerror=alert(1)>"


def start(size=8, variant="othello"):
    planes = "mover_supply" if variant == "reversi" else ""
    return Board({"game.size": size, "game.players": 2, "game.variant": variant, "planes": planes})


def cells_of(board):
    return "".join("XO-"[board.owners.get(divmod(n, board.size), 2)] for n in range(board.size**2))


def board_after(moves, **game):
    board = start(**game)
    for move in moves:
        assert parse_square(move) in board.legal()
        board.play(parse_square(move))
    return board


def random_game(seed):
    board, moves, chooser = start(), [], random.Random(seed)
    while board.legal():
        square = chooser.choice(board.legal())
        board.play(square)
        moves.append(square_name(square))
    return moves


def pgn(black, white, moves):
    return f'[Black "{black}"]\n[White "{white}"]\n\n{" ".join(re.findall("..", moves))} *\n\n'
