"""Games as one web page that needs no network. It reads as it is, and a script adds a board that replays each game."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from pathlib import Path

import chess

from viewer.base.resources import data_file, data_text
from viewer.base.translation import tr_in, tr_noop
from viewer.game.comments import shapes
from viewer.game.cursor import Cursor
from viewer.game.exercises import faces_black
from viewer.game.record import Game, Node
from viewer.notation.core.languages import ENGLISH
from viewer.writing import diagram
from viewer.writing.blocks import UNBROKEN_LETTERS, Figure, Paragraph, Role, StyledText, TextStyle
from viewer.writing.game_blocks import game_blocks
from viewer.writing.piece_sets import piece_definitions
from viewer.writing.style import Style
from viewer.writing.words import pieces_in_words
from viewer.writing.worksheet import exercises

TEXT_STYLE = """
h2 { margin-bottom: 2px; }
td { padding: 1px 8px 1px 0; vertical-align: top; }
p { margin-top: 5px; margin-bottom: 7px; }
.move { font-weight: bold; }
.variation { color: #1f4e8c; }
.faint { color: #5d6470; }
.words { font-style: italic; }
.unread { color: #a8281e; font-style: italic; }
"""
_SCREEN_STYLE = """
body { max-width: 42rem; margin: 2rem auto; padding: 0 1rem; color: #1d2127; background: #fff;
  font: 17px/1.5 Georgia, "DejaVu Serif", serif, Figurines; overflow-wrap: break-word; }
section + section { margin-top: 3rem; border-top: 1px solid #ccc; }
table { border-collapse: collapse; table-layout: fixed; }
.diagram { text-align: center; break-inside: avoid; }
.diagram svg { width: 17rem; max-width: 100%; border: 1px solid #888; }
.diagram::after { content: attr(data-caption); display: block; color: #5d6470; font-size: 85%; font-style: italic; }
.exercise { counter-increment: exercise; }
.exercise::before { content: var(--number) counter(exercise); display: block; margin-top: 1rem; font-weight: bold; }
.tight { white-space: nowrap; }
summary { cursor: pointer; color: #1f4e8c; text-align: center; }
@media screen {
  body:has(.playable) { max-width: 64rem; }
  .playable { display: grid; grid-template-columns: minmax(0, 24rem) minmax(0, 1fr); gap: 0 2rem; align-items: start; }
  .playable aside { position: sticky; top: 0; padding: 1.5rem 0 .4rem; background: #fff; text-align: center; }
  .playable aside svg { display: block; max-height: 75vh; margin: 0 auto; }
  .playable button { min-width: 16%; margin: .4rem .1rem 0; padding: .3rem; font: inherit; cursor: pointer; }
  .playable [data-after] { cursor: pointer; border-radius: 3px; scroll-margin: 48vh 0 4rem; }
  .playable [data-after]:hover { background: #e3ecf7; }
  .playable [data-after].current { background: #2b66ad; color: #fff; }
  .last { fill: #d6d23c; fill-opacity: .55; }
}
@media screen and (max-width: 44rem) {
  .playable { display: block; }
  .playable aside { padding-top: .4rem; }
  .playable aside svg { max-height: 38vh; }
}
@media print { aside { display: none; } }
"""
PAGE_END = "</body>\n</html>\n"
_CLASSES = {
    TextStyle.MAIN: "move",
    TextStyle.VARIATION: "variation",
    TextStyle.FAINT: "faint",
    TextStyle.ITALIC: "words",
    TextStyle.UNREAD: "unread",
}
_SCRIPT_LABELS = {
    "board": tr_noop("Board"),
    "start": tr_noop("Start"),
    "back": tr_noop("Back"),
    "forward": tr_noop("Forward"),
    "end": tr_noop("End"),
    "flip": tr_noop("Flip"),
    "flipBoard": tr_noop("Flip the board"),
}
_THEME = diagram.BOARD_THEMES["walnut"]
_INDENT, _DEEPEST_INDENT = 24, 8  # pixels; levels


def _squares_id(flipped: bool) -> str:
    """Return the SVG id of the empty board as seen from one side."""
    return "squares-flipped" if flipped else "squares"


def page_start(title: str, piece_set: str, language: str = ENGLISH) -> str:
    """Return a web page up to its content, with the styles, the font and the drawings that its diagrams share."""
    boards = "".join(
        f'<g id="{_squares_id(flipped)}">{diagram.squares(_THEME, flipped)}</g>' for flipped in (False, True)
    )
    shared = diagram.document(f"{piece_definitions(piece_set)}<defs>{boards}</defs>").replace(
        "<svg ", '<svg width="0" height="0" style="position:absolute" aria-hidden="true" '
    )
    font = b64encode(Path(data_file("resources/figurines.ttf")).read_bytes()).decode()
    return (
        f'<!DOCTYPE html>\n<html lang="{escape(language.replace("_", "-"))}">\n<head>\n<meta charset="utf-8">\n'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">\n<title>{escape(title)}</title>\n'
        f"<style>{TEXT_STYLE}{_SCREEN_STYLE}"
        f"@font-face {{ font-family: Figurines; src: url(data:font/ttf;base64,{font}); }}\n"
        f"</style>\n</head>\n<body>\n{shared}\n"
    )


def games_start(style: Style) -> str:
    """Return the beginning of a web page of games."""
    title = style.page.title
    start = page_start(title or tr_in(style.page_language, "Chess games"), style.pieces, style.page_language)
    return start + (f"<h1>{escape(title)}</h1>\n" if title else "")


def games_end(style: Style) -> str:
    """Return the end of a web page of games, with the script that replays them."""
    labels = {key: tr_in(style.page_language, text) for key, text in _SCRIPT_LABELS.items()}
    constant = json.dumps(labels).replace("<", "\\u003c")
    return f"<script>\nconst LABELS = {constant};\n{data_text('resources/replay.js')}</script>\n{PAGE_END}"


def inline_diagram(figure: Figure) -> str:
    """Return a diagram as SVG for a page that began with `page_start`."""
    board, flipped = figure.board, figure.flipped
    layers = diagram.highlights(board, figure.last_move, _THEME, flipped) + diagram.pieces(board, flipped)
    svg = diagram.document(
        f'<use xlink:href="#{_squares_id(flipped)}"/>{layers}{diagram.arrows(figure.shapes, flipped)}'
    )
    words = escape(pieces_in_words(board, figure.language))
    return svg.replace("<svg ", f'<svg role="img" data-fen="{figure.fen or board.fen()}" aria-label="{words}" ', 1)


def game_html(game: Game, style: Style) -> str:
    """Return one game, or its exercises, as a section of a web page."""
    if style.page.layout == "worksheet":
        return "".join(_exercise(game, figure, solution) for figure, solution in exercises(game, style))
    page = _HtmlWriter(game, replays=True)
    orientation = " data-flipped" if faces_black(game) else ""
    opening = f"<section{page.position(game.root)}{orientation}><div>\n"
    return opening + "".join(page.html(game_blocks(game, style))) + "</div></section>\n"


def _exercise(game: Game, figure: Figure, solution: list[Paragraph]) -> str:
    """Return the HTML of an exercise, with its solution folded away."""
    figure = figure._replace(caption=". ".join(filter(None, (figure.caption, figure.question))))
    title = escape(tr_in(figure.language, "Solution"))
    before_number = tr_in(figure.language, "No. {number}", number="")
    style = escape(f"--number: {json.dumps(before_number, ensure_ascii=False)}")
    folded = f"<details><summary>{title}</summary>{''.join(_HtmlWriter(game).html(solution))}</details>"
    return f'<section class="exercise" style="{style}">{_figure(figure)}{folded}</section>\n'


def _figure(figure: Figure) -> str:
    """Return the HTML of a diagram with its caption."""
    return f'<p class="diagram" data-caption="{escape(figure.caption)}">{inline_diagram(figure)}</p>\n'


class _HtmlWriter:
    """Turns the blocks of one game into HTML. With `replays`, each move carries its position for the script."""

    def __init__(self, game: Game, replays: bool = False) -> None:
        self._cursor = Cursor(game)
        self._replays = replays
        self._numbers = {game.root: 0}  # by which a move names the one before it

    def html(self, blocks: Iterable[Paragraph | Figure]) -> Iterator[str]:
        """Yield the HTML of the blocks, with adjacent rows gathered into tables."""
        for is_a_table, group in groupby(blocks, lambda block: isinstance(block, Paragraph) and block.role is Role.ROW):
            texts = (self._paragraph(block) if isinstance(block, Paragraph) else _figure(block) for block in group)
            yield f'<table width="100%">\n{"".join(texts)}</table>\n' if is_a_table else "".join(texts)

    def position(self, node: Node) -> str:
        """Return the attributes by which the script shows the position after a move."""
        squares = f" {node.move.from_square} {node.move.to_square}" if node.move else ""
        drawn = diagram.arrows(shapes(node.comments), False) if node.comments else ""
        placement = chess.BaseBoard.board_fen(self._cursor.at(node).board)
        return f' data-at="{placement}{squares}"' + (f' data-shapes="{escape(drawn)}"' if drawn else "")

    def _paragraph(self, paragraph: Paragraph) -> str:
        """Return a paragraph as an HTML table row, heading or paragraph."""
        text = "".join(map(self._run, paragraph.runs))
        if paragraph.role is Role.ROW:
            ends = (*paragraph.tabs, 1)
            widths = (end - start for start, end in zip((0, *ends), ends, strict=False))
            cells = (
                f'<td width="{width:.0%}">{cell}</td>' for width, cell in zip(widths, text.split("\t"), strict=False)
            )
            return f"<tr>{''.join(cells)}</tr>\n"
        if paragraph.role is Role.HEADING:
            return f"<h2>{text}</h2>\n"
        indent = f' style="margin-left: {_INDENT * min(paragraph.depth, _DEEPEST_INDENT)}px"' if paragraph.depth else ""
        return f"<p{indent}>{text}</p>\n"

    def _run(self, run: StyledText) -> str:
        """Return styled text as HTML, with the data to replay it if it is a move."""
        text, node, link = escape(run.text), run.node, ""
        if node and node.parent and self._replays:
            self._numbers[node] = len(self._numbers)
            link = f' data-after="{self._numbers[node.parent]}"{self.position(node)}'
        classes = " ".join(
            filter(None, (_CLASSES.get(run.look), "tight" if node and len(run.text) <= UNBROKEN_LETTERS else ""))
        )
        return f'<span class="{classes}"{link}>{text}</span>' if classes or link else text
