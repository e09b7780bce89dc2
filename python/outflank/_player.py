"""Whatever chooses moves."""

import os
from dataclasses import dataclass
from typing import Self

from . import _core
from ._core import Game, Position, Record
from ._evaluate import Evaluate, checked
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


class Player:
    """A player as the command line names it: "pretrained", "model:simulations=800,path=runs/quick",
    "alphabeta:depth=4", "perfect", "random" and so on.

    Args:
        text: The player, or the path of a model.
        threads: Threads for one search, or 0 for one on each core.
        seed: Fixes its random choices.
    """

    def __init__(self, text: Path, *, threads: int = 1, seed: int = 0) -> None:
        self._evaluate: Evaluate | None = None
        self._player = _core.Player(os.fspath(text), threads, seed)

    @classmethod
    def from_function(
        cls,
        game: Game,
        evaluate: Evaluate,
        *,
        simulations: int | None = None,
        margin_weight: float = 0.5,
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
            **options: Other options of a `model:` player's tree search, such as `seconds`, `exploration`
                and `solve_empties`.
        """
        if simulations is not None:
            options["simulations"] = simulations
        text = ",".join(f"{key}={value}" for key, value in options.items())
        player = cls.__new__(cls)
        player._evaluate = checked(game, evaluate)  # the core only borrows it
        player._player = _core.Player(game, player._evaluate, margin_weight, text, threads, seed)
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

        A GTP engine cannot be given a position, so it needs the record.
        """
        return Analysis(
            **self._player.analyze(position if isinstance(position, Record) else Record(position))
        )

    def __repr__(self) -> str:
        return f"<Player {self.name}>"
