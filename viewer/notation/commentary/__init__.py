"""The styles that say a move in words."""
