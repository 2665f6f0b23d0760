"""Text with tags: where its games start, what their tags say, and the fast path for clean moves."""
