"""Reads ChessBase's databases (`.cbh` with its companions) and archives (`.cbv`). Start with `database.py`."""
