from collections.abc import Iterable, Mapping, Sequence
import os
from typing import Annotated, Any, overload

import numpy
from numpy.typing import NDArray


class InputError(ValueError):
    """
    A wrong move, option, player, file or network output. The message names the cause.
    """

class Game:
    """The rules and the board: Othello, Reversi or Royal Reversi."""

    def __init__(self, variant: str = 'othello', **settings: int | str | None) -> None:
        """
        The keywords are a config's `game.*` keys: `size`, `players`, `limited_supply` and `opening`.
        """

    @property
    def variant(self) -> str:
        """'othello', 'reversi' or 'royal'."""

    @property
    def size(self) -> int:
        """Squares along a side of the board."""

    @property
    def players(self) -> int:
        """How many play. Seats count from 0, which is Black."""

    @property
    def planes(self) -> list[str]:
        """The names of a network's input planes."""

    @property
    def board_shape(self) -> tuple[int, int, int]:
        """A network's input for one position: (planes, size, size)."""

    @property
    def policy_size(self) -> int:
        """
        The length of a policy: the squares from a1 along the rows, and two more in Royal Reversi.
        """

    def start(self) -> Position:
        """The starting position."""

    def position(self, text: str, *, supplies: Sequence[int] | None = None) -> Position:
        """
        The position of OBF's board and side, such as '-----OX--XO----- X'.

        The side that it names is to move, even if it can only pass. `supplies` are the discs that Black
        and White have left in Reversi; by default, each has enough for its turns of the empty squares.
        """

    def __eq__(self, other: object, /) -> bool: ...

    def __hash__(self) -> int: ...

    def __str__(self) -> str: ...

    def __repr__(self) -> str: ...

    def __getstate__(self) -> dict[str, str]: ...

    def __setstate__(self, arg: Mapping[str, str], /) -> None: ...

class Position:
    """An immutable position. `Game` makes them."""

    @property
    def game(self) -> Game:
        """The game that it belongs to."""

    @property
    def to_move(self) -> int:
        """The seat to move: 0 is Black and 1 is White."""

    @property
    def empties(self) -> int:
        """The number of empty squares."""

    @property
    def text(self) -> str:
        """The board and side, as `Game.position` reads them."""

    @property
    def supplies(self) -> list[int] | None:
        """The discs that Black and White have left, if they are limited."""

    def legal_moves(self) -> list[str]:
        """The moves' names, from a1 along the rows; none once the game is over."""

    def play(self, move: str) -> Position:
        """
        The position after a move such as 'f5', and after any passes that are then forced.
        """

    def is_over(self) -> bool:
        """Whether nobody can move."""

    def discs(self, seat: int) -> int:
        """The number of discs that a seat has on the board."""

    def margin(self, seat: int) -> int:
        """
        A seat's lead over its best rival if the game ended here, by the game's own scoring.
        """

    def planes(self) -> NDArray[numpy.float32]:
        """
        A network's input, float32 [planes, size, size], as the next seat that can move sees the board.
        """

    def transformed(self, symmetry: int) -> Position:
        """
        One of the eight symmetric positions. Of the bits of `symmetry`, 4 transposes the board, and
        then 1 mirrors the columns and 2 the rows.
        """

    def canonical(self) -> Position:
        """The same position for all eight symmetric ones."""

    def __eq__(self, other: object, /) -> bool: ...

    def __hash__(self) -> int: ...

    def __str__(self) -> str: ...

    def __repr__(self) -> str: ...

    def __getstate__(self) -> tuple[Game, str, list[int] | None]: ...

    def __setstate__(self, arg: tuple[Game, str, Sequence[int] | None], /) -> None: ...

class Record:
    """A game, whole or not. A position from a problem file has no moves."""

    def __init__(self, start: Position, moves: Sequence[str] = (), *, players: Sequence[str] = (), event: str = '', date: str = '') -> None:
        """The moves must be legal. Forced passes may be left out."""

    @property
    def start(self) -> Position:
        """The position before the first move."""

    @property
    def moves(self) -> list[str]:
        """The moves' names, without passes."""

    @property
    def players(self) -> list[str]:
        """Each seat's name, Black first; empty if it is unknown."""

    @property
    def event(self) -> str:
        """The event's name; empty if it is unknown."""

    @property
    def date(self) -> str:
        """The date, as the file gave it."""

    @property
    def result(self) -> int | None:
        """
        Black's final margin, by the board or as the file states it; None for an open game.

        A win without a score, as by resignation, is +1 or -1, which no finished game is.
        """

    @property
    def score(self) -> int | None:
        """As `result`, but None for a win without a score."""

    @property
    def start_score(self) -> int | None:
        """The margin that the file gives `start`, for the side to move."""

    @property
    def scores(self) -> dict[str, int]:
        """A problem's moves, with their exact margins for the side to move."""

    def positions(self) -> list[Position]:
        """The position before each of `moves`, and then the last one."""

    def end(self) -> Position:
        """The position after the last move."""

    def __eq__(self, other: object, /) -> bool: ...

    def __hash__(self) -> int: ...

    def __str__(self) -> str: ...

    def __repr__(self) -> str: ...

    def __getstate__(self) -> tuple[tuple[Position, list[str], list[str], str, str, list[tuple[int, int]], tuple[int, int] | None, list[tuple[float | None, float | None]], list[list[float] | None]], int | None, int]: ...

    @overload
    def __setstate__(self, arg: tuple[tuple[Position, Sequence[str], Sequence[str], str, str, Sequence[tuple[int, int]], tuple[int, int] | None, Sequence[tuple[float | None, float | None]], Sequence[Sequence[float] | None]], int | None, int], /) -> None: ...

    @overload
    def __setstate__(self, arg: tuple[Position, Sequence[str], Sequence[str], str, str, Sequence[tuple[int, int]], tuple[int, int] | None, Sequence[tuple[float | None, float | None]], Sequence[Sequence[float] | None]], /) -> None: ...

class RecordReader:
    def __init__(self, path: str | os.PathLike, game: Game) -> None: ...

    def next(self) -> Record | None: ...

def write_records(path: str | os.PathLike, records: Iterable[Record]) -> None: ...

class Book:
    def __init__(self, path: str | os.PathLike) -> None: ...

    @property
    def game(self) -> Game: ...

    def positions(self) -> int: ...

    def moves(self, position: Position) -> list[tuple[str, float | None, bool, int, int, int, int, str | None]]: ...

    def name(self, position: Position) -> str | None: ...

class Solver:
    def __init__(self, threads: int, memory_mb: int) -> None: ...

    def solve(self, position: Position) -> tuple[int, str, int]: ...

class Player:
    @overload
    def __init__(self, text: str, threads: int, seed: int) -> None: ...

    @overload
    def __init__(self, text: str, path: str, weights: bytes, threads: int, seed: int) -> None: ...

    @overload
    def __init__(self, game: Game, function: object, margin_weight: float, value_curve: str, options: str, threads: int, seed: int) -> None: ...

    @property
    def name(self) -> str: ...

    @property
    def model_path(self) -> str: ...

    def weights(self) -> bytes | None: ...

    def copy(self) -> Player: ...

    @property
    def game(self) -> Game | None: ...

    def analyze(self, record: Record) -> dict[str, Any]: ...

def match(player: Player, opponent: Player, game: Game, games: int | None, openings: Sequence[Record] | None, opening_plies: int | None, sprt: tuple[float, float] | None, clock: tuple[float, float] | None, opponent_clock: tuple[float, float] | None, seed: int, threads: int) -> tuple[str, list[Record]]: ...

class SelfPlay:
    def __init__(self, game: Game, function: object, seed: int, threads: int, options: Mapping[str, object]) -> None: ...

    def play(self, games: int) -> tuple[dict[str, NDArray[numpy.float32]], list[Record], int]: ...

class VectorEnv:
    def __init__(self, game: Game, count: int, random_plies: int, seed: int) -> None: ...

    def reset(self) -> tuple[NDArray[numpy.float32], NDArray[numpy.bool_], NDArray[numpy.int32], NDArray[numpy.float32], NDArray[numpy.bool_]]: ...

    def step(self, actions: Annotated[NDArray[numpy.int64], dict(shape=(None,), order='C', device='cpu', writable=False)]) -> tuple[NDArray[numpy.float32], NDArray[numpy.bool_], NDArray[numpy.int32], NDArray[numpy.float32], NDArray[numpy.bool_]]: ...

LARGEST_EMBEDDING: float = 0.9921875

NORM_EPSILON: float = 9.999999747378752e-06

class Shape:
    def __init__(self, metadata: Mapping[str, str]) -> None: ...

    @property
    def game(self) -> Game: ...

    @property
    def nodes(self) -> list[tuple[str, list[int], str, float, int, int]]: ...

    @property
    def heads(self) -> tuple[int, int, int]: ...

    def embedding_rows(self, boards: Annotated[NDArray[numpy.float32], dict(order='C', device='cpu', writable=False)]) -> NDArray[numpy.int32]: ...

def load_weights(model: str | os.PathLike) -> tuple[dict[str, NDArray[numpy.float32]], dict[str, str]]: ...

def initial_weights(game: Game, seed: int, options: Mapping[str, object]) -> tuple[dict[str, NDArray[numpy.float32]], dict[str, str]]: ...

def save_weights(path: str | os.PathLike, tensors: Mapping[str, Annotated[NDArray[numpy.float32], dict(order='C', device='cpu', writable=False)]], metadata: Mapping[str, str]) -> None: ...

def stop_jobs_for_exit() -> None: ...

def forget_jobs() -> None: ...

def never_destroy(object: object) -> None: ...
