"""Self-play with the user's network."""

from . import _core
from ._core import Game, Record
from ._evaluate import Array, Evaluate, checked


class SelfPlay:
    """Plays games by tree search, many at once, and calls `evaluate` with one leaf from each.

    Args:
        game: The game to play.
        evaluate: The network; see `Evaluate`. It always runs on the thread that called `play`.
        simulations: Simulations a move.
        seed: With the same seed, network and calls, the games are the same on any number of threads.
        batch_size: Games that a thread plays at once, and so the most boards in a call of `evaluate`.
        threads: Threads that search, or 0 for one on each core. Some search while `evaluate` runs.
        search: The rule at the root: "gumbel" (Gumbel AlphaZero) or "puct" (AlphaZero).
        margin_weight: The part of a finished game's value that follows its margin and not who won.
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
        simulations: int = 32,
        seed: int = 0,
        batch_size: int = 256,
        threads: int = 1,
        search: str = "gumbel",
        margin_weight: float = 0.5,
        **options: float | str,
    ) -> None:
        named: dict[str, object] = {
            "simulations": simulations,
            "batch_size": batch_size,
            "search": search,
            "margin_weight": margin_weight,
        }
        self._evaluate = checked(game, evaluate)  # the core only borrows it
        self._selfplay = _core.SelfPlay(game, self._evaluate, seed, threads, named | options)
        self.records = []
        self.evaluations = 0

    def play(self, games: int) -> dict[str, Array]:
        """Plays this many new games to their ends, and returns a row for each position that was searched.

        The float32 arrays are those of a replay export: `board`, the targets `policy` and `value`, the
        game's `outcome`, and the final `ownership` of the squares.
        """
        examples, self.records, evaluations = self._selfplay.play(games)
        self.evaluations += evaluations
        return examples
