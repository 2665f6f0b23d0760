"""Where each game of a file is, and its bytes."""
