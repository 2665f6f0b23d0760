import random

import pytest

from tests.library.test_library import opened
from viewer.base.work import finish
from viewer.library.search import columns
from viewer.library.search.tag_index import TagIndex

NAMES = ("White", "Black", "WhiteElo", "ECO")
VALUES = (
    "",
    "a",
    "a\0",
    "Réti",
    "Чигорин",
    'x \\"y\\"',
    "a\\\\",
    "b]",
    "c; d",
    "{e}",
    *("n" * size for size in range(29, 35)),
)
SPELLINGS = ('[{} "{}"]\n',) * 8 + ('[{}  "{}"]\n', '[{} "{}" ]\n', "[{} “{}”]\n", '[{} "{}"] ', '; [{} "{}"]\n', "")


def odd_game(chance):
    tags = [
        chance.choice(SPELLINGS).format(name, chance.choice(VALUES + (chance.randrange(300),) * 16))
        for name in chance.sample(NAMES, len(NAMES))
    ]
    moves = chance.choice(("*", "1. e4 *", '1. e4 {\n[White "quoted"]} *'))
    return f'[Event "{"e" * chance.choice((1, 1, 1, 90, 1100))}"]\n{"".join(tags)}\n\n{moves}\n\n'


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("cp1251", "\r\n"), ("utf-16", "\r")])
def test_columns_hold_what_the_reader_reads(tmp_path, monkeypatch, encoding, line_end):
    monkeypatch.setattr(columns, "_BLOCK_BYTES", 5000)
    chance, path = random.Random(1), tmp_path / "odd.pgn"
    path.write_text("".join(odd_game(chance) for _ in range(1000)), encoding, "replace", line_end)
    library = opened(path)
    assert len(library) == 1000
    for column in finish(TagIndex(library).columns(NAMES)):
        read = [library.tags(number).get(column.name, "") for number in range(1000)]
        assert [column.values.texts[code] for code in column.codes] == read
