"""Algebraic notation with figurines for letters.

>>> from viewer import write_move
>>> write_move("Nf3", "figurine")
'♘f3'
"""

import chess

from viewer.base.translation import tr_noop
from viewer.notation.algebraic.san import format_san
from viewer.notation.algebraic.scanner import algebraic_scanner
from viewer.notation.core.definition import Needs, Notation

_FIGURINES = dict(zip(chess.PIECE_TYPES, ("", "♘", "♗", "♖", "♕", "♔"), strict=True))

FIGURINE = Notation(
    "figurine",
    tr_noop("Figurine"),
    lambda facts, _: format_san(facts, _FIGURINES),
    algebraic_scanner,
    needs=Needs.TARGET,
)
