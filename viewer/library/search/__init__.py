"""Filtering and sorting by tags."""
