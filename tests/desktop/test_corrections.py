import pytest

from viewer.base.folders import corrections_folder
from viewer.desktop.corrections import CorrectionsError, CorrectionsFault, correct, corrections_of, unplaced_corrections
from viewer.formats.plain_text import plain_text
from viewer.reading.options import Correction


def test_a_correction_whose_place_is_missing_outlasts_the_next_one():
    whole, part = plain_text("The first page has e9. The second has d9."), plain_text("The second has d9.")
    whole, part = whole._replace(identity="book"), part._replace(identity="book")
    correct(whole, Correction(19, 21, "e4"))
    correct(part, Correction(15, 17, "d4"))
    assert sorted(corrections_of(whole)) == [(19, 21, "e4"), (38, 40, "d4")]


PAGE = " ".join(f"Sentence number {number} says little." for number in range(60)) + " Then 1. e9 follows at last."
MISPRINT = Correction(PAGE.index("e9"), PAGE.index("e9") + 2, "e4")


@pytest.mark.parametrize(("old", "new"), [("number 3 ", "no. 3 "), ("Then", "And so"), ("follows", "comes")])
def test_a_correction_outlasts_a_changed_word(old, new):
    correct(plain_text(PAGE), MISPRINT)
    changed = PAGE.replace(old, new)
    assert [(changed[start:end], text) for start, end, text in corrections_of(plain_text(changed))] == [("e9", "e4")]


def test_another_book_does_not_get_the_correction():
    correct(plain_text(PAGE), MISPRINT)
    assert corrections_of(plain_text(PAGE.replace("says little", "tells us much more"))) == ()


def test_a_damaged_file_is_named_and_kept():
    text = plain_text(PAGE)
    correct(text, MISPRINT)
    (file,) = corrections_folder().iterdir()
    damaged = file.read_bytes()[:-20]
    file.write_bytes(damaged)
    with pytest.raises(CorrectionsError) as refusal:
        unplaced_corrections(text)
    assert refusal.value.kind is CorrectionsFault.DAMAGED
    correct(text, MISPRINT)
    assert (file.with_suffix(".damaged-1").read_bytes(), corrections_of(text)) == (damaged, (MISPRINT,))


def test_a_file_of_a_later_version_is_left_alone():
    text = plain_text(PAGE)
    correct(text, MISPRINT)
    (file,) = corrections_folder().iterdir()
    file.write_text('{"version": 99}')
    with pytest.raises(CorrectionsError) as refusal:
        correct(text, MISPRINT)
    assert refusal.value.kind is CorrectionsFault.TOO_NEW
    assert (file.read_text(), corrections_of(text)) == ('{"version": 99}', ())
