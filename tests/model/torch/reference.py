"""Prints reference.json: what PyTorch's own optimisers and losses make of reference_test.cpp's inputs."""

import json

import torch
from torch.nn import functional

SHAPES = {
    "stem.weight": (136, 36),
    "block0.first.weight": (136, 1224),
    "value_hidden.weight": (272, 136),
    "value.weight": (1, 272),
    "stem.norm.bias": (136,),
}
HIDDEN = ["stem.weight", "block0.first.weight", "value_hidden.weight"]
RATE, DECAY, RATE_FACTORS, BAND = 0.01, 0.5, [1, 0.5, 0.25], 128


def wave(shape, salt):
    index = torch.arange(torch.Size(shape).numel())
    return torch.sin((index * index + salt * index + salt) % 1009 + 0.5).view(shape)


def samples(tensor):
    return [round(number, 7) for number in tensor.flatten()[:: max(1, tensor.numel() // 7 - 1)].tolist()]


def bands(matrix):
    return matrix.split(BAND, dim=0 if matrix.shape[0] <= matrix.shape[1] else 1)


def optimised(name, optimizer_name):
    weight = wave(SHAPES[name], 0)
    muon = optimizer_name == "muon" and name in HIDDEN
    parts = bands(weight) if muon else [weight]
    decay = DECAY if name in HIDDEN else 0
    if muon:
        optimizer = torch.optim.Muon(
            parts, weight_decay=decay, momentum=0.9, ns_steps=4, adjust_lr_fn="match_rms_adamw"
        )
    else:
        optimizer = torch.optim.AdamW(parts, weight_decay=decay, betas=(0.9, 0.99), eps=1e-9)
    for step, factor in enumerate(RATE_FACTORS):
        gradient = wave(SHAPES[name], step + 1)
        for part, own in zip(parts, bands(gradient) if muon else [gradient], strict=True):
            part.grad = own
        optimizer.param_groups[0]["lr"] = RATE * factor
        optimizer.step()
    return samples(weight)


def loss(seats):
    """Of four positions on 25 squares, which are half of a batch."""
    logits = (3 * wave((4, 25), 1)).requires_grad_()
    legal = wave((4, 25), 2) > 0
    target = wave((4, 25), 3).abs() * legal
    target /= target.sum(1, keepdim=True)
    policy = functional.cross_entropy(logits.masked_fill(~legal, -1e4), target) / 2
    value = functional.mse_loss(wave((4, seats), 4), wave((4, seats), 5)) / 2
    ownership = seats * functional.mse_loss(wave((4, 25 * seats), 6), wave((4, 25 * seats), 7)) / 2
    total = policy + 3 * value + 0.5 * ownership
    total.backward()
    return {
        "terms": samples(torch.stack([policy, value, ownership])),
        "total": samples(total),
        "gradient": samples(logits.grad),
    }


torch.Tensor.bfloat16 = torch.Tensor.clone  # PyTorch's Muon orthogonalises in bfloat16, and ours in float32
reference = {kind: {name: optimised(name, kind) for name in SHAPES} for kind in ["muon", "adamw"]}
print(json.dumps(reference | {f"loss_{seats}": loss(seats) for seats in [1, 3]}, indent=1))
