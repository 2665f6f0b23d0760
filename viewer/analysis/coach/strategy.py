"""Finds remarks on development, the centre, the king, files and pawns."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_FILES, BB_SQUARES, SQUARE_NAMES, Board, Square, scan_forward

from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, Topic, arrows, circles, join_with_and, piece_in_words, side_name
from viewer.game.comments import Shape

_LAST_MOVE_OF_THE_OPENING = 20
_HOME = (chess.BB_RANK_8, chess.BB_RANK_1)  # by colour
_BISHOPS_AT_HOME = chess.BB_FILE_C | chess.BB_FILE_F
_KNIGHTS_AT_HOME = chess.BB_FILE_B | chess.BB_FILE_G
_LONG_DIAGONALS = chess.BB_RAYS[chess.A1][chess.H8] | chess.BB_RAYS[chess.H1][chess.A8]
_FILES_BETWEEN_WINGS = 4
_FEW_PIECES = 4  # on the whole board, kings and pawns aside: an ending


def _remark(words: str, shapes: list[Shape]) -> Remark:
    """Return a positional remark with these words and shapes."""
    return Remark(Topic.POSITION, (words,), shapes)


def strategy(played: PlayedMove) -> Iterator[Remark]:
    """Yield the positional remarks that may apply at any stage of a game."""
    yield from _passed_pawns(played)
    yield from _castling(played)
    yield from _rook(played)
    yield from _doubled_pawns(played)
    yield from _outpost(played)
    yield from _active_king(played)


def opening_play(played: PlayedMove) -> Iterator[Remark]:
    """Yield the remarks on development and the centre for a quiet move in the opening."""
    if (
        played.before.fullmove_number <= _LAST_MOVE_OF_THE_OPENING
        and not played.victim
        and not _is_an_ending(played.after)
    ):
        yield from _development(played)
        yield from _centre(played)


def _is_an_ending(board: Board) -> bool:
    return not board.queens and (board.rooks | board.bishops | board.knights).bit_count() <= _FEW_PIECES


def _rank_for(colour: chess.Color, square: Square) -> int:
    """Return a square's rank from 1 to 8, counted from one side's end of the board."""
    return (square >> 3) + 1 if colour else 8 - (square >> 3)


def _ahead(colour: chess.Color, square: Square, offsets: tuple[int, ...]) -> chess.Bitboard:
    """Return the squares in front of `square`, on the files at these offsets from its own."""
    file = chess.square_file(square)
    files = sum(BB_FILES[file + offset] for offset in offsets if 0 <= file + offset < 8)
    rank = chess.square_rank(square)
    return files & (chess.BB_ALL << 8 * (rank + 1) if colour else (1 << 8 * rank) - 1)


def _passers(board: Board, colour: chess.Color) -> set[Square]:
    """Return the squares of a side's passed pawns."""
    theirs = board.pieces_mask(chess.PAWN, not colour)
    return {pawn for pawn in board.pieces(chess.PAWN, colour) if not _ahead(colour, pawn, (-1, 0, 1)) & theirs}


def _passed_pawns(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the move creates, advances or blocks a passed pawn."""
    after = played.after
    mover = played.mover
    landing = played.landing
    if played.loss_on(landing):
        return
    before = _passers(played.before, mover)
    now = _passers(after, mover)
    is_pushed = played.origin in before and landing in now
    for pawn in now - before - ({landing} if is_pushed else set()):
        if _rank_for(mover, pawn) >= 4 or _is_an_ending(after):
            yield _remark(f"makes a passed pawn on {SQUARE_NAMES[pawn]}", circles("G", [pawn]))
    if is_pushed and _rank_for(mover, landing) == 6:
        goal = chess.square(landing & 7, 7 if mover else 0)
        yield _remark("The passed pawn is two steps from promoting", arrows("G", landing, [goal]))
    elif is_pushed and _rank_for(mover, played.origin) <= 4 <= _rank_for(mover, landing) - 1:
        yield _remark("takes the passed pawn into the enemy's half", circles("G", [landing]))
    stopped = landing + (8 if mover else -8)
    if (
        stopped in _passers(after, not mover)
        and _rank_for(not mover, stopped) >= 5
        and played.before.fullmove_number > _LAST_MOVE_OF_THE_OPENING
    ):
        yield _remark(f"blocks the passed pawn on {SQUARE_NAMES[stopped]}", circles("R", [stopped]))


def _castling(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark on what castling achieves."""
    if not played.castling or played.after.chess960:
        return
    after = played.after
    landing = played.landing
    king = after.king(played.mover)
    other = after.king(not played.mover)
    assert king is not None and other is not None
    other_rooks = after.attacks_mask(landing) & after.rooks & played.own
    if abs((king & 7) - (other & 7)) >= _FILES_BETWEEN_WINGS:
        yield _remark("The kings are now on opposite wings", circles("G", [king]) + circles("R", [other]))
    elif not BB_FILES[landing & 7] & after.pawns & played.own:
        yield _remark(
            f"takes the king to the side and puts the rook on {_file(after, landing)}", circles("G", [king, landing])
        )
    elif other_rooks:
        yield _remark(
            "takes the king out of the centre and connects the rooks", arrows("G", landing, [chess.lsb(other_rooks)])
        )
    else:
        yield _remark(f"gets {side_name(played.mover)}'s king out of the centre", circles("G", [king]))


def _file(board: Board, square: Square) -> str:
    """Name the open or half-open file of a square."""
    return f"the {'half-' if BB_FILES[square & 7] & board.pawns else ''}open {chess.FILE_NAMES[square & 7]}-file"


def _rook(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if a rook takes the seventh rank or an open file."""
    after = played.after
    landing = played.landing
    if played.piece != chess.ROOK or played.loss_on(landing) or played.victim or played.gives_check:
        return
    file = BB_FILES[landing & 7]
    rank = chess.BB_RANKS[landing >> 3]
    reach = after.attacks_mask(landing)
    is_new_file = not file & BB_SQUARES[played.origin] and not file & after.pawns & played.own
    if (
        _rank_for(played.mover, landing) == 7 != _rank_for(played.mover, played.origin)
        and rank & after.pawns & played.theirs
    ):
        yield _remark(
            "brings the rook to the seventh rank", arrows("G", landing, scan_forward(reach & rank & played.theirs))
        )
    elif is_new_file and not _is_an_ending(after):
        farthest = (chess.msb if played.mover else chess.lsb)(reach & file)
        if reach & file & after.rooks & played.own:
            yield _remark(f"doubles the rooks on {_file(after, landing)}", arrows("G", landing, [farthest]))
        elif _rank_for(played.mover, landing) <= 2 and (reach & file).bit_count() > 2:
            verb = "contests" if reach & file & after.rooks else "puts the rook on"
            yield _remark(f"{verb} {_file(after, landing)}", arrows("G", landing, [farthest]))


def _doubled_pawns(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if a recapture doubles the mover's pawns."""
    pawns = BB_FILES[played.landing & 7] & played.after.pawns & played.own
    if (
        played.piece == chess.PAWN
        and played.earlier_captures
        and pawns.bit_count() == 2
        and not played.loss_on(played.landing)
    ):
        words = (
            f"leaves {side_name(played.mover)} with doubled pawns on the {chess.FILE_NAMES[played.landing & 7]}-file"
        )
        yield _remark(words, circles("Y", scan_forward(pawns)))


def _at_home(board: Board, colour: chess.Color) -> chess.Bitboard:
    """Return a side's knights and bishops that stand on their starting squares."""
    return (
        (board.bishops & _BISHOPS_AT_HOME | board.knights & _KNIGHTS_AT_HOME)
        & board.occupied_co[colour]
        & _HOME[colour]
    )


def _development(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the move develops a knight or a bishop."""
    after = played.after
    landing = played.landing
    if not _at_home(played.before, played.mover) & BB_SQUARES[played.origin] or played.before.is_check():
        return
    piece = chess.piece_name(played.piece)
    reach = after.attacks_mask(landing)
    weakest = chess.F7 if played.mover else chess.F2
    centre = list(scan_forward(reach & chess.BB_CENTER))
    if not _at_home(after, played.mover):
        yield _remark(f"brings out {side_name(played.mover)}'s last minor piece", circles("G", [landing]))
    elif played.piece == chess.BISHOP and reach & after.pawns & played.theirs & BB_SQUARES[weakest]:
        yield _remark(f"develops the bishop and aims it at {SQUARE_NAMES[weakest]}", arrows("G", landing, [weakest]))
    elif (
        played.piece == chess.BISHOP and _rank_for(played.mover, landing) == 2 and _LONG_DIAGONALS & BB_SQUARES[landing]
    ):
        yield _remark("puts the bishop on the long diagonal", arrows("G", landing, [landing ^ 63]))
    elif _clears_the_way(played):
        yield _remark(f"develops the {piece} and clears the way for castling", circles("G", [landing]))
    elif played.piece == chess.KNIGHT and centre:
        squares = join_with_and([SQUARE_NAMES[square] for square in centre])
        yield _remark(f"The knight comes out and covers {squares}", arrows("G", landing, centre))
    elif played.piece == chess.KNIGHT and landing & 7 in (0, 7):
        yield _remark(
            "The knight comes out at the edge, where it reaches few squares", circles("Y", scan_forward(reach))
        )


def _clears_the_way(played: PlayedMove) -> bool:
    """Tell whether the move empties the last square between the king and a rook that may castle."""
    king = played.after.king(played.mover)
    assert king is not None
    paths = (chess.between(king, rook) for rook in scan_forward(played.after.clean_castling_rights() & played.own))
    return any(path & BB_SQUARES[played.origin] and not path & played.after.occupied for path in paths)


def _centre(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if a pawn move occupies or challenges the centre, or frees a bishop."""
    after = played.after
    landing = played.landing
    if played.piece != chess.PAWN:
        return
    centre = after.pawns & chess.BB_CENTER
    met = after.attacks_mask(landing) & centre & played.theirs
    if met:
        yield _remark(
            f"challenges {piece_in_words(after, chess.lsb(met))} in the centre", arrows("G", landing, scan_forward(met))
        )
    elif chess.BB_CENTER & BB_SQUARES[landing] and not chess.BB_CENTER & BB_SQUARES[played.origin]:
        own = centre & played.own
        words = (
            "sets two pawns in the centre"
            if own.bit_count() == 2
            else f"gives {side_name(played.mover)} a pawn in the centre"
        )
        yield _remark(words, circles("G", scan_forward(own)))
    elif abs(landing - played.origin) == 8:
        for bishop in scan_forward(_at_home(after, played.mover) & after.bishops):
            if (
                not played.before.attacks_mask(bishop) & ~played.before.occupied
                and after.attacks_mask(bishop) & BB_SQUARES[played.origin]
            ):
                yield _remark(
                    f"opens the way for {piece_in_words(after, bishop)}", arrows("G", bishop, [played.origin])
                )


def _outpost(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if a knight reaches a guarded square from which no pawn can drive it."""
    after = played.after
    landing = played.landing
    if (
        played.piece != chess.KNIGHT
        or played.victim
        or _rank_for(played.mover, landing) not in (5, 6)
        or landing & 7 in (0, 7)
    ):
        return
    guards = after.attackers_mask(played.mover, landing) & after.pawns
    if (
        guards
        and not _ahead(played.mover, landing, (-1, 1)) & after.pawns & played.theirs
        and not played.loss_on(landing)
    ):
        yield _remark(
            "settles the knight on an outpost, where no pawn can drive it off",
            arrows("G", chess.lsb(guards), [landing]),
        )


def _active_king(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the king takes the opposition or comes forward in an ending."""
    after = played.after
    if played.piece != chess.KING or played.before.is_check() or not _is_an_ending(after):
        return
    other = after.king(not played.mover)
    assert other is not None
    faces = abs(other - played.landing) == 16 and not after.occupied & chess.between(other, played.landing)
    if faces and after.pawns and after.occupied == after.pawns | after.kings:
        yield _remark("takes the opposition", circles("G", [played.landing, other]))
    elif (
        after.pawns
        and _rank_for(played.mover, played.origin) == 1 < _rank_for(played.mover, played.landing)
        and 0 < played.landing & 7 < 7
    ):
        yield _remark("brings the king forward for the ending", circles("G", [played.landing]))
