"""Text without tags: lists of moves, pasted games and books."""
