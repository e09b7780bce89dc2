"""The package with multiprocessing, pickle and daemon threads."""

import pickle
import shutil
import subprocess
import sys

import outflank
import pytest
from program import PACKAGE_ENVIRONMENT

SMALL = outflank.Game(size=6)

PRELUDE = """
import multiprocessing, os, pickle, sys, threading, time, zlib, numpy, outflank
game = outflank.Game(size=6)
def evaluate(boards):
    return boards[:, 2].reshape(len(boards), -1), (boards[:, 0] - boards[:, 1]).mean((1, 2))
def in_child(function):
    if (child := os.fork()) == 0:
        print(function(), flush=True)
        sys.exit()  # as a program does, with its objects destroyed
    assert os.waitpid(child, 0)[1] == 0
"""


def output_of(script):
    result = subprocess.run(
        [sys.executable, "-W", "ignore::DeprecationWarning", "-c", PRELUDE + script],
        capture_output=True,
        text=True,
        env=PACKAGE_ENVIRONMENT,
        timeout=120,
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.split()


def disc_lead(boards):
    return boards[:, 2].reshape(len(boards), -1), (boards[:, 0] - boards[:, 1]).mean((1, 2))


def test_objects_with_threads_work_in_a_forked_child_and_go_on_in_its_parent():
    answers = output_of("""
position = outflank.Game().start()
while position.empties > 16:
    position = position.play(position.legal_moves()[0])
solver = outflank.Solver(threads=2)
players = [outflank.Player(text, threads=2) for text in ["perfect", "model:simulations=3000,path=pretrained"]]
mine = outflank.Player.from_function(game, evaluate, simulations=3000, threads=2)
def use():
    assert players[1].analyze(outflank.Game().start()).nodes == mine.analyze(game.start()).nodes == 3000
    assert players[0].analyze(position).discs == solver.solve(position).score
    return solver.solve(position).score
print(use(), flush=True)
in_child(use)
in_child(lambda: "untouched")
print(use())
""")
    assert answers == [answers[0], answers[0], "untouched", answers[0]]


def test_each_copy_of_a_selfplay_plays_games_of_its_own_and_the_same_each_time():
    script = """
selfplay = outflank.SelfPlay(game, evaluate, simulations=2, seed=1)
def checksum(source):
    return zlib.crc32(source.play(4)["board"])
for _ in range(2):
    in_child(lambda: checksum(selfplay))
for _ in range(2):
    print(checksum(pickle.loads(pickle.dumps(selfplay))))
print(checksum(selfplay), checksum(outflank.SelfPlay(game, evaluate, simulations=2, seed=1)))
"""
    *copies, original, fresh = first = output_of(script)
    assert len({*copies, original}) == 5 and original == fresh
    assert output_of(script) == first


def test_a_pickled_player_keeps_its_weights_when_their_file_is_gone(trained, tmp_path):
    run = shutil.copytree(trained("othello-pattern"), tmp_path / "run")
    player = outflank.Player(f"model:simulations=30,path={run}")
    pickled = pickle.dumps(player)
    shutil.rmtree(run)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickled)))
    position = player.game.start().play("f5")
    assert (copy.name, copy.analyze(position)) == (player.name, player.analyze(position))


def test_other_players_and_the_solver_can_be_pickled():
    function = outflank.Player.from_function(SMALL, disc_lead, simulations=20, exploration=2)
    for player in [outflank.Player("alphabeta:depth=3"), function]:
        copy = pickle.loads(pickle.dumps(player))
        assert (copy.name, copy.analyze(SMALL.start())) == (player.name, player.analyze(SMALL.start()))
    assert len(pickle.dumps(outflank.Player("pretrained"))) < 1000
    assert pickle.loads(pickle.dumps(outflank.Solver())).solve(outflank.Game(size=4).start()).score == -10


@pytest.mark.parametrize(
    "work",
    [
        "outflank.SelfPlay(game, evaluate, threads=2).play(4096)",
        "outflank.SelfPlay(game, lambda boards: time.sleep(0.05) or evaluate(boards)).play(1)",
        "outflank.solve(outflank.Game().start(), threads=2)",
        "outflank.solve(outflank.Game(size=4).start(), memory_mb=1)",
        "outflank.Player('pretrained')",
    ],
)
def test_python_exits_cleanly_while_a_daemon_thread_works(work):
    assert output_of(f"""
def forever():
    while True:
        {work}
class Slow:  # gives the thread time to wake while Python is being torn down
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
sys.slow = Slow()
threading.Thread(target=forever, daemon=True).start()
time.sleep(0.3)
print("done")
""") == ["done"]
