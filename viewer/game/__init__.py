"""The game record, its problems, and edits that can be undone.

`record.py` is the main module: a `Game` has tags and a tree of `Node`s, and a `Cursor` gives the position at any of
them.

>>> import chess
>>> from viewer.game.cursor import Cursor
>>> from viewer.game.record import Game, Node
>>> game = Game()
>>> node = Node(game.root, chess.Move.from_uci("e2e4"))
>>> Cursor(game).at(node).board.board_fen()
'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR'
"""
