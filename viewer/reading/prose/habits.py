"""Learns from the book in hand how it prints its main lines: in whichever look chains into the longest ones."""

from collections import defaultdict
from itertools import product, starmap

from viewer.reading.prose.runs import Look, Run, Setting

# What is expected before the book has shown anything. A text of a few lines has little more to go by.
_EXPECTED = {Setting.SET_OFF: 4.0, Setting.OPENS_PARAGRAPH: 1.5, Setting.IN_PROSE: 1.0, Setting.ASIDE: 0.1}
_EXPECTED_OF_BOLD = 5.0
_EXPECTED_PLIES = 8  # a chain of this length is counted for every look, so that one long note proves nothing
_AS_GOOD = 0.6


class Habits:
    """How strongly each look, such as bold or rows, speaks for a main line in one book."""

    def __init__(self, runs: list[Run]) -> None:
        chains: dict[Look, list[int]] = defaultdict(lambda: [_EXPECTED_PLIES])
        next_plies: dict[Look, int] = {}
        self._resumed: set[Look] = set()
        for run in runs:
            look = _kind(run.look)
            if run.first_ply is None:
                continue
            if next_plies.get(look) in run.plies:
                chains[look][-1] += len(run.moves)
                next_plies[look] += len(run.moves)
                self._resumed.add(look)
            else:
                chains[look].append(len(run.moves))
                next_plies[look] = run.first_ply + len(run.moves)
        blacks = [move for run in runs if run.first_ply is not None for move in run.moves[1 - run.first_ply % 2 :: 2]]
        # As in "4. P to Q 3", be it White's move or Black's.
        self.omits_dots = sum(-1 if move.after_dots else 1 for move in blacks if move.number) > 0
        # The length of the chain in which the average move stands.
        lengths = {look: sum(length**2 for length in each) / sum(each) for look, each in chains.items()}
        looks = starmap(Look, product(Setting, (False, True), (False, True)))
        self._standings = {look: _expected(look) * lengths.get(_kind(look), _EXPECTED_PLIES) for look in looks}
        for look, standing in self._standings.items():
            if look.bold and look.in_table:  # a row takes nothing away from what bold says
                self._standings[look] = max(standing, self._standings[look._replace(in_table=False)])
        self._best = max((self.standing(look) for look in chains), default=0)

    def standing(self, look: Look) -> float:
        """Return the weight of a look, which grows with the length of the lines that are printed in it."""
        return self._standings[look]

    def is_as_good(self, look: Look, other: Look) -> bool:
        """Return whether a look has nearly the weight of another, or more."""
        return self.standing(look) >= _AS_GOOD * self.standing(other)

    def marks_main_lines(self, look: Look) -> bool:
        """Return whether this book sets its games so, and its notes otherwise."""
        return (look.bold or look.setting in _CONSPICUOUS) and self.standing(look) >= _AS_GOOD * self._best

    def is_resumed(self, look: Look) -> bool:
        """Return whether a line in this look ever goes on in it after other words."""
        return _kind(look) in self._resumed


_CONSPICUOUS = (Setting.SET_OFF, Setting.OPENS_PARAGRAPH)


def _expected(look: Look) -> float:
    """Return the weight of a look before the book has shown anything."""
    return _EXPECTED_OF_BOLD if look.bold and look.setting is not Setting.ASIDE else _EXPECTED[look.setting]


def _kind(look: Look) -> Look:
    """Return the look under which this one is counted: bold means the same wherever in a paragraph it stands."""
    return look._replace(setting=Setting.IN_PROSE) if look.bold and look.setting is not Setting.ASIDE else look
