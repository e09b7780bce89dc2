"""Matches, and what they say about two players."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import _core
from ._core import Game, Position, Record
from ._player import Player
from ._records import Path, read_records


@dataclass(frozen=True)
class MatchResult:
    """The fields of `outflank eval --json`, for the first player. Intervals are 95%, over pairs of games."""

    player: str
    opponent: str
    games: int
    wins: int
    draws: int
    losses: int
    score: float
    """From 0 to 1."""
    score_low: float
    score_high: float
    mean_margin: float
    distinct_games: int
    player_seconds_per_move: float
    opponent_seconds_per_move: float
    player_seconds_per_game: float
    opponent_seconds_per_game: float
    player_time_losses: int
    opponent_time_losses: int
    player_resignations: int
    opponent_resignations: int
    player_crashes: int
    opponent_crashes: int
    players: int
    chance: float
    """The score of equal players."""
    records: list[Record] = field(repr=False)
    """The games, in order."""
    elo: float | None = None
    """None, with its interval, in a game for more than two."""
    elo_low: float | None = None
    elo_high: float | None = None
    sprt: str | None = None
    """The verdict of a sequential test, if there was one: "H0", "H1" or "undecided"."""
    llr: float | None = None
    """That test's log likelihood ratio."""


def _with_increment(clock: float | tuple[float, float] | None) -> tuple[float, float] | None:
    return clock if clock is None or isinstance(clock, tuple | list) else (clock, 0)


def match(
    player: Player | Path,
    opponent: Player | Path,
    *,
    games: int | None = None,
    game: Game | None = None,
    openings: Path | Iterable[Record | Position] | None = None,
    opening_plies: int | None = None,
    sprt: tuple[float, float] | None = None,
    clock: float | tuple[float, float] | None = None,
    opponent_clock: float | tuple[float, float] | None = None,
    seed: int = 1,
    threads: int = 0,
) -> MatchResult:
    """Plays a match as `outflank eval` does: each opening once from every seat.

    Args:
        player: A `Player`, or its text.
        opponent: The same. With more than two seats, copies of it have all the others.
        games: 200 by default, and with `sprt` at most 20,000.
        game: For players without a model. The default is that of the openings, or else 8x8 Othello.
        openings: A record file, or records or positions, in place of the built-in balanced openings.
        opening_plies: The length of the built-in openings, or where to cut the given ones.
        sprt: (elo0, elo1): stop once it is clear which of the two leads fits better.
        clock: Seconds for each side's whole game, or (seconds, increment).
        opponent_clock: The opponent's in place of that, for time odds.
        seed: With the same seed the games are the same on any number of threads, unless time counts.
        threads: Games are spread over this many; 0 is one on each core.
    """
    first, second = (each if isinstance(each, Player) else Player(each) for each in (player, opponent))
    game = game or first.game or second.game
    if isinstance(openings, str | os.PathLike):
        openings = read_records(openings, game)
    starts = None
    if openings is not None:
        starts = [each if isinstance(each, Record) else Record(each) for each in openings]
        game = game or (starts[0].start.game if starts else None)
    game = game or Game()
    line, records = _core.match(
        first._player,
        second._player,
        game=game,
        games=games,
        openings=starts,
        opening_plies=opening_plies,
        sprt=sprt,
        clock=_with_increment(clock),
        opponent_clock=_with_increment(opponent_clock),
        seed=seed,
        threads=threads,
    )
    return MatchResult(**{"players": 2, "chance": 0.5} | json.loads(line), records=records)
