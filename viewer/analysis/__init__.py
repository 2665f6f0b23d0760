"""Judges positions and games: opening names, engine analysis, mistakes, accuracy and the coach's remarks.

The main module is `review`, which has an engine (`engine`) evaluate a game and `judgement` grade its moves.

>>> import chess
>>> from viewer.analysis.forcing import best_gain
>>> best_gain(chess.Board("4k3/8/8/3r4/4P3/8/8/4K3 w - - 0 1")).pawns
5
"""
