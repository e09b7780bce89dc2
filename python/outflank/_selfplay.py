"""Self-play with the user's network."""

from . import _core
from ._config import selfplay_options
from ._core import Game, Record
from ._evaluate import Array, Evaluate, checked, scale_of
from ._process import PerProcess, branch_seed
from ._records import Path

_DEFAULTS: dict[str, object] = {"simulations": 32, "batch_size": 256, "search": "gumbel"}
_State = tuple[Game, Evaluate, int, int, dict[str, object]]


class SelfPlay:
    """Plays games by tree search, many at once, and calls `evaluate` with one leaf from each.

    A copy that a fork or a pickle makes plays games of its own.

    Args:
        game: The game to play.
        evaluate: The network; see `Evaluate`. It always runs on the thread that called `play`.
        config: A shipped config's name, such as "alphazero", or a file. Its `search` and `selfplay` sections
            and its value's scale apply, and the keywords override them.
        simulations: Simulations a move (32).
        seed: With the same seed, network and calls, the games are the same on any number of threads.
        batch_size: Games that a thread plays at once, and so the most boards in a call of `evaluate` (256).
        threads: Threads that search, or 0 for one on each core. Some search while `evaluate` runs.
        search: The rule at the root: "gumbel" (Gumbel AlphaZero) or "puct" (AlphaZero).
        margin_weight: The part of a finished game's value that follows its margin and not who won (1).
        value_curve: How it follows the margin: "linear", the margin over the number of squares, or "tanh".
            One of Outflank's own networks, from `outflank.torch.as_function`, brings these two itself.
        **options: Other keys of a config's `search` and `selfplay` sections, without the section's name:
            `exploration`, `noise_alpha`, `random_plies`, `td_lambda`, `exact_empties` and so on.
    """

    records: list[Record]
    """The games of the latest `play`."""
    evaluations: int
    """The positions that `evaluate` has been given, over all finished calls of `play`."""

    def __init__(
        self,
        game: Game,
        evaluate: Evaluate,
        *,
        config: Path | None = None,
        simulations: int | None = None,
        seed: int = 0,
        batch_size: int | None = None,
        threads: int = 1,
        search: str | None = None,
        margin_weight: float | None = None,
        value_curve: str | None = None,
        **options: float | str,
    ) -> None:
        keywords: dict[str, object] = {
            "simulations": simulations,
            "batch_size": batch_size,
            "search": search,
            "margin_weight": margin_weight,
            "value_curve": value_curve,
            **options,
        }
        chosen = _DEFAULTS | ({} if config is None else selfplay_options(config))
        chosen |= {key: value for key, value in keywords.items() if value is not None}
        chosen |= scale_of(evaluate, chosen.get("margin_weight"), chosen.get("value_curve"))._asdict()
        self.__setstate__((game, evaluate, seed, threads, chosen))

    def __getstate__(self) -> _State:
        game, evaluate, seed, threads, options = self._state
        return game, evaluate, branch_seed(seed, self._selfplay.branch_for_pickle()), threads, options

    def __setstate__(self, state: _State) -> None:
        self._state = state
        game, evaluate, seed, threads, options = state
        function = checked(evaluate)  # the core only borrows it, and the lambda keeps it
        self._selfplay = PerProcess(
            lambda branch: _core.SelfPlay(game, function, branch_seed(seed, branch), threads, options)
        )
        self.records = []
        self.evaluations = 0

    def play(self, games: int) -> dict[str, Array]:
        """Plays this many new games to their ends, and returns a row for each position that was searched.

        The float32 arrays are those of a replay export: `board`, the targets `policy` and `value`, the
        game's `outcome`, the final `ownership` of the squares, and the three targets' weights.
        """
        examples, self.records, evaluations = self._selfplay.get().play(games)
        self.evaluations += evaluations
        return examples
