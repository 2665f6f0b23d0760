import json
from datetime import date, timedelta

import pytest

from viewer.desktop import practice_progress
from viewer.desktop.practice_progress import PracticeProgress, progress_file

FIRST_DAY = date(2027, 3, 1)
PGN = '[FEN "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"]\n\n1. Ra8# *\n'


@pytest.fixture
def answer(monkeypatch):
    def answer(day, is_right, key="a"):
        """Answer on a day, in a run of its own, and return the days until the card is due."""
        monkeypatch.setattr(practice_progress, "today", lambda: day)
        progress = PracticeProgress()
        progress.record(key, PGN, is_right)
        assert progress.save() == ""
        card = PracticeProgress().cards.get(key)
        return card and (card.due - day).days

    return answer


def test_what_was_never_missed_is_not_kept(answer):
    assert answer(FIRST_DAY, True) is None


def test_intervals_grow_and_a_miss_is_due_the_next_day_however_well_it_was_known(answer):
    day = FIRST_DAY
    intervals = [answer(day, False)]
    for _ in range(6):
        day += timedelta(days=intervals[-1])
        intervals.append(answer(day, True))
    assert intervals[0] == 1 and intervals == sorted(set(intervals))
    day += timedelta(days=intervals[-1])
    assert answer(day, True) > 100
    assert [answer(day, False), answer(day, True), answer(day, True)] == [1, 1, 1]


def test_a_clock_that_was_set_back_does_no_harm(answer):
    answer(FIRST_DAY, False)
    assert answer(FIRST_DAY - timedelta(days=400), False) == 1


@pytest.mark.parametrize("text", ["", "{", "[]", '{"version": "1"}', '{"version": 1, "cards": []}', "[" * 100_000])
def test_a_damaged_file_is_copied_before_it_is_replaced(answer, text):
    answer(FIRST_DAY, False)
    progress_file().write_text(text)
    assert "damaged" in PracticeProgress().notice
    assert answer(FIRST_DAY, False) == 1
    assert progress_file().with_name("practice.damaged-1.json").read_text() == text


@pytest.mark.parametrize("damage", [{"due": "soon"}, {"stability": "nan"}, {"difficulty": 0}, {"pgn": 3}])
def test_a_damaged_card_costs_only_itself(answer, damage):
    answer(FIRST_DAY, False, "a")
    answer(FIRST_DAY, False, "b")
    stored = json.loads(progress_file().read_text())
    stored["cards"]["a"] |= damage
    progress_file().write_text(json.dumps(stored))
    progress = PracticeProgress()
    assert (list(progress.cards), "damaged" in progress.notice) == (["b"], True)


def test_a_file_of_a_newer_version_is_never_written(answer):
    answer(FIRST_DAY, False)
    progress_file().write_text('{"version": 2}')
    answer(FIRST_DAY, False)
    assert (progress_file().read_text(), "newer" in PracticeProgress().notice) == ('{"version": 2}', True)
