"""Outflank's own networks as trainable PyTorch modules.

network = outflank.torch.load("runs/quick")
...  # train it
outflank.torch.save(network, "tuned.safetensors")  # a MODEL again, for every command
"""

import torch

from .. import _core
from .._core import Game
from .._evaluate import Array, Evaluate, ValueScale
from .._records import Path
from ._network import Heads, Network

__all__ = ["Heads", "Network", "as_function", "create", "load", "save"]


def load(model: Path) -> Network:
    """The network of a run directory, a checkpoint, a `.safetensors` export or "pretrained".

    It is on the CPU, in float32 and in evaluation mode.
    """
    return Network(*_core.load_weights(model)).eval()


def create(game: Game, *, seed: int = 0, **options: float | str) -> Network:
    """An untrained network, in evaluation mode. The options are the keys of a config's `model` section."""
    return Network(*_core.initial_weights(game, seed, options)).eval()


def save(network: Network, path: Path) -> None:
    """Writes a network from `load` or `create` as a `.safetensors` model, whole or not at all."""
    if not isinstance(network, Network):
        raise TypeError(
            f"only Outflank's own networks can be saved as its weights, not {type(network).__name__};"
            " save another as ONNX, or give it to Player.from_function"
        )
    tensors = {name: tensor.cpu().float().contiguous().numpy() for name, tensor in network.stored().items()}
    measured = ("value_gains", "value_to_discs")  # of the weights as they were loaded
    _core.save_weights(
        path, tensors, {key: text for key, text in network.metadata.items() if key not in measured}
    )


def as_function(module: torch.nn.Module) -> Evaluate:
    """Any module whose `forward(board)` gives `(policy, value)`, for `SelfPlay` and `Player.from_function`.

    The function runs the module's weights of the moment, on their device, without gradients and in
    evaluation mode. It can be pickled if the module can.
    """
    return _ModuleFunction(module)


class _ModuleFunction:
    def __init__(self, module: torch.nn.Module) -> None:
        self.module = module
        self.value_scale = None
        if isinstance(module, Network):
            weight = module.metadata.get("model.margin_weight")
            self.value_scale = ValueScale.of(weight, module.metadata.get("model.value_curve", "tanh"))

    @torch.no_grad()
    def __call__(self, boards: Array) -> tuple[Array, Array]:
        board = torch.from_numpy(boards)
        training = [part for part in self.module.modules() if part.training]
        for part in training:
            part.training = False
        try:
            policy, value = self.module(board.to(next(self.module.parameters(), board)))
        finally:
            for part in training:
                part.training = True
        return policy.float().cpu().numpy(), value.float().cpu().numpy()
