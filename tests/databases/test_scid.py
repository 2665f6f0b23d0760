"""Scid's databases, read as the PGN that they were made from."""

import os
import random
import subprocess
import zipfile

import pytest

import viewer
from tests.cli import test_commands
from tests.databases.scid_writer import write_scid
from tests.games import ANNOTATED, IMMORTAL, OPERA, pgn, random_game, san
from tests.programs import program
from viewer.formats.faults import FileFault
from viewer.game.fingerprint import code_of
from viewer.game.problems import ReadError
from viewer.library.index.stored_games import open_games
from viewer.reading.databases.files import DatabaseFault
from viewer.reading.databases.notices import DatabaseNotice
from viewer.reading.databases.scid.database import ScidDatabase
from viewer.reading.databases.scid.faults import ScidFault
from viewer.reading.options import Options

CLUB = "\n".join(
    [
        ANNOTATED,
        pgn(f"{OPERA} 1-0", White="Réti, Richard", Result="1-0", Date="1924.03.??", BlackElo="2400", ECO="C41"),
        pgn(f"{IMMORTAL} {{[%eval #1] Mate.}} 1-0", Result="1-0", Annotator="West", Board="3"),
        pgn("1. e4 -- 2. d4 {A threat.} 2... d5 0-1", Result="0-1", White="Adams"),
        pgn("1... Kd7 2. b8=N+ *", SetUp="1", FEN="4k3/1P6/8/8/8/8/8/R3K2R b KQ - 0 1"),
    ]
)
run = test_commands.run
both_versions = pytest.mark.parametrize("name", ["club.si4", "club.si5"])


def random_games(seeds):
    games = [random_game(seed, 80) for seed in seeds]
    return "\n".join(map(viewer.write_game, games))


def contents(games):
    """Each game's known tags and its movetext."""
    assert [str(problem) for game in games for problem in game.problems] == []
    return [
        ({name: value for name, value in game.tags.items() if value.strip("?.")}, moves.split())
        for game in games
        for moves in [viewer.write_game(game).partition("\n\n")[2]]
    ]


def read(path):
    return list(viewer.read_path(path))


def kinds(problems):
    return [problem.message.kind for problem in problems]


def in_scid(folder, script, *arguments):
    (folder / "script.tcl").write_text(f"{script}\nexit\n")
    subprocess.run([program("tkscid"), folder / "script.tcl", *arguments], check=True, timeout=60)


@both_versions
def test_everything_comes_through_by_any_of_the_files(tmp_path, name):
    write_scid(tmp_path / name, CLUB)
    files = list(tmp_path.iterdir())
    assert len(files) == 3
    for file in files:
        assert contents(read(file)) == contents(viewer.read_text(CLUB))


def test_promotions_en_passant_and_chess960(tmp_path):
    text = random_games(range(18))
    assert contents(read(write_scid(tmp_path / "a.si5", text))) == contents(viewer.read_text(text))


def test_what_scid_writes_is_read_and_it_reads_what_the_tests_write(tmp_path, display):
    text = CLUB + "\n" + random_games(seed for seed in range(18) if seed % 3)  # Scid 4 has no Chess960
    (tmp_path / "in.pgn").write_text(text, "utf-8")
    ours = write_scid(tmp_path / "ours.si4", text)
    script = """
        sc_base import [sc_base create SCID4 [lindex $argv 0]] [lindex $argv 1]
        sc_base close [sc_base current]
        set ours [sc_base open SCID4 [lindex $argv 2]]
        set copy [sc_base create PGN [lindex $argv 3]]
        sc_base copygames $ours dbfilter $copy
        sc_base close $copy
    """
    in_scid(tmp_path, script, tmp_path / "its", tmp_path / "in.pgn", ours.with_suffix(""), tmp_path / "out.pgn")
    expected = viewer.read_text(text)
    assert contents(read(tmp_path / "its.si4")) == contents(expected)
    assert list(map(san, read(tmp_path / "out.pgn"))) == list(map(san, expected))


def test_a_game_that_was_deleted_or_edited_in_scid(tmp_path, display):
    tags = {"EventDate": "2023.12.30", "Date": "2024.01.02", "WhiteUSCF": "1900", "ECO": "B90a1", "Opening": "Sicilian"}
    (tmp_path / "in.pgn").write_text(pgn("1. a3 *") + pgn("1. b3 *") + pgn("1. c3 *", **tags))
    script = """
        set base [sc_base create SCID4 [lindex $argv 0]]
        sc_base import $base [lindex $argv 1]
        sc_base gameflag $base 2 set D
        sc_base gameflag $base 3 set T
        sc_game load 1
        sc_move end
        sc_move addSan e5
        sc_game save 1
        sc_base close $base
    """
    in_scid(tmp_path, script, tmp_path / "its", tmp_path / "in.pgn")
    games = read(tmp_path / "its.si4")
    assert list(map(san, games)) == ["a3 e5", "c3"]
    assert games[1].tags.items() >= (tags | {"ScidFlags": "T"}).items()


def test_scid_5_leaves_out_the_marks_of_the_last_comments(tmp_path):
    text = pgn("1. d4 {One.} d5 2. c4 {Two.} c6 {Three.} (2... e6 {Four.}) 3. Nc3 {Five.} Nf6 *")
    path = write_scid(tmp_path / "a.si5", text)
    moves = path.with_suffix(".sg5").read_bytes().partition(b"One.")[0]
    first, second, rest = moves.split(b"\x0c", 2)
    data = b"\x0c".join([first, second, rest.replace(b"\x0c", b"")]) + b"One.\0Two.\0Three.\0\0Four.\0Five.\0"
    path.with_suffix(".sg5").write_bytes(data)
    assert contents(read(path)) == contents(viewer.read_text(text))


def test_scids_own_drawings_become_arrows_and_squares(tmp_path):
    text = pgn("1. e4 {[%draw arrow,e2,e4,green][%draw full,d5,red] Here.} *")
    (game,) = read(write_scid(tmp_path / "a.si4", text))
    assert game.root.children[0].comments == ("[%cal Ge2e4][%csl Rd5] Here.",)


def test_text_that_is_not_utf8_is_guessed_or_given(tmp_path):
    text = pgn("1. e4 {Очень сильный ход.} *", White="Ботвинник, Михаил", Black="Смыслов, Василий")
    path = write_scid(tmp_path / "a.si4", text, encoding="cp1251")
    assert contents(read(path)) == contents(viewer.read_text(text))
    assert ScidDatabase("a", path, "koi8-r").tags(0)["White"] == "Ботвинник, Михаил".encode("cp1251").decode("koi8-r")


@both_versions
def test_deleted_games_are_left_out_and_counted(tmp_path, name):
    database = ScidDatabase(name, write_scid(tmp_path / name, CLUB, deleted=(0, 2)), None)
    assert [database.tags(game)["White"] for game in range(len(database))] == ["Réti, Richard", "Adams", "North"]
    assert [problem.message for problem in database.problems] == [DatabaseNotice.GAMES_DELETED(count=2, program="Scid")]


@pytest.mark.parametrize("command", [["list"], ["fen"], ["convert"], ["convert", "--player", "nobody", "-o", "a.pgn"]])
def test_deleted_games_fail_no_command_but_damage_does(tmp_path, run, command):
    index = write_scid(tmp_path / "club.si4", CLUB, deleted=(0, 2))
    status, _, error = run(*command, "club.si4")
    assert status == 0 and error.count("2 games are marked as deleted in Scid") == 1
    index.write_bytes(index.read_bytes()[:-1])
    assert run(*command, "club.si4")[0] == 1


def test_a_zipped_database_says_what_to_do(tmp_path):
    with zipfile.ZipFile(tmp_path / "club.zip", "w") as archive:
        archive.write(write_scid(tmp_path / "club.si4", CLUB), "club.si4")
        archive.writestr("readme.txt", "Our games.")
    with pytest.raises(ReadError) as refusal:
        read(tmp_path / "club.zip")
    assert refusal.value.kind is FileFault.ZIPPED_SCID


@both_versions
def test_a_database_without_games(tmp_path, name, run):
    assert run("list", str(write_scid(tmp_path / name, "")))[1] == ""
    assert len(open_games(tmp_path / name, Options())) == 0


@pytest.mark.parametrize("missing", [".si4", ".sn4", ".sg4"])
def test_a_missing_companion_is_named(tmp_path, missing):
    write_scid(tmp_path / "club.si4", CLUB).with_suffix(missing).unlink()
    for file in tmp_path.iterdir():
        with pytest.raises(ReadError) as error:
            read(file)
        assert error.value.message.kind is DatabaseFault.MISSING_COMPANION
        assert f"club{missing}" in str(error.value)


def test_names_in_capitals(tmp_path):
    write_scid(tmp_path / "club.si4", CLUB)
    for file in list(tmp_path.iterdir()):
        file.rename(file.with_name(file.name.upper()))
    assert len(read(tmp_path / "CLUB.SG4")) == 5


@both_versions
def test_a_damaged_game_is_reported_and_the_others_open(tmp_path, name):
    path = write_scid(tmp_path / name, pgn("1. e4 e5 2. d4 *") + pgn("1. c4 *") + pgn("1. Nf3 {Cut off.} *"))
    file = path.with_suffix(f".sg{name[-1]}")
    data = bytearray(file.read_bytes()[:-3])
    data[4] = 0x1F  # the rook on a1 goes to a8
    file.write_bytes(data)
    games = read(path)
    assert list(map(san, games)) == ["e4 e5", "c4", "Nf3"]
    assert [kinds(game.problems) for game in games] == [[ScidFault.BAD_MOVE], [], [ScidFault.GAME_CUT_OFF]]


@both_versions
@pytest.mark.parametrize(
    "command",
    [
        "convert --to descriptive --format moves",
        "convert --format csv --player reti",
        "fen",
        "list --sort white --reverse",
        "list --year 1924 --eco C41",
        "list --position e4",
        "list --text threat",
        "tree --position e4",
    ],
)
def test_a_command_answers_as_for_the_same_games_in_pgn(tmp_path, run, name, command):
    times = 45 if command.startswith(("list", "tree")) else 1  # enough for the compiled search
    write_scid(tmp_path / name, CLUB, times=times)
    (tmp_path / "club.pgn").write_text((CLUB + "\n") * times, "utf-8")
    status, out, error = run(*command.split(), name)
    assert (status, error) == (0, "")
    assert out and out == run(*command.split(), "club.pgn")[1]


def test_a_filtered_conversion_decodes_only_the_games_that_fit(tmp_path, run, monkeypatch):
    write_scid(tmp_path / "club.si4", CLUB)
    decoded, decode = [], ScidDatabase.game
    monkeypatch.setattr(ScidDatabase, "game", lambda self, position: decoded.append(position) or decode(self, position))
    assert run("convert", "club.si4", "--player", "adams", "--format", "moves")[:2] == (0, "e4 -- d4 d5\n")
    assert decoded == [3]


@pytest.mark.skipif(os.name != "posix", reason="makes a symbolic link")
def test_a_link_to_one_file_leads_to_the_others(tmp_path):
    (tmp_path / "link.si4").symlink_to(write_scid(tmp_path / "club.si4", CLUB))
    assert len(read(tmp_path / "link.si4")) == 5


def test_no_command_writes_to_a_database(tmp_path, run):
    write_scid(tmp_path / "club.si4", CLUB)
    os.link(tmp_path / "club.sg4", tmp_path / "link.pgn")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for output in ("club.si4", "club.sn4", "link.pgn", "new.si5"):
        assert run("convert", "club.si4", "--format", "pgn", "-o", output)[0] == 2
    assert run("book", "club.si4")[0] == 2
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def check_the_index_against_the_games(database):
    games = [database.game(position) for position in range(len(database))]
    assert [game.tags for game in games] == list(map(database.tags, range(len(games))))
    for tag in ("White", "Event", "Date", "Result", "BlackElo", "ECO", "Annotator"):
        texts, codes = database.column(tag)
        assert [texts[code] for code in codes] == [game.tags.get(tag, "") for game in games]
    list(database.comments(range(len(games))))
    lines = database.main_lines(range(len(games)))
    for position, game in enumerate(games):
        viewer.write_game(game)
        if not lines.is_left[position]:
            moves = lines.moves[lines.starts[position] : lines.starts[position + 1]]
            assert moves.tolist() == list(map(code_of, game.moves()))
    return lines


@both_versions
def test_the_index_and_the_compiled_decoder_agree_with_the_games(tmp_path, name):
    pytest.importorskip("numba")
    path = write_scid(tmp_path / name, CLUB + "\n" + random_games(range(2, 40, 3)))
    lines = check_the_index_against_the_games(ScidDatabase(name, path, None))
    assert lines.is_left.nonzero()[0].tolist() == [3, 4]  # the null move and the set-up position


@both_versions
def test_seeded_damage_is_refused_or_reported(tmp_path, name):
    pytest.importorskip("numba")
    path = write_scid(tmp_path / name, CLUB + "\n" + random_games([0]))
    whole = {file: file.read_bytes() for file in sorted(tmp_path.iterdir())}
    reported = 0
    for seed in range(int(os.environ.get("FUZZ_ROUNDS", 150))):
        pick = random.Random(seed)
        file = pick.choice(list(whole))
        data = bytearray(whole[file])
        for _ in range(pick.choice((1, 3, 20))):
            at = pick.randrange(len(data))
            data[at : at + pick.choice((0, 1, 1, 1, 1, 2))] = [pick.choice((pick.randrange(16), pick.randrange(256)))]
        file.write_bytes(data[: pick.randrange(len(data))] if pick.random() < 0.15 else data)
        try:
            database = ScidDatabase(name, path, None)
        except ReadError as error:
            assert error.message.kind in (ScidFault.NOT_SCID, ScidFault.OTHER_VERSION)
        else:
            check_the_index_against_the_games(database)
            reported += any(database.game(position).problems for position in range(len(database)))
        file.write_bytes(whole[file])
    assert reported > 30
