"""The diagrams of a book that are pictures. Each is read when first needed, and the printed moves help to read it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice

import chess

from viewer.base.messages import Message
from viewer.game.record import Node
from viewer.pictures.detected_board import (
    DetectedBoard,
    DiagramDoubt,
    Placement,
    board_of,
    placement_of,
    warnings_about,
)
from viewer.pictures.diagram_cache import DiagramCache
from viewer.pictures.piece_templates import PieceTemplates
from viewer.reading.prose.book import Diagram

_MOST_FOR_A_MATCH = 7.0  # the cost up to which a picture is taken to show a position of an open line
_MOST_FOR_THE_MOVES = 8.0  # up to which a square gives way to the printed moves
_SURPRISE = 4.0  # from which that is still marked, and from which a square forbids a match
_CHANGES_TRIED, _ROUNDS = 24, 3
_PLIES_THAT_VOUCH = 3


class Pictures:
    def __init__(self, identity: str) -> None:
        self.seen = DiagramCache(identity)
        self._sightings: dict[int, DetectedBoard | None] = {}  # by the start of each diagram
        self._board_counts: dict[int, int] = {}
        self._type_case = PieceTemplates()

    def look_at(self, diagram: Diagram) -> None:
        """Give it its board, unless the text or the user has."""
        if not diagram.picture or diagram.start in self._sightings:
            return
        found = self.seen.detect_boards(diagram.picture.data)
        sighting = self._sightings[diagram.start] = max(found, key=lambda each: each.corners[:, 0].std(), default=None)
        if sighting and diagram.board:
            self._learn(diagram, sighting, diagram.board)
            self._sightings[diagram.start] = None
        elif sighting:
            self._type_case.weigh_in(sighting)
            self._board_counts[diagram.start] = len(found)
            self._take(diagram, sighting, sighting.placement())

    def _take(
        self, diagram: Diagram, sighting: DetectedBoard, men: Placement, proven: Iterable[chess.Square] = ()
    ) -> None:
        blacks_turn = sighting.is_turned if diagram.caption_turn is None else not diagram.caption_turn
        board, sure = board_of(men, blacks_turn), set(proven)
        surprises = {at for at in sure if sighting.costs[at, men[at]] > _SURPRISE}
        diagram.doubts = [square for square in sighting.doubts(men) if square not in sure - surprises]
        diagram.board, diagram.is_side_sure, diagram.is_turned = board, sighting.is_side_sure, sighting.is_turned
        diagram.warnings = warnings_about(board, list(diagram.doubts), sighting) + self._others_in(diagram)

    def _others_in(self, diagram: Diagram) -> list[Message]:
        count = self._board_counts[diagram.start]
        return [DiagramDoubt.SEVERAL_BOARDS(boards=count)] if count > 1 else []

    def _learn(self, diagram: Diagram, sighting: DetectedBoard, board: chess.Board) -> None:
        sighting.turn_to(men := placement_of(board))
        diagram.is_turned = sighting.is_turned
        self._type_case.learn(sighting, men, list(chess.SQUARES))

    def shown(self, diagram: Diagram, positions: Iterable[tuple[Node, chess.Board]]) -> Node | None:
        """The one of these that its picture shows. The book's men are then known by it."""
        if not (sighting := self._sightings.get(diagram.start)):
            return None
        best, least = None, _MOST_FOR_A_MATCH
        for node, board in positions:
            for men in (upright := placement_of(board), upright[::-1]):
                if (cost := sighting.cost_of(men)) < least and sighting.extra_costs(men).max() < _SURPRISE:
                    best, least = (node, board.copy(stack=False)), cost
        if not best:
            return None
        self._learn(diagram, sighting, best[1])
        diagram.board, diagram.doubts, diagram.is_side_sure = best[1], (), True
        diagram.warnings = self._others_in(diagram)
        self._sightings[diagram.start] = None
        return best[0]

    def settle(self, diagram: Diagram, legal_plies: Callable[[], tuple[int, int]]) -> None:
        """Read squares otherwise while that makes more of the moves legal. `legal_plies` also says of how many."""
        if not (sighting := self._sightings.get(diagram.start)) or not diagram.board:
            return
        first = men = placement_of(diagram.board)
        legal, plies = legal_plies()
        at_first = legal
        for _ in range(_ROUNDS):
            best = men
            for other in islice(sighting.changes(men, _MOST_FOR_THE_MOVES), _CHANGES_TRIED) if legal < plies else ():
                diagram.board = board_of(other)
                if diagram.board.kings.bit_count() == 2 and (found := legal_plies())[0] > legal:
                    (legal, plies), best = found, other
                    if legal == plies:
                        break
            if best is men:
                break
            men = best
        is_proven = legal > at_first and (
            legal >= _PLIES_THAT_VOUCH or (legal == plies and sighting.cost_of(men) < _SURPRISE)
        )
        self._take(diagram, sighting, men if is_proven else first)

    def confirm(self, diagram: Diagram, board: chess.Board, moves: list[chess.Move]) -> None:
        """These moves were played from it, which proves the men that they move."""
        if not (sighting := self._sightings.get(diagram.start)):
            return
        men, moved = placement_of(board), [square for move in moves for square in (move.from_square, move.to_square)]
        sighting.turn_to(men)
        if len(moves) < _PLIES_THAT_VOUCH:
            self._take(diagram, sighting, men)
            return
        sighting.is_side_sure = True
        proven = [move.from_square for index, move in enumerate(moves) if move.from_square not in moved[: 2 * index]]
        self._type_case.learn(sighting, men, proven)
        self._take(diagram, sighting, men, proven)
        self._sightings[diagram.start] = None
