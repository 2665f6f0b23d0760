"""Detailed commentary, followed by what the move does. Every remark is computed from the position.

>>> from viewer import write_move
>>> import chess
>>> write_move("Nc7", "insight", board=chess.Board("r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1"))
"White's knight moves from d5 to c7, giving check. It forks the king on e8 and the rook on a8."
"""

from collections.abc import Iterator

import chess

from viewer.base.translation import tr_noop
from viewer.notation.commentary.detailed import format_detailed
from viewer.notation.commentary.sentence_scanner import sentence_scanner
from viewer.notation.core.definition import Letters, Notation
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.pattern import Check
from viewer.notation.core.position import VALUES

_PLIES_FOR_A_THREEFOLD = 8


def _pieces_in_words(board: chess.Board, squares: chess.Bitboard) -> str:
    """Name the pieces on these squares, the most valuable first."""
    ordered = sorted(chess.scan_forward(squares), key=lambda square: -VALUES[board.piece_type_at(square)])
    names = [
        f"the {chess.piece_name(board.piece_type_at(s) or chess.PAWN)} on {chess.SQUARE_NAMES[s]}" for s in ordered
    ]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _threatened_by(board: chess.Board, attacker: chess.Square) -> chess.Bitboard:
    """Return the enemy pieces, pawns aside, that `attacker` can take and that are worth more or undefended."""
    colour = bool(board.color_at(attacker))
    worth = VALUES[board.piece_type_at(attacker)]
    reach = board.attacks_mask(attacker) & (board.pin_mask(colour, attacker) | board.kings)
    return sum(
        1 << square
        for square in chess.scan_forward(reach & board.occupied_co[not colour] & ~board.pawns)
        if VALUES[board.piece_type_at(square)] > worth or not board.is_attacked_by(not colour, square)
    )


def _pins(board: chess.Board, colour: chess.Color) -> set[chess.Square]:
    """Return the squares of a side's pieces that are pinned to its king."""
    return {square for square in chess.scan_forward(board.occupied_co[colour]) if board.is_pinned(colour, square)}


def _mates_in_one(board: chess.Board) -> bool:
    """Tell whether the side to move has a mate in one."""
    for move in list(board.legal_moves):
        board.push(move)
        mate = board.is_checkmate()
        board.pop()
        if mate:
            return True
    return False


def _recaptures(facts: MoveFacts) -> bool:
    """Tell whether a move captures the piece that has just captured."""
    board = facts.board
    if not facts.victim or not board.move_stack or board.peek().to_square != facts.target:
        return False
    previous = board.pop()
    was_capture = board.is_capture(previous)
    board.push(previous)
    return was_capture


def _tactics(facts: MoveFacts, after: chess.Board) -> Iterator[str]:
    """Yield a clause for each fork, pin, discovered attack and mate threat of a move."""
    before = facts.board
    mover = facts.board.turn
    forked = _threatened_by(after, facts.landing)
    if forked.bit_count() > 1:
        yield f"forks {_pieces_in_words(after, forked)}"
    pinned = sum(1 << square for square in _pins(after, not mover) - _pins(before, not mover))
    if pinned:
        yield f"pins {_pieces_in_words(after, pinned)} to the king"
    stayed = before.occupied_co[mover] & after.occupied_co[mover] & ~(1 << facts.landing) & ~after.kings
    for square in chess.scan_forward(stayed):
        uncovered = _threatened_by(after, square) & ~before.attacks_mask(square) & ~after.kings
        if uncovered:
            attacker = _pieces_in_words(after, 1 << square)
            yield f"discovers an attack by {attacker} on {_pieces_in_words(after, uncovered)}"
    if not after.is_check() and not after.is_stalemate():
        passed = after.copy(stack=False)
        passed.push(chess.Move.null())
        if _mates_in_one(passed):
            yield "threatens mate in one"


def remarks(facts: MoveFacts) -> Iterator[str]:
    """Yield clauses on what a move does, each of which can follow "It"."""
    board = facts.board
    if not facts.move:
        return
    if _recaptures(facts):
        yield "recaptures"
    if board.is_check():
        yield "escapes the check"
    if board.legal_moves.count() == 1:
        yield "is the only legal move"
    board.push(facts.move)
    after = board.copy(stack=False)
    # Three occurrences take eight quiet plies, so most moves never pay for the count.
    repeats = board.halfmove_clock >= _PLIES_FOR_A_THREEFOLD and board.is_repetition(3)
    board.pop()
    if facts.check is not Check.MATE and board.uci_variant not in ("atomic", "antichess"):
        yield from _tactics(facts, after)
    if repeats:
        yield "brings a threefold repetition"
    if after.is_stalemate():
        yield "gives stalemate"


def _format(facts: MoveFacts, letters: Letters) -> str:
    """Say a move in the detailed style, with a sentence for each remark."""
    return format_detailed(facts, letters) + "".join(f" It {remark}." for remark in remarks(facts))


INSIGHT = Notation("insight", tr_noop("Insight"), _format, sentence_scanner, commentary=True, formats_irregular=True)
