"""Writes and reads the notations that name squares after the pieces, from each player's side.

The main module is `english`; `rank_first` has Spanish, French and Portuguese. Both use `shortest_form` to write a move
and `meaning` to read one.
"""
