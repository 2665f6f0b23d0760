"""Slow work is a generator: it yields the share that is done, and stops where its caller stops asking."""

import os
from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]
_MOST_CORES = 8


def cores() -> int:
    """Return how many processor cores parallel work should use."""
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(_MOST_CORES, available or 1)


def finish(work: Work[T], progress: Callable[[float], None] = lambda _: None) -> T:
    """Run the work to its end, passing each share that is done to `progress`, and return its result."""
    try:
        while True:
            progress(next(work))
    except StopIteration as stop:
        result: T = stop.value
        return result
