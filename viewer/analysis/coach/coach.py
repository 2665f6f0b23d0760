"""Gathers all that could be said about a move, and picks what matters most."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

import chess

from viewer.analysis.coach.material import material
from viewer.analysis.coach.mates import mating, named_mate
from viewer.analysis.coach.remark import Remark, Topic
from viewer.analysis.coach.strategy import opening_play, strategy
from viewer.analysis.coach.tactics import helpless_defender, tactics
from viewer.analysis.coach.turn import PlayedMove
from viewer.analysis.coach.verdicts import punishment_of, verdicts
from viewer.analysis.judgement import swing_of, turning_point
from viewer.analysis.openings import DEEPEST_PLY, Opening, known_positions, opening_at
from viewer.game.cursor import Cursor
from viewer.game.evaluations import profile_of
from viewer.game.record import Game, Node, path_to

_MOST_REMARKS = 2
_PLIES_FOR_A_THREEFOLD = 8
_ACHIEVEMENTS = set(Topic) - {Topic.DOOMED, Topic.BLUNDER, Topic.HANGING, Topic.MISSED, Topic.OPENING}
_particulars = re.compile(r"(?: and)? [a-h][1-8]|White|Black|knight|bishop").sub
_is_a_catch_all = re.compile(r"(?:King|Queen)'s (?:Pawn|Knight)|Indian Defense").match
_is_a_mere_label = re.compile(
    r"(?:Main|Normal|Traditional|Classical|Modern|Old|Standard)(?: Line| Variation)s?|with .*"
).fullmatch


def _lines_of(opening: Opening) -> list[str]:
    """The names after the family's, without a full stop that would end the sentence."""
    lines = opening.name.replace(". ", " ").partition(": ")[2].split(", ")
    return [line for line in lines if line and not _is_a_mere_label(line)]


def opening_in_words(opening: Opening) -> str:
    return f"the {opening.family.replace('. ', ' ')}" + "".join(f" ({line})" for line in _lines_of(opening)[:1])


def _lesson(remark: Remark) -> str:
    return _particulars("", str(remark.words[0]))


def _is_playable(board: chess.Board) -> bool:
    return all(len(board.pieces(chess.KING, side)) == 1 for side in chess.COLORS) and not board.was_into_check()


class Coach:
    """Remembers its remarks, so it serves a game only until that is edited."""

    def __init__(self, game: Game, cursor: Cursor | None = None) -> None:
        self.game, self.cursor = game, cursor or Cursor(game)
        start = self.cursor.at(game.root).board
        self.knows_the_rules = type(start) is chess.Board and _is_playable(start)
        self._names_openings = self.knows_the_rules and start == chess.Board() and not start.chess960
        self._openings: dict[Node, Opening | None] = {game.root: None}
        self._profile = profile_of(game)
        self._found: dict[Node, list[Remark]] = {}
        self._remarks: dict[Node, list[Remark]] = {}
        self._lessons: dict[Node, set[str]] = {}

    def remarks(self, node: Node) -> list[Remark]:
        if node not in self._remarks:
            found = self._candidates(node)
            self._remarks[node] = _most_important(
                each._replace(words=()) if self._is_foretold(node, each) else each for each in found
            )
        return self._remarks[node]

    def has_considered(self, node: Node) -> bool:
        return node in self._remarks

    def point(self, node: Node) -> Remark | None:
        """What a move achieves, in words that can follow "which"."""
        if not self.knows_the_rules or not node.move:
            return None
        found = _most_important(self._from_the_board(self.turn(node), is_sound=True))
        return next((each for each in found if each.is_clause and each.topic in _ACHIEVEMENTS), None)

    def turn(self, node: Node) -> PlayedMove:
        return PlayedMove(node, self.cursor)

    def opening(self, node: Node) -> Opening | None:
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
        swing = turning_point(self.game)
        return swing.node if swing else None

    def _is_foretold(self, node: Node, remark: Remark) -> bool:
        """A sacrifice is no gift, taken or not, and a mate is announced once."""
        last = node.parent
        if remark.topic is Topic.FORCED_MATE and last and last.parent:
            return any(each.mates for each in self._candidates(last.parent))
        is_about_a_gift = remark.topic in (Topic.CAPTURE, Topic.MISSED)
        return bool(is_about_a_gift and last and any(each.topic is Topic.SACRIFICE for each in self._candidates(last)))

    def _candidates(self, node: Node) -> list[Remark]:
        if node not in self._found:
            self._found[node] = list(self._all_remarks(node))
        return self._found[node]

    def _all_remarks(self, node: Node) -> Iterator[Remark]:
        if not self.knows_the_rules or not node.move or not _is_playable(self.cursor.at(node).board):
            return
        turn = self.turn(node)
        is_early = self._names_openings and node.depth <= DEEPEST_PLY
        swing = swing_of(node, turn.mover, self._profile)
        is_small = bool(turn.reply and turn.reply.pawns - turn.taken <= 1)
        is_theory = is_early and is_small and turn.after.epd() in known_positions()
        seen = list(self._from_the_board(turn, swing.is_sound if swing else is_theory))
        if swing:
            punishment = punishment_of(turn, self.turn, self._profile) if swing.fault else []
            yield from verdicts(turn, swing, node is self.turning_point, seen, self.point, punishment)
        yield from seen
        if is_early:
            yield from self._new_opening(turn)
        if self._is_threefold(node) and not self._is_threefold(turn.parent):
            yield Remark(Topic.ENDING, ("The position has stood three times, so a draw can be claimed",))

    def _is_threefold(self, node: Node) -> bool:
        board = self.cursor.at(node).board
        return board.halfmove_clock >= _PLIES_FOR_A_THREEFOLD and board.is_repetition(3)

    def _from_the_board(self, turn: PlayedMove, is_sound: bool) -> Iterator[Remark]:
        if turn.after.is_checkmate():
            yield from named_mate(turn)
            yield from helpless_defender(turn)
        elif turn.after.is_stalemate():
            yield Remark(Topic.ENDING, ("leaves the opponent no move, which is stalemate",))
        else:
            yield from mating(turn)
            yield from tactics(turn)
            yield from material(turn, is_sound)
            yield from strategy(turn)
            yield from self._new_lessons(turn)

    def _new_opening(self, turn: PlayedMove) -> Iterator[Remark]:
        now, was = self.opening(turn.node), self.opening(turn.parent)
        if not now or (was and was.name.startswith(now.name)):
            return
        lines = _lines_of(now)
        if was and was.family == now.family:
            if lines and lines[-1] not in was.name:
                yield Remark(Topic.OPENING, (f"This is the {lines[-1]}",))
        elif not _is_a_catch_all(now.name) or (lines and "Variation" not in lines[0]):
            yield Remark(Topic.OPENING, (f"This is {opening_in_words(now)}",))

    def _new_lessons(self, turn: PlayedMove) -> Iterator[Remark]:
        """What a kind of opening move is for is said once in a game."""
        for remark in opening_play(turn):
            if all(_lesson(remark) not in self._lessons_of(step) for step in path_to(turn.parent)[-DEEPEST_PLY:]):
                yield remark

    def _lessons_of(self, node: Node) -> set[str]:
        if node not in self._lessons:
            is_playable = node.move and _is_playable(self.cursor.at(node).board)
            self._lessons[node] = set(map(_lesson, opening_play(self.turn(node)))) if is_playable else set()
        return self._lessons[node]


def _most_important(remarks: Iterator[Remark]) -> list[Remark]:
    ranked = sorted(remarks, key=lambda remark: remark.topic)
    chosen: dict[Topic, Remark] = {}
    covered: set[Topic] = set()
    for remark in ranked:
        if remark.topic not in chosen and remark.topic not in covered:
            chosen[remark.topic] = remark
            covered.update(remark.covers)
    kept = [remark for topic, remark in chosen.items() if topic not in covered and remark.words]
    if kept and kept[0].topic <= Topic.PIN:  # beside a blow, a word on the position only distracts
        kept = [remark for remark in kept if remark.topic is not Topic.POSITION]
    return kept[:_MOST_REMARKS]
