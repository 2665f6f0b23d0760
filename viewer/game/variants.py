"""The position that a game's tags say it starts from."""

from __future__ import annotations

import re
from collections.abc import Mapping

import chess

from viewer.base.messages import Message, MessageError, MessageKind
from viewer.base.translation import tr_noop

# Names for the usual rules, whatever the start or the pace of the game.
_STANDARD = re.compile(
    r"(?:standard|normal|regular|orthodox|classic(?:al)?|illegal|(?:from|custom)?position|setup|custom|thematic|shuffle"
    r"|(?:material|pawn|knight|rook|queen)?odds|handicap|nocastl(?:e|ing)|blindfold|none"
    r"|bullet|lightning|blitz|rapid|daily|correspondence|untimed)?(?:chess|game)?"
)
_CHESS960 = re.compile(r"(?:chess)?(?:960|9lx)|fisc?he?r+(?:andom)?(?:chess|960)?|frc|dfrc|freestyle(?:chess)?|wildfr")
_FEN_FIELDS = 6
_AROUND_A_FEN = " \t?;,.\"'"
FEN = r"(?:[1-8pnbrqkPNBRQK~]{1,16}/){7}[1-8pnbrqkPNBRQK~]{1,16}"


class PositionFault(MessageKind):
    """Why no game could reach a position. The names are those of python-chess's `Status`."""

    MISSING_KING = tr_noop("each side needs a king")
    TOO_MANY_KINGS = tr_noop("a side has more than one king")
    PAWNS_ON_BACKRANK = tr_noop("a pawn stands on the first or last rank")
    OPPOSITE_CHECK = tr_noop("the side that is not to move is in check")
    TOO_MUCH_MATERIAL = tr_noop("a side has more men than its eight pawns could have become")
    IMPOSSIBLE_CHECK = tr_noop("no move could have given this check")
    INVALID_CASTLING_RIGHTS = tr_noop("castling needs the king and the rook on their first squares")
    INVALID_EP_SQUARE = tr_noop("no pawn has just passed the en passant square")


class StartFault(MessageKind):
    """Why the start that a game's tags name cannot be played."""

    UNKNOWN_VARIANT = tr_noop('the variant "{variant}" cannot be played here; its moves are kept as text')
    BAD_FEN = tr_noop("the FEN cannot be read: {reason}")


class StartError(MessageError, ValueError):
    """The tags name a variant or a position that cannot be played."""

    @property
    def tag(self) -> str:
        """The name of the tag that is at fault."""
        return "Variant" if self.kind is StartFault.UNKNOWN_VARIANT else "FEN"


def _squeezed(name: str) -> str:
    """Return a name in lower case with only its letters and digits."""
    return re.sub(r"[\W_]", "", name.lower())


def _rules_of(variant: str) -> tuple[type[chess.Board], bool]:
    """Return the kind of board that a Variant tag names, and whether it castles as in Chess960."""
    squeezed = _squeezed(variant)
    if _STANDARD.fullmatch(squeezed):
        return chess.Board, False
    if _CHESS960.fullmatch(squeezed) or re.fullmatch(r"wild[0-4]|wild8a?", squeezed):
        return chess.Board, True
    from chess.variant import VARIANTS

    without_960 = re.sub(r"(?:chess)?960", "", squeezed)
    for kind in VARIANTS:
        aliases = {_squeezed(alias).removesuffix("chess") for alias in kind.aliases}
        if without_960.removesuffix("chess") in aliases:
            return kind, without_960 != squeezed
    raise StartError(StartFault.UNKNOWN_VARIANT(variant=variant))


def variant_name(board: chess.Board) -> str:
    """Return a value for the Variant tag that gives the rules of this board."""
    name = "" if type(board) is chess.Board else board.aliases[0]
    return f"{name} Chess960".strip() if board.chess960 else name


def start_board(tags: Mapping[str, str]) -> chess.Board:
    """Return a new board at the start of the game. Raises StartError."""
    variant, fen = tags.get("Variant", ""), tags.get("FEN", "").strip(_AROUND_A_FEN)
    if not variant and not fen:
        return chess.Board()
    kind, chess960 = _rules_of(variant)
    board = kind(chess960=chess960)
    if fen:
        try:
            board.set_fen(fen)
        except ValueError as error:
            raise StartError(StartFault.BAD_FEN(reason=str(error))) from None
        board.chess960 = chess960 or _castles_only_in_chess960(board, fen)
        if board.status() & chess.Status.INVALID_EP_SQUARE:
            board.ep_square = None
    return board


def board_by_usual_rules(tags: Mapping[str, str]) -> chess.Board:
    """Return the start of a game as if it had no Variant tag; the usual start if its FEN cannot be read."""
    try:
        return start_board({"FEN": tags.get("FEN", "")})
    except StartError:
        return chess.Board()


def whole_fen(fen: str, tags: Mapping[str, str]) -> str:
    """Return the FEN with the fields that it lacks, as they are understood. One that cannot be read stays as it is."""
    fen = fen.strip(_AROUND_A_FEN)
    fields = fen.split()
    if len(fields) >= _FEN_FIELDS:
        return fen
    try:
        return " ".join((*fields, *start_board(tags).fen().split()[len(fields) :]))
    except StartError:
        return fen


def _castles_only_in_chess960(board: chess.Board, fen: str) -> bool:
    """Return whether the castling rights need Chess960. A stale KQkq in an ordinary position does not."""
    names_files = re.search(r" [wb] \w*[A-Ha-h]", fen) is not None
    is_a_start = board.occupied == chess.Board().occupied
    return (names_files or is_a_start) and board.has_chess960_castling_rights()


def position_faults(board: chess.Board) -> list[Message]:
    """Return why no game could reach this position; empty if one could."""
    status = board.status()
    return [fault() for fault in PositionFault if status & chess.Status[fault.name]]


def seems_upside_down(board: chess.BaseBoard, by_ranks: float = 0) -> bool:
    """Return whether White's pieces stand, on average, more than `by_ranks` higher than Black's."""
    black, white = (
        sum(map(chess.square_rank, chess.scan_forward(men))) / max(1, men.bit_count()) for men in board.occupied_co
    )
    return white - black > by_ranks


def turned_over(board: chess.Board) -> chess.Board:
    """Return the board turned by 180 degrees."""
    return board.transform(lambda men: chess.flip_horizontal(chess.flip_vertical(men)))


def allow_castling(board: chess.Board) -> None:
    """Give the board the right to castle wherever king and rook stand at home."""
    board.castling_rights = chess.BB_CORNERS
    board.castling_rights = board.clean_castling_rights()
