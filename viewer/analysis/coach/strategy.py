"""Remarks on development, the centre, the king, files and pawns."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_FILES, BB_SQUARES, SQUARE_NAMES, Board, Square, scan_forward

from viewer.analysis.coach.remark import Remark, Topic, arrows, circles, listed, man_on, side_name
from viewer.analysis.coach.turn import PlayedMove
from viewer.game.comments import Shape

_LAST_MOVE_OF_THE_OPENING = 20
_HOME = (chess.BB_RANK_8, chess.BB_RANK_1)  # by colour
_BISHOPS_AT_HOME, _KNIGHTS_AT_HOME = chess.BB_FILE_C | chess.BB_FILE_F, chess.BB_FILE_B | chess.BB_FILE_G
_LONG_DIAGONALS = chess.BB_RAYS[chess.A1][chess.H8] | chess.BB_RAYS[chess.H1][chess.A8]
_FEW_PIECES = 4  # on the whole board, kings and pawns aside: an ending


def _remark(words: str, shapes: list[Shape]) -> Remark:
    return Remark(Topic.POSITION, (words,), shapes)


def strategy(turn: PlayedMove) -> Iterator[Remark]:
    yield from _passed_pawns(turn)
    yield from _castling(turn)
    yield from _rook(turn)
    yield from _doubled_pawns(turn)
    yield from _outpost(turn)
    yield from _active_king(turn)


def opening_play(turn: PlayedMove) -> Iterator[Remark]:
    if turn.before.fullmove_number <= _LAST_MOVE_OF_THE_OPENING and not turn.victim and not _is_an_ending(turn.after):
        yield from _development(turn)
        yield from _centre(turn)


def _is_an_ending(board: Board) -> bool:
    return not board.queens and (board.rooks | board.bishops | board.knights).bit_count() <= _FEW_PIECES


def _rank_for(colour: chess.Color, square: Square) -> int:
    return (square >> 3) + 1 if colour else 8 - (square >> 3)


def _ahead(colour: chess.Color, square: Square, offsets: tuple[int, ...]) -> chess.Bitboard:
    files = sum(BB_FILES[file] for offset in offsets if 0 <= (file := (square & 7) + offset) < 8)
    rank = square >> 3
    return files & (chess.BB_ALL << 8 * (rank + 1) if colour else (1 << 8 * rank) - 1)


def _passers(board: Board, colour: chess.Color) -> set[Square]:
    theirs = board.pieces_mask(chess.PAWN, not colour)
    return {pawn for pawn in board.pieces(chess.PAWN, colour) if not _ahead(colour, pawn, (-1, 0, 1)) & theirs}


def _passed_pawns(turn: PlayedMove) -> Iterator[Remark]:
    after, mover, landing = turn.after, turn.mover, turn.landing
    if turn.loss_on(landing):
        return
    before, now = _passers(turn.before, mover), _passers(after, mover)
    is_pushed = turn.origin in before and landing in now
    for pawn in now - before - ({landing} if is_pushed else set()):
        if _rank_for(mover, pawn) >= 4 or _is_an_ending(after):
            yield _remark(f"makes a passed pawn on {SQUARE_NAMES[pawn]}", circles("G", [pawn]))
    if is_pushed and _rank_for(mover, landing) == 6:
        goal = chess.square(landing & 7, 7 if mover else 0)
        yield _remark("The passed pawn is two steps from promoting", arrows("G", landing, [goal]))
    elif is_pushed and _rank_for(mover, turn.origin) <= 4 <= _rank_for(mover, landing) - 1:
        yield _remark("takes the passed pawn into the enemy's half", circles("G", [landing]))
    stopped = landing + (8 if mover else -8)
    if (
        stopped in _passers(after, not mover)
        and _rank_for(not mover, stopped) >= 5
        and turn.before.fullmove_number > _LAST_MOVE_OF_THE_OPENING
    ):
        yield _remark(f"blocks the passed pawn on {SQUARE_NAMES[stopped]}", circles("R", [stopped]))


def _castling(turn: PlayedMove) -> Iterator[Remark]:
    if not turn.castling or turn.after.chess960:
        return
    after, landing = turn.after, turn.landing
    king, other = after.king(turn.mover), after.king(not turn.mover)
    assert king is not None and other is not None
    if abs((king & 7) - (other & 7)) >= 4:
        yield _remark("The kings are now on opposite wings", circles("G", [king]) + circles("R", [other]))
    elif not BB_FILES[landing & 7] & after.pawns & turn.own:
        yield _remark(
            f"takes the king to the side and puts the rook on {_file(after, landing)}", circles("G", [king, landing])
        )
    elif twin := after.attacks_mask(landing) & after.rooks & turn.own:
        yield _remark(
            "takes the king out of the centre and connects the rooks", arrows("G", landing, [chess.lsb(twin)])
        )
    else:
        yield _remark(f"gets {side_name(turn.mover)}'s king out of the centre", circles("G", [king]))


def _file(board: Board, square: Square) -> str:
    return f"the {'half-' if BB_FILES[square & 7] & board.pawns else ''}open {chess.FILE_NAMES[square & 7]}-file"


def _rook(turn: PlayedMove) -> Iterator[Remark]:
    after, landing = turn.after, turn.landing
    if turn.piece != chess.ROOK or turn.loss_on(landing) or turn.victim or turn.gives_check:
        return
    file, rank = BB_FILES[landing & 7], chess.BB_RANKS[landing >> 3]
    reach = after.attacks_mask(landing)
    is_new_file = not file & BB_SQUARES[turn.origin] and not file & after.pawns & turn.own
    if _rank_for(turn.mover, landing) == 7 != _rank_for(turn.mover, turn.origin) and rank & after.pawns & turn.theirs:
        yield _remark(
            "brings the rook to the seventh rank", arrows("G", landing, scan_forward(reach & rank & turn.theirs))
        )
    elif is_new_file and not _is_an_ending(after):
        farthest = (chess.msb if turn.mover else chess.lsb)(reach & file)
        if reach & file & after.rooks & turn.own:
            yield _remark(f"doubles the rooks on {_file(after, landing)}", arrows("G", landing, [farthest]))
        elif _rank_for(turn.mover, landing) <= 2 and (reach & file).bit_count() > 2:
            verb = "contests" if reach & file & after.rooks else "puts the rook on"
            yield _remark(f"{verb} {_file(after, landing)}", arrows("G", landing, [farthest]))


def _doubled_pawns(turn: PlayedMove) -> Iterator[Remark]:
    pawns = BB_FILES[turn.landing & 7] & turn.after.pawns & turn.own
    if turn.piece == chess.PAWN and turn.run[1] and pawns.bit_count() == 2 and not turn.loss_on(turn.landing):
        words = f"leaves {side_name(turn.mover)} with doubled pawns on the {chess.FILE_NAMES[turn.landing & 7]}-file"
        yield _remark(words, circles("Y", scan_forward(pawns)))


def _at_home(board: Board, colour: chess.Color) -> chess.Bitboard:
    return (
        (board.bishops & _BISHOPS_AT_HOME | board.knights & _KNIGHTS_AT_HOME)
        & board.occupied_co[colour]
        & _HOME[colour]
    )


def _development(turn: PlayedMove) -> Iterator[Remark]:
    after, landing = turn.after, turn.landing
    if not _at_home(turn.before, turn.mover) & BB_SQUARES[turn.origin] or turn.before.is_check():
        return
    piece, reach = chess.piece_name(turn.piece), after.attacks_mask(landing)
    weakest = chess.F7 if turn.mover else chess.F2
    centre = list(scan_forward(reach & chess.BB_CENTER))
    if not _at_home(after, turn.mover):
        yield _remark(f"brings out {side_name(turn.mover)}'s last minor piece", circles("G", [landing]))
    elif turn.piece == chess.BISHOP and reach & after.pawns & turn.theirs & BB_SQUARES[weakest]:
        yield _remark(f"develops the bishop and aims it at {SQUARE_NAMES[weakest]}", arrows("G", landing, [weakest]))
    elif turn.piece == chess.BISHOP and _rank_for(turn.mover, landing) == 2 and _LONG_DIAGONALS & BB_SQUARES[landing]:
        yield _remark("puts the bishop on the long diagonal", arrows("G", landing, [landing ^ 63]))
    elif _clears_the_way(turn):
        yield _remark(f"develops the {piece} and clears the way for castling", circles("G", [landing]))
    elif turn.piece == chess.KNIGHT and centre:
        squares = listed([SQUARE_NAMES[square] for square in centre])
        yield _remark(f"The knight comes out and covers {squares}", arrows("G", landing, centre))
    elif turn.piece == chess.KNIGHT and landing & 7 in (0, 7):
        yield _remark(
            "The knight comes out at the edge, where it reaches few squares", circles("Y", scan_forward(reach))
        )


def _clears_the_way(turn: PlayedMove) -> bool:
    king = turn.after.king(turn.mover)
    assert king is not None
    paths = (chess.between(king, rook) for rook in scan_forward(turn.after.clean_castling_rights() & turn.own))
    return any(path & BB_SQUARES[turn.origin] and not path & turn.after.occupied for path in paths)


def _centre(turn: PlayedMove) -> Iterator[Remark]:
    after, landing = turn.after, turn.landing
    if turn.piece != chess.PAWN:
        return
    centre = after.pawns & chess.BB_CENTER
    if met := after.attacks_mask(landing) & centre & turn.theirs:
        yield _remark(
            f"challenges {man_on(after, chess.lsb(met))} in the centre", arrows("G", landing, scan_forward(met))
        )
    elif chess.BB_CENTER & BB_SQUARES[landing] and not chess.BB_CENTER & BB_SQUARES[turn.origin]:
        own = centre & turn.own
        words = (
            "sets two pawns in the centre"
            if own.bit_count() == 2
            else f"gives {side_name(turn.mover)} a pawn in the centre"
        )
        yield _remark(words, circles("G", scan_forward(own)))
    elif abs(landing - turn.origin) == 8:
        for bishop in scan_forward(_at_home(after, turn.mover) & after.bishops):
            if (
                not turn.before.attacks_mask(bishop) & ~turn.before.occupied
                and after.attacks_mask(bishop) & BB_SQUARES[turn.origin]
            ):
                yield _remark(f"opens the way for {man_on(after, bishop)}", arrows("G", bishop, [turn.origin]))


def _outpost(turn: PlayedMove) -> Iterator[Remark]:
    after, landing = turn.after, turn.landing
    if (
        turn.piece != chess.KNIGHT
        or turn.victim
        or _rank_for(turn.mover, landing) not in (5, 6)
        or landing & 7 in (0, 7)
    ):
        return
    guards = after.attackers_mask(turn.mover, landing) & after.pawns
    if guards and not _ahead(turn.mover, landing, (-1, 1)) & after.pawns & turn.theirs and not turn.loss_on(landing):
        yield _remark(
            "settles the knight on an outpost, where no pawn can drive it off",
            arrows("G", chess.lsb(guards), [landing]),
        )


def _active_king(turn: PlayedMove) -> Iterator[Remark]:
    after = turn.after
    if turn.piece != chess.KING or turn.before.is_check() or not _is_an_ending(after):
        return
    other = after.king(not turn.mover)
    assert other is not None
    faces = abs(other - turn.landing) == 16 and not after.occupied & chess.between(other, turn.landing)
    if faces and after.pawns and after.occupied == after.pawns | after.kings:
        yield _remark("takes the opposition", circles("G", [turn.landing, other]))
    elif (
        after.pawns
        and _rank_for(turn.mover, turn.origin) == 1 < _rank_for(turn.mover, turn.landing)
        and 0 < turn.landing & 7 < 7
    ):
        yield _remark("brings the king forward for the ending", circles("G", [turn.landing]))
