"""What becomes of the core's objects when a process forks or exits."""

import atexit
import os
import weakref
from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np

from . import _core

Native = TypeVar("Native")

Branch: TypeAlias = tuple[int, ...]
"""Tells the copies of an object apart: the forks and picklings that led to one. The original's is empty."""

FORKED, PICKLED = 0, 1


def branch_seed(seed: int, branch: Branch) -> int:
    """The original keeps its seed, and each copy gets one of its own, the same whenever the program runs."""
    if not branch:
        return seed
    return int(np.random.SeedSequence(seed, spawn_key=branch).generate_state(1, np.uint64)[0])


class PerProcess(Generic[Native]):
    """An object of the core, which a forked child makes anew: the child has none of its threads."""

    forks = 0  # of this process

    def __init__(self, make: Callable[[Branch], Native]) -> None:
        self._make = make
        self._branch: Branch = ()
        self._native: Native | None = make(self._branch)
        self._forks_before = PerProcess.forks
        self._picklings = 0
        _everything.add(self)

    def get(self) -> Native:
        if self._native is None:
            self._native = self._make(self._branch)
        return self._native

    def branch_for_pickle(self) -> Branch:
        self._picklings += 1
        return (*self._branch, PICKLED, self._picklings)

    def enter_child(self) -> None:
        if self._native is not None:
            _core.never_destroy(self._native)  # that would wait for the threads
        self._native = None
        self._branch += (FORKED, PerProcess.forks - self._forks_before)
        self._forks_before = PerProcess.forks


_everything: weakref.WeakSet[PerProcess[Any]] = weakref.WeakSet()


def _count_fork() -> None:
    PerProcess.forks += 1


def _enter_child() -> None:
    _core.forget_jobs()
    for each in _everything:
        each.enter_child()


os.register_at_fork(before=_count_fork, after_in_child=_enter_child)
atexit.register(_core.stop_jobs_for_exit)
