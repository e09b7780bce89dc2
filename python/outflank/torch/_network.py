"""A module that follows the core's own description of a network, so that no shape is written twice."""

import functools
from typing import NamedTuple

import torch
from torch import Tensor, nn

from .._core import Game, Shape
from .._evaluate import Array
from ._layers import Convolution, attach, clip_embeddings, linear


class Heads(NamedTuple):
    """A network's outputs as a loss needs them. The shapes are those of a replay export's targets."""

    logits: Tensor
    """`[batch, policy_size]`, with -1e9 for the illegal moves."""
    value: Tensor
    """`[batch, players]`, from -1 to 1, the mover first."""
    ownership: Tensor
    """`[batch, 1 or players, size, size]`: who will own each square. Outflank trains it by squared error."""


class Node(NamedTuple):
    """One step of the forward pass: see model/network.h. `inputs` are the numbers of earlier nodes."""

    op: str
    inputs: list[int]
    layer: str
    limit: float
    plane: int
    channels: int


class Network(nn.Module):
    """One of Outflank's networks. `forward` is an exported model's, and `heads` is for training.

    Its layers have the names that they have in a weights file, such as `policy` and `block0.first`.
    """

    game: Game
    """The game that it plays."""
    metadata: dict[str, str]
    """The `game.*` and `model.*` settings, as a weights file has them."""

    def __init__(self, arrays: dict[str, Array], metadata: dict[str, str]) -> None:
        super().__init__()
        self.metadata = metadata
        shape = self._shape()
        self.game = shape.game
        self._nodes = [Node(*node) for node in shape.nodes]
        self._heads = shape.heads
        tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
        for node in self._nodes:
            if node.op == "embedding_bag":
                self.register_parameter(node.layer, nn.Parameter(tensors[node.layer]))
            elif node.op == "linear":
                attach(self, node.layer, linear(tensors, node.layer))
            elif node.op == "convolution":
                attach(self, node.layer, Convolution(tensors, node.layer))

    def forward(self, board: Tensor) -> tuple[Tensor, Tensor]:
        """Boards `[batch, planes, size, size]` to probabilities, zero on illegal moves, and values."""
        logits, value, _ = self.heads(board)
        return logits.softmax(1) * self._legal(board), value

    def heads(self, board: Tensor) -> Heads:
        """Every output of the network, for boards `[batch, planes, size, size]`."""
        results: list[Tensor] = []
        for node in self._nodes:
            results.append(self._compute(node, [results[number] for number in node.inputs] + [board]))
        logits, value, ownership = (results[number] for number in self._heads)
        return Heads(
            logits.float().masked_fill(~self._legal(board), -1e9),
            torch.cat([value, -value], 1) if value.shape[1] == 1 else value,
            torch.unflatten(ownership, 1, (value.shape[1], self.game.size, self.game.size)),
        )

    def stored(self) -> dict[str, Tensor]:
        """The tensors as a weights file holds them."""
        tables = {node.layer for node in self._nodes if node.op == "embedding_bag"}
        return {
            name.replace("running_mean", "mean").replace("running_var", "variance"): (
                clip_embeddings(tensor) if name in tables else tensor
            )
            for name, tensor in self.state_dict().items()
            if not name.endswith("num_batches_tracked")
        }

    def _compute(self, node: Node, inputs: list[Tensor]) -> Tensor:
        """`inputs` are the node's own, and then the board."""
        first = inputs[0]
        match node.op:
            case "planes":
                return torch.cat([first, torch.ones_like(first[:, :1])], 1)
            case "embedding_bag":  # the core finds the boards' features, so no gradient reaches a board
                rows = self._shape().embedding_rows(first.detach().cpu().float().contiguous().numpy())
                table = self.get_parameter(node.layer)
                picked = nn.functional.embedding(torch.from_numpy(rows).to(table.device), table)
                return clip_embeddings(picked).sum(2).flatten(1)
            case "linear":
                output: Tensor = self.get_submodule(node.layer)(first)
                return output
            case "convolution":  # a second input is the skip connection
                return torch.relu(sum(inputs[1:-1], self.get_submodule(node.layer)(first)))
            case "relu":
                return first.relu()
            case "clipped_relu":
                return first.clamp(0, node.limit)
            case "tanh":
                return first.tanh()
            case "hard_tanh":
                return (first / node.limit).clamp(-1, 1)
            case "pick_phase":
                by_phase = torch.unflatten(first, 1, (-1, node.channels))
                discs = (inputs[1][:, :2] > 0).sum((1, 2, 3))
                phase = discs * by_phase.shape[1] // (self.game.size**2 + 1)
                return by_phase[torch.arange(len(first)), phase]
            case "mean_pool":
                return first.mean((2, 3))
            case "masked_sum":
                return (first * inputs[1][:, node.plane, None]).sum((2, 3))
            case "add_to_channels":
                return first + inputs[1][:, :, None, None]
            case "flatten":
                return first.flatten(1)
            case "concatenate":
                return torch.cat(inputs[:-1], 1)
        raise NotImplementedError(f"outflank.torch has no layer {node.op!r}")

    def _legal(self, board: Tensor) -> Tensor:
        planes = self.game.planes
        legal = board[:, planes.index("legal")].flatten(1) > 0
        choices = self.game.policy_size - legal.shape[1]
        if choices == 0:
            return legal
        asked = (board[:, planes.index("asked_line")].flatten(1) > 0).any(1, keepdim=True)
        return torch.cat([legal, asked.expand(-1, choices)], 1)

    def _shape(self) -> Shape:
        return _shape_of(frozenset(self.metadata.items()))


@functools.cache
def _shape_of(metadata: frozenset[tuple[str, str]]) -> Shape:
    """Kept outside the module, which can then be pickled and copied."""
    return Shape(dict(metadata))
