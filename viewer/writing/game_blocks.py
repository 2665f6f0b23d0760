"""A game as paragraphs and diagrams: in running text, or as a table."""

from __future__ import annotations

from collections.abc import Iterator

import chess

from viewer.base.translation import tr_in, tr_noop
from viewer.game.comments import shapes
from viewer.game.exercises import asks_for_a_diagram, faces_black
from viewer.game.record import Game, Node, end_of_line, game_result, known_tag
from viewer.notation.core.marks import DIAGRAM_IN_A_COMMENT, STRONG_MARKS
from viewer.notation.core.results import UNKNOWN, typeset
from viewer.writing.blocks import Figure, Paragraph, Role, StyledText, TextStyle
from viewer.writing.rows import MoveRow, NotePart, NoteRow, PartKind, move_text, score_rows
from viewer.writing.style import Speller, Style
from viewer.writing.words import occasion_of, result_in_words, title_of

_PLIES_BEFORE_A_KEY_MOVE = 6  # within which the diagram before will do
_PLIES_BETWEEN_DIAGRAMS = {"book": 40, "table": 24}
_PLIES_BEFORE_THE_LAST = 12  # within which the final diagram will do
_LONGEST_PARAGRAPH = 240  # runs, so that no paragraph grows with the game
_TABS, _TABS_FOR_WORDS, _TABS_BESIDE = (0.13, 0.5), (0.09, 0.54), (0.13, 0.37)


def to_move(board: chess.Board, language: str) -> str:
    """Return "White to move", or how the game has ended in this position."""
    if board.is_checkmate() or board.is_stalemate():
        return tr_in(language, "Checkmate") if board.is_check() else tr_in(language, "Stalemate")
    return tr_in(language, "White to move") if board.turn else tr_in(language, "Black to move")


def heading_blocks(game: Game, language: str) -> Iterator[Paragraph]:
    """Yield the paragraphs with a game's players and its occasion."""
    yield Paragraph([StyledText(title_of(game) or tr_in(language, "Game"))], Role.HEADING)
    occasion = occasion_of(game, language)
    if occasion:
        yield Paragraph([StyledText(occasion, TextStyle.FAINT)], Role.OCCASION)


def game_blocks(game: Game, style: Style) -> Iterator[Paragraph | Figure]:
    """Yield a whole game as paragraphs and diagrams."""
    yield from heading_blocks(game, style.page_language)
    yield from GameLayout(game, style).blocks(game.root)


class GameLayout:
    """Lays the moves and notes of one game out as paragraphs, and chooses where its diagrams stand."""

    def __init__(self, game: Game, style: Style) -> None:
        self._game = game
        self._speller = Speller(game, style)
        self._page = style.page
        self._language = style.page_language
        self._flipped = faces_black(game)
        self._runs: list[StyledText] = []
        self._pictured = game.root  # the last move with a diagram
        self._last = end_of_line(game.root)
        self._is_interrupted = True  # so that Black's next move needs its number

    def blocks(self, start: Node, has_an_ending: bool = True) -> Iterator[Paragraph | Figure]:
        """Yield the paragraphs and diagrams of the moves after `start`, and with `has_an_ending` also the result."""
        if self._page.diagrams != "none" and (known_tag(self._game, "FEN") or shapes(start.comments)):
            yield self._figure(start)
        for row in score_rows(start, self._speller):
            if isinstance(row, NoteRow):
                yield from self._notes(row)
            elif self._page.layout == "table":
                yield from self._table_rows(row)
            else:
                for node in filter(None, (row.white, row.black)):
                    yield from self._running_move(node)
        result = game_result(self._game)
        if has_an_ending and result is not UNKNOWN:
            self._add(StyledText(typeset(result.score), TextStyle.MAIN))
            if self._page.layout == "table" or result.score != result.pgn:
                self._add(StyledText(result_in_words(self._game, self._speller)))
        yield from self._paragraph()
        if has_an_ending and self._page.diagrams in ("key", "end") and self._pictured is not self._last:
            yield self._figure(self._last)
        summary = self._speller.summary() if has_an_ending else ()
        if summary:
            yield Paragraph([StyledText(self._speller.text_of(summary), TextStyle.ITALIC)])

    def _add(self, run: StyledText) -> None:
        """Add text to the open paragraph, after a space if it is not the first."""
        self._runs += [StyledText(" "), run] if self._runs else [run]

    def _paragraph(self, depth: int = 0) -> Iterator[Paragraph]:
        """Close the open paragraph, and yield it unless it is empty."""
        if self._runs:
            yield Paragraph(self._runs, depth=depth)
        self._runs, self._is_interrupted = [], True

    def _running_move(self, node: Node) -> Iterator[Paragraph | Figure]:
        """Add a move to the running text, yielding any paragraph and diagram that fall due."""
        speller = self._speller
        if len(self._runs) > _LONGEST_PARAGRAPH and speller.is_whites(node):
            yield from self._paragraph()
        number = (
            speller.number(node) + "\xa0" if self._is_interrupted or speller.in_words or speller.is_whites(node) else ""
        )
        if speller.in_words:
            self._add(StyledText(number, TextStyle.MAIN))
            self._runs.append(StyledText(move_text(speller, node), TextStyle.PLAIN, node))
        else:
            self._add(StyledText(number + move_text(speller, node), TextStyle.MAIN, node))
        beside = speller.beside(node)
        if beside:
            self._add(StyledText(beside, TextStyle.ITALIC))
        self._is_interrupted = bool(beside)
        if self._wants_a_diagram(node):
            yield from self._paragraph()
            yield self._figure(node)

    def _table_rows(self, row: MoveRow) -> Iterator[Paragraph | Figure]:
        """Yield the table rows for a pair of moves, and any diagrams that are due."""
        speller, tab = self._speller, StyledText("\t")

        def move(node: Node | None, otherwise: str = "") -> StyledText:
            """Return a move's cell, or `otherwise` if there is no move."""
            return StyledText(move_text(speller, node), TextStyle.MAIN, node) if node else StyledText(otherwise)

        yield from self._paragraph()
        nodes = [node for node in (row.white, row.black) if node]
        if speller.commentator:
            for node in nodes:
                cells = [
                    StyledText(speller.number(node), TextStyle.FAINT),
                    tab,
                    move(node),
                    tab,
                    StyledText(speller.beside(node), TextStyle.FAINT),
                ]
                yield Paragraph(cells, Role.ROW, tabs=_TABS_BESIDE)
        else:
            cells = [StyledText(f"{row.number}.", TextStyle.FAINT), tab, move(row.white, "…"), tab, move(row.black)]
            yield Paragraph(cells, Role.ROW, tabs=_TABS_FOR_WORDS if speller.in_words else _TABS)
        yield from (self._figure(node) for node in nodes if self._wants_a_diagram(node))

    def _notes(self, row: NoteRow) -> Iterator[Paragraph | Figure]:
        """Yield a row of notes: a comment runs on with the main line, and a variation stands apart."""
        if row.depth or self._page.layout == "table":
            yield from self._paragraph()
        if row.label:
            self._add(StyledText(row.label, TextStyle.FAINT))
        for part in row.parts:
            first, *others = part.spelt(self._speller).replace(DIAGRAM_IN_A_COMMENT, "").strip().split("\n")
            self._add(self._run(part, first, row.depth))
            for text in others:
                yield from self._paragraph(row.depth)
                self._add(self._run(part, text, row.depth))
            if part.is_move and self._page.diagrams in ("key", "marked") and _is_marked(part.node):
                yield from self._paragraph(row.depth)
                yield self._figure(part.node, is_aside=True)
        self._is_interrupted = True
        if row.depth or self._page.layout == "table" or not row.parts[0].node.parent:
            yield from self._paragraph(row.depth)

    def _run(self, part: NotePart, text: str, depth: int) -> StyledText:
        """Return the text of a note's part in the style for its kind and depth."""
        if part.is_move:
            return StyledText(text, TextStyle.VARIATION, part.node)
        if part.kind is PartKind.UNREAD:
            return StyledText(text, TextStyle.UNREAD)
        return StyledText(text, TextStyle.FAINT if depth else TextStyle.PLAIN)

    def _wants_a_diagram(self, node: Node) -> bool:
        if self._page.diagrams != "key":
            return self._page.diagrams == "marked" and _is_marked(node)
        since, left = node.depth - self._pictured.depth, self._last.depth - node.depth
        is_key = bool(STRONG_MARKS.intersection(node.nags)) and since >= _PLIES_BEFORE_A_KEY_MOVE and left > 0
        is_due = since >= _PLIES_BETWEEN_DIAGRAMS[self._page.layout] and left > _PLIES_BEFORE_THE_LAST
        return _is_marked(node) or is_key or is_due

    def _figure(self, node: Node, is_aside: bool = False) -> Figure:
        """Return the captioned diagram of the position after a move."""
        self._pictured = self._pictured if is_aside else node
        speller = self._speller
        language = self._language
        board = speller.cursor.at(node).board.copy(stack=False)
        caption = to_move(board, language)
        if node.parent:
            place = tr_noop("Analysis after {move}") if is_aside else tr_noop("Position after {move}")
            after = tr_in(language, place, move=f"{speller.number(node)}\xa0{speller.brief(node)}")
            caption = f"{after}. {caption}"
        return Figure(board, caption, node.move or None, shapes(node.comments), self._flipped, language=language)


def _is_marked(node: Node) -> bool:
    """Tell whether a move asks for a diagram or has shapes drawn on it."""
    return asks_for_a_diagram(node) or bool(node.comments and shapes(node.comments))
