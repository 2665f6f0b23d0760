"""Games, or a whole book, as the blocks of a printed document."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from viewer.base.translation import tr_in
from viewer.formats.text import Block as TextBlock
from viewer.formats.text import BlockKind
from viewer.game.record import Game
from viewer.reading.prose.book import Diagram
from viewer.writing.blocks import Block, Figure, NewPage, Paragraph, Role, StyledText, TextStyle
from viewer.writing.edition import Edition, Fragment
from viewer.writing.game_blocks import game_blocks
from viewer.writing.style import Style
from viewer.writing.worksheet import at_least_one, exercises

_BOOK_TABS = (0.24, 0.48, 0.72)


def printed_games(games: Iterable[Game], style: Style) -> Iterator[Block]:
    """Yield the blocks of a document with these games. Raises ReadError for a worksheet that would be empty."""
    for block in _blocks_of(games, style):
        yield block._replace(pieces=style.pieces) if isinstance(block, Figure) else block


def _blocks_of(games: Iterable[Game], style: Style) -> Iterator[Block]:
    """Yield the blocks of these games in the style's layout."""
    page = style.page
    is_wide = page.layout == "table" and (style.commentary or style.writer.commentary)
    columns = 1 if is_wide or (page.paper == "a5" and page.layout != "worksheet") else 2
    yield NewPage(columns)
    if page.title:
        yield Paragraph([StyledText(page.title)], Role.TITLE)
    if page.layout != "worksheet":
        for game in games:
            yield from game_blocks(game, style)
        return
    solutions = list[Paragraph]()
    found = at_least_one(each for game in games for each in exercises(game, style))
    for number, (figure, (source, *text)) in enumerate(found, 1):
        solutions.append(
            source._replace(runs=[StyledText(f"{number}.", TextStyle.MAIN), StyledText("  "), *source.runs])
        )
        solutions += (each._replace(runs=[run._replace(node=None) for run in each.runs]) for each in text)
        yield figure._replace(number=number)
    yield NewPage(1 if page.paper == "a5" else 2)
    yield Paragraph([StyledText(tr_in(style.page_language, "Solutions"))], Role.TITLE)
    yield from solutions


def printed_book(edition: Edition) -> Iterator[Block]:
    """Yield the blocks of a document with the whole book."""
    for part in edition.parts(0, len(edition.book.text.string)):
        if isinstance(part, TextBlock):
            runs = list(map(_as_a_run, edition.pieces(part)))
            role = {BlockKind.HEADING: Role.HEADING, BlockKind.ROW: Role.ROW}.get(part.kind, Role.TEXT)
            yield Paragraph(runs, role, depth=1, tabs=_BOOK_TABS) if role is Role.ROW else Paragraph(runs, role)
        elif isinstance(part, Diagram):
            assert part.board
            yield Figure(part.board, fen=part.fen, pieces=edition.piece_set)
        else:
            yield part


def _as_a_run(fragment: Fragment) -> StyledText:
    """Return a book's fragment as styled text for printing."""
    if fragment.bold:
        return StyledText(fragment.text, TextStyle.MAIN)
    if fragment.italic:
        return StyledText(fragment.text, TextStyle.ITALIC)
    return StyledText(fragment.text, TextStyle.FAINT if fragment.is_ours else TextStyle.PLAIN)
