import csv
import io
import re
import subprocess
import sys

import pytest

import viewer
from tests.games import ANNOTATED, OPERA, pgn, random_game
from tests.programs import SCORESHEET, program
from viewer.base import limits
from viewer.cli.main import main

CLUB = "\n".join(
    [
        pgn("1. e4 1-0", White="Réti, Richard", Black="Tal", Result="1-0", Date="1924.03.01", Event="New York"),
        pgn("1. d4 1-0", White="Tal", Black="RETI", Result="1-0", Date="1960.??.??"),
        pgn("1. c4 0-1", White="Adams", Black="Reti", Result="0-1", Date="1925.01.01"),
    ]
)


@pytest.fixture
def run(capsysbinary, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, text=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        try:
            status = main(list(arguments))
        except SystemExit as stop:
            status = stop.code
        out, error = capsysbinary.readouterr()
        return status, out.decode(), error.decode()

    return run


def test_convert(run):
    assert run("convert", "--to", "descriptive", "--format", "moves", text="e4 e5 Nf3") == (0, "P-K4 P-K4 N-KB3\n", "")
    assert run("convert", "--language", "de", "--format", "text", text="e4 e5 Nf3")[1] == "1. e4 e5 2. Sf3\n"


def test_problems_go_to_standard_error_and_the_rest_is_written(run):
    status, out, error = run("convert", text=pgn("1. e4 Qh8 *"))
    assert (status, error.startswith('<stdin>:6:7: "Qh8" is illegal'), "Qh8" in out) == (1, True, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ("convert", "missing.pgn"),
        ("fen", "."),
        ("convert", "--to", "x"),
        ("list", "--result", "won"),
        ("convert", "--encoding", "rot13"),
        ("explain", "e4", "--fen", "x"),
        ("convert", "-o", "no/folder.pgn"),
        ("--wrong",),
    ],
)
def test_wrong_usage_and_unreadable_files(run, arguments):
    status, out, error = run(*arguments, text="e4")
    assert (status, out) == (2, "")
    assert "Traceback" not in error


def test_a_missing_file_spares_the_others(run, tmp_path):
    (tmp_path / "a.pgn").write_text(pgn("1. e4 *"))
    assert run("convert", "missing", "a.pgn", "--format", "moves")[:2] == (2, "e4\n")


def test_a_file_cannot_steer_the_terminal(run):
    assert "\x1b" not in run("convert", text=pgn("1. e4 \x1b[2J *"))[2] + run("list", text=pgn("*", White="\x1b[2J"))[1]


def test_fen(run):
    assert run("fen", "--ply", "1", text="e4 e5")[1] == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n"
    assert run("fen", "--board")[:2] == (0, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\n")
    assert run("fen", "--ply", "3", text="e4 e5")[0] == 1


def test_explain(run):
    assert run("explain", "e4", "-/+")[1] == "Pawn to e4\nBlack won by default\n"
    assert run("explain", "exd6", "e.p.")[1] == "Pawn on the e-file captures the piece on d6 en passant\n"
    assert run("explain", "P-K4", "K-Q2", "--fen", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1")[1] == "Pawn to e4\nKing to d7\n"
    assert run("explain", "hello")[0] == 1


@pytest.mark.parametrize(
    ("flags", "numbers"),
    [
        ("--player reti", "123"), ("--player RÉTI --result won", "13"), ("--player reti --result lost", "2"),
        ("--year 1920-1929", "13"), ("--event york", "1"), ("--result 0-1", "3"), ("--player nobody", ""),
    ],
)  # fmt: skip
def test_list_and_convert_choose_the_same_games(run, flags, numbers):
    assert "".join(line[0] for line in run("list", *flags.split(), text=CLUB)[1].splitlines()) == numbers
    assert run("convert", "--format", "moves", *flags.split(), text=CLUB)[1].split() == [
        ("e4", "d4", "c4")[int(n) - 1] for n in numbers
    ]


def test_list_sorts(run):
    assert run("list", "--sort", "White", text=CLUB)[1].splitlines()[0] == "3\tAdams\tReti\t0-1\t1925.01.01\tClub match"
    assert run("list", "--sort", "date", "--reverse", text=CLUB)[1][0] == "2"


def test_the_output_may_be_the_input(run, tmp_path):
    path = tmp_path / "a.pgn"
    path.write_text(ANNOTATED)
    path.chmod(0o640)
    mode = path.stat().st_mode
    assert run("convert", "a.pgn", "-o", "a.pgn", "--to", "iccf")[0] == 0
    assert ("5254" in path.read_text(), path.stat().st_mode, [each.name for each in tmp_path.iterdir()]) == (
        True,
        mode,
        ["a.pgn"],
    )


def test_an_output_is_not_replaced_by_nothing(run, tmp_path):
    (tmp_path / "letter.txt").write_text("Dear all")
    assert run("convert", "letter.txt", "-o", "letter.txt")[0] == 1
    assert run("convert", "missing", "-o", "letter.txt")[0] == 2
    assert (tmp_path / "letter.txt").read_text() == "Dear all"


def test_add_opening_finds_a_transposition_and_keeps_existing_tags(run):
    assert '[ECO "B90"]' in run("convert", "--add-opening", text="Nf3 c5 e4 a6 Nc3 d6 d4 cxd4 Nxd4 Nf6")[1]
    out = run("convert", "--add-opening", text=pgn("1. e4 c5 *", ECO="Z99"))[1]
    assert '[ECO "Z99"]' in out
    assert '[Opening "Sicilian' in out


def test_many_games_keep_their_order_and_their_lines(tmp_path):
    path = tmp_path / "many.pgn"
    path.write_text("\n".join(pgn("1. e4 *" if number != 700 else "1. Ke2 *", Round=number) for number in range(900)))
    done = subprocess.run([*SCORESHEET, "convert", path], capture_output=True, text=True)
    assert re.findall(r'Round "(\d+)', done.stdout) == list(map(str, range(900)))
    assert done.stderr.startswith(f"{path}:{700 * 8 + 7}:4: ")


def test_a_closed_pipe_ends_it_quietly(tmp_path):
    (tmp_path / "many.pgn").write_text(pgn(OPERA + " *") * 2000)
    with subprocess.Popen(
        [*SCORESHEET, "convert", tmp_path / "many.pgn"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


HOSTILE = pgn("1. e4 {<script>x</script>} e5 *", White="<b>x</b>", Black="=1+1")


def test_text_stays_text_in_csv_and_html(run):
    first = next(
        csv.DictReader(io.StringIO(run("convert", "--format", "csv", "--commentary", "plain", text=HOSTILE)[1]))
    )
    assert (first["White"], first["Black"], first["Move"], first["Commentary"]) == (
        "<b>x</b>",
        "'=1+1",
        "e4",
        "Pawn to e4",
    )
    page = run("convert", "--format", "html", text=HOSTILE)[1]
    assert "&lt;b&gt;x&lt;/b&gt;" in page
    assert page.count("<script") == 1  # the board's
    assert not re.search(r'(?:src|href)="[^#]', page)


def test_a_pdf_needs_no_display(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("QT_QPA_PLATFORM")
    subprocess.run(
        [*SCORESHEET, "convert", "--to", "figurine", "-o", tmp_path / "a.pdf"],
        input=(HOSTILE + ANNOTATED).encode(),
        check=True,
    )
    done = subprocess.run([program("pdftotext"), tmp_path / "a.pdf", "-"], capture_output=True, text=True)
    assert done.stderr == ""
    assert all(text in done.stdout for text in ("<b>x</b>", "♘", "Takes the centre"))
    assert done.stdout.count("\f") == 1


def test_without_a_display_the_window_says_so(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    done = (
        subprocess.run(SCORESHEET, capture_output=True, text=True)
        if sys.platform == "linux"
        else pytest.skip("Linux only")
    )
    assert (done.returncode, "no display" in done.stderr) == (2, True)


def test_pgn_extract_and_scid_read_our_pgn_without_complaint(tmp_path, display):
    games = [random_game(seed) for seed in (1, 2, 4, 5)] + viewer.read_text(
        ANNOTATED + pgn("1. P-K4 {a {b}} (=) P-K4 +/-", **{"White ACPL": 2})
    )
    path = tmp_path / "ours.pgn"
    path.write_text("\n".join(map(viewer.write_game, games)), "utf-8")
    assert max(map(len, path.read_text("utf-8").split("\n\n")[1].splitlines())) < 80
    done = subprocess.run([program("pgn-extract"), "-s", path], capture_output=True, text=True)
    assert (done.stderr, [game.moves() for game in viewer.read_text(done.stdout)]) == (
        "",
        [game.moves() for game in games],
    )
    (tmp_path / "read.tcl").write_text(f"puts [sc_base import [sc_info clipbase] {{{path}}}]; exit")
    assert subprocess.run(
        [program("tkscid"), tmp_path / "read.tcl"], capture_output=True, text=True, timeout=60
    ).stdout.split() == ["6", "{}"]


@pytest.mark.parametrize("notation", ["descriptive", "insight", "long"])
def test_spelling_while_reading_gives_what_the_api_writes(run, notation):
    wrong_marks = pgn("1. e4+ e5 2. Qh5 Nc6 3. Qf7 Kxf7 (3... Kf7#) 4. Bc4 *")
    pinned = pgn("1. e4 e5 2. Nc3 Bb4 3. d3 d6 4. Nd5 *")
    text = "\n".join([ANNOTATED, wrong_marks, pinned, *(viewer.write_game(random_game(seed)) for seed in range(4))])
    expected = "\n".join(viewer.write_game(game, notation) for game in viewer.read_text(text))
    assert run("convert", "--to", notation, text=text)[1] == expected


def test_an_opening_has_its_name_in_full(run):
    out = run("convert", "--add-opening", text="d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 Ne4")[1]
    assert '[Opening "Queen\'s Gambit Declined: Lasker Defense"]' in out


def test_a_filter_on_the_input_itself_says_what_it_drops_and_never_drops_all(run, tmp_path):
    path = tmp_path / "a.pgn"
    path.write_text(CLUB, "utf-8")
    status, _, error = run("convert", "a.pgn", "--player", "nobody", "-o", "a.pgn")
    assert (status, "matches none of its 3 games" in error, path.read_text("utf-8")) == (1, True, CLUB)
    status, _, error = run("convert", "a.pgn", "--player", "tal", "-o", "a.pgn")
    assert (status, "dropped 1 of the 3 games" in error, path.read_text("utf-8").count("[Event")) == (0, True, 2)


def test_letters_that_would_be_lost_stop_a_conversion_in_place(run, tmp_path):
    path = tmp_path / "a.pgn"
    path.write_bytes(CLUB.encode("latin-1"))
    status, _, error = run("convert", "a.pgn", "--encoding", "utf-8", "-o", "a.pgn")
    assert (status, "a.pgn:2:10:" in error, path.read_bytes()) == (2, True, CLUB.encode("latin-1"))


@pytest.mark.parametrize("command", [("list",), ("fen",), ("convert", "--format", "moves")])
def test_the_games_before_one_that_is_too_large_are_printed(run, monkeypatch, tmp_path, command):
    monkeypatch.setattr(limits, "GAME_BYTES", 1000)
    (tmp_path / "a.pgn").write_text(pgn("1. e4 *") * 50 + pgn("{" + "long " * 200_000 + "} *"))
    status, out, error = run(*command, "a.pgn")
    assert (status, len(out.splitlines()), "larger than the limit" in error) == (2, 50, True)
    assert (run("convert", "a.pgn", "-o", "b.pgn.gz")[0], len(list(viewer.read_path("b.pgn.gz")))) == (2, 50)


def test_book_rewrites_the_moves_and_nothing_else(run, tmp_path):
    (tmp_path / "a.txt").write_text(
        text := "A TRAP\n\n  1. P-K4     P-K4\n  2. Kt-KB3   P-Q3\n\nOr 2...Kt-QB3, not 2...Q-Q5.\n"
    )
    status, out, error = run("book", "a.txt", "--language", "de")
    assert out == "A TRAP\n\n  1. e4       e5\n  2. Sf3      d6\n\nOr 2...Sc6, not 2...Q-Q5.\n"
    assert (status, error.startswith("a.txt:6:20:")) == (1, True)
    assert (run("book", "a.txt", "-o", "a.txt")[0], (tmp_path / "a.txt").read_text()) == (2, text)
