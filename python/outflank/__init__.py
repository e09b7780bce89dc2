"""Othello's rules, solver, players, matches and AlphaZero self-play, for your own networks.

>>> import outflank
>>> position = outflank.Game("othello", size=8).start().play("f5").play("d6")
>>> position.legal_moves()
['c3', 'c4', 'c5', 'c6', 'c7']

`outflank.torch` moves Outflank's own networks to and from PyTorch. It alone needs more than NumPy.
"""

import importlib
import importlib.metadata
from types import ModuleType
from typing import TYPE_CHECKING

from ._book import Book, BookMove
from ._core import Game, InputError, Position, Record
from ._evaluate import Evaluate
from ._match import MatchResult, match
from ._player import Analysis, Player
from ._records import read_records, write_records
from ._selfplay import SelfPlay
from ._solver import Solution, Solver, solve
from ._vector_env import VectorEnv, VectorState

__version__ = importlib.metadata.version("outflank")

__all__ = [
    "Analysis",
    "Book",
    "BookMove",
    "Evaluate",
    "Game",
    "InputError",
    "MatchResult",
    "Player",
    "Position",
    "Record",
    "SelfPlay",
    "Solution",
    "Solver",
    "VectorEnv",
    "VectorState",
    "__version__",
    "match",
    "read_records",
    "solve",
    "write_records",
]

if TYPE_CHECKING:
    from . import torch as torch
else:

    def __getattr__(name: str) -> ModuleType:
        """Imports `outflank.torch`, and with it PyTorch, on first use."""
        if name != "torch":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(".torch", __name__)
