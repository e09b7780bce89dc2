import shutil

import pytest
from program import metrics_of, train
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator


def assert_events_match_metrics(events, run):
    events.Reload()
    for tag in ["loss/policy_loss", "loss/value_loss", "run/simulations_per_second", "run/steps"]:
        expected = [(line["games"], pytest.approx(line[tag.split("/")[1]])) for line in metrics_of(run)]
        assert len(expected) >= 2
        assert [(event.step, event.value) for event in events.Scalars(tag)] == expected


def test_tensorboard_reads_every_line_of_metrics(trained):
    run = trained("othello-pattern")
    assert_events_match_metrics(EventAccumulator(str(run / "tensorboard")), run)


def test_events_that_a_resumed_run_takes_back_are_gone(trained, tmp_path):
    run, ahead = (shutil.copytree(trained("othello-pattern"), tmp_path / name) for name in ["run", "ahead"])
    # As a kill leaves it: with metrics and events from after the last save.
    train(ahead, {"stop.games": 96})
    shutil.copy(ahead / "metrics.jsonl", run)
    shutil.rmtree(run / "tensorboard")
    shutil.copytree(ahead / "tensorboard", run / "tensorboard")
    left_open = EventAccumulator(str(run / "tensorboard"))
    assert_events_match_metrics(left_open, ahead)

    train(run, {"stop.games": 64})
    assert metrics_of(run)[-1]["games"] == 64
    assert_events_match_metrics(EventAccumulator(str(run / "tensorboard")), run)
    assert_events_match_metrics(left_open, run)
