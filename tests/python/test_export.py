import copy
import functools
import re
import subprocess
import sys
import zipfile
import zlib
from types import SimpleNamespace

import numpy as np
import onnxruntime
import pytest
import torch
from boards import parse_square, random_positions, square_name
from program import ROOT, attempt, json_lines, metrics_of, outflank, train
from safetensors import safe_open
from safetensors.numpy import load_file

TOLERANCE = 1e-4
POSITIONS = 37


def export(run, path, *options):
    outflank("export", run, "--output", path, *options)
    return path


def analyze(model, positions, simulations=0):
    player = f"model:simulations={simulations},path={model}"
    options = ["--json", "--threads=1", "--best=0", "--worst=0"]
    return json_lines(outflank("analyze", player, positions, *options).stdout)


def open_onnx(path):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    metadata = session.get_modelmeta().custom_metadata_map
    return metadata, lambda board: session.run(["policy", "value"], {"board": board})


def open_torchscript(path):
    torch.set_num_threads(1)
    module = torch.jit.load(path)
    return module.metadata, lambda board: [output.numpy() for output in module(torch.from_numpy(board))]


@functools.cache
def case_of(run):
    """A run's exports, real positions, and what `analyze` says of them."""
    folder = run.parent
    files = {kind: export(run, folder / f"model.{kind}") for kind in ["onnx", "pt", "safetensors"]}
    with safe_open(files["safetensors"], "np") as file:
        metadata = file.metadata()
    transcripts, games = zip(*random_positions(metadata, POSITIONS), strict=True)
    positions = folder / "positions.txt"
    positions.write_text("\n".join(transcripts) + "\n")
    return SimpleNamespace(
        run=run,
        files=files,
        metadata=metadata,
        positions=positions,
        games=games,
        boards=np.stack([game.planes() for game in games]),
        answers=analyze(run, positions),
    )


@pytest.fixture
def case(any_run):
    return case_of(any_run)


@pytest.fixture(params=[("onnx", open_onnx), ("pt", open_torchscript)], ids=["onnx", "pt"])
def runtime(request, case):
    kind, load = request.param
    return load(case.files[kind])


@pytest.mark.parametrize("batch", [1, POSITIONS])
def test_outputs_match_analyze(case, runtime, batch):
    _, forward = runtime
    outputs = [forward(case.boards[first : first + batch]) for first in range(0, POSITIONS, batch)]
    policy, value = (np.concatenate(parts) for parts in zip(*outputs, strict=True))

    size, players = int(case.metadata["game.size"]), int(case.metadata["game.players"])
    choices = 2 if case.metadata["game.variant"] == "royal" else 0
    expected = np.zeros((POSITIONS, size * size + choices), np.float32)
    for row, answer in zip(expected, case.answers, strict=True):
        for name, probability in answer["policy"].items():
            row[np.ravel_multi_index(parse_square(name), (size, size))] = probability
    np.testing.assert_allclose(policy, expected, rtol=0, atol=TOLERANCE, strict=True)
    assert not policy[expected == 0].any()
    assert value.shape == (POSITIONS, players)
    np.testing.assert_allclose(
        value[:, 0], [answer["value"] for answer in case.answers], rtol=0, atol=TOLERANCE
    )
    if players == 2:
        np.testing.assert_array_equal(value[:, 1], -value[:, 0])

    # The comparison means something only if the network tells positions and moves apart.
    assert np.ptp(value[:, 0]) > 50 * TOLERANCE
    assert max(np.ptp(row[row > 0]) for row in policy) > 20 * TOLERANCE


def choose_royal_move(game, forward):
    def policy(**planes):
        return forward(game.planes(**planes)[None])[0][0]

    square = divmod(int(policy().argmax()), game.size)
    lines = game.lines(square)
    waiting, turned = list(lines), []
    game.owners[square] = game.mover
    while waiting:
        asked = waiting.pop(0)
        later = [at for name in waiting for at in lines[name]]
        *squares, turn, leave = policy(legal=[], asked_line=lines[asked], waiting_lines=later)
        assert not any(squares) and turn + leave == pytest.approx(1)
        if turn >= leave or not (waiting or turned):
            turned.append(asked)
            game.owners |= dict.fromkeys(lines[asked], game.mover)
    return square_name(square) + ("" if len(turned) == len(lines) else ":" + "+".join(turned))


@pytest.mark.parametrize("any_run", ["royal-resnet"], indirect=True)
def test_royal_questions_lead_to_the_move_that_analyze_gives(case, runtime):
    moves = [choose_royal_move(copy.deepcopy(game), runtime[1]) for game in case.games]
    assert moves == [answer["move"] for answer in case.answers]
    squares = [parse_square(move.split(":")[0]) for move in moves]
    assert sum(len(game.lines(square)) > 1 for game, square in zip(case.games, squares, strict=True)) >= 3


def test_a_position_with_no_move_has_no_policy(case, runtime):
    board = case.boards[:1].copy()
    board[:, 2] = 0
    policy, value = runtime[1](board)
    assert not policy.any()
    assert np.isfinite(value).all()


def test_metadata_names_the_game_and_the_planes(case, runtime):
    metadata, _ = runtime
    assert metadata["planes"].split(",")[:3] == ["mover", "opponent", "legal"]
    assert metadata["outflank.export_format"] == "1"
    for key in ["planes", "game.variant", "game.size", "game.players", "model.type"]:
        assert metadata[key] == case.metadata[key]


def test_checksums_hold(case):
    data = case.files["onnx"].read_bytes()
    sealed = data[: data.rindex(b"outflank.crc32") - 4]
    assert open_onnx(case.files["onnx"])[0]["outflank.crc32"] == str(zlib.crc32(sealed))
    assert zipfile.ZipFile(case.files["pt"]).testzip() is None


def test_safetensors_is_its_checkpoint_and_plays_like_it(case):
    exported = load_file(case.files["safetensors"])
    np.testing.assert_equal(exported, load_file(max((case.run / "checkpoints").iterdir())))
    assert "policy.weight" in exported
    assert analyze(case.files["safetensors"], case.positions) == case.answers
    assert analyze(case.files["safetensors"], case.positions, 16) == analyze(case.run, case.positions, 16)


def test_a_quantised_export_searches_like_its_run_and_starts_another(trained, tmp_path):
    case = case_of(trained("othello-pattern"))
    small = export(case.run, tmp_path / "small.safetensors", "--quantised")
    assert load_file(small)["embedding"].dtype == np.uint8
    saved = case.files["safetensors"].stat().st_size - small.stat().st_size
    assert saved == pytest.approx(3 * load_file(small)["embedding"].size, abs=1000)
    assert analyze(small, case.positions, 16) == analyze(case.run, case.positions, 16)

    train(tmp_path / "run", {"model.type": "pattern", "start_from": small, "stop.games": 4})
    first = min((tmp_path / "run/checkpoints").iterdir())
    again = export(first, tmp_path / "again.safetensors", "--quantised")
    np.testing.assert_equal(load_file(again), load_file(small))


def test_replay_has_named_tensors_that_the_model_takes(case, tmp_path):
    data = load_file(export(case.run, tmp_path / "replay.safetensors", "--replay"))
    count, players = metrics_of(case.run)[-1]["replay_positions"], int(case.metadata["game.players"])
    policy, value = open_onnx(case.files["onnx"])[1](data["board"])
    assert {name: tensor.shape for name, tensor in data.items()} == {
        "board": (count, *case.boards.shape[1:]),
        "policy": policy.shape,
        "value": value.shape,
        "outcome": value.shape,
        "ownership": (count, 1 if players == 2 else players, *case.boards.shape[2:]),
        "policy_weight": (count,),
        "value_weight": (count,),
        "ownership_weight": (count,),
    }
    np.testing.assert_allclose(data["policy"].sum(1), 1, atol=1e-5)
    np.testing.assert_allclose(policy.sum(1), 1, atol=1e-5)
    assert not data["policy"][policy == 0].any()
    assert not (data["board"][:, :3].sum(1) > 1).any()
    if players == 2:
        np.testing.assert_array_equal(
            np.sign(data["ownership"].sum((1, 2, 3))), np.sign(data["outcome"][:, 0])
        )

    newest = load_file(export(case.run, tmp_path / "newest.safetensors", "--replay", "--newest=10"))
    np.testing.assert_equal(newest, {name: tensor[-10:] for name, tensor in data.items()})


def test_the_manuals_example_picks_the_move_that_analyze_does(trained, tmp_path):
    run = trained("othello-pattern")
    export(run, tmp_path / "model.onnx")
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/export.md").read_text(), re.DOTALL)[1]
    printed = subprocess.check_output([sys.executable, "-I", "-c", example], cwd=tmp_path, text=True)
    (answer,) = analyze(run, "--moves=f5d6")
    assert printed == f"{answer['move']} {answer['value']:+.2f}\n"


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("model.h5", [], "must end in .onnx, .pt, .safetensors or .html"),
        ("data.onnx", ["--replay"], "must end in .safetensors"),
        ("model.onnx", ["--newest=5"], "--newest goes with --replay"),
        ("model.onnx", ["--quantised"], "must end in .safetensors"),
        ("data.safetensors", ["--quantised", "--replay"], "does not go with --replay"),
        ("missing/model.onnx", [], "cannot write"),
    ],
)
def test_a_wrong_command_is_refused(trained, tmp_path, name, options, message):
    result = attempt("export", trained("othello-pattern"), "--output", tmp_path / name, *options)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr
    assert not any(tmp_path.iterdir())


def test_an_export_never_replaces_a_file_of_the_run(trained):
    run = trained("othello-pattern")
    checkpoint = max((run / "checkpoints").iterdir())
    before = checkpoint.read_bytes()
    assert attempt("export", run, "--replay", "--output", checkpoint).returncode == 2
    assert checkpoint.read_bytes() == before


@pytest.mark.parametrize("name", ["model.safetensors", "link.safetensors"])
def test_an_export_never_replaces_its_model(trained, tmp_path, name):
    model = export(trained("othello-pattern"), tmp_path / "model.safetensors")
    (tmp_path / "link.safetensors").symlink_to(model)
    before = model.read_bytes()
    result = attempt("export", model, "--quantised", "--output", tmp_path / name)
    assert result.returncode == 2 and "is also the input" in result.stderr
    assert model.read_bytes() == before
