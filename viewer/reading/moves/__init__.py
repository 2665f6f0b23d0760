"""Written moves to legal ones: the search and the repairs, for PGN and prose alike."""
