"""The user's network, as a function on NumPy arrays."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Game, InputError

Array: TypeAlias = NDArray[np.float32]

Evaluate: TypeAlias = Callable[[Array], tuple[ArrayLike, ArrayLike]]
"""Takes float32 boards `[batch, planes, size, size]` and gives `(policy, value)`, as an exported model does.

`policy` is `[batch, game.policy_size]`: probabilities, which are renormalised over the legal moves. `value`
is `[batch, players]`, from -1 to 1 and with the mover first; with two players, `[batch]` will do.
"""


def checked(game: Game, evaluate: Evaluate) -> Callable[[Array], tuple[Array, Array]]:
    """`evaluate`, giving contiguous float32 arrays of an exported model's shapes or raising InputError."""
    if not callable(evaluate):
        raise TypeError(f"evaluate must be a function, not {type(evaluate).__name__}")

    def call(boards: Array) -> tuple[Array, Array]:
        batch = len(boards)
        outputs = evaluate(boards)
        if not isinstance(outputs, tuple | list) or len(outputs) != 2:
            raise InputError(f"evaluate must return a pair (policy, value), not {type(outputs).__name__}")
        policy, value = (np.ascontiguousarray(output, np.float32) for output in outputs)
        if game.players == 2 and value.shape in ((batch,), (batch, 1)):
            value = value.reshape(batch, 1) * np.array([1, -1], np.float32)
        for name, array, width in (("policy", policy, game.policy_size), ("value", value, game.players)):
            if array.shape != (batch, width):
                raise InputError(f"evaluate's {name} has the shape {array.shape}, not {(batch, width)}")
        return policy, value

    return call
