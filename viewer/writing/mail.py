"""Writes a game as one would in a mail: paragraphs of moves and of notes, with no braces and no hard wrap.

The main line of such a text reads back.

>>> import viewer
>>> game, = viewer.read_text('[White "North"] [Black "South"] 1. e4 {The centre.} (1. d4 d5) e5 1/2-1/2')
>>> print(write_mail(game, Style()))
North – South
<BLANKLINE>
1. e4
<BLANKLINE>
The centre.
<BLANKLINE>
(1. d4 d5)
<BLANKLINE>
1... e5 ½–½
"""

import re
from collections.abc import Iterator

from viewer.game.comments import prose
from viewer.game.record import Game, Node, comments_by_place, game_result, known_tag
from viewer.game.variants import variant_name
from viewer.notation.core.marks import DIAGRAM_IN_A_COMMENT, DRAW_OFFER
from viewer.notation.core.results import RESULT, UNKNOWN, typeset
from viewer.writing.order import Bracket, LateComments, in_written_order
from viewer.writing.style import Speller, Style
from viewer.writing.words import occasion_of, result_in_words, title_of

# A note with any of these could be taken for more of the game, for its end, or for the heading of the next.
_MOVE = r"(?:[^\W\d]|[♔-♟]){0,2}x?[a-h][1-8]|[KQRBNP]t?[ ]?[-x][ ]?[KQRBNP]|[O0]-[O0]"
_looks_like_the_score = re.compile(
    rf"^[\d(.…] | ^(?:{_MOVE}) | \d[ ]?[.…]*[ ]?(?:{_MOVE}) | \d[.…][ .]*[A-Z] | ^[^a-z]*$ | {RESULT}", re.VERBOSE
).search
_NOT_IN_A_NOTE = str.maketrans("{}()", "[][]")


def write_mail(game: Game, style: Style) -> str:
    """Return the game with whatever players, notes and result it has."""
    paragraphs = ["\n".join(_heading(game, style.page_language)), *_MailWriter(game, style).paragraphs()]
    return "\n\n".join(filter(None, paragraphs))


def _heading(game: Game, language: str) -> Iterator[str]:
    """Yield the lines with the players, the occasion and, unless that is the usual one, the start."""
    yield from (" ".join(line.split()) for line in (title_of(game), occasion_of(game, language)) if line)
    board = game.board()
    if variant_name(board):
        yield f"Variant: {variant_name(board)}"
    if known_tag(game, "FEN"):
        yield f"FEN: {board.fen()}"


def _words(comments: tuple[str, ...]) -> str:
    """Return what the comments say to a reader."""
    text = prose(comment for comment in comments if comment != DRAW_OFFER)
    return text.replace(DIAGRAM_IN_A_COMMENT, "").strip()


class _MailWriter:
    """Collects the paragraphs of one game: stretches of the main line, notes, and whole variations."""

    def __init__(self, game: Game, style: Style) -> None:
        self._game = game
        self._speller = Speller(game, style)
        self._paragraphs: list[str] = []
        self._line = ""  # the paragraph that is being written
        self._depth = 0  # of variations
        self._needs_number = True

    def paragraphs(self) -> list[str]:
        """Return the whole game."""
        self._add_notes(self._game.root)
        for item in in_written_order(self._game.root):
            if isinstance(item, LateComments):
                self._add_note(_words(item.comments))
            elif isinstance(item, Bracket):
                self._add_bracket(item)
            else:
                self._add_note(_words(item.comments_before))
                self._add_move(item)
                self._add_notes(item)
        result = game_result(self._game)
        if result is not UNKNOWN:
            in_words = self._speller.in_words or result.score != result.pgn
            self._add(result_in_words(self._game, self._speller) if in_words else typeset(result.score))
        self._end_paragraph()
        return self._paragraphs

    def _add(self, text: str) -> None:
        """Add words to the paragraph; moves in words get a line each."""
        if self._line and not self._line.endswith("("):
            self._line += "\n" if self._speller.in_words and not self._depth else " "
        self._line += text

    def _end_paragraph(self) -> None:
        if self._line:
            self._paragraphs.append(self._line)
        self._line = ""

    def _add_move(self, node: Node) -> None:
        speller = self._speller
        is_numbered = self._needs_number or speller.in_words or speller.is_whites(node)
        number = speller.number(node) if is_numbered else ""
        self._add(" ".join(filter(None, (number, speller.marked(node, reads_back=True), speller.offer(node)))))
        self._needs_number = False

    def _add_bracket(self, bracket: Bracket) -> None:
        """Open or close a variation. One of the main line is a paragraph of its own."""
        self._needs_number = True
        if bracket is Bracket.OPEN:
            if not self._depth:
                self._end_paragraph()
            self._add("(")
            self._depth += 1
            return
        self._line += ")"
        self._depth -= 1
        if not self._depth:
            self._end_paragraph()

    def _add_notes(self, node: Node) -> None:
        """Add the comments that follow a move, and any text there that could not be read."""
        for text in (_words(comments_by_place(node)[0]), *node.unread):
            self._add_note(text)

    def _add_note(self, text: str) -> None:
        """Add a note: within a variation as it is, and on the main line as paragraphs."""
        if not text:
            return
        self._needs_number = True
        if self._depth:
            self._add(" ".join(text.translate(_NOT_IN_A_NOTE).split()))
            return
        self._end_paragraph()
        for paragraph in filter(None, text.split("\n")):
            needs_brackets = _looks_like_the_score(paragraph)
            self._paragraphs.append(f"({paragraph.translate(_NOT_IN_A_NOTE)})" if needs_brackets else paragraph)
