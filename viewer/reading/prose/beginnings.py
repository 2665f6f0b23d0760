"""Decides whether a run of moves begins a line of its own, and whether that is a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

import chess

from viewer.game.cursor import result_on_the_board
from viewer.reading.decoding.costs import PLIES_THAT_PROVE_A_LOST_START
from viewer.reading.options import STEPS, Budget
from viewer.reading.prose.book import Diagram
from viewer.reading.prose.entries import Entry, read_entry
from viewer.reading.prose.habits import Habits
from viewer.reading.prose.main_line import Chain, ChainFinder, Start
from viewer.reading.prose.non_games import is_a_quotation, is_advertised_or_indexed
from viewer.reading.prose.page import Page
from viewer.reading.prose.page_tokens import PageTokens
from viewer.reading.prose.runs import Run, Setting
from viewer.reading.prose.sections import Sections
from viewer.reading.prose.starts import Starts, at_diagram

if TYPE_CHECKING:
    from viewer.reading.prose.pictured import Pictures

_FIRST_STEPS, _LETTERS_A_STEP = 20_000, 16  # the search for misprints is paid for by the text that is read
# The fewest plies from the usual start that are a game, and not a mention of one. From a diagram, two are.
SHORTEST = {Setting.SET_OFF: 2, Setting.OPENS_PARAGRAPH: 4, Setting.IN_PROSE: 4, Setting.ASIDE: 8}
PLIES_THAT_PROVE_A_START = 6
_PLIES_THAT_PROVE_A_REPAIR = 12
_MOST_LOST_PLIES = 2


class Beginnings:
    """Finds the line that a run of moves begins, and judges whether it is listed as a game."""

    def __init__(
        self, page: Page, runs: list[Run], sections: Sections, habits: Habits, pictures: Pictures | None
    ) -> None:
        self._page = page
        self._runs = runs
        self._sections = sections
        self._habits = habits
        self._pictures = pictures
        self._last_game: Entry | None = None
        self._chains = ChainFinder(PageTokens(page.text, page), runs, habits, sections)
        self._starts = Starts(page, sections, pictures.look_at if pictures else lambda _: None)
        self._budget = Budget(_FIRST_STEPS)

    def note_game(self, entry: Entry) -> None:
        """Remember the entry as the last one that was listed."""
        self._last_game = entry
        self._starts.note_start(entry.start.diagram)

    def entry(
        self, index: int, place: int, to_beat: int, done: int, entries: list[Entry], has_aside: bool
    ) -> Entry | None:
        """Return the line that this run starts, if a position suits it better than `to_beat` moves as a note.

        `done` is where the main line of the last of the `entries` ends.
        """
        run = self._runs[index]
        is_in_a_game = place < done
        if run.first_ply is None and not (len(run.moves) > 1 or (run.is_set_off and has_aside)):
            return None
        may_resume = not is_in_a_game and (run.is_set_off or len(run.moves) >= SHORTEST[Setting.IN_PROSE])
        picture = self._starts.picture_before(run, done) if self._pictures and not is_in_a_game else None
        if self._pictures and picture:
            self._pictures.settle(picture, lambda: self._legal_plies_from(picture, index))
        starts = self._starts.of(run, done, entries if may_resume else [])
        chain = self._chains.best(index, starts, alone=is_in_a_game)
        is_pictured = bool(chain and picture and _begins_at(picture, chain, run))
        fewest = to_beat + 1 if to_beat and not is_pictured else to_beat
        entry = None
        if chain and chain.legal_plies >= fewest:
            entry = self._proven(chain, run, done, is_in_a_game=is_in_a_game, is_pictured=is_pictured)
        if not entry and not is_in_a_game and not to_beat:
            return self._fragment(index, done, is_first=not entries)
        return entry

    def _legal_plies_from(self, diagram: Diagram, index: int) -> tuple[int, int]:
        """Return how many plies of the line that begins with a run are legal from a diagram, and how many it has."""
        run = self._runs[index]
        chain = self._chains.best(index, at_diagram(diagram, run))
        return (chain.legal_plies, chain.plies) if chain else (0, len(run.moves))

    def _proven(self, chain: Chain, run: Run, done: int, is_in_a_game: bool, is_pictured: bool) -> Entry | None:
        """Return the chain as an entry, if enough of it is legal to show that its start is the right one."""
        lacks_picture = not chain.start.diagram and self._starts.missing_picture(run, done) is not None
        is_sure = is_pictured or chain.legal_plies >= min(chain.plies, PLIES_THAT_PROVE_A_START)
        may_be_chance = lacks_picture or bool(chain.start.earlier_moves)
        is_conspicuous = run.is_set_off and not lacks_picture
        if may_be_chance and chain.plies < SHORTEST[Setting.SET_OFF if is_conspicuous else Setting.IN_PROSE]:
            return None
        is_a_lone_later_move = chain.plies == 1 and chain.start.ply > 1  # it would suit some diagram by chance
        if is_in_a_game and (chain.legal_plies < chain.plies or is_a_lone_later_move):
            return None
        # A misprint among the first moves must not cost a whole game, but most such lines just start elsewhere.
        is_from_the_top = chain.start.ply == 0 and not chain.start.diagram and not lacks_picture
        is_long = chain.plies >= _PLIES_THAT_PROVE_A_REPAIR and run.is_set_off and not chain.start.earlier_moves
        is_worth_repairing = (is_from_the_top or is_long) if chain.legal_plies else (is_from_the_top and is_long)
        if not is_sure and not is_worth_repairing:
            return None
        links = chain.links()
        earned_steps = max(0, links[-1].run.end - done) // _LETTERS_A_STEP
        self._budget.steps = min(STEPS, max(0, self._budget.steps) + earned_steps)
        entry = read_entry(self._page, chain.start, links, self._budget)
        if not is_sure and entry.placed < min(chain.plies, _PLIES_THAT_PROVE_A_REPAIR):
            return entry if is_from_the_top and chain.legal_plies >= 2 else None
        cut = self._picked_up_at(entry) if entry.placed < chain.plies else None
        if cut:
            entry = read_entry(self._page, chain.start, links[:cut], Budget(0))
        return entry

    def _picked_up_at(self, entry: Entry) -> int | None:
        """Return the index of the first link after a gap that goes on from a diagram, and so begins a new entry."""
        for count, link in enumerate(entry.links):
            if count and link.run.start > (entry.stop or 0):
                starts = self._starts.of(link.run, entry.links[count - 1].run.end, [])[:1]
                chain = self._chains.best(link.number, [start for start in starts if start.diagram], alone=True)
                if chain and chain.legal_plies == chain.plies and chain.start.diagram:
                    return count
        return None

    def _fragment(self, index: int, done: int, is_first: bool) -> Entry | None:
        """Return an entry of moves that are printed as a game's, from a position that the text does not have."""
        run = self._runs[index]
        if run.first_ply is None or run.look.setting is Setting.ASIDE:
            return None
        picture = self._starts.missing_picture(run, done)
        is_new = is_first or self._sections.headings_between(done, run.start) > 0
        if not picture and not (is_new and run.is_set_off):
            return None
        chain = self._chains.best(index, [Start(None, run.first_ply, picture)])
        fewest = 1 if picture and run.is_set_off else 2
        if not chain or chain.plies < fewest or not any(run.patterns):
            return None
        has_lost_its_start = not picture and 0 < run.first_ply <= _MOST_LOST_PLIES
        if has_lost_its_start and chain.plies >= PLIES_THAT_PROVE_A_LOST_START:
            entry = read_entry(self._page, Start(chess.Board(), 0), chain.links(), Budget())
            if entry.placed >= PLIES_THAT_PROVE_A_LOST_START:
                return entry
        return read_entry(self._page, chain.start, chain.links(), self._budget)

    def is_a_game(self, entry: Entry) -> bool:
        """Return whether the entry is listed as a game, and is not just a line that the text mentions."""
        if not self._is_long_enough(entry) or is_advertised_or_indexed(self._page, self._sections, entry):
            return False
        return not (self._last_game and is_a_quotation(self._page, self._sections, entry, self._last_game))

    def _is_long_enough(self, entry: Entry) -> bool:
        """Return whether the entry has as many moves as a game needs in the look in which it is printed."""
        run = max((link.run for link in entry.links), key=lambda run: self._habits.standing(run.look))
        if entry.start.diagram and run.look.setting is not Setting.ASIDE:
            return len(entry.moves) >= (1 if run.is_set_off or result_on_the_board(entry.game) != "*" else 2)
        fewest = 2 if run.look.bold else SHORTEST[run.look.setting]
        return len(entry.moves) >= (fewest if run.first_ply is not None or run.is_set_off else PLIES_THAT_PROVE_A_START)


def _begins_at(picture: Diagram, chain: Chain, run: Run) -> bool:
    """Return whether the chain plainly begins at the picture, so that an illegal move is a fault of one of them."""
    return chain.start.diagram is picture and run.first_ply in (0, 1) and (run.is_set_off or chain.legal_plies > 1)
