"""Finds which piece each figurine of an unknown font is: the one with which the games stay legal for longest."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

import chess

from viewer.formats.figurine_fonts import STAND_IN, letter_of
from viewer.formats.text import Text
from viewer.game.cursor import Cursor
from viewer.notation.core.position import Position
from viewer.notation.dialect import Dialect
from viewer.reading.decoding.decoder import read_as_written
from viewer.reading.decoding.guesses import UNKNOWN_FIGURINE
from viewer.reading.decoding.tokens import Token
from viewer.reading.options import Budget, Options
from viewer.reading.prose.book import Book
from viewer.reading.prose.diagrams import find_diagrams
from viewer.reading.prose.printed_moves import Printed, printed_moves
from viewer.reading.prose.reader import ProseReader

_FIGURINES = {chess.KING: "♔", chess.QUEEN: "♕", chess.ROOK: "♖", chess.BISHOP: "♗", chess.KNIGHT: "♘"}
_ANY_PIECE = "♕"  # while the moves are scanned
_LINES_TRIED = 8
_STEPS_A_LINE = 2000
_MOST_LINES = 60
_MOVES_OF_A_NOTE = 80
_GAMES_THAT_TEACH = 20
_FEWEST_VOTES, _MAJORITY = 2, 0.6
_SHORTEST = 3  # plies

Meanings = dict[str, chess.PieceType]


def with_figurines_found(text: Text) -> Text:
    """Return the text with each stand-in replaced by the figurine that it is, or by the sign of an unknown one."""
    glyphs = set(re.findall(STAND_IN, text.string))
    if not glyphs:
        return text
    plain = re.sub(STAND_IN, _ANY_PIECE, text.string)
    moves = list(printed_moves(plain, [Dialect()]))
    lines = [(board, _line_from(board, moves, first)) for board, first in islice(_starts(plain, moves), _MOST_LINES)]
    lines = sorted(lines, key=lambda each: -len(each[1]))[:_LINES_TRIED]
    meanings: Meanings = {}
    # The commonest glyph is tested by most moves. One that ties is tried again once the others are known.
    for glyph in 2 * sorted(glyphs, key=lambda each: (-text.string.count(each), each)):
        if glyph in meanings:
            continue
        plies = Counter(
            {
                piece: sum(_legal_plies(text.string, *line, meanings | {glyph: piece}) for line in lines)
                for piece in _FIGURINES
            }
        )
        (best, most), (_, second) = plies.most_common(2)
        if most > second:
            meanings[glyph] = best
    _add_the_obvious(meanings, glyphs)
    if text.is_scanned:  # there a misread move cuts the lines short, which the whole reader would repair
        meanings = _learnt_from_sure_moves(text, meanings)
    return _translated(text, meanings)


def _translated(text: Text, meanings: Meanings) -> Text:
    def figurine(glyph: re.Match[str]) -> str:
        return _FIGURINES[meanings[glyph[0]]] if glyph[0] in meanings else UNKNOWN_FIGURINE

    return text._replace(string=re.sub(STAND_IN, figurine, text.string))


def _learnt_from_sure_moves(text: Text, meanings: Meanings) -> Meanings:
    """Return the meanings with each glyph as the piece that plays most of its moves when the book is read so."""
    book = Book(_translated(text, meanings))
    votes = defaultdict[str, Counter[chess.PieceType]](Counter)
    games = list(islice(ProseReader("", book, Options(), []).games(), _GAMES_THAT_TEACH))
    cursors = {game: Cursor(game) for game in games}
    for start, _, game, node, *_ in book.mentions:
        if game in cursors and node and node.parent and not node.candidates and re.match(STAND_IN, text.string[start]):
            piece = cursors[game].at(node.parent).board.piece_type_at(node.move.from_square)
            votes[text.string[start]][piece or chess.PAWN] += 1
    learnt = dict(meanings)
    for glyph, pieces in votes.items():
        piece, count = pieces.most_common(1)[0]
        if piece in _FIGURINES and count >= _FEWEST_VOTES and count > _MAJORITY * pieces.total():
            learnt[glyph] = piece
    return learnt


def _add_the_obvious(meanings: Meanings, glyphs: set[str]) -> None:
    """The last glyph is the last piece, and a font that has English letters for the others has them for these."""
    letters = {
        glyph: chess.PIECE_SYMBOLS.index(letter) for glyph in glyphs if (letter := letter_of(glyph).lower()) in "kqrbn"
    }
    if all(letters.get(glyph) == piece for glyph, piece in meanings.items()):
        meanings |= letters
    open_glyphs, open_pieces = glyphs - meanings.keys(), _FIGURINES.keys() - meanings.values()
    if len(open_glyphs) == len(open_pieces) == 1:
        meanings[open_glyphs.pop()] = open_pieces.pop()


def _starts(text: str, moves: list[Printed]) -> Iterator[tuple[chess.Board, int]]:
    diagrams = [each for each in reversed(find_diagrams(text)[0]) if each.board]
    for index, move in enumerate(moves):
        diagram = None
        while move.number and diagrams and diagrams[-1].end <= move.start:
            diagram = diagrams.pop()
        if move.stated_ply == 0:
            yield chess.Board(), index
        if diagram and diagram.board and move.number:
            board = diagram.board.copy()
            board.turn, board.fullmove_number = not move.after_dots, move.number
            yield board, index


def _line_from(board: chess.Board, moves: list[Printed], first: int) -> list[Printed]:
    """Return the moves whose numbers follow one another from this one on, past any notes."""
    line: list[Printed] = []
    last = first - 1
    for index in range(first, len(moves)):
        move = moves[index]
        ply = board.ply() + len(line)
        if index - last > _MOVES_OF_A_NOTE or (move.stated_ply == 0 and index > first):
            break
        is_the_reply = index == last + 1 and move.number in (None, ply // 2 + 1) and ply % 2 == 1
        if move.stated_ply == ply or is_the_reply:
            line.append(move)
            last = index
    return line


def _legal_plies(text: str, board: chess.Board, line: list[Printed], known: Meanings) -> int:
    """Return how many moves of a line are legal, if a glyph that is not known may be any piece that has none."""
    tokens = []
    for move in line:
        glyph = text[move.offset]
        pattern = move.pattern
        if pattern and re.match(STAND_IN, glyph):
            pieces = [known[glyph]] if glyph in known else sorted(_FIGURINES.keys() - known.values()) or _FIGURINES
            stated = pattern
            pattern = None
            for piece in pieces:
                pattern = stated._replace(piece=piece, alternative=pattern)
        tokens.append(Token(pattern))
    decoding, _ = read_as_written(Position(board.copy()), tokens, Budget(_STEPS_A_LINE))
    return decoding.tokens_read if decoding.tokens_read >= _SHORTEST else 0
