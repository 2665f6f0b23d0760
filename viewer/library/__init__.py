"""A collection: games with lasting ids, their order, edits, history, search and saving."""
