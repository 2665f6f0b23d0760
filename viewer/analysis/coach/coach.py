"""Gathers all that could be said about a move, and picks what matters most."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

import chess

from viewer.analysis.coach.material import material
from viewer.analysis.coach.mates import mating, named_mate
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, Topic
from viewer.analysis.coach.strategy import opening_play, strategy
from viewer.analysis.coach.tactics import pinned_defender, tactics
from viewer.analysis.coach.verdicts import punishment_of, verdicts
from viewer.analysis.judgement import swing_of, turning_point
from viewer.analysis.openings import DEEPEST_PLY, Opening, known_positions, opening_at
from viewer.game.cursor import Cursor
from viewer.game.evaluations import profile_of
from viewer.game.record import Game, Node, path_to

_MOST_REMARKS = 2
_PLIES_FOR_A_THREEFOLD = 8
_ACHIEVEMENTS = set(Topic) - {Topic.DOOMED, Topic.BLUNDER, Topic.HANGING, Topic.MISSED, Topic.OPENING}
_replace_particulars = re.compile(r"(?: and)? [a-h][1-8]|White|Black|knight|bishop").sub
_is_a_catch_all = re.compile(r"(?:King|Queen)'s (?:Pawn|Knight)|Indian Defense").match
_is_a_mere_label = re.compile(
    r"(?:Main|Normal|Traditional|Classical|Modern|Old|Standard)(?: Line| Variation)s?|with .*"
).fullmatch


def _lines_of(opening: Opening) -> list[str]:
    """Return the variation names in an opening's name, without a full stop that would end the sentence."""
    lines = opening.name.replace(". ", " ").partition(": ")[2].split(", ")
    return [line for line in lines if line and not _is_a_mere_label(line)]


def opening_in_words(opening: Opening) -> str:
    """Name an opening for use in a sentence, as in "the Sicilian Defense (Najdorf Variation)"."""
    family = opening.family.replace(". ", " ")
    lines = _lines_of(opening)
    return f"the {family} ({lines[0]})" if lines else f"the {family}"


def _lesson(remark: Remark) -> str:
    """Return a remark's text without squares, sides and minor pieces, so that like remarks compare equal."""
    return _replace_particulars("", str(remark.words[0]))


def _is_playable(board: chess.Board) -> bool:
    """Tell whether each side has one king and the side that has just moved is not in check."""
    return all(len(board.pieces(chess.KING, side)) == 1 for side in chess.COLORS) and not board.was_into_check()


class Coach:
    """The source of remarks on one game's moves. It caches them, so it is valid only until the game is edited."""

    def __init__(self, game: Game, cursor: Cursor | None = None) -> None:
        self.game = game
        self.cursor = cursor or Cursor(game)
        start = self.cursor.at(game.root).board
        self.knows_the_rules = type(start) is chess.Board and _is_playable(start)
        self._names_openings = self.knows_the_rules and start == chess.Board() and not start.chess960
        self._openings: dict[Node, Opening | None] = {game.root: None}
        self._profile = profile_of(game)
        self._found: dict[Node, list[Remark]] = {}
        self._remarks: dict[Node, list[Remark]] = {}
        self._lessons: dict[Node, set[str]] = {}

    def remarks(self, node: Node) -> list[Remark]:
        """Return the most important remarks on a move, two at most."""
        if node not in self._remarks:
            found = self._candidates(node)
            self._remarks[node] = _most_important(
                candidate._replace(words=()) if self._was_said_before(node, candidate) else candidate
                for candidate in found
            )
        return self._remarks[node]

    def has_considered(self, node: Node) -> bool:
        """Tell whether the remarks on a move are already cached."""
        return node in self._remarks

    def point(self, node: Node) -> Remark | None:
        """Return a remark on what a move achieves, in words that can follow "which"."""
        if not self.knows_the_rules or not node.move:
            return None
        found = _most_important(self._from_the_board(self.played_move(node), is_sound=True))
        return next(
            (candidate for candidate in found if candidate.is_clause and candidate.topic in _ACHIEVEMENTS), None
        )

    def played_move(self, node: Node) -> PlayedMove:
        """Return a move together with the boards before and after it."""
        return PlayedMove(node, self.cursor)

    def opening(self, node: Node) -> Opening | None:
        """Return the named opening that the game has reached at a move."""
        if not self._names_openings:
            return None
        found = None
        for step in path_to(node)[:DEEPEST_PLY]:
            if step not in self._openings:
                self._openings[step] = opening_at(self.cursor.at(step).board, found)
            found = self._openings[step]
        return found

    @cached_property
    def turning_point(self) -> Node | None:
        """The move on which the game turned, if its evaluations show one."""
        swing = turning_point(self.game)
        return swing.node if swing else None

    def _was_said_before(self, node: Node, remark: Remark) -> bool:
        """Tell whether an earlier remark has covered this one, by announcing the mate or the sacrifice."""
        last = node.parent
        if remark.topic is Topic.FORCED_MATE and last and last.parent:
            return any(candidate.mates for candidate in self._candidates(last.parent))
        is_about_a_gift = remark.topic in (Topic.CAPTURE, Topic.MISSED)
        return bool(
            is_about_a_gift and last and any(candidate.topic is Topic.SACRIFICE for candidate in self._candidates(last))
        )

    def _candidates(self, node: Node) -> list[Remark]:
        """Return all remarks that apply to a move, from the cache if they are there."""
        if node not in self._found:
            self._found[node] = list(self._all_remarks(node))
        return self._found[node]

    def _all_remarks(self, node: Node) -> Iterator[Remark]:
        """Yield every remark on a move, from the evaluations, the board and the opening."""
        if not self.knows_the_rules or not node.move or not _is_playable(self.cursor.at(node).board):
            return
        played = self.played_move(node)
        is_early = self._names_openings and node.depth <= DEEPEST_PLY
        swing = swing_of(node, played.mover, self._profile)
        is_small = bool(played.reply and played.reply.pawns - played.taken <= 1)
        is_theory = is_early and is_small and played.after.epd() in known_positions()
        seen = list(self._from_the_board(played, swing.is_sound if swing else is_theory))
        if swing:
            punishment = punishment_of(played, self.played_move, self._profile) if swing.fault else []
            yield from verdicts(
                played,
                swing,
                is_turning_point=node is self.turning_point,
                seen=seen,
                point=self.point,
                punishment=punishment,
            )
        yield from seen
        if is_early:
            yield from self._new_opening(played)
        if self._is_threefold(node) and not self._is_threefold(played.parent):
            yield Remark(Topic.ENDING, ("The position has stood three times, so a draw can be claimed",))

    def _is_threefold(self, node: Node) -> bool:
        board = self.cursor.at(node).board
        return board.halfmove_clock >= _PLIES_FOR_A_THREEFOLD and board.is_repetition(3)

    def _from_the_board(self, played: PlayedMove, is_sound: bool) -> Iterator[Remark]:
        """Yield the remarks that need no evaluation."""
        if played.after.is_checkmate():
            yield from named_mate(played)
            yield from pinned_defender(played)
        elif played.after.is_stalemate():
            yield Remark(Topic.ENDING, ("leaves the opponent no move, which is stalemate",))
        else:
            yield from mating(played)
            yield from tactics(played)
            yield from material(played, is_sound)
            yield from strategy(played)
            yield from self._new_lessons(played)

    def _new_opening(self, played: PlayedMove) -> Iterator[Remark]:
        """Yield a remark if the move enters an opening or variation that has not been named yet."""
        now = self.opening(played.node)
        was = self.opening(played.parent)
        if not now or (was and was.name.startswith(now.name)):
            return
        lines = _lines_of(now)
        if was and was.family == now.family:
            if lines and lines[-1] not in was.name:
                yield Remark(Topic.OPENING, (f"This is the {lines[-1]}",))
        elif not _is_a_catch_all(now.name) or (lines and "Variation" not in lines[0]):
            yield Remark(Topic.OPENING, (f"This is {opening_in_words(now)}",))

    def _new_lessons(self, played: PlayedMove) -> Iterator[Remark]:
        """Yield the remarks on opening principles that have not been made earlier in the game."""
        for remark in opening_play(played):
            if all(_lesson(remark) not in self._lessons_of(step) for step in path_to(played.parent)[-DEEPEST_PLY:]):
                yield remark

    def _lessons_of(self, node: Node) -> set[str]:
        """Return the opening principles that a move illustrates, in the form that `_lesson` gives."""
        if node not in self._lessons:
            is_playable = node.move and _is_playable(self.cursor.at(node).board)
            self._lessons[node] = set(map(_lesson, opening_play(self.played_move(node)))) if is_playable else set()
        return self._lessons[node]


def _most_important(remarks: Iterator[Remark]) -> list[Remark]:
    """Choose the remarks to show: one a topic, none that another covers, the most important first."""
    ranked = sorted(remarks, key=lambda remark: remark.topic)
    chosen: dict[Topic, Remark] = {}
    covered: set[Topic] = set()
    for remark in ranked:
        if remark.topic not in chosen and remark.topic not in covered:
            chosen[remark.topic] = remark
            covered.update(remark.covers)
    kept = [remark for topic, remark in chosen.items() if topic not in covered and remark.words]
    if kept and kept[0].topic <= Topic.PIN:  # beside a tactic, a word on the position only distracts
        kept = [remark for remark in kept if remark.topic is not Topic.POSITION]
    return kept[:_MOST_REMARKS]
