"""Slow work is a generator: it yields the share that is done, and stops where its caller stops asking."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]


def finish(work: Work[T], progress: Callable[[float], None] = lambda _: None) -> T:
    try:
        while True:
            progress(next(work))
    except StopIteration as stop:
        result: T = stop.value
        return result
