"""Adds games from Lichess and chess.com to a PGN file.

`requests.py` reads what the user asks for, and `fetch.py` carries it out. `lichess.py` and `chesscom.py` know the two
services, `client.py` their hosts and limits, `growing_file.py` the user's file, and `resume_points.py` where to go on.

`library/fetching/` asks for a player's games oldest first, so what has come has no gap. It runs httpx2 on a private
event loop, so that Cancel works while a service is silent. Each batch replaces the file by its own bytes and the new
games, which an open tab takes as growth. The links in the file's tags prevent doubles. A stored resume point counts
only while its game is in the file, and never passes a game that is still being played. The tests set
`SCORESHEET_FETCH_SERVER`, so none reaches a real service.
"""
