"""Whatever chooses moves."""

import os
from dataclasses import dataclass
from typing import NamedTuple, Self

from . import _core
from ._core import Game, Position, Record
from ._evaluate import Evaluate, ValueScale, checked, scale_of
from ._process import PerProcess
from ._records import Path


@dataclass(frozen=True)
class Analysis:
    """What a player makes of a position, for the side to move."""

    move: str
    """The move that it chooses, or "pass" if there is none."""
    value: float
    """From -1 to 1."""
    policy: dict[str, float]
    """Each legal square's share of the visits, or the network's own policy if `simulations=0`. A player
    without a search tree puts it all on its move."""
    discs: float | None
    """The final margin that it expects, if it estimates one."""
    exact: bool
    """Whether `discs` is the margin under perfect play."""
    line: list[str]
    """The play that it expects after `move`, without passes."""
    depth: int
    """The plies of an alpha-beta search, or else 0."""
    nodes: int
    """The simulations of a tree search, or the nodes of an alpha-beta one."""


class _Recipe(NamedTuple):
    text: str  # with a function, only the options
    threads: int
    seed: int
    function: tuple[Game, Evaluate, ValueScale] | None = None


class Player:
    """A player as the command line names it: "pretrained", "model:simulations=800,path=runs/quick",
    "alphabeta:depth=4", "perfect", "random" and so on.

    A pickle of it holds its model's weights, or its function, which must then be picklable.

    Args:
        text: The player, or the path of a model.
        threads: Threads for one search, or 0 for one on each core.
        seed: Fixes its random choices.
    """

    def __init__(self, text: Path, *, threads: int = 1, seed: int = 0) -> None:
        self._build(_Recipe(os.fspath(text), threads, seed))

    def _build(self, recipe: _Recipe, weights: tuple[str, bytes] | None = None) -> None:
        self._recipe = recipe
        text, threads, seed, function = recipe
        if function:
            game, evaluate, scale = function
            self._evaluate = checked(evaluate)  # the core only borrows it
            player = _core.Player(game, self._evaluate, *scale, text, threads, seed)
        elif weights:
            player = _core.Player(text, *weights, threads, seed)
        else:
            player = _core.Player(text, threads, seed)
        self._player = player  # it never searches, and so has no threads to lose in a fork
        self._searcher = PerProcess(lambda _: player.copy())

    def __getstate__(self) -> tuple[_Recipe, tuple[str, bytes] | None]:
        weights = self._player.weights()
        return self._recipe, None if weights is None else (self._player.model_path, weights)

    def __setstate__(self, state: tuple[_Recipe, tuple[str, bytes] | None]) -> None:
        self._build(*state)

    @classmethod
    def from_function(
        cls,
        game: Game,
        evaluate: Evaluate,
        *,
        simulations: int | None = None,
        margin_weight: float | None = None,
        value_curve: str | None = None,
        threads: int = 1,
        seed: int = 0,
        **options: float | str,
    ) -> Self:
        """A player that searches with your network.

        Args:
            game: The game that the network plays.
            evaluate: The network; see `Evaluate`. It runs on the thread that called `analyze` or `match`.
            simulations: Simulations a move: 200 unless there is a limit of time. 0 is the network alone.
            margin_weight: As in the `SelfPlay` that the network learned from.
            value_curve: The same.
            **options: Other options of a `model:` player's tree search, such as `seconds`, `exploration`
                and `solve_empties`.
        """
        if simulations is not None:
            options["simulations"] = simulations
        text = ",".join(f"{key}={value}" for key, value in options.items())
        player = cls.__new__(cls)
        player._build(
            _Recipe(text, threads, seed, (game, evaluate, scale_of(evaluate, margin_weight, value_curve)))
        )
        return player

    @property
    def name(self) -> str:
        """Its text, with every option resolved."""
        return self._player.name

    @property
    def game(self) -> Game | None:
        """The game of its model, if it has one."""
        return self._player.game

    def analyze(self, position: Position | Record) -> Analysis:
        """Searches a position, or the last one of a record. The answer owes nothing to earlier searches.

        A model that names no limit takes its strongest search, for a second.
        A GTP engine cannot be given a position, so it needs the record.
        """
        return Analysis(
            **self._searcher.get().analyze(position if isinstance(position, Record) else Record(position))
        )

    def __repr__(self) -> str:
        return f"<Player {self.name}>"
