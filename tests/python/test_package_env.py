"""VectorEnv, against the positions of the same package."""

import runpy

import numpy as np
import pytest
from outflank import Game, InputError, VectorEnv
from program import ROOT


def random_actions(state, random):
    return (random.random(state.legal.shape) * state.legal).argmax(1).astype(np.int32)


def square_name(action, game):
    return f"{chr(ord('a') + action % game.size)}{action // game.size + 1}"


@pytest.mark.parametrize("game", [Game(size=4), Game(), Game(size=10), Game("reversi", size=6)], ids=str)
def test_it_follows_the_rules_through_passes_and_restarts(game):
    env, random = VectorEnv(game, count=8, seed=1), np.random.default_rng(1)
    state, positions, finished = env.reset(), [game.start()] * 8, 0
    for _ in range(2 * game.size**2):
        assert np.array_equal(state.board, [position.planes() for position in positions])
        assert state.to_move.tolist() == [position.to_move for position in positions]
        for legal, position in zip(state.legal, positions, strict=True):
            assert [square_name(action, game) for action in np.flatnonzero(legal)] == position.legal_moves()
        actions = random_actions(state, random)
        state = env.step(actions)
        for i, action in enumerate(actions):
            after = positions[i].play(square_name(action, game))
            assert state.done[i] == after.is_over()
            assert state.reward[i].tolist() == [
                after.is_over() * np.sign(after.margin(seat)) for seat in (0, 1)
            ]
            positions[i] = game.start() if after.is_over() else after
        finished += state.done.sum()
    assert finished >= 16


@pytest.mark.parametrize("size", [5, 9])
def test_royal_reversi_asks_about_lines_and_shares_one_win(size):
    game = Game("royal", size=size, players=3)
    env, random = VectorEnv(game, count=32), np.random.default_rng(1)
    state, rewards, questions = env.reset(), [], 0
    assert np.array_equal(state.board[0], game.start().planes())
    for _ in range(4 * size**2):
        is_asked = state.board[:, 3].any((1, 2))
        assert np.array_equal(state.legal[:, -2:].all(1), is_asked)
        assert np.array_equal(state.legal[:, :-2], state.board[:, 2].reshape(32, -1))
        questions += is_asked.sum()
        state = env.step(random_actions(state, random))
        rewards += list(state.reward[state.done])
    assert questions > 0 and len(rewards) >= 32
    assert np.allclose(np.sum(rewards, 1), -1)  # twice the one win, less 1 for each seat


def test_its_arrays_have_the_stated_types_and_may_be_kept():
    env = VectorEnv(Game(), count=5)
    first = env.reset()
    kept = first.board.copy()
    state = env.step([37] * 5)
    assert [(array.dtype, array.shape) for array in state] == [
        (np.float32, (5, 3, 8, 8)),
        (bool, (5, 64)),
        (np.int32, (5,)),
        (np.float32, (5, 2)),
        (bool, (5,)),
    ]
    assert np.array_equal(first.board, kept) and np.array_equal(env.reset().board, kept)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([37, 0], "action 0 is illegal in game 1"),
        ([37, -1], "action -1 is illegal"),
        ([37, 2**32 + 37], "illegal in game 1"),
        ([37], "must be 2 integers"),
        ([37.0, 37.5], "must be 2 integers"),
    ],
)
def test_a_wrong_action_changes_nothing(actions, message):
    env = VectorEnv(Game(), count=2)
    env.reset()
    with pytest.raises(InputError, match=message):
        env.step(actions)
    assert np.array_equal(env.step([37, 37]).board[0], Game().start().play("f5").planes())


def test_random_openings_follow_the_seed():
    def boards(seed):
        return VectorEnv(Game(), count=200, seed=seed, random_plies=4).reset().board

    assert set(boards(1)[:, :2].sum((1, 2, 3))) == {4, 5, 6, 7, 8}
    assert np.array_equal(boards(1), boards(1)) and not np.array_equal(boards(1), boards(2))


@pytest.mark.parametrize(("count", "message"), [(0, "count"), (100_000_000, "memory")])
def test_an_impossible_count_is_refused(count, message):
    with pytest.raises(InputError, match=message):
        VectorEnv(Game(size=16), count=count)


def test_the_ppo_example_beats_greedy(capsys):
    runpy.run_path(str(ROOT / "examples/ppo.py"), run_name="__main__")  # it exits unless it does
    assert int(capsys.readouterr().out.split()[-3].rstrip("%")) > 80
