"""Perfect play."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from . import _core
from ._core import Position
from ._process import PerProcess


@dataclass(frozen=True)
class Solution:
    """The result of a position under perfect play."""

    score: int
    """The final margin in discs, for the side to move. Empty squares go to the winner."""
    move: str
    """A best move, or "pass" if the side to move has none."""
    nodes: int
    """The positions searched."""


class Solver:
    """The exact solver. Keep one for many positions: what it proves stays in its table of `memory_mb`."""

    def __init__(self, *, threads: int = 1, memory_mb: int = 16) -> None:
        self._solver = PerProcess(lambda _: _core.Solver(threads, memory_mb))
        self._options = {"threads": threads, "memory_mb": memory_mb}

    def __reduce__(self) -> tuple[Callable[[], "Solver"], tuple[()]]:
        return partial(type(self), **self._options), ()

    def solve(self, position: Position) -> Solution:
        """Solves a position of Othello or Reversi. The time grows about threefold with each empty square."""
        return Solution(*self._solver.get().solve(position))


def solve(position: Position, *, threads: int = 1, memory_mb: int = 16) -> Solution:
    """Solves one position with a new `Solver`."""
    return Solver(threads=threads, memory_mb=memory_mb).solve(position)
