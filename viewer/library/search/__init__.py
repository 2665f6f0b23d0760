"""Filters and sorts games by their tags, comments and positions. The main module is `tag_index`."""
