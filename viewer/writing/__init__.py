"""Writes games as PGN, text, HTML, CSV and the blocks of a page, books as HTML and EPUB, and positions as SVG.

`formats.py` lists the formats of games, and the `Speller` of `style.py` gives each move in the chosen notation.

For a page, a game or a book becomes paragraphs and figures (`blocks.py`). The blocks come one at a time and the
typesetter holds one page, so memory does not grow with a game. It sets plain text with formats, and no HTML. A web
page's moves carry their positions, so its script knows no rules of chess.

>>> import viewer
>>> from viewer.writing.style import Style
>>> from viewer.writing.text import write_moves
>>> write_moves(viewer.read_text("1. e4 Nf6")[0], Style("long", "de"))
'e2-e4 Sg8-f6\\n'
"""
