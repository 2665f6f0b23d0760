"""Lists the purposes that a move may have when it wins nothing, in the order in which a teacher would name them."""

from __future__ import annotations

from collections.abc import Iterator

from viewer.analysis.coach import contact, king_play, pawn_play, piece_play
from viewer.analysis.coach.opening_play import opening_play
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark
from viewer.analysis.coach.rook_play import rook_play

_PURPOSES = (
    contact.unpinning,
    opening_play,
    piece_play.posts,
    rook_play,
    contact.trade_offers,
    pawn_play.pawn_break,
    pawn_play.pawn_move,
    king_play.king_play,
    pawn_play.advances,
    contact.pressure,
    piece_play.manoeuvres,
    contact.protection,
    contact.king_safety,
    pawn_play.supported_advance,
    pawn_play.wing_advance,
    contact.precautions,
    piece_play.activity,
)
_PURPOSES_OF_A_CHECK = (contact.trade_offers, contact.unpinning, opening_play, piece_play.posts)


def strategy(played: PlayedMove) -> Iterator[Remark]:
    """Yield the positional remarks on a move, the most telling first."""
    yield from king_play.forced_play(played)
    if not played.is_safe:
        yield from pawn_play.pawn_break(played)
        return
    yield from pawn_play.passed_pawns(played)
    if not played.victim and not played.move.promotion:
        for purpose in _PURPOSES_OF_A_CHECK if played.gives_check else _PURPOSES:
            yield from purpose(played)
