"""Exports and pictures on a full disk, beside a live run, and across a resume."""

import resource
import shutil
import signal
import subprocess
import time

import pytest
from program import PROGRAM, attempt, json_lines, metrics_of, outflank, train, train_arguments

# tests/training does the same for the other outputs.
OUTPUTS = {"model.pt": ["export"], "replay.safetensors": ["export", "--replay"]}


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_full_disk_leaves_the_older_output(trained, tmp_path, name):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    output = tmp_path / name
    output.write_text("older")
    result = attempt(
        *OUTPUTS[name], trained("othello-pattern"), "--output", output, preexec_fn=limit_file_size
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert f"cannot write {output}" in result.stderr
    assert output.read_text() == "older"
    assert list(tmp_path.iterdir()) == [output]


def test_exports_work_while_the_run_trains_and_prunes(tmp_path):
    run = tmp_path / "live"
    settings = {"game.size": 4, "stop.games": 0, "stop.seconds": 300}
    settings |= {"checkpoint.every_seconds": 0, "checkpoint.keep": 1}
    settings |= {"replay.min_positions": 1000, "replay.max_positions": 1000}
    with subprocess.Popen([PROGRAM, *train_arguments(run, settings)], stderr=subprocess.DEVNULL) as training:
        try:
            while len(list(run.glob("replay/*.safetensors"))) < 3:
                assert training.poll() is None
                time.sleep(0.05)
            assert (run / "report.html").read_text().endswith("</html>\n")
            first_saved = set(run.glob("replay/*.safetensors"))
            for name, command in OUTPUTS.items():
                outflank(*command, run, "--output", tmp_path / name)
            assert not first_saved <= set(run.glob("replay/*"))
        finally:
            training.send_signal(signal.SIGINT)
    assert training.returncode == 130


def test_a_failure_to_draw_costs_a_warning_and_not_the_run(trained, tmp_path):
    plain, blocked = (shutil.copytree(trained("othello-pattern"), tmp_path / name) for name in "ab")
    for name in ["report.html", "opinions.jsonl"]:
        (blocked / name).unlink()
        (blocked / name).mkdir()
    shutil.rmtree(blocked / "tensorboard")
    (blocked / "tensorboard").touch()

    train(plain, {"stop.games": 64})
    log = train(blocked, {"stop.games": 64}).stderr
    for name in ["report.html", "opinions.jsonl", "tensorboard"]:
        assert f"Going on without an up-to-date {name}" in log
    weights = [max((run / "checkpoints").iterdir()).read_bytes() for run in [plain, blocked]]
    assert weights[0] == weights[1]


def test_opinions_from_after_the_last_save_are_taken_back(trained, tmp_path):
    run = shutil.copytree(trained("othello-pattern"), tmp_path / "run")
    opinions = run / "opinions.jsonl"
    saved = opinions.read_text()
    assert json_lines(saved)[0]["steps"] == 0
    later = metrics_of(run)[-1]["steps"] + 1
    opinions.write_text(saved + f'{{"steps": {later}, "simulations": 1}}\n{{"steps": ')
    train(run, {"stop.games": 64})
    assert opinions.read_text() == saved
