"""TorchScript files as models: Outflank's own exports, and other people's networks."""

import numpy as np
import pytest
import torch
from program import attempt, json_lines, outflank
from safetensors.torch import load_file


class Corners(torch.nn.Module):
    """A user's network for any board, which has no metadata. It likes the last legal square."""

    def __init__(self, fault=""):
        super().__init__()
        self.fault = fault
        self.dropout = torch.nn.Dropout(0.5)  # saved in training mode, and harmless only in the other

    def forward(self, board):
        legal = board[:, 2].flatten(1)
        policy = self.dropout(legal * torch.arange(legal.shape[1]) / legal.shape[1])
        lead = (board[:, 0] - board[:, 1]).mean((1, 2))
        value = torch.stack([lead, -lead], 1)
        if self.fault == "logits":
            policy = policy - 3
        if self.fault == "nan" or (self.fault == "late nan" and bool(board[:, :2].sum() > 20 * len(board))):
            value = value * float("nan")
        if self.fault == "value":
            value = torch.cat([value, value], 1)
        if self.fault == "flat":
            value = value[:, 0]
        if self.fault == "column":
            value = value[:, :1]
        if self.fault == "pass":
            policy = torch.cat([policy, policy[:, :1]], 1)
        if self.fault == "one row":
            policy = policy.view(1, 64)
        return policy, value


class PolicyOnly(torch.nn.Module):
    def forward(self, board):
        return board[:, 2].flatten(1)


def saved(module, folder):
    torch.jit.script(module).save(folder / "mine.pt")
    return folder / "mine.pt"


def opinion(model, moves, *options):
    player = f"model:simulations=0,path={model}"
    (line,) = json_lines(outflank("analyze", player, "--moves", moves, "--json", *options).stdout)
    return line


def test_a_users_network_gives_its_own_outputs_for_the_game_of_the_flags(tmp_path):
    model = saved(Corners(), tmp_path)
    line = opinion(model, "f5")
    assert line["policy"] == pytest.approx({"f4": 29 / 117, "d6": 43 / 117, "f6": 45 / 117})
    assert line["value"] == pytest.approx(-3 / 64)
    assert opinion(model, "b1", "--size=4")["value"] == pytest.approx(-3 / 16)


@pytest.mark.parametrize("shape", ["flat", "column"])
def test_the_value_may_be_the_movers_alone(tmp_path, shape):
    assert opinion(saved(Corners(shape), tmp_path), "f5")["value"] == pytest.approx(-3 / 64)


def test_it_plays_in_matches_tournaments_and_as_an_engine(tmp_path):
    player = f"model:simulations=4,path={saved(Corners(), tmp_path)}"
    options = ["--size=4", "--games=4", "--threads=2", "--json"]
    assert json_lines(outflank("eval", player, "--opponent=random", *options).stdout)[0]["games"] == 4
    assert "mine.pt" in outflank("tournament", player, "random", *options).stdout
    assert attempt("engine", player, input="genmove b\n").stdout.lower().split()[1] in {
        "d3",
        "c4",
        "f5",
        "e6",
    }


@pytest.mark.parametrize(
    ("module", "message"),
    [
        (Corners("logits"), "not logits"),
        (Corners("nan"), "the value holds NaN"),
        (Corners("late nan"), "the value holds NaN"),
        (Corners("value"), "the value has the shape [1, 4], and for this batch it must be [1, 2]"),
        (Corners("pass"), "the policy has the shape [1, 65]"),
        (Corners("one row"), "fails on a board of the shape [3, 3, 8, 8]: RuntimeError: shape '[1, 64]'"),
        (PolicyOnly(), "must return a tuple of two tensors"),
    ],
)
def test_a_wrong_network_is_refused_with_the_reason(tmp_path, module, message):
    player = f"model:simulations=2,path={saved(module, tmp_path)}"
    result = attempt("eval", player, "--opponent=random", "--games=2", "--threads=1")
    assert result.returncode == 2
    assert "mine.pt" in result.stderr.splitlines()[-1]
    assert message in result.stderr.splitlines()[-1]


def test_pickled_weights_are_told_apart_from_torchscript(tmp_path):
    torch.save(torch.nn.Linear(2, 2).state_dict(), tmp_path / "weights.pt")
    result = attempt("analyze", tmp_path / "weights.pt", "--moves=f5")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "torch.jit.save" in result.stderr


@pytest.mark.parametrize("name", ["othello-pattern", "reversi-resnet", "royal-resnet"])
def test_an_export_is_a_model_that_can_be_fine_tuned(trained, tmp_path, name):
    run, file = trained(name), tmp_path / "model.pt"
    outflank("export", run, "--output", file)
    before, original = opinion(file, ""), opinion(run, "")
    assert before["policy"] == pytest.approx(original["policy"], abs=1e-4)
    assert before["value"] == pytest.approx(original["value"], abs=1e-4)

    outflank("export", run, "--replay", "--newest=200", "--output", tmp_path / "data.safetensors")
    data = load_file(tmp_path / "data.safetensors")
    torch.set_num_threads(1)
    module = torch.jit.load(file).train()
    optimizer = torch.optim.Adam(module.parameters(), 1e-3)
    losses = []
    for _ in range(10):
        policy, value = module(data["board"])
        loss = (value - data["value"]).square().mean() - (data["policy"] * (policy + 1e-9).log()).sum(
            1
        ).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    assert all(parameter.grad is not None for parameter in module.parameters())
    assert losses[-1] < losses[0]
    module.eval().save(file)
    assert not np.isclose(opinion(file, "")["value"], before["value"])
