"""The notations that name squares after the pieces, from each player's side."""
