"""Opening books."""

import os
from dataclasses import dataclass

from . import _core
from ._core import Game, Position


@dataclass(frozen=True)
class BookMove:
    """What a book knows of a move, for the side that plays it."""

    move: str
    discs: float | None
    """The final margin, or None for a move that is known only from games."""
    exact: bool
    games: int
    """How often it, or a symmetric move, was played. Some games have no result."""
    wins: int
    draws: int
    losses: int
    name: str | None
    """Of the opening that it leads to."""


class Book:
    """A `.book` file, Edax's `.dat`, or "pretrained". Its length is the number of positions searched."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = path
        self._book = _core.Book(path)

    def __reduce__(self) -> tuple[type["Book"], tuple[str | os.PathLike[str]]]:
        return Book, (self._path,)

    def __len__(self) -> int:
        return self._book.positions()

    @property
    def game(self) -> Game:
        return self._book.game

    def moves(self, position: Position) -> list[BookMove]:
        """Best first, and then those with no value, most played first. Empty outside the book."""
        return [BookMove(*fields) for fields in self._book.moves(position)]

    def name(self, position: Position) -> str | None:
        """The opening's name, if this very position has one."""
        return self._book.name(position)
