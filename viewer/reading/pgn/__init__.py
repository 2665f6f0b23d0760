"""Reads PGN: where its games start, their tags, and clean moves by a fast path. The main module is `reader.py`."""
