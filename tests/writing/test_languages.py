"""The language of the words that exports add to a game or a book."""

import io

from viewer.reading.options import Options
from viewer.reading.source import Source
from viewer.writing.book_html import book_as_html
from viewer.writing.edition import Edition
from viewer.writing.style import Speller, Style
from viewer.writing.table import game_csv


def test_a_books_web_page_does_not_claim_to_be_english():
    text = "<html><body><p>Weiß beginnt mit 1. e4 e5 2. Nf3 Nc6 und steht gut.</p></body></html>"
    source = Source("buch.html", io.BytesIO(text.encode()), Options())
    list(source.games())
    assert '<html lang="und">' in "".join(book_as_html(Edition(source.book, Style()), "Buch"))


def test_a_table_says_marks_in_the_commentarys_language():
    (game,) = Source("game.pgn", io.BytesIO(b"1. e4 $27 *"), Options()).games()
    assert "(Schwarz " in game_csv(game, Style("san", "en", "plain", "de"), 1)


def test_a_mark_without_a_sign_follows_an_algebraic_move_in_the_commentarys_language():
    (game,) = Source("game.pgn", io.BytesIO(b"1. Nf3 $27 *"), Options()).games()
    speller = Speller(game, Style("san", "de", commentary_language="de"))
    assert speller.marked(game.root.children[0]).startswith("Sf3 (Schwarz ")
