"""Players, matches and self-play, from Python."""

import dataclasses
import gc
import shutil
import signal
import subprocess
import sys
import threading
import weakref

import numpy as np
import outflank
import pytest
from boards import Board, parse_square
from outflank import Game, InputError, Player, Record, SelfPlay
from program import PACKAGE_ENVIRONMENT, json_lines
from program import outflank as command

SMALL = Game(size=6)


def uniform(game):
    def evaluate(boards):
        policy = np.full((len(boards), game.policy_size), 1 / game.policy_size)
        return policy, np.zeros((len(boards), game.players))

    return evaluate


def disc_lead(boards):
    return boards[:, 2].reshape(len(boards), -1), (boards[:, 0] - boards[:, 1]).mean((1, 2))


# Each way to have a function called.
USES = {
    "selfplay": lambda evaluate, threads: SelfPlay(SMALL, evaluate, batch_size=4, threads=threads).play(16),
    "analyze": lambda evaluate, threads: Player.from_function(
        SMALL, evaluate, simulations=3000, threads=threads
    ).analyze(SMALL.start()),
    "match": lambda evaluate, threads: outflank.match(
        Player.from_function(SMALL, evaluate, simulations=8), "random", games=16, threads=threads
    ),
}


def test_a_player_answers_as_the_program_does(trained):
    text = f"model:simulations=100,path={trained('othello-pattern')}"
    (expected,) = json_lines(command("analyze", text, "--moves", "f5d6", "--json", "--threads=1").stdout)
    player = Player(text)
    position = player.game.start().play("f5").play("d6")
    analysis = player.analyze(position)
    assert (analysis.move, analysis.nodes) == (expected["move"], 100)
    assert analysis.value == pytest.approx(expected["value"], abs=1e-4)
    assert analysis.policy == pytest.approx(expected["policy"], abs=1e-4)
    assert player.analyze(position) == analysis == player.analyze(Record(player.game.start(), ["f5", "d6"]))
    with pytest.raises(InputError, match="8x8.*6x6"):
        player.analyze(SMALL.start())


def test_a_player_without_a_model_plays_any_game():
    perfect = Player("perfect").analyze(Game(size=4).start())
    assert (perfect.discs, perfect.exact, perfect.value) == (-10, True, -1)
    player = Player("random", seed=1)
    for game in [SMALL, Game("royal", players=2), Game("reversi")]:
        moves = {player.analyze(game.start()).move for _ in range(20)}
        assert len(moves) > 1 and moves <= set(game.start().legal_moves())


@pytest.mark.skipif(not shutil.which("gtp-rhino"), reason="gtp-rhino is not on the PATH")
def test_an_outside_engine_answers_more_than_once():
    player = Player("gtp:cmd=gtp-rhino --level=1")
    for moves in [["f5"], ["f5", "d6"]]:
        record = Record(Game().start(), moves)
        assert player.analyze(record).move in record.end().legal_moves()


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        (["--size=6", "--games=30", "--seed=3"], {"game": SMALL, "games": 30, "seed": 3}),
        (["--size=6", "--sprt=0,100"], {"game": SMALL, "sprt": (0, 100)}),
        (["--variant=royal", "--size=7", "--games=6"], {"game": Game("royal", size=7), "games": 6}),
    ],
)
def test_a_match_has_the_fields_of_eval(flags, options):
    players = ["alphabeta:depth=1", "random"]
    lines = command("eval", players[0], "--opponent", players[1], "--json", "--threads=1", *flags).stdout
    result = outflank.match(*players, threads=1, **options)
    for name, value in json_lines(lines)[0].items():
        found = getattr(result, name)
        assert found >= 0 if "seconds" in name else found == pytest.approx(value, abs=1e-3), name
    assert len(result.records) == dataclasses.asdict(result)["games"]


def test_a_match_takes_openings_and_a_clock(tmp_path):
    (tmp_path / "openings.txt").write_text("f5d6\n")
    start = SMALL.start().play("c2")
    assert outflank.match("greedy", "random", games=2, openings=[start]).records[1].start == start
    result = outflank.match("greedy", "random", games=2, openings=tmp_path / "openings.txt", clock=(600, 1))
    assert [record.moves[:2] for record in result.records] == [["f5", "d6"]] * 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Player("nobody"), "nobody"),
        (lambda: Player("alphabeta:deep=3"), "depth"),
        (lambda: Player.from_function(SMALL, disc_lead, depth=3), "pattern network"),
        (lambda: outflank.match("random", "random", games=0), "games"),
        (lambda: outflank.match("random", "random", sprt=(10, 0)), "sprt"),
        (lambda: outflank.match("random", "random", clock=-1), "clock"),
        (lambda: outflank.match("random", "random", openings=[]), "no openings"),
        (lambda: outflank.match("random", "random", openings=[Game().start(), SMALL.start()]), "6x6"),
        (lambda: outflank.match(Player.from_function(SMALL, disc_lead), "random", game=Game()), "6x6"),
        (lambda: SelfPlay(SMALL, disc_lead, simulations=0), "simulations"),
        (lambda: SelfPlay(SMALL, disc_lead, td_lamda=1), "td_lambda"),
        (lambda: SelfPlay(SMALL, disc_lead).play(0), "games"),
        (lambda: SelfPlay(Game(size=16), disc_lead).play(100_000_000), "memory"),
    ],
)
def test_wrong_input_names_its_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_the_search_follows_the_function():
    def likes_d5(boards):
        policy = boards[:, 2].copy()
        policy[:, 4, 3] *= 7
        return policy.reshape(len(boards), -1) / 7, np.full(len(boards), 0.25)

    alone = Player.from_function(SMALL, likes_d5, simulations=0).analyze(SMALL.start())
    assert (alone.move, alone.value) == ("d5", 0.25)
    assert alone.policy == pytest.approx({"c2": 0.1, "b3": 0.1, "e4": 0.1, "d5": 0.7})


def test_selfplay_rows_are_its_games_positions_and_results():
    selfplay = SelfPlay(SMALL, disc_lead, simulations=4, batch_size=2, random_plies=0, margin_weight=0)
    examples = selfplay.play(games=3)
    boards, outcomes = [], []
    for record in selfplay.records:
        board = Board(
            {"game.size": 6, "game.players": 2, "game.variant": "othello", "planes": "mover,opponent,legal"}
        )
        for move in record.moves:
            boards.append(board.planes())
            outcomes.append(np.sign(record.end().margin(board.mover)))
            board.play(parse_square(move))
    assert len(selfplay.records) == 3
    assert np.array_equal(examples["board"], boards)
    assert np.array_equal(examples["outcome"][:, 0], outcomes)
    assert np.allclose((examples["policy"] * examples["board"][:, 2].reshape(-1, 36)).sum(1), 1)
    assert not any(array.flags.owndata for array in examples.values())  # they are the core's own memory


@pytest.mark.parametrize("game", [Game(size=10), Game("reversi", size=4), Game("royal", size=5, players=3)])
@pytest.mark.parametrize("search", ["gumbel", "puct"])
def test_selfplay_plays_every_variant(game, search):
    batches = []

    def evaluate(boards):
        batches.append(boards)
        return uniform(game)(boards)

    selfplay = SelfPlay(game, evaluate, simulations=2, search=search, batch_size=4, random_plies=2)
    examples = selfplay.play(6)
    rows = len(examples["board"])
    assert {name: array.shape[1:] for name, array in examples.items() if len(array) == rows} == {
        "board": game.board_shape,
        "policy": (game.policy_size,),
        "value": (game.players,),
        "outcome": (game.players,),
        "ownership": (1 if game.players == 2 else game.players, game.size, game.size),
        "policy_weight": (),
        "value_weight": (),
        "ownership_weight": (),
    }
    assert [record.end().is_over() for record in selfplay.records] == [True] * 6
    assert max(map(len, batches)) == 4 and sum(map(len, batches)) == selfplay.evaluations
    assert not np.array_equal(batches[0][0], batches[-1][0])  # a batch that is kept is not written over


def test_selfplay_takes_a_config_and_keywords_override_it(tmp_path):
    def rows(**options):
        examples = SelfPlay(SMALL, disc_lead, simulations=4, **options).play(4)
        return {name: array.tolist() for name, array in examples.items()}

    plain = rows(config="alphazero")
    assert plain["value"] == plain["outcome"] and set(np.ravel(plain["value"])) <= {-1, 0, 1}
    assert rows(config="alphazero", td_lambda=0.5)["value"] != plain["value"]
    (tmp_path / "mine.yaml").write_text(
        "search: {type: puct, simulations: 99}\nselfplay.random_plies: 1\nseed: 5"
    )
    assert rows(config=tmp_path / "mine.yaml") == rows(search="puct", random_plies=1) != rows()
    with pytest.raises(InputError, match="neither a file nor a shipped config.*quick"):
        rows(config="quik")


def test_a_games_value_is_its_margin_over_the_squares_by_default():
    selfplay = SelfPlay(SMALL, disc_lead, simulations=2, random_plies=0, sparring_share=0)
    assert selfplay.play(1)["outcome"][0, 0] == pytest.approx(selfplay.records[0].result / 36)


def test_selfplay_repeats_with_its_seed_on_any_number_of_threads():
    def two_calls(**options):
        selfplay = SelfPlay(SMALL, disc_lead, simulations=4, batch_size=3, exact_empties=0, **options)
        return [selfplay.play(8)["policy"].tobytes() for _ in range(2)]

    first, second = two_calls(seed=1)
    assert first != second
    assert two_calls(seed=1, threads=3) == [first, second] != two_calls(seed=2)


@pytest.mark.parametrize("use", USES)
def test_the_function_runs_on_the_calling_thread(use):
    threads = set()

    def evaluate(boards):
        threads.add(threading.get_ident())
        return disc_lead(boards)

    USES[use](evaluate, 3)
    assert threads == {threading.get_ident()}


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("use", USES)
def test_an_exception_comes_through_whole(use, threads):
    class Mine(Exception):
        pass

    raised, calls = Mine("details"), []

    def evaluate(boards):
        calls.append(len(boards))
        if len(calls) == 100:
            raise raised
        return disc_lead(boards)

    with pytest.raises(Mine) as caught:
        USES[use](evaluate, threads)
    assert caught.value is raised and caught.traceback[-1].name == "evaluate"
    assert len(calls) == 100


def test_an_exception_leaves_no_trace():
    failures = []

    def evaluate(boards):
        if failures and failures.pop():
            raise ZeroDivisionError
        return disc_lead(boards)

    selfplay, player = SelfPlay(SMALL, evaluate, simulations=4), Player.from_function(SMALL, evaluate)
    for call, fresh in [
        (lambda: selfplay.play(2)["value"].tolist(), SelfPlay(SMALL, disc_lead, simulations=4).play(2)),
        (
            lambda: player.analyze(SMALL.start()),
            Player.from_function(SMALL, disc_lead).analyze(SMALL.start()),
        ),
    ]:
        failures[:] = [True] + [False] * 20
        with pytest.raises(ZeroDivisionError):
            call()
        assert call() == (fresh["value"].tolist() if isinstance(fresh, dict) else fresh)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda policy, value: policy, "a pair"),
        (lambda policy, value: (policy[:, :9], value), r"policy has the shape \[1, 9\].*\[1, 36\]"),
        (lambda policy, value: (policy, np.zeros((1, 3))), "value has the shape"),
        (lambda policy, value: (policy - 2, value), "not logits"),
        (lambda policy, value: (policy * np.nan, value), "policy holds NaN"),
        (lambda policy, value: (policy, value + 5), "from -1 to 1"),
    ],
)
def test_wrong_outputs_are_named(change, message):
    with pytest.raises(InputError, match=message):
        SelfPlay(SMALL, lambda boards: change(*disc_lead(boards))).play(1)


def test_a_busy_object_refuses_a_second_call():
    player = Player.from_function(SMALL, lambda boards: player.analyze(SMALL.start()))
    with pytest.raises(RuntimeError, match="busy"):
        player.analyze(SMALL.start())


def test_a_cycle_through_the_function_is_collected():
    class Agent:
        def __init__(self):
            self.player = Player.from_function(SMALL, self.evaluate, simulations=2)
            self.selfplay = SelfPlay(SMALL, self.evaluate)

        def evaluate(self, boards):
            return disc_lead(boards)

    agent = weakref.ref(Agent())
    gc.collect()
    assert agent() is None


# None of these would end by itself.
ENDLESS = {
    "solve": "outflank.solve(outflank.Game().start(), threads=2)",
    "analyze": "outflank.Player('alphabeta:depth=60').analyze(outflank.Game().start())",
    "match": "outflank.match('perfect', 'random', threads=2)",
    "selfplay": "outflank.SelfPlay(outflank.Game(size=16), constants, simulations=100_000).play(64)",
}

# The other thread can print only if the call has released the GIL.
INTERRUPTED = """
import threading, numpy, outflank
constants = lambda boards: (numpy.ones((len(boards), 256)), numpy.zeros(len(boards)))
threading.Timer(0.2, lambda: print("working", flush=True)).start()
try:
    {call}
except KeyboardInterrupt:
    print(outflank.solve(outflank.Game(size=4).start()).score)
"""


@pytest.mark.parametrize("call", ENDLESS)
def test_long_calls_release_the_gil_and_answer_ctrl_c(call):
    with subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED.format(call=ENDLESS[call])],
        stdout=subprocess.PIPE,
        text=True,
        env=PACKAGE_ENVIRONMENT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    ) as child:
        timeout = threading.Timer(120, child.kill)
        timeout.start()
        try:
            assert child.stdout.readline() == "working\n"
            child.send_signal(signal.SIGINT)
            assert (child.stdout.read(), child.wait()) == ("-10\n", 0)
        finally:
            timeout.cancel()
            child.kill()
