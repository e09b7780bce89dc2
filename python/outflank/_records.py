"""Files of games and positions."""

import os
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from . import _core
from ._core import Game, Record

Path: TypeAlias = str | os.PathLike[str]


def read_records(path: Path, game: Game | None = None) -> Iterator[Record]:
    """The games or positions of a transcript, OBF, GGF, SGF, PGN or WTHOR file, one at a time.

    `game` is for records that do not name their own; the default is 8x8 Othello. A record that is wrong
    raises InputError, which names the file, the game and the ply.
    """
    return iter(_core.RecordReader(path, game or Game()).next, None)


def write_records(path: Path, records: Iterable[Record]) -> None:
    """Writes games in the format that the extension names. The file appears whole or not at all."""
    _core.write_records(path, records)
