import pytest

import viewer
from tests.games import one
from viewer.game.record import line_from
from viewer.notation.commentary.mark_words import marks_in_words, marks_text
from viewer.notation.commentary.phrasebook import commentary_languages
from viewer.writing.style import Style
from viewer.writing.text import write_text

NAGS = range(1, 147)


@pytest.mark.parametrize("language", commentary_languages())
def test_every_nag_has_its_own_words(language):
    assert len(set(marks_in_words(tuple(NAGS), language))) == len(NAGS)
    assert "$" not in marks_text(tuple(NAGS), reads_back=True, language=language)


def test_an_even_nag_is_whites_and_an_odd_one_blacks():
    assert marks_in_words((26, 71, 37)) == [
        "White has more space",
        "Black's king is exposed",
        "Black holds the initiative",
    ]
    assert marks_in_words((27,), "de") == ["Schwarz hat mehr Raum"]
    assert marks_text((37, 141, 250)) == " ↑ ∇ $250"


@pytest.mark.parametrize(
    "style",
    [Style(), Style("descriptive"), *(Style("plain", commentary_language=code) for code in commentary_languages())],
)
def test_marks_in_words_read_back(style):
    for nag in NAGS:
        game = one(f"1. e4 ${nag} e5 (1... c5 ${nag}) 2. Nf3 $1 ${nag} *")
        (read,) = viewer.read_text(write_text(game, style))
        assert (viewer.write_game(read), read.problems) == (viewer.write_game(game), []), write_text(game, style)


def test_marks_in_words_read_back_from_a_table():
    (read,) = viewer.read_text(viewer.write_game(one("1. e4 $1 $26 e5 $71 *"), format="csv"))
    assert [node.nags for node in line_from(read.root)] == [(1, 26), (71,)]
