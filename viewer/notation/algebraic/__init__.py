"""The notations that name squares by coordinates."""
