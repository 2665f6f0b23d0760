"""Makes a game of a chain of runs: its moves repaired where need be, and the words between them as comments."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import chess

from viewer.game.comments import hide_braces
from viewer.game.cursor import move_number, result_of_position
from viewer.game.record import Game, Node
from viewer.notation.core.marks import marks_in
from viewer.notation.core.pattern import MovePattern
from viewer.notation.core.results import PGN_RESULTS
from viewer.reading.excerpt import MappedText
from viewer.reading.moves.movetext import Movetext
from viewer.reading.moves.scanned_moves import Written
from viewer.reading.moves.searched_game import take_tree
from viewer.reading.moves.tree import Misprints, Tree
from viewer.reading.options import Budget
from viewer.reading.pgn.game_reader import fragment
from viewer.reading.prose.endings import ending_after
from viewer.reading.prose.main_line import Link, Start
from viewer.reading.prose.page import Page
from viewer.reading.prose.page_tokens import PageTokens
from viewer.reading.prose.printed_moves import Printed
from viewer.reading.prose.scan_slips import ILLEGIBLE

_DIAGRAM_WITHIN = 1500  # letters after a game's last move, most of them the diagram's own room


@dataclass(eq=False)
class Entry:
    """A game of a book, with the printed moves that it was read from."""

    game: Game
    start: Start
    links: list[Link]
    moves: list[Printed] = field(default_factory=list)
    nodes: list[Node | None] = field(default_factory=list)  # for each of `moves`
    words_start: int = 0  # of what the author says after the last move
    note_moves: list[tuple[Printed, Node]] = field(default_factory=list)  # those that its notes name, once placed

    @property
    def placed(self) -> int:
        """The number of printed moves that are played in the game."""
        return sum(node is not None for node in self.nodes)

    @cached_property
    def stop(self) -> int | None:
        """Where the moves begin that are kept as text."""
        played = [index for index, node in enumerate(self.nodes) if node]
        rest = self.moves[played[-1] + 1 if played else 0 :]
        return rest[0].start if rest else None


def game_at(board: chess.Board) -> Game:
    """Return a game without moves that starts from this position."""
    game = Game()
    if (fen := board.fen()) != chess.STARTING_FEN:
        game.tags = {"SetUp": "1", "FEN": fen}
    return game


def read_entry(page: Page, start: Start, links: list[Link], budget: Budget) -> Entry:
    """Return the game that a chain of runs makes. Without a board at its start, the moves are kept as text."""
    numbered = [(link.ply + index, move) for link in links for index, move in enumerate(link.run.moves)]
    moves = [move for _, move in numbered]
    ending = ending_after(page.text, moves[-1].marks_end, whites_turn=numbered[-1][0] % 2 == 1)
    excerpt, written = _as_movetext(page, numbered)
    words_start = ending.words_start if ending else moves[-1].marks_end
    if not start.board:
        game = fragment({}, excerpt, start.ply // 2 + 1)
        game.tags["Result"] = ending.text if ending and ending.text in PGN_RESULTS else "*"
        return Entry(game, start, links, moves, [None] * len(moves), words_start)
    movetext = Movetext("", 0, moves[0].dialect, tagged=False)
    movetext.text = excerpt.text
    movetext.main.end = len(excerpt.text)
    earlier = [Written("", 0, MovePattern(exact=move), 0) for move in start.earlier_moves]
    tokens = PageTokens(page.text, page)
    for each, move, following in zip(written, moves, [*moves[1:], None], strict=True):
        diagram = page.diagram_between(
            move.marks_end, following.start if following else move.marks_end + _DIAGRAM_WITHIN
        )
        each.token = tokens.of_move(move)._replace(diagram=diagram.board if diagram else None)
    movetext.main.moves = earlier + written
    movetext.results = [(len(excerpt.text) - 1, ending.text)] if ending else []
    game = game_at(start.board)
    is_certain = all(link.moves for link in links)
    known = [*start.earlier_moves, *(move for link in links for move in link.moves or ())] if is_certain else None
    last_board = links[-1].board
    if is_certain and not ending and last_board:
        game.tags["Result"] = result_of_position(last_board)  # which spares playing it all again
    take_tree(game, Tree(movetext, start.board, excerpt, Misprints.REPAIR, budget, known), start.board)
    return Entry(game, start, links, moves, [each.node for each in written], words_start)


def _as_movetext(page: Page, numbered: list[tuple[int, Printed]]) -> tuple[MappedText, list[Written]]:
    """Return the movetext that is kept if reading stops, and its moves as they are already scanned."""
    pieces: list[tuple[str, int]] = []
    written = []
    length = 0
    for index, (ply, move) in enumerate(numbered):
        number = f"{move_number(ply)} "
        word = page.text[move.offset : move.end]
        if page.is_scanned and word == ILLEGIBLE:
            word = page.as_scanned(move.offset, move.end)[0]
        spelling = word + page.text[move.end : move.marks_end]
        each = Written(word, length + len(number), move.pattern, length)
        each.nags = marks_in(page.text[move.end : move.marks_end]) if move.marks_end > move.end else []
        each.number = move.number
        each.after_dots = move.after_dots
        note = page.words_between(move.marks_end, numbered[index + 1][1].start) if index + 1 < len(numbered) else ""
        more = [(number, move.start), (spelling + " ", move.offset)]
        more += [(f"{{{hide_braces(note)}}} ", move.marks_end)] if note else []
        pieces += more
        length += sum(len(text) for text, _ in more)
        written.append(each)
    return MappedText(page.excerpt, pieces, joint=""), written
