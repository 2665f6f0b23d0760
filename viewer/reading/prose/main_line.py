"""Chooses the runs that make a game's main line: the chain that is legal for longest, in the look of main lines."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import chess

from viewer.notation.core.position import Position
from viewer.reading.decoding import costs
from viewer.reading.decoding.decoder import read_as_written
from viewer.reading.decoding.tokens import Token
from viewer.reading.moves.doubts import is_in_doubt
from viewer.reading.options import Budget
from viewer.reading.prose.book import Diagram
from viewer.reading.prose.cues import is_an_alternative, is_said_to_be_played, is_said_to_be_unplayed
from viewer.reading.prose.endings import ending_after
from viewer.reading.prose.habits import Habits
from viewer.reading.prose.page_tokens import PageTokens
from viewer.reading.prose.runs import Look, Run, Setting
from viewer.reading.prose.sections import Sections

_only_a_bracket = re.compile(r"[\s!?:]*+[(\[][^()\[\]]*+[)\]]\s*+").fullmatch
_PATHS_A_PLY = 3
_READINGS_A_PATH = 6
_STEPS_A_RUN = 3000
_RUNS_WITHOUT_A_MOVE = 150
_HEADINGS_WITHOUT_A_MOVE = 2
_PLIES_OF_A_NEW_GAME = 4
_PLIES_THAT_VOUCH = 6  # for a run in prose whose first move is illegal


class Start(NamedTuple):
    """Where a line may begin. Without a board, the text does not have its position."""

    board: chess.Board | None
    ply: int  # as the text numbers it
    diagram: Diagram | None = None
    earlier_moves: tuple[chess.Move, ...] = ()  # of a line that it takes up again, from `board`


class Link(NamedTuple):
    """One run of a chain, with the ply at which it is played."""

    run: Run  # cut to the moves that belong to the line
    number: int  # among the runs
    ply: int
    moves: list[chess.Move] | None = None  # where there is only one way to play all of it
    board: chess.Board | None = None  # after those; not to be changed


@dataclass(slots=True, eq=False)
class Chain:
    """A candidate for a main line: its last link, the chain before that, and its score."""

    start: Start
    positions: list[Position]  # none once a move was illegal
    next_ply: int
    look: Look
    score: float
    link: Link | None = None
    before: Chain | None = None
    legal_plies: int = 0
    plies: int = 0
    is_over: bool = False
    left_its_look: bool = False

    def links(self) -> list[Link]:
        """Return the links from the first to the last."""
        links = []
        chain = self
        while chain.link and chain.before:
            links.append(chain.link)
            chain = chain.before
        return links[::-1]


def _legal_part(positions: list[Position], tokens: list[Token]) -> tuple[int, list[Position], list[chess.Move] | None]:
    """Return how many of the tokens can be played, the positions that they may lead to, and the moves if certain."""
    furthest = 0
    reached: list[Position] = []
    moves = None
    for position in positions:
        decoding, ends = read_as_written(position.copy(), tokens, Budget(_STEPS_A_RUN))
        moves = None if any(map(is_in_doubt, decoding.steps)) else decoding.moves
        if decoding.tokens_read > furthest:
            furthest = decoding.tokens_read
            reached = []
        if decoding.tokens_read == furthest:
            reached += ends
    return furthest, reached[:_READINGS_A_PATH], moves


class ChainFinder:
    """A search among the runs of a page for the chain that makes the best main line."""

    def __init__(self, tokens: PageTokens, runs: list[Run], habits: Habits, sections: Sections) -> None:
        self._tokens = tokens
        self._text = tokens.text
        self._runs = runs
        self._habits = habits
        self._sections = sections

    def best(self, first: int, starts: Sequence[Start], alone: bool = False) -> Chain | None:
        """Return the best chain that begins with this run at one of the starts; of equal ones, at the first."""
        run = self._runs[first]
        seeds = (
            Chain(start, _positions_at(start), start.ply, run.look, -1e-3 * rank) for rank, start in enumerate(starts)
        )
        latest = list(filter(None, (self._extended(seed, first, seed.next_ply, 0) for seed in seeds)))
        best = max(latest, key=_score, default=None)
        waiting: dict[int, list[Chain]] = {}
        self._keep(latest, waiting)
        for index in range(first + 1, first + 1 if alone else len(self._runs)):
            if not best or not best.link or self._is_past(best, index):
                break
            run = self._runs[index]
            chains = [self._extended(chain, index, ply, 0) for ply in run.plies for chain in waiting.get(ply, ())]
            if run.is_set_off:
                chains += (self._forced(chain, index) for chain in latest if chain.next_ply not in run.plies)
            elif run.first_ply is None and run.moves[0].after_dots:
                waiting_for_black = (chain for chain in latest if self._is_the_reply(chain, run))
                chains += (self._extended(chain, index, chain.next_ply, 0) for chain in waiting_for_black)
            found = list(filter(None, chains))
            if found:
                best = max([best, *found], key=_score)
                self._keep(found, waiting)
                if self._habits.is_as_good(run.look, best.look):
                    latest = sorted([*found, *([best] if best not in found else ())], key=_score)[-_PATHS_A_PLY:]
        return best

    def _is_the_reply(self, chain: Chain, run: Run) -> bool:
        """Return whether a run without a number is Black's move after the chain, past a remark in brackets."""
        if not chain.link or chain.next_ply % 2 == 0 or chain.is_over:
            return False
        return bool(_only_a_bracket(self._text, chain.link.run.end, run.start))

    def _keep(self, chains: list[Chain], waiting: dict[int, list[Chain]]) -> None:
        """File the chains that may go on under their next ply, keeping only the best few for each."""
        for chain in chains:
            if not chain.is_over:
                rivals = waiting.setdefault(chain.next_ply, [])
                rivals[:] = sorted([*rivals, chain], key=_score, reverse=True)[:_PATHS_A_PLY]

    def _is_past(self, best: Chain, index: int) -> bool:
        """Return whether the run with this index lies beyond the end of the game that `best` reads."""
        assert best.link
        run = self._runs[index]
        last = best.link
        if index - last.number > _RUNS_WITHOUT_A_MOVE or (
            best.is_over and self._habits.marks_main_lines(last.run.look)
        ):
            return True
        if run.look.setting is Setting.ASIDE:
            return False
        if self._sections.score_between(last.run.end, run.start):
            return True
        headings = self._sections.headings_between(last.run.end, run.start)
        if headings > (_HEADINGS_WITHOUT_A_MOVE if self._habits.marks_main_lines(best.look) and best.positions else 0):
            return True
        is_beginning = run.first_ply == 0 and not (best.next_ply == 1 and 1 in run.plies)
        is_long = run.is_set_off or run.look.bold or headings > 0 or len(run.moves) >= _PLIES_OF_A_NEW_GAME
        return is_beginning and is_long and self._habits.is_as_good(run.look, best.look)

    def _forced(self, chain: Chain, index: int) -> Chain | None:
        """Return the chain extended by a row whose number is lacking or wrong, if that row may follow it."""
        run = self._runs[index]
        if chain.is_over or not chain.link or self._sections.headings_between(chain.link.run.end, run.start):
            return None
        earlier = chain.link.run
        if run.first_ply is None or (
            earlier.first_ply is not None and earlier.first_ply + len(earlier.moves) in run.plies
        ):
            return self._extended(chain, index, chain.next_ply, 0)
        is_adjacent = not any(letter.isalpha() for letter in self._text[earlier.end : run.start][:200])
        if run.first_ply == chain.next_ply + 1:
            as_next = (
                self._extended(chain, index, chain.next_ply, costs.MISNUMBERED_RUN, strictly=True)
                if is_adjacent
                else None
            )
            return as_next or self._extended(replace(chain, positions=[]), index, run.first_ply, costs.GAP_BEFORE_A_RUN)
        following = next(
            (each for each in self._runs[index + 1 : index + _RUNS_WITHOUT_A_MOVE] if each.is_set_off), None
        )
        fills_gap = following is not None and chain.next_ply + len(run.moves) in following.plies
        skips_on = run.first_ply > chain.next_ply and len(run.moves) > 1 and bool(chain.positions)
        if fills_gap or ((is_adjacent or skips_on) and abs(run.indent - earlier.indent) < 2):
            return self._extended(chain, index, chain.next_ply, costs.MISNUMBERED_RUN, strictly=bool(chain.positions))
        return None

    def _extended(self, chain: Chain, index: int, ply: int, penalty: float, strictly: bool = False) -> Chain | None:
        """Return the chain with this run added at `ply` and scored, or None if it cannot go on so."""
        run = self._runs[index]
        habits = self._habits
        if chain.link and ply != run.first_ply and not run.is_set_off and is_an_alternative(self._text, run.start):
            return None  # "1 P-K4 or 1 P-Q4"
        is_equal = habits.is_as_good(run.look, chain.look)
        crosses_heading = chain.link is not None and self._sections.headings_between(chain.link.run.end, run.start) > 0
        legal, positions, moves = _legal_part(chain.positions, self._tokens.of(run))
        if chain.positions and legal < len(run.moves):
            if legal and not run.is_set_off and not any(move.number for move in run.moves[legal:]):
                run = run.first(legal)  # what follows is the prose's, not the line's
                _, positions, moves = _legal_part(chain.positions, self._tokens.of(run))
            elif strictly or crosses_heading or not is_equal:
                return None
            elif legal or habits.marks_main_lines(run.look) or len(run.moves) >= _PLIES_THAT_VOUCH:
                positions = []
                penalty += costs.MISPRINT_IN_A_RUN
            else:
                return None
        worth = legal + costs.UNCHECKED_MOVE * (len(run.moves) - legal)
        left_its_look = chain.left_its_look
        is_a_note = not run.is_set_off and not run.look.bold and is_said_to_be_unplayed(self._text, run.start)
        if chain.link and (run.look.setting is Setting.ASIDE or is_a_note):
            worth = costs.BRIDGE_BY_A_NOTE
        elif not is_equal and not habits.marks_main_lines(chain.look):
            worth *= costs.MOVE_IN_A_LESSER_LOOK
        elif not is_equal and not habits.is_resumed(chain.look):
            is_free = left_its_look or is_said_to_be_played(self._text, run.start)
            worth = costs.MOVE_IN_A_LESSER_LOOK * worth + (0 if is_free else costs.LEAVING_THE_LOOK)
            left_its_look = True
        elif not is_equal:
            worth = costs.BRIDGE
        next_ply = ply + len(run.moves)
        ending = ending_after(self._text, run.end, next_ply % 2 == 0)
        is_over = bool(ending and ending.is_final)
        is_mate = bool(positions) and positions[0].board.is_checkmate()
        if is_over or (is_mate and (is_equal or left_its_look)):
            worth += costs.ENDING_IN_A_RESULT
        if crosses_heading:
            penalty += costs.ACROSS_A_HEADING
        if not run.is_set_off:
            penalty += costs.LATER_IN_PROSE * index
        worth += penalty
        is_certain = len(chain.positions) == len(positions) == 1
        link = Link(run, index, ply, moves, positions[0].board) if is_certain else Link(run, index, ply)
        return Chain(
            start=chain.start,
            positions=positions,
            next_ply=next_ply,
            look=max(chain.look, run.look, key=habits.standing),
            score=chain.score + worth,
            link=link,
            before=chain,
            legal_plies=chain.legal_plies + legal,
            plies=chain.plies + len(run.moves),
            is_over=is_over or is_mate,
            left_its_look=left_its_look,
        )


def _score(chain: Chain) -> float:
    return chain.score


def _positions_at(start: Start) -> list[Position]:
    if not start.board:
        return []
    position = Position(start.board.copy(stack=False))
    for move in start.earlier_moves:
        position.push(move)
    return [position]
