"""Says in plain English what one written move or result means."""

from __future__ import annotations

import chess

from viewer.notation.commentary.plain import PLAIN, check_clause
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.pattern import MovePattern, Wing, files_of, only_square, ranks_of
from viewer.notation.core.position import Position
from viewer.notation.core.regex_parts import DASHES
from viewer.notation.dialect import Ranks, dialect_ranks
from viewer.notation.typed_move import MoveError, TypedMoveFault, find_move, patterns_of

_CASTLINGS = {Wing.KING: "Kingside castling", Wing.QUEEN: "Queenside castling", Wing.EITHER: "Castling"}
_RANKS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def explain(text: str, position: Position | None = None, ranks: Ranks | None = None) -> str:
    """Put a move or a result in English words, or raise MoveError. Without a position, only the spelling counts."""
    text = text.strip()
    score_like = not text[:1].isalpha() or " " in text or text.lower().startswith("draw")
    if score_like and text.translate(dict.fromkeys(map(ord, DASHES), "-")) != "0-0":
        from viewer.notation.core.results import result_of  # its expressions are slow to compile, and rarely needed

        result = result_of(text, position.board.turn if position else None)
        if result:
            return result.words
    if position:
        return PLAIN.write(MoveFacts(position, find_move(text, position, ranks)))
    if len(text) == 3 and text[0] == text[2] == "0" and text[1] in DASHES[1:]:
        return "Kingside castling, or, as a result, forfeit by both players"
    for rank in ranks or dialect_ranks():
        patterns = patterns_of(text, rank)
        if len({dialect.language for dialect in rank}) > 1:  # languages may disagree about a letter
            meanings = list(dict.fromkeys(map(describe, patterns)))
        else:
            pattern = next(patterns, None)
            meanings = [describe(pattern)] if pattern else []
        if meanings:
            return ", or, in another language, ".join(meanings)
    raise MoveError(TypedMoveFault.NO_MOVE_OR_RESULT(text=text))


def describe(pattern: MovePattern) -> str:
    """Say in English what a move pattern states."""
    if pattern.exact is not None:
        dropped = chess.piece_name(pattern.exact.drop or chess.PAWN).capitalize()
        return f"{dropped} dropped on {chess.square_name(pattern.exact.to_square)}" if pattern.exact else "Pass"
    if pattern.castling:
        wing = pattern.castling
        if pattern.rook_path:
            wing = Wing.KING if pattern.rook_path[1] & 7 == 5 else Wing.QUEEN
        return _CASTLINGS[wing] + check_clause(pattern.check)
    action = _relative_action(pattern) if pattern.relative else _absolute_action(pattern)
    promoted = f", promoted to {chess.piece_name(pattern.promotion)}" if pattern.promotion else ""
    text = action + (" en passant" if pattern.en_passant else "") + promoted + check_clause(pattern.check)
    return f"{text}, or {describe(pattern.alternative)}" if pattern.alternative else text


def _absolute_action(pattern: MovePattern) -> str:
    """Say which piece goes where, for a pattern that names squares by coordinates."""
    origin = only_square(pattern.origins)
    target = only_square(pattern.targets)
    kind = pattern.piece or _piece_implied(origin, target)
    piece = chess.piece_name(kind).capitalize() if kind else "Piece"
    victim = chess.piece_name(pattern.victim) if pattern.victim else "piece"
    place = (
        chess.square_name(target)
        if target is not None
        else f"the {chess.FILE_NAMES[files_of(pattern.targets)[0]]}-file"
    )
    if origin is not None:
        goal = f"capture the {victim} on {place}" if pattern.capture else place
        return f"{piece} moves from {chess.square_name(origin)} to {goal}"
    if pattern.origins != chess.BB_ALL and (kind != chess.PAWN or pattern.capture):
        piece += _partial_origin(pattern, target)
    return f"{piece} captures the {victim} on {place}" if pattern.capture else f"{piece} to {place}"


def _piece_implied(origin: chess.Square | None, target: chess.Square | None) -> chess.PieceType | None:
    """Return the knight or pawn that bare coordinates imply, where such a piece could make the move."""
    if origin is None or target is None:
        return None
    if chess.BB_KNIGHT_ATTACKS[origin] & 1 << target:
        return chess.KNIGHT
    files = abs((origin & 7) - (target & 7))
    ranks = (origin >> 3, target >> 3)
    step = abs(ranks[0] - ranks[1]) == 1 and files <= 1 and 0 < ranks[0] < 7
    return chess.PAWN if step or (files == 0 and ranks in ((1, 3), (6, 4))) else None


def _partial_origin(pattern: MovePattern, target: chess.Square | None) -> str:
    """Say what a file or a rank tells of the origin, as in " on the b-file"."""
    if pattern.piece and pattern.piece != chess.PAWN and target is not None:
        alone = chess.BaseBoard.empty()
        alone.set_piece_at(target, chess.Piece(pattern.piece, chess.WHITE))
        origin = only_square(alone.attacks_mask(target) & pattern.origins)
        if origin is not None:
            return f" from {chess.square_name(origin)}"
    files = files_of(pattern.origins)
    if len(files) == 1:
        return f" on the {chess.FILE_NAMES[files[0]]}-file"
    return f" on the {_RANKS[ranks_of(pattern.origins)[0]]} rank"


def _relative_action(pattern: MovePattern) -> str:
    """Say which piece goes where, for a pattern from descriptive notation."""

    def named_piece(piece: chess.PieceType | None, squares: chess.Bitboard, wing: Wing | None) -> str:
        name = (f"{wing.name.lower()}'s " if wing else "") + chess.piece_name(piece or chess.PAWN)
        return name if squares == chess.BB_ALL else f"{name} on {_relative_place(squares)}"

    text = named_piece(pattern.piece, pattern.origins, pattern.wing)
    if pattern.victim:
        text += f" captures a {named_piece(pattern.victim, pattern.targets, pattern.victim_wing)}"
    elif pattern.targets != chess.BB_ALL:
        text += f" to {_relative_place(pattern.targets)}"
    else:
        text += f" advances {('one square', 'two squares')[pattern.advance - 1]}" if pattern.advance else " moves"
    return text[0].upper() + text[1:]


def _relative_place(squares: chess.Bitboard) -> str:
    """Name the squares that a descriptive place means, for White and for Black."""
    files = files_of(squares)
    ranks = ranks_of(squares)
    if len(ranks) > 1:
        return " or ".join(f"the {chess.FILE_NAMES[file]}-file" for file in files)
    if len(files) > 2:
        return f"the mover's {_RANKS[ranks[0]]} rank"
    white, black = (
        " or ".join(chess.square_name(chess.square(file, rank)) for file in files) for rank in (ranks[0], 7 - ranks[0])
    )
    return f"{white} ({black} if Black moves)"


def is_explained(text: str, ranks: Ranks) -> bool:
    """Tell whether a text is a move or a result in the first group of dialects or in translated commentary."""
    try:
        explain(text, None, (ranks[0], *(rank for rank in ranks[1:] if rank[0].is_translation)))
    except MoveError:
        return False
    return True
