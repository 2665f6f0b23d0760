"""Turns one move into text and back, in every notation and commentary style.

The main module is `registry`, which lists the notations. Each writes a move from its `MoveFacts`, and scans text into a
`MovePattern`, which `core.resolver` matches to the legal moves.

>>> import chess
>>> from viewer.notation.core.position import Position
>>> from viewer.notation.typed_move import find_move
>>> find_move("N-KB3", Position(chess.Board())).uci()
'g1f3'
"""
