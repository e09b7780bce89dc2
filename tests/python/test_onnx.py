"""ONNX files as models: Outflank's own exports, and other people's networks."""

import re
import runpy

import onnx
import pytest
from program import ROOT, attempt, json_lines, outflank

SIGNATURE = "(float[N,3,S,S] x) => (float[N,?] p, float[?,?] v)"

# The policy is even over the legal squares, and the value is the mover's share of the board.
BODY = """
    zero = Constant<value_int=0>()  two = Constant<value_int=2>()
    mover = Gather<axis=1>(x, zero)  legal = Gather<axis=1>(x, two)
    squares = Flatten(legal)  own = Flatten(mover)
    share = ReduceMean<axes=[1]>(own)
"""


def written(folder, ending="p = Identity(squares) v = Identity(share)", signature=SIGNATURE, metadata=()):
    text = f'<ir_version: 8, opset_import: ["" : 17]> mine {signature} {{ {BODY} {ending} }}'
    model = onnx.parser.parse_model(text)
    onnx.helper.set_model_props(model, dict(metadata))
    onnx.save(model, folder / "mine.onnx")
    return folder / "mine.onnx"


def analysis(model, *options, simulations=0):
    player = f"model:simulations={simulations},quantised=false,path={model}"
    (line,) = json_lines(outflank("analyze", player, "--json", "--threads=1", *options).stdout)
    return line


def test_an_export_gives_the_moves_of_its_source(any_run, tmp_path):
    file = tmp_path / "model.onnx"
    outflank("export", any_run, "--output", file)
    for simulations in [0, 20]:
        exported, source = (
            analysis(model, "--moves", "", simulations=simulations) for model in [file, any_run]
        )
        assert exported["policy"] == pytest.approx(source["policy"], abs=1e-4)
        assert exported["value"] == pytest.approx(source["value"], abs=1e-4)
    games = [tmp_path / "exported.txt", tmp_path / "source.txt"]
    for model, saved in zip([file, any_run], games, strict=True):
        player = f"model:simulations=0,path={model}"
        outflank("eval", player, "--opponent=greedy", "--games=6", "--threads=2", "--save-games", saved)
    assert games[0].read_text() == games[1].read_text() != ""


def test_a_users_network_plays_the_game_of_its_metadata_or_else_of_the_flags(tmp_path):
    line = analysis(written(tmp_path), "--moves=f5")
    assert line["policy"] == pytest.approx({"f4": 1 / 3, "d6": 1 / 3, "f6": 1 / 3})
    assert line["value"] == pytest.approx(1 / 64)
    assert analysis(written(tmp_path), "--moves=b1", "--size=4")["value"] == pytest.approx(1 / 16)
    assert analysis(written(tmp_path, metadata={"game.size": "6"}), "--moves", "")["value"] == pytest.approx(
        2 / 36
    )


def test_outputs_named_policy_and_value_may_come_in_any_order_and_among_others(tmp_path):
    signature = "(float[N,3,S,S] x) => (float[?,?] value, float[N,?] own, float[N,?] policy)"
    model = written(tmp_path, "policy = Identity(squares) value = Identity(share)", signature)
    assert analysis(model, "--moves=f5")["value"] == pytest.approx(1 / 64)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"ending": "p = Neg(squares) v = Identity(share)"}, "not logits"),
        ({"ending": "p = Div(squares, squares) v = Identity(share)"}, "the policy holds NaN"),
        ({"ending": "p = Identity(squares) v = Identity(own)"}, "the value has the shape [1, 64]"),
        ({"signature": SIGNATURE.replace("N,3", "1,3").replace("N", "?")}, "must be a dynamic axis"),
        ({"signature": SIGNATURE.replace("S,S", "6,6")}, "fails on a board of the shape [1, 3, 8, 8]"),
        ({"signature": SIGNATURE.replace(", float[?,?] v", "")}, "two outputs"),
        ({"signature": SIGNATURE.replace("x)", "x, float[N] y)")}, "one input"),
        (
            {
                "signature": SIGNATURE.replace("float[?,?]", "double[?,?]"),
                "ending": "p = Identity(squares) v = Cast<to=11>(share)",
            },
            "the value must be a tensor of float32",
        ),
        ({"metadata": {"game.size": "7"}}, "in its metadata"),
    ],
)
def test_a_wrong_network_is_refused_with_the_reason(tmp_path, changes, message):
    result = attempt("eval", written(tmp_path, **changes), "--opponent=random", "--games=2", "--threads=1")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "mine.onnx" in result.stderr and message in result.stderr


def test_a_damaged_file_is_refused(tmp_path):
    model = written(tmp_path)
    model.write_bytes(model.read_bytes()[:100])
    result = attempt("analyze", model, "--moves=f5")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "is not a usable ONNX model" in result.stderr


@pytest.mark.filterwarnings("ignore")
def test_the_manuals_pytorch_network_plays(tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/export.md").read_text(), re.DOTALL)
    (example,) = [block for block in blocks if "torch.onnx.export" in block]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "example.py").write_text(example)
    runpy.run_path("example.py")
    flags = ["--opponent=random", "--games=4", "--threads=2", "--json"]
    assert json_lines(outflank("eval", "model:simulations=4,path=mine.onnx", *flags).stdout)[0]["games"] == 4
