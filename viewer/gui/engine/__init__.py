"""Runs a chess engine and shows its lines, evaluation bar and graph. The main module is `live_analysis.py`."""
