"""The user's own games in the window: fetching them, "This is me", the score chart, and reviews in the background.

`gui/state/review_queue.py` gives the engine a copy of each game, and applies the result as an edit when no modal
dialog is open and the moves are still the same. The journal keeps finished reviews, and `reviews.json` names the
games that wait, by their place and a checksum of their tags. It and the resume points are at format 1.
"""
