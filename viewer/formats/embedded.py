"""The games and positions that a page holds out of sight: in attributes, scripts and the addresses of pictures."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote_plus

import chess

from viewer.game.variants import FEN

_FEN = re.compile(
    rf"(?<![A-Za-z0-9]){FEN}(?:[ _][wb](?:[ _](?:-|[KQkq]{{1,4}})(?:[ _](?:-|[a-h][36])(?:[ _]\d+[ _]\d+)?)?)?)?"
)
has_a_tag = re.compile(r"""\[(?:Event|White|FEN) +\\*["“']""").search
_PIECE = re.compile(r"([a-h][1-8]) (white|black) (king|queen|rook|bishop|knight|pawn)")
_STRING = re.compile(r""""((?>[^"\\\n]|\\.)*+)"|'((?>[^'\\\n]|\\.)*+)'|`([^`]*+)`""", re.DOTALL)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_names_moves = re.compile(r"""(?i)(?:pgn|moves)\w*["']?\s*[:=(]\s*$""").search


def position_in(text: str) -> str:
    """Return the FEN in a link or an attribute, or "" if it has none."""
    found = _FEN.search(unquote_plus(text[:2000])) if "/" in text or "%2" in text else None
    return found[0].replace("_", " ") if found else ""


def position_of_pieces(descriptions: Iterable[str]) -> str:
    """Return the board that these descriptions of pieces make, as FEN, or "".

    Wikipedia draws each piece as a picture, described as "h8 black rook".
    """
    board = chess.BaseBoard(None)
    for found in filter(None, map(_PIECE.fullmatch, descriptions)):
        board.set_piece_at(
            chess.parse_square(found[1]), chess.Piece(chess.PIECE_NAMES.index(found[3]), found[2] == "white")
        )
    return board.board_fen() if board.occupied.bit_count() > 1 else ""


def games_in_script(script: str) -> Iterator[str]:
    """Yield the PGN that stands in a script's string literals. The script is never run."""
    script = re.sub(r"""(["'])\s*\+\s*\1""", "", script) if has_a_tag(script) or "pgn" in script.lower() else ""
    for found in _STRING.finditer(script):
        text = found[found.lastindex or 0]
        is_named = text.lstrip().startswith("1.") and _names_moves(script[max(0, found.start() - 30) : found.start()])
        if (has_a_tag(text) and "1." in text and "<" not in text[:200]) or is_named:
            yield _ESCAPE.sub(_unescaped, text)


def _unescaped(escape: re.Match[str]) -> str:
    """Return the character that a backslash escape stands for."""
    code = escape[1]
    return (
        chr(int(code[1:], 16)).encode("utf-8", "replace").decode()
        if code[1:]
        else {"n": "\n", "r": "", "t": " "}.get(code, code)
    )
