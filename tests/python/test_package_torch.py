"""outflank.torch, held to what the program computes."""

import copy
import pickle

import numpy as np
import outflank
import pytest
import torch
from boards import parse_square, random_positions
from outflank import Game, InputError
from program import json_lines
from program import outflank as command
from safetensors.numpy import load_file

torch.set_num_threads(1)


def assert_matches_the_program(network, model, folder):
    transcripts, games = zip(*random_positions(network.metadata, 20), strict=True)
    (folder / "positions.txt").write_text("\n".join(transcripts) + "\n")
    flags = ["--json", "--threads=1", "--best=0", "--worst=0"]
    lines = command("analyze", f"model:simulations=0,path={model}", folder / "positions.txt", *flags).stdout
    policy, value = outflank.torch.as_function(network)(np.stack([game.planes() for game in games]))
    expected = np.zeros_like(policy)
    for row, answer in zip(expected, json_lines(lines), strict=True):
        for name, probability in answer["policy"].items():
            row[np.ravel_multi_index(parse_square(name), (network.game.size,) * 2)] = probability
    assert np.abs(policy - expected).max() < 1e-4
    assert value[:, 0] == pytest.approx([answer["value"] for answer in json_lines(lines)], abs=1e-4)


def losses(network, data):
    heads = network.heads(data["board"])
    return torch.stack(
        [
            torch.nn.functional.cross_entropy(heads.logits, data["policy"]),
            torch.nn.functional.mse_loss(heads.value, data["value"]),
            torch.nn.functional.mse_loss(heads.ownership, data["ownership"]),
        ]
    )


def replay_of(run, folder):
    command("export", run, "--replay", "--newest=200", "--output", folder / "replay.safetensors")
    return {name: torch.from_numpy(array) for name, array in load_file(folder / "replay.safetensors").items()}


def test_a_loaded_network_gives_the_outputs_of_analyze(any_run, tmp_path):
    assert_matches_the_program(outflank.torch.load(any_run), any_run, tmp_path)


def test_it_gives_those_of_the_export_on_the_replay_data(any_run, tmp_path):
    """These rows include Royal Reversi's questions about lines, which `analyze` does not show."""
    boards = replay_of(any_run, tmp_path)["board"]
    command("export", any_run, "--output", tmp_path / "model.pt")
    found, expected = outflank.torch.load(any_run)(boards), torch.jit.load(tmp_path / "model.pt")(boards)
    torch.testing.assert_close(found, tuple(expected), atol=1e-4, rtol=0)


def test_loading_and_saving_changes_nothing(any_run, tmp_path):
    command("export", any_run, "--output", tmp_path / "theirs.safetensors")
    network = pickle.loads(pickle.dumps(copy.deepcopy(outflank.torch.load(any_run))))
    outflank.torch.save(network, tmp_path / "ours.safetensors")
    command("export", tmp_path / "ours.safetensors", "--output", tmp_path / "again.safetensors")
    assert (tmp_path / "again.safetensors").read_bytes() == (tmp_path / "theirs.safetensors").read_bytes()


def test_a_tuned_network_goes_back_to_the_program(any_run, tmp_path):
    data = replay_of(any_run, tmp_path)
    network = outflank.torch.load(any_run).train()
    before = copy.deepcopy(network)
    optimizer = torch.optim.Adam(network.parameters(), 0.003)
    for _ in range(10):
        optimizer.zero_grad()
        losses(network, data).sum().backward()
        optimizer.step()
    assert losses(network, data).sum() < losses(before, data).sum()
    assert all(parameter.grad is not None for parameter in network.parameters())
    outflank.torch.save(network, tmp_path / "tuned.safetensors")
    assert_matches_the_program(network, tmp_path / "tuned.safetensors", tmp_path)
    assert network.training


def test_embeddings_past_8_bits_are_clipped_on_both_sides(tmp_path):
    network = outflank.torch.create(Game(size=6), type="pattern", hidden=32, layers=2, seed=1)
    with torch.no_grad():
        network.embedding *= 100
    outflank.torch.save(network, tmp_path / "wide.safetensors")
    assert np.abs(load_file(tmp_path / "wide.safetensors")["embedding"]).max() == 127 / 128
    assert_matches_the_program(network, tmp_path / "wide.safetensors", tmp_path)


def test_wrong_input_names_its_cause_and_writes_nothing(tmp_path):
    network = outflank.torch.create(Game(size=4), hidden=32)
    with pytest.raises(InputError, match="shape"):
        network(torch.zeros(1, 3, 8, 8))
    with pytest.raises(InputError, match="two discs"):
        network(torch.ones(1, 3, 4, 4))
    with pytest.raises(InputError, match="must end in .safetensors"):
        outflank.torch.save(network, tmp_path / "model.pt")
    with pytest.raises(TypeError, match="ONNX"):
        outflank.torch.save(torch.nn.Linear(1, 1), tmp_path / "model.safetensors")
    with pytest.raises(InputError, match="resnet"):
        outflank.torch.create(Game("royal"), type="pattern")
    with pytest.raises(InputError, match="missing"):
        outflank.torch.load(tmp_path / "missing")
    with torch.no_grad():
        network.value.bias.fill_(torch.nan)
    with pytest.raises(InputError, match="value.bias.*not finite"):
        outflank.torch.save(network, tmp_path / "model.safetensors")
    assert not list(tmp_path.iterdir())


def test_a_network_brings_its_value_scale_and_a_keyword_may_not_contradict_it():
    game = outflank.Game(size=4)
    evaluate = outflank.torch.as_function(
        outflank.torch.create(game, type="resnet", blocks=1, margin_weight=0)
    )
    examples = outflank.SelfPlay(game, evaluate, simulations=2).play(8)
    assert set(examples["outcome"].ravel()) <= {-1, 0, 1}
    for use in [outflank.SelfPlay, outflank.Player.from_function]:
        with pytest.raises(outflank.InputError, match="the network has margin_weight=0"):
            use(game, evaluate, margin_weight=1)
