"""Games as CSV: one row for each move of the main line."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence

from viewer.game.comments import prose
from viewer.game.record import Game, game_result, known_tag, line_from
from viewer.notation.commentary.mark_words import marks_text
from viewer.writing.style import Speller, Style

_COLUMNS = (
    "Game",
    "White",
    "Black",
    "Event",
    "Date",
    "Result",
    "Number",
    "Side",
    "Move",
    "Marks",
    "Commentary",
    "Comment",
    "Unread",
    "FEN",
)


def _as_text(cell: str) -> str:
    """Return the cell with an apostrophe in front if a spreadsheet would run it as a formula."""
    return "'" + cell if cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def _lines(rows: Iterable[Sequence[object]]) -> str:
    """Return rows as lines of CSV, with every cell kept as text."""
    output = io.StringIO()
    csv.writer(output).writerows([_as_text(str(cell)) for cell in row] for row in rows)
    return output.getvalue()


def csv_start(_: Style) -> str:
    """Return the row of column heads."""
    return _lines([_COLUMNS])


def game_csv(game: Game, style: Style, number: int) -> str:
    """Return the rows of one game, which has this number in its file."""
    speller = Speller(game, style)
    commentator = speller.commentator
    language = style.commentary_language
    heading = (number, *(known_tag(game, name) for name in _COLUMNS[1:5]), game_result(game).pgn)
    root, rows = game.root, list[Sequence[object]]()
    if not root.children or root.nags or prose(root.comments) or known_tag(game, "FEN"):
        notes = (prose(root.comments), " ".join(root.unread))
        marks = marks_text(root.nags, language=language).strip()
        rows.append((*heading, "", "", "", marks, "", *notes, game.board().fen()))
    for node in line_from(root):
        place = (speller.cursor.ply(node) // 2 + 1, speller.side(node))
        marks = marks_text(node.nags, language=language).strip()
        move = (speller.move(node), marks, commentator.move(node) if commentator else "")
        notes = (prose(node.comments), " ".join(node.unread))
        rows.append((*heading, *place, *move, *notes, speller.cursor.at(node).board.fen()))
    return _lines(rows)
