"""Runs the built program as a user would."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("OUTFLANK_PROGRAM", ROOT / "build/release/outflank")

# Where scripts/test installs the wheel, as pytest.ini has it, and how a new Python finds it there.
PACKAGE = ROOT / "build/package"
PACKAGE_ENVIRONMENT = os.environ | {"PYTHONPATH": str(PACKAGE)}

# A run of a second or so, with rates high enough that its network is far from the untrained one.
TINY = {
    "threads": 1,
    "stop.games": 48,
    "stop.seconds": 0,
    "model.hidden": 32,
    "search.simulations": 2,
    "selfplay.games_per_thread": 16,
    "selfplay.exact_empties": 0,
    "learner.batch_size": 64,
    "learner.rate": 0.02,
    "replay.reuse": 1,
    "report.every_seconds": 0,
    "ladder.time_share": 0,
    "ladder.closing_games": 0,
}
TINY_NETWORKS = {
    "pattern": {"learner.embedding_rate": 0.02},
    "resnet": {"model.blocks": 2, "model.channels": 8},
}


def attempt(*arguments, **options):
    return subprocess.run(
        [PROGRAM, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options
    )


def outflank(*arguments):
    result = attempt(*arguments)
    assert result.returncode == 0, result.stderr
    return result


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def train_arguments(directory, settings):
    network = TINY_NETWORKS[settings.get("model.type", "pattern")]
    chosen = TINY | network | settings
    if chosen.get("game.variant") == "royal":
        del chosen["selfplay.exact_empties"]  # it has no solver
    overrides = [f"--set={key}={value}" for key, value in chosen.items()]
    return ["train", ROOT / "configs/quick.yaml", "--run-dir", directory, *overrides]


def train(directory, settings):
    return outflank(*train_arguments(directory, settings))


def metrics_of(run):
    return json_lines((run / "metrics.jsonl").read_text())
