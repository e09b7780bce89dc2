"""The wheel as it is installed: what it holds and needs, and the Python that the manual shows."""

import doctest
import re
import runpy
import subprocess
import sys
import textwrap
from pathlib import Path

import outflank
import pytest
from program import PACKAGE, PACKAGE_ENVIRONMENT, ROOT


def python(*arguments, program=sys.executable, **options):
    result = subprocess.run(
        [program, *arguments], capture_output=True, text=True, env=PACKAGE_ENVIRONMENT, **options
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_it_is_small_and_needs_only_numpy_and_yaml():
    (wheel,) = PACKAGE.glob("*.whl")
    assert wheel.stat().st_size < 25e6
    assert int(re.search(r"manylinux_2_(\d+)", wheel.name)[1]) <= 28
    (metadata,) = PACKAGE.glob("outflank-*.dist-info/METADATA")
    assert re.findall(r"(?m)^Requires-Dist: (\w+)[^;\n]*$", metadata.read_text()) == ["numpy", "pyyaml"]
    script = "import sys, outflank; print(sorted(sys.modules), open('/proc/self/maps').read())"
    loaded = python("-c", script)
    assert "/_core." in loaded and "torch" not in loaded and ".env-core" not in loaded


def test_the_pretrained_model_is_inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert outflank.match("pretrained", "greedy", games=10, threads=1).score > 0.8
    assert outflank.torch.load("pretrained").game == outflank.Game()


def test_the_stub_is_that_of_the_extension(tmp_path):
    """To renew it, run the same command with python/outflank/_core.pyi as its output."""
    command = ["-m", "nanobind.stubgen", "--quiet", "--module=outflank._core", "-o", tmp_path / "_core.pyi"]
    python(*command, program=ROOT / ".env-core/bin/python")
    assert (tmp_path / "_core.pyi").read_text() == (Path(outflank.__file__).parent / "_core.pyi").read_text()


def test_everything_public_has_a_docstring():
    for module in [outflank, outflank.torch]:
        for name in set(module.__all__) - {"__version__", "Evaluate"}:  # a type alias can have none
            value = getattr(module, name)
            members = vars(value) if isinstance(value, type) else {}
            methods = [getattr(value, key) for key in members if key[0] != "_"]
            assert all(each.__doc__ for each in [value, *filter(callable, methods)]), name
    assert doctest.testmod(outflank) == (0, 3)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_runs(page, tmp_path):
    blocks = re.findall(r"(?ms)^ *```python\n(.*?)^ *```", (ROOT / page).read_text())
    if page == "README.md" and not blocks:
        pytest.skip("it shows no Python")
    assert python("-c", "\n".join(map(textwrap.dedent, blocks)), cwd=tmp_path)


def test_the_alphazero_example_masters_4x4(capsys):
    example = ROOT / "examples/alphazero.py"
    assert len(example.read_text().splitlines()) < 100
    runpy.run_path(str(example), run_name="__main__")
    assert "Mastered" in capsys.readouterr().out
