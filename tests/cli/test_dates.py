import subprocess

import pytest

from tests.programs import SCORESHEET
from viewer.game.dates import date_in_cell, date_of

TAGS = [
    '[Date "2018-11-20"]',
    '[Date "2018.06.05"]\n[UTCDate "2001.01.01"]',
    '[UTCDate "2017.08.30"]',
    '[UTCDate "2018.07.01"]\n[Date "????.??.??"]',
    '[Date "3.9.2018"]',
    '[Date "2018/10/2"]',
    '[Date "01/02/2019"]',
    "",
]


@pytest.fixture
def run(tmp_path):
    file = tmp_path / "games.pgn"
    file.write_text("".join(f'[White "P{n}"]\n[Result "1-0"]\n{tags}\n\n1. e4 1-0\n\n' for n, tags in enumerate(TAGS)))
    return lambda command, *flags: subprocess.check_output([*SCORESHEET, command, file, *flags], text=True)


def test_dates_in_any_form_are_listed_in_their_order(run):
    dates = [line.split("\t")[4] for line in run("list", "--sort", "date").splitlines()]
    assert dates == [
        "2017.08.30",
        "2018.06.05",
        "2018.07.01",
        "2018.09.03",
        "2018.10.02",
        "2018.11.20",
        "01/02/2019",
        "?",
    ]


def test_the_year_may_come_from_the_utc_date_and_the_tags_stay(run):
    assert [line.split("\t")[1] for line in run("list", "--year", "2000-2017").splitlines()] == ["P2"]
    converted = run("convert", "--year", "2000-2017")
    assert converted.count("[White ") == 1
    assert '[UTCDate "2017.08.30"]' in converted
    assert '[Date "2018-11-20"]' in run("convert")


def test_the_compiled_scanner_finds_the_same_years():
    pytest.importorskip("numba")
    import numpy as np

    from viewer.reading.compiled.scanner import YEAR, scan

    games = [f'[Result "1-0"]\n{tags}\n\n1. e4 1-0\n\n'.encode() for tags in TAGS]
    starts = np.cumsum([0, *map(len, games)], dtype=np.int64)
    facts, _ = scan(b"".join(games), starts)
    assert facts[:, YEAR].tolist() == [2018, 2018, 2017, 2018, 2018, 2018, 2019, 0]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("9 March 1924", "1924.03.09"),
        ("21/3/1924", "1924.03.21"),
        ("1924-3", "1924.03.??"),
        ("1924.3.??", "1924.03.??"),
        ("3/9/1924", "3/9/1924"),
        ("3.21.1924", "3.21.1924"),
        ("1924.??.??", "1924.??.??"),
    ],
)
def test_a_tag_and_a_cell_are_read_alike(typed, shown):
    assert date_of({"Date": typed}) == shown
    assert (date_in_cell(typed, day_first=None) or typed) == shown


def test_only_a_cell_holds_a_count_of_days():
    assert date_in_cell("19245", day_first=None) == "1952.09.08"
    assert date_of({"Date": "19245"}) == "19245"
