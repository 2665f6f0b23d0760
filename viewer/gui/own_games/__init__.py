"""The user's own games in the window: fetching them, "This is me", the score chart, and reviews in the background."""
