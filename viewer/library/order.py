"""A sequence of game ids, kept as runs, so that a million games in their file's order take no room."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, chain


class Order:
    """An immutable sequence of distinct game ids, stored as ranges."""

    def __init__(self, *runs: range) -> None:
        joined: list[range] = []
        for run in filter(None, runs):
            if joined and joined[-1].stop == run.start:
                joined[-1] = range(joined[-1].start, run.stop)
            else:
                joined.append(run)
        self.runs = tuple(joined)
        self._firsts = [0, *accumulate(map(len, joined))]  # the place of each run

    @classmethod
    def of(cls, ids: Iterable[int]) -> Order:
        """Return the order that holds these ids as they come."""
        return cls(*(range(id, id + 1) for id in ids))

    def __len__(self) -> int:
        return self._firsts[-1]

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self.runs)

    def __getitem__(self, place: int) -> int:
        if not 0 <= place < len(self):
            raise IndexError(place)
        run = bisect_right(self._firsts, place) - 1
        return self.runs[run][place - self._firsts[run]]

    def __contains__(self, id: int) -> bool:
        return self.place_of(id) is not None

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Order) and self.runs == other.runs)

    def __add__(self, other: Order) -> Order:
        return Order(*self.runs, *other.runs)

    def __repr__(self) -> str:
        return f"Order{self.runs}"

    @cached_property
    def _by_id(self) -> tuple[list[int], list[int]]:
        """The runs' first ids, rising, and which run each is."""
        numbers = sorted(range(len(self.runs)), key=lambda number: self.runs[number].start)
        return [self.runs[number].start for number in numbers], numbers

    def place_of(self, id: int) -> int | None:
        _, place = next(self.places(range(id, id + 1)))
        return place

    def places(self, ids: range) -> Iterator[tuple[range, int | None]]:
        """Cut `ids` into stretches that stand together here, each with its place; None for those that are not here."""
        starts, numbers = self._by_id
        start = ids.start
        while start < ids.stop:
            following = bisect_right(starts, start)
            run = self.runs[numbers[following - 1]] if following else range(0)
            if start in run:
                stop = min(ids.stop, run.stop)
                yield range(start, stop), self._firsts[numbers[following - 1]] + start - run.start
            else:
                stop = min(ids.stop, starts[following]) if following < len(starts) else ids.stop
                yield range(start, stop), None
            start = stop

    def part(self, start: int, stop: int | None = None) -> Order:
        """Return the ids from the place `start` up to the place `stop`."""
        stop = len(self) if stop is None else stop
        numbers = range(bisect_right(self._firsts, start) - 1, min(len(self.runs), bisect_right(self._firsts, stop)))
        return Order(*(self.runs[n][max(0, start - self._firsts[n]) : stop - self._firsts[n]] for n in numbers))

    def without(self, others: Order) -> Order:
        return Order(*(ids for run in self.runs for ids, place in others.places(run) if place is None))

    def among(self, others: Order) -> Order:
        """Return those of the ids that are also in `others`, in this order."""
        return Order(*(ids for run in self.runs for ids, place in others.places(run) if place is not None))

    def inserted(self, place: int, ids: Order) -> Order:
        """Return this order with more ids put in at a place."""
        return self.part(0, place) + ids + self.part(place)
