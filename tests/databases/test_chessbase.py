"""ChessBase's databases and archives, read as the PGN that they were made from."""

import random
import struct
import zipfile
from importlib.util import find_spec

import chess
import pytest

import viewer
from tests.databases.chessbase_writer import BLOCK_BYTES, cbv_archive, database_files, entity_file
from tests.games import IMMORTAL, OPERA, pgn
from viewer.formats.faults import FileFault
from viewer.game import comments
from viewer.game.fingerprint import code_of
from viewer.game.problems import ReadError
from viewer.game.record import Game, Node, game_result, walk
from viewer.reading.databases.chessbase import archive
from viewer.reading.databases.chessbase.codes import BRANCH, ENCODINGS, END_OF_LINE, NULL_MOVE
from viewer.reading.databases.chessbase.faults import ChessBaseFault
from viewer.reading.databases.chessbase.index import ChessBaseIndex
from viewer.reading.databases.files import DatabaseFault, DatabaseFile
from viewer.reading.databases.notices import DatabaseNotice
from viewer.reading.options import Options
from viewer.reading.source import Source

CHESS960 = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/1R3K1R w KQkq - 0 1"
CLUB = viewer.read_text(
    "\n".join(
        [
            pgn(f"{OPERA} 1-0", White="Réti, Richard", Result="1-0", Date="1924.03.??", BlackElo="2400", ECO="C41"),
            pgn("{Start.} 1. e4 $1 $14 c5 ({Or} 1... c6 2. d4 {Solid.}) (1... Nf6) 2. Nf3 (2. c3 d5 (2... e6)) *"),
            pgn(f"{IMMORTAL} 1-0", Result="1-0", Annotator="West", Event="Casual", Site="London", Round="3"),
            pgn("1. e4 -- 2. d4 {A threat.} 2... d5 0-1", Result="0-1", White="Adams"),
            pgn("7... dxe3 8. b8=N Kf7 9. O-O+ *", SetUp="1", FEN="4k3/1P6/8/8/3pP3/8/8/R3K2R b KQ e3 0 7"),
            pgn("1. Qhg1 Ka7 2. Qfd3 *", SetUp="1", FEN="k7/1p6/8/2P5/8/7K/8/3QQQ1Q w - - 0 1"),
            pgn("1. O-O O-O-O 2. Rfe1 Rde8 3. Kf1 *", Variant="Chess960", SetUp="1", FEN=CHESS960),
            pgn("*", White="Nobody"),
        ]
    )
)
needs_numba = pytest.mark.skipif(not find_spec("numba"), reason="Numba is not installed")


def named(files, stem="club"):
    return {stem + suffix: data for suffix, data in files.items()}


def written(folder, files):
    for name, data in named(files).items():
        (folder / name).write_bytes(data)
    return folder / "club.cbh"


def saved(path, data):
    path.write_bytes(data)
    return path


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as stream:
        for name, data in files.items():
            stream.writestr(name, data)
    return path


def opened(path, encoding=None):
    with path.open("rb") as stream:
        return Source(path.name, stream, Options(encoding=encoding)).database


def games_of(database):
    return [database.game(position) for position in range(len(database))]


def shown(games):
    """Each game's known tags, its movetext and its problems."""
    return [
        (
            {name: value for name, value in game.tags.items() if value.strip("?.")},
            viewer.write_game(game).partition("\n\n")[2].split(),
            game.problems,
        )
        for game in games
    ]


def kinds(problems):
    return [problem.message.kind for problem in problems]


def refusal(path):
    with pytest.raises(ReadError) as error:
        opened(path)
    return error.value.kind


def patched(data, offset, new):
    return data[:offset] + new + data[offset + len(new) :]


def promoting_game(seed):
    """A random game with variations, in which pawns run, so that pieces are renumbered often."""
    chance, game, board = random.Random(seed), Game(), chess.Board()
    node = game.root
    while node.depth < 160 and (moves := list(board.legal_moves)):
        favoured = [move for move in moves if board.pawns >> move.from_square & 1 or board.is_castling(move)]
        move = chance.choice(favoured if favoured and chance.random() < 0.4 else moves)
        node = Node(node, move)
        if seed % 2 and chance.random() < 0.05 and moves[0] != move:
            Node(node.parent, moves[0])
        board.push(move)
    return game


@pytest.mark.parametrize("mode", [0, 4, 5])
def test_games_come_through_in_each_encoding(tmp_path, mode):
    games = [*CLUB, *map(promoting_game, range(6))]
    database = opened(written(tmp_path, database_files(games, mode)))
    assert [own[1:] for own in shown(games_of(database))] == [(moves, []) for _, moves, _ in shown(games)]
    assert shown(games_of(database))[: len(CLUB)] == shown(CLUB)
    assert database.problems == []


def test_any_file_opens_the_database_in_any_letter_case_and_none_is_touched(tmp_path):
    files = {suffix.upper(): data for suffix, data in database_files(CLUB).items()} | {".cit": b""}
    files[".Cbp"] = files.pop(".CBP")
    written(tmp_path, files)
    for path in tmp_path.iterdir():
        assert shown(viewer.read_path(path)) == shown(CLUB)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == named(files)


def test_columns_and_comments_agree_with_the_games(tmp_path):
    database = opened(written(tmp_path, database_files(CLUB, notes={2: [(-1, 0x16, (6100).to_bytes(4))]})))
    games = games_of(database)
    assert [database.tags(position) for position in range(len(games))] == [game.tags for game in games]
    for name in {"Unheard", "WhiteTeam", *(name for game in games for name in game.tags)}:
        texts, codes = database.column(name)
        assert [texts[code] for code in codes] == [game.tags.get(name, "") for game in games]
    assert dict(database.comments(range(1, 5))) == {1: ["Start.", "Or", "Solid."], 2: [], 3: ["A threat."]}


@needs_numba
def test_compiled_main_lines_are_those_of_the_games(tmp_path):
    games = [*CLUB, *map(promoting_game, range(30))]
    database = opened(written(tmp_path, database_files(games)))
    lines = database.main_lines(range(1, len(games)))
    assert [row + 1 for row, is_left in enumerate(lines.is_left) if is_left] == [3, 4, 5, 6]
    for row, game in enumerate(games[1:]):
        if not lines.is_left[row]:
            assert lines.moves[lines.starts[row] : lines.starts[row + 1]].tolist() == list(map(code_of, game.moves()))
            assert lines.has_variations[row] == any(len(node.children) > 1 for node in walk(game.root))


def test_each_kind_of_note_is_understood(tmp_path):
    question = b"What now?"
    notes = [
        (-1, 0x16, (366100).to_bytes(4)),
        (-1, 0x24, struct.pack(">IIHBIIHBIIHB", 540000, 3000, 40, 1, 180000, 0, 1000, 0, 0, 0, 1000, 5)),
        (-1, 0x26, b"\0\3" + struct.pack(">BBhBBhBBh", 0, 20, 30, 255, 0, 0, 1, 9, -2)),
        (0, 0x04, bytes([2, 36])),
        (0, 0x05, bytes([4, 34, 36, 3, 0, 99])),
        (0, 0x07, bytes([0, 1, 5, 0])),
        (0, 0x21, struct.pack("<hhh", -35, 0, 22)),
        (1, 0x21, struct.pack("<hhh", -3, 1, 22)),
        (2, 0x09, b"\1\0\1\0\0" + struct.pack("<IHHHH", 300, 10, 1, 0, len(question)) + question + bytes(7)),
        (3, 0x02, b"\0\x2aGood."),
        (3, 0x02, b"\0\x35Gut."),
        (3, 0x02, b"\0\x31Good."),
        (4, 0x13, bytes(6) + b"\x05Tal,M\0\x05Keres\0"),
        (4, 0x1C, b"\0\0\x13https://example.org\0"),
        (4, 0x22, (16).to_bytes(4)),
        (5, 0x18, b"\1"),
        (5, 0x77, b"unknown"),
    ]
    game = opened(written(tmp_path, database_files(CLUB[:1], notes={0: notes}))).game(0)
    root, *moves = walk(game.root)
    assert (game.tags["WhiteClock"], game.tags["TimeControl"]) == ("1:01:01", "40/5400+30:1800")
    assert comments.evaluations_by_ply(root.comments) == {0: (0.3, None), 2: (-1, 2)}
    assert comments.shapes(moves[0].comments) == [("G", chess.E4, chess.E4), ("R", chess.E2, chess.E4)]
    assert comments.times(moves[0].comments) == "took 1:05"
    assert [comments.evaluation(node.comments) for node in moves[:2]] == [(-0.35, None), (-1, 3)]
    assert comments.evaluation_depth(moves[0].comments) == 22
    assert comments.prose(moves[2].comments_before) == "What now?"
    assert moves[3].comments == ("Good.", "Gut.")
    assert moves[4].comments == ("Tal, M - Keres", "https://example.org", "[%mdl 16]")
    assert "opening" in moves[5].comments[0]
    assert kinds(game.problems) == [DatabaseNotice.NOTES_NOT_SHOWN]


def test_the_hints_of_a_training_question_are_counted(tmp_path):
    texts = b"".join(struct.pack("<HHH", 1, 0, len(text)) + text for text in (b"What now?", b"Look left.", b"Develop."))
    note = (2, 0x09, b"\1\0\1\0\0" + struct.pack("<IH", 300, 10) + texts + bytes(7))
    (notice,) = opened(written(tmp_path, database_files(CLUB[:1], notes={0: [note]}))).game(0).problems
    assert notice.is_notice and notice.message == DatabaseNotice.HINTS_NOT_SHOWN(number=1, count=2)


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"\xa4f3 and \xa3xd8+ \xb1", "♘f3 and ♕xd8+ ±"),
        (b"White\x92s \x93plan\x94 cost \xa350", "White’s “plan” cost £50"),
        ("Лучше ".encode("cp1251") + b"\xa5g5", "Лучше ♗g5"),
        ("\ue028f3 für Weiß".encode(), "♘f3 für Weiß"),
        (b"See \x9e\r\nNext", "See [#]\n\nNext"),
    ],
)
def test_text_has_its_letters_and_figurines(tmp_path, data, text):
    games = viewer.read_text(pgn("1. e4 *"))
    database = opened(written(tmp_path, database_files(games, notes={0: [(0, 0x02, b"\0\0" + data)]})))
    assert database.game(0).root.children[0].comments == (text,)


def test_the_encoding_is_guessed_from_all_names(tmp_path):
    names = ["Šarić, Ivan", "Ljubojević, Ljubomir", "Ftáčnik, Ľubomír", "Woźniak, Paweł"]
    files = database_files(viewer.read_text("".join(pgn("1. e4 *", White=white, Black="?") for white in "ABCD")))
    files[".cbp"] = entity_file([name.encode("cp1250") for name in names], 58)
    database = opened(written(tmp_path, files))
    assert (database.tags(0)["White"], database.code_page) == (names[0], "cp1250")


def test_a_given_encoding_is_used_for_names(tmp_path):
    assert opened(written(tmp_path, database_files(CLUB)), "cp1251").tags(0)["White"] == "Rйti, Richard"


def test_what_is_left_out_is_counted_and_later_fields_stay_with_their_games(tmp_path):
    files = database_files(CLUB[:4])
    for offset, new in ((46, b"\x81"), (92, b"\3"), (138 + 27, b"\6"), (138 + 39, b"\0\2\0\0")):
        files[".cbh"] = patched(files[".cbh"], offset, new)
    files[".cbj"] = struct.pack("<3i20x", 1, 8, 3) + struct.pack(">6i", -1, -1, -1, -1, 0, -1)
    files[".cbe"] = entity_file([b"Rooks"], 63)
    database = opened(written(tmp_path, files))
    assert kinds(database.problems) == [
        DatabaseNotice.GAMES_DELETED,
        DatabaseNotice.GUIDING_TEXTS,
        DatabaseNotice.GAMES_WITH_MORE,
    ]
    assert [game.moves() for game in games_of(database)] == [game.moves() for game in CLUB[2:4]]
    assert game_result(database.game(0)).words == "White won by default"
    texts, codes = database.column("WhiteTeam")
    assert [texts[code] for code in codes] == [database.tags(0)["WhiteTeam"], ""] == ["Rooks", ""]


def test_a_database_past_four_gigabytes_takes_its_offsets_from_the_later_records(tmp_path):
    later = struct.pack("<3i20x", 6, 38, 1) + struct.pack(">12xq10xq", 5 << 32, 6 << 32)
    path = written(tmp_path, database_files(CLUB[:1]) | {".cbj": later})
    index = ChessBaseIndex("club", DatabaseFile(path), DatabaseFile(path.with_suffix(".cbj")), is_large=True)
    assert (index.record(0)["notes"], index.field("moves").tolist()) == (5 << 32, [6 << 32])


@pytest.mark.parametrize(
    ("offset", "new", "fault"),
    [
        (40, b"\xaa" * 8, ChessBaseFault.DAMAGED_MOVE),
        (40, bytes([ENCODINGS[0].table.index(END_OF_LINE) + 10]), ChessBaseFault.DAMAGED_MOVE),
        (26, b"\x0d", ChessBaseFault.UNKNOWN_ENCODING),
        (27, b"\0\0\x0a", ChessBaseFault.MOVES_CUT_OFF),
    ],
)
def test_a_damaged_game_is_reported_and_the_others_open(tmp_path, offset, new, fault):
    files = database_files(CLUB)
    first, *others = games_of(opened(written(tmp_path, files | {".cbg": patched(files[".cbg"], offset, new)})))
    assert kinds(first.problems) == [fault]
    assert first.moves()[:6] == ([] if fault is ChessBaseFault.UNKNOWN_ENCODING else CLUB[0].moves()[:6])
    assert shown(others) == shown(CLUB[1:])


@pytest.mark.parametrize("code", [BRANCH, NULL_MOVE])
def test_a_game_past_the_limits_is_cut_short(tmp_path, code):
    byte = ENCODINGS[0].table.index(code)
    moves = bytes((byte + count * (code == NULL_MOVE)) % 256 for count in range(30_000))
    files = database_files(CLUB[:1]) | {".cbg": bytes(27) + (len(moves) + 4).to_bytes(3) + moves}
    assert kinds(opened(written(tmp_path, files)).game(0).problems) == [ChessBaseFault.TOO_LARGE]


def test_a_missing_companion_is_named(tmp_path):
    path = written(tmp_path, database_files(CLUB))
    path.with_suffix(".cbp").unlink()
    database = opened(path)
    assert kinds(database.problems) == [ChessBaseFault.PART_MISSING] and "club.cbp" in str(database.problems[0])
    assert database.game(0).moves() == CLUB[0].moves()
    path.with_suffix(".cbg").unlink()
    assert refusal(path) is DatabaseFault.MISSING_COMPANION


def test_formats_that_cannot_be_read_say_what_to_do(tmp_path):
    noise = random.Random(1).randbytes(3000)
    assert refusal(saved(tmp_path / "a.cbz", noise)) is ChessBaseFault.ENCRYPTED
    assert refusal(saved(tmp_path / "a.2CBH", noise)) is ChessBaseFault.NEWER_FORMAT
    assert refusal(saved(tmp_path / "a.cbv", noise)) is ChessBaseFault.NOT_AN_ARCHIVE
    assert refusal(saved(tmp_path / "a.cbv", cbv_archive({"a.2cbh": b"x"}))) is ChessBaseFault.NEWER_FORMAT
    assert refusal(saved(tmp_path / "a.cbv", cbv_archive({"a.cbh": b"x"}))) is ChessBaseFault.ARCHIVE_LACKS
    assert refusal(written(tmp_path, {".cbh": noise, ".cbg": noise})) is ChessBaseFault.NOT_CHESSBASE
    assert len(list(viewer.read_path(zipped(tmp_path / "b.cbz", {"a.pgn": pgn("1. e4 *")})))) == 1


@pytest.mark.parametrize("is_compiled", [False, pytest.param(True, marks=needs_numba)])
@pytest.mark.parametrize("packing", range(4))
def test_an_archive_opens_and_its_names_lead_nowhere(tmp_path, monkeypatch, packing, is_compiled):
    monkeypatch.setattr(archive, "_COMPILED_FROM_BYTES", 0 if is_compiled else 1 << 30)
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    path = saved(tmp_path / "inner/a.CBV", cbv_archive(named(database_files(CLUB), "..\\Club"), packing))
    database = opened(path)
    assert (shown(games_of(database)), database.problems) == (shown(CLUB), [])
    assert sorted(tmp_path.rglob("*")) == [path.parent, path]


def test_a_zip_archive_may_hold_a_database_or_its_archive(tmp_path):
    files = named(database_files(CLUB), "folder/club")
    assert shown(viewer.read_path(zipped(tmp_path / "a.zip", files | {"readme.txt": "Hello"}))) == shown(CLUB)
    database = opened(zipped(tmp_path / "b.zip", {"a.cbv": cbv_archive(files), "b.cbv": b""}))
    assert (shown(games_of(database)), kinds(database.problems)) == (shown(CLUB), [ChessBaseFault.OTHER_DATABASES])


def test_games_after_a_damaged_block_keep_their_place(tmp_path):
    files = database_files(CLUB[:1])
    moves = files.pop(".cbg")
    files[".cbh"] = patched(files[".cbh"], 47, (BLOCK_BYTES + 26).to_bytes(4))
    data = cbv_archive(named({".cbg": bytes(BLOCK_BYTES) + moves} | files))
    database = opened(saved(tmp_path / "a.cbv", patched(data, 8 + 7 * 173 + 4, b"\x09")))
    assert (shown(games_of(database)), kinds(database.problems)) == (shown(CLUB[:1]), [ChessBaseFault.ARCHIVE_DAMAGED])


def test_a_download_that_was_cut_off_is_said_once_and_at_the_start(tmp_path):
    files = database_files(CLUB)
    archive_bytes = cbv_archive(named({".cbh": files[".cbh"]} | files))
    cut_archive = opened(saved(tmp_path / "a.cbv", archive_bytes[: len(archive_bytes) * 3 // 4]))
    assert kinds(cut_archive.problems) == [ChessBaseFault.ARCHIVE_DAMAGED]
    cut_moves = opened(written(tmp_path, files | {".cbg": files[".cbg"][:100]}))
    assert kinds(cut_moves.problems) == [ChessBaseFault.PART_DAMAGED]


def test_an_archive_that_would_unpack_too_far_is_refused(tmp_path):
    data = patched(cbv_archive(named(database_files(CLUB))), 8 + 136, b"\xff" * 4)
    assert refusal(saved(tmp_path / "a.cbv", data)) is FileFault.UNPACKS_TOO_MUCH


def mutated(chance, data):
    if chance.random() < 0.15:
        return data[: chance.randrange(len(data))]
    for _ in range(chance.choice((1, 3, 20))):
        new = chance.choice((chance.randbytes(1), b"\xff" * 4, bytes(4)))
        data = patched(data, chance.randrange(len(data)), new)
    return data


def try_damaged(folder, seed):
    """Read all of a database with seeded damage, and return how many games it gave."""
    chance = random.Random(seed)
    kinds_of_notes = (2, 3, 4, 5, 7, 9, 0x13, 0x16, 0x18, 0x1C, 0x21, 0x22, 0x24, 0x26)
    notes = [(chance.randrange(-1, 5), kind, chance.randbytes(chance.randrange(40))) for kind in kinds_of_notes]
    files = database_files(CLUB, chance.choice((0, 0, 4, 5)), {0: notes})
    files[".cbj"] = struct.pack("<3i20x", 11, 120, 2) + bytes(240)
    if seed % 4 == 0:
        path = saved(folder / "a.cbv", mutated(chance, cbv_archive(named(files))))
    elif seed % 8 == 1:
        path = saved(folder / "a.zip", mutated(chance, zipped(folder / "a.zip", named(files)).read_bytes()))
    else:
        suffix = chance.choice([".cbh", ".cbg", ".cbg", *files])
        path = written(folder, files | {suffix: mutated(chance, files[suffix])})
    try:
        database = opened(path)
    except ReadError:
        return 0
    if database is None:  # a zip archive that has lost its signature or its names
        return 0
    games, everything = games_of(database), range(len(database))
    assert all(map(viewer.write_game, games))
    assert all(len(database.column(name).codes) == len(games) for name in ("White", "Date", "FEN", "GameTitle"))
    assert all(position in everything for position, _ in database.comments(everything))
    if find_spec("numba"):
        lines = database.main_lines(everything)
        for row in (~lines.is_left).nonzero()[0]:
            moves = lines.moves[lines.starts[row] : lines.starts[row + 1]].tolist()
            assert moves == list(map(code_of, games[row].moves()))
    return len(games)


def test_seeded_damage_gives_games_or_a_message(tmp_path):
    assert sum(try_damaged(tmp_path, seed) for seed in range(100)) > 400
