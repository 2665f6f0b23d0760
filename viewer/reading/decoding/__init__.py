"""The decoder: finds the legal moves that a line of written ones most likely means.

A `Token` is one written move, and `guesses.py` says what it may mean and at what cost. `beam.py` follows the cheapest
readings side by side, and `decoder.py` is the way in. All costs stand in `costs.py`.

`decoder.py` reads the line as written, looks for repairs only if that fails, and keeps those that later moves bear
out. `evidence.py` weighs check marks, material left hanging and aimless moves. `tracing.py` traces the best reading
back; a reading that costs little more gives a move its rivals. A cost is about -ln p.

A token's source says how far it is trusted: a program's move is never read as another, and a user's correction is
never changed. `moves/doubts.py` puts a step's doubt into words.

>>> import chess
>>> from viewer.notation.core.position import Position
>>> from viewer.reading.decoding.decoder import decode
>>> from viewer.reading.decoding.tokens import Token
>>> tokens = [Token.of(text) for text in "e4 e5 Nf8 Nc6 Nxe5 Nxe5".split()]
>>> decoding = decode(Position(chess.Board()), tokens)
>>> [(step.move.uci(), step.kind.name) for step in decoding.steps][1:4]
[('e7e5', 'AS_WRITTEN'), ('g1f3', 'CHANGED'), ('b8c6', 'AS_WRITTEN')]
"""
