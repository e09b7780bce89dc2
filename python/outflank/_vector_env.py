"""An environment for learning algorithms other than AlphaZero."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import Game, InputError
from ._evaluate import Array


class VectorState(NamedTuple):
    """All the games of a `VectorEnv`, a row each. The arrays are new at each step, so they may be kept."""

    board: Array
    """`[count, planes, size, size]`: an exported model's input, as the seat to move sees it."""
    legal: NDArray[np.bool_]
    """`[count, policy_size]`. Every game has at least one legal action."""
    to_move: NDArray[np.int32]
    """`[count]`: the seat. Forced passes are made for you, so it may be the one that has just moved."""
    reward: Array
    """`[count, players]`, by seat: 1 for a win and -1 for a loss. Seats that tie get twice their share of
    the win less 1, so a draw between two is 0. It is 0 until the game is done."""
    done: NDArray[np.bool_]
    """`[count]`: whether the step ended that game. The first three fields are then of the next one."""


class VectorEnv:
    """Many games that step together, in one call.

    Args:
        game: The game to play.
        count: How many at once.
        seed: Fixes the random openings. Nothing else is random.
        random_plies: Each game begins with from 0 to this many random actions.
    """

    def __init__(self, game: Game, count: int = 4096, seed: int = 0, *, random_plies: int = 0) -> None:
        self.game = game
        self.count = count
        self._env = _core.VectorEnv(game, count, random_plies, seed)

    def reset(self) -> VectorState:
        """Starts every game anew."""
        return VectorState(*self._env.reset())

    def step(self, actions: ArrayLike) -> VectorState:
        """Plays one action in each game: an index into the policy, and so into `legal`.

        If any is illegal, it raises InputError and no game changes.
        """
        indexes = np.asarray(actions)
        if indexes.dtype.kind not in "iu" or indexes.shape != (self.count,):
            raise InputError(
                f"the actions must be {self.count} integers, not {indexes.dtype} of the shape {indexes.shape}"
            )
        return VectorState(*self._env.step(np.ascontiguousarray(indexes, np.int64)))
