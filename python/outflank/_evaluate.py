"""The user's network, as a function on NumPy arrays."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import InputError

Array: TypeAlias = NDArray[np.float32]

Evaluate: TypeAlias = Callable[[Array], tuple[ArrayLike, ArrayLike]]
"""Takes float32 boards `[batch, planes, size, size]` and gives `(policy, value)`, as an exported model does.

`policy` is `[batch, game.policy_size]`: probabilities, which are renormalised over the legal moves. `value`
is `[batch, players]`, from -1 to 1 and with the mover first. With two players the mover's alone will
do: `[batch]` or `[batch, 1]`.
"""


class ValueScale(NamedTuple):
    """What a network's value means: the config's `model.margin_weight` and `model.value_curve`."""

    margin_weight: float
    value_curve: str

    @classmethod
    def of(cls, margin_weight: object = None, value_curve: object = None) -> "ValueScale":
        try:
            weight = 1.0 if margin_weight is None else float(str(margin_weight))
        except ValueError:
            weight = np.nan
        if not 0 <= weight <= 1:
            raise InputError(f"margin_weight must be from 0 to 1, not {margin_weight}")
        if value_curve not in (None, "linear", "tanh"):
            raise InputError(f"value_curve must be linear or tanh, not {value_curve}")
        return cls(weight, "tanh" if weight < 1 else str(value_curve or "linear"))


def scale_of(evaluate: Evaluate, margin_weight: object, value_curve: object) -> ValueScale:
    """That of the keywords, each of which may be None. One of Outflank's own networks brings its own."""
    own: ValueScale | None = getattr(evaluate, "value_scale", None)
    if own is None:
        return ValueScale.of(margin_weight, value_curve)
    asked = ValueScale.of(
        own.margin_weight if margin_weight is None else margin_weight, value_curve or own.value_curve
    )
    if asked != own:
        raise InputError(
            f"the network has margin_weight={own.margin_weight} and value_curve={own.value_curve},"
            f" and not {asked.margin_weight} and {asked.value_curve}"
        )
    return own


def checked(evaluate: Evaluate) -> Callable[[Array], tuple[Array, Array]]:
    """`evaluate`, giving contiguous float32 arrays or raising InputError. The core checks their shapes."""
    if not callable(evaluate):
        raise TypeError(f"evaluate must be a function, not {type(evaluate).__name__}")

    def call(boards: Array) -> tuple[Array, Array]:
        outputs = evaluate(boards)
        if not isinstance(outputs, tuple | list) or len(outputs) != 2:
            raise InputError(f"evaluate must return a pair (policy, value), not {type(outputs).__name__}")
        policy, value = (np.ascontiguousarray(output, np.float32) for output in outputs)
        return policy, value

    return call
