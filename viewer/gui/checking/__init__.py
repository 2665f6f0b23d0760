"""Checking what was read from paper: the doubtful moves, each with its patch of the picture and its rivals."""
