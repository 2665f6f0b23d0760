"""Adds games from Lichess and chess.com to a PGN file.

`requests.py` reads what the user asks for, and `fetch.py` carries it out. `lichess.py` and `chesscom.py` know the two
services, `client.py` their hosts and limits, `growing_file.py` the user's file, and `resume_points.py` where to go on.
"""
