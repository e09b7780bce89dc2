"""The layers of Outflank's networks, made from their stored tensors."""

import torch
from torch import Tensor, nn

from .._core import LARGEST_EMBEDDING, NORM_EPSILON


class Convolution(nn.Conv2d):
    """A 3x3 convolution and its batch norm."""

    def __init__(self, tensors: dict[str, Tensor], name: str) -> None:
        outputs, inputs, width, _ = tensors[f"{name}.weight"].shape
        super().__init__(inputs, outputs, width, padding=width // 2, bias=False, device="meta")
        self.weight = nn.Parameter(tensors[f"{name}.weight"])
        self.norm = nn.BatchNorm2d(outputs, eps=NORM_EPSILON)
        self.norm.weight = nn.Parameter(tensors[f"{name}.norm.weight"])
        self.norm.bias = nn.Parameter(tensors[f"{name}.norm.bias"])
        self.norm.running_mean = tensors[f"{name}.norm.mean"]
        self.norm.running_var = tensors[f"{name}.norm.variance"]

    def forward(self, input: Tensor) -> Tensor:
        output: Tensor = self.norm(super().forward(input))
        return output


def linear(tensors: dict[str, Tensor], name: str) -> nn.Module:
    """A fully connected layer, or a 1x1 convolution where it is applied on every square."""
    weight = tensors[f"{name}.weight"]
    outputs, inputs = weight.shape[:2]
    layer: nn.Linear | nn.Conv2d
    if weight.dim() == 2:
        layer = nn.Linear(inputs, outputs, device="meta")
    else:
        layer = nn.Conv2d(inputs, outputs, 1, device="meta")
    layer.weight = nn.Parameter(weight)
    layer.bias = nn.Parameter(tensors[f"{name}.bias"])
    return layer


def clip_embeddings(embeddings: Tensor) -> Tensor:
    """To what 8 bits hold, so that quantising a trained network only rounds it."""
    return torch.clamp(embeddings, -LARGEST_EMBEDDING, LARGEST_EMBEDDING)


def attach(root: nn.Module, name: str, layer: nn.Module) -> None:
    """Adds a layer under a dotted name, such as "block0.first"."""
    head, dot, rest = name.partition(".")
    if not dot:
        root.add_module(name, layer)
        return
    if not hasattr(root, head):
        root.add_module(head, nn.Module())
    attach(root.get_submodule(head), rest, layer)
