import gzip
import re
import signal
import subprocess
import sys
import time
from datetime import date

import pytest

import viewer
from tests.fetching.server import HOUR, PLAYER, STUDY, Played, Services
from tests.programs import SCORESHEET
from viewer.base import limits
from viewer.base.work import finish
from viewer.cli.main import main
from viewer.library.fetching import client, growing_file
from viewer.library.fetching.faults import FetchError, FetchFault
from viewer.library.fetching.fetch import fetch
from viewer.library.fetching.progress import FetchProgress
from viewer.library.fetching.requests import LICHESS, parse_request
from viewer.library.fetching.resume_points import fetched_folder

ON_LICHESS = f"lichess:{PLAYER}"
ON_CHESSCOM = f"chesscom:{PLAYER}"
both_services = pytest.mark.parametrize("source", [ON_LICHESS, ON_CHESSCOM])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.pgn"


def run(source, path, **options):
    progress = FetchProgress()
    finish(fetch(parse_request(source), path, progress, **options))
    return progress


def fault(source, path, **options):
    with pytest.raises(FetchError) as raised:
        run(source, path, **options)
    return raised.value.kind


def numbers(path):
    return [int(number) for number in re.findall(rb'(?:org/game|game/live/)(\d+)"', path.read_bytes())]


def delete(path, number):
    games = re.split(r"(?=\[Event )", path.read_text("utf-8"))
    path.write_text("".join(game for game in games if not re.search(rf'(game0*|live/){number}"', game)), "utf-8")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (" Lichess:@North_77 ", "PLAYER lichess:North_77"),
        ("chess.com:North_77", "PLAYER chesscom:North_77"),
        ("North_77", "PLAYER lichess:North_77"),
        ("https://lichess.org/@/North_77/all", "PLAYER lichess:North_77"),
        ("https://www.chess.com/de/member/North_77/", "PLAYER chesscom:North_77"),
        ("lichess.org/abcdEFGH/black#12", "GAME lichess:abcdEFGH"),
        ("https://lichess.org/abcdEFGHwxyz", "GAME lichess:abcdEFGH"),
        ("https://lichess.org/study/abcdEFGH", "STUDY lichess:abcdEFGH"),
        ("https://www.chess.com/analysis/game/daily/12?tab=review&username=ab", "GAME chesscom:daily/12"),
    ],
)
def test_names_and_links(text, meant):
    request = parse_request(text, LICHESS)
    assert f"{request.subject.name} {request}" == meant


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("North_77", FetchFault.NOT_UNDERSTOOD),
        ("https://lichess.org.example/abcdEFGH", FetchFault.NOT_UNDERSTOOD),
        ("https://lichess.org/training", FetchFault.NOT_UNDERSTOOD),
        ("lichess:../account", FetchFault.BAD_NAME),
        ("https://www.chess.com/game/live/12", FetchFault.GAME_WITHOUT_PLAYER),
    ],
)
def test_what_is_no_request(text, kind):
    with pytest.raises(FetchError) as raised:
        parse_request(text)
    assert raised.value.kind is kind


@both_services
def test_a_later_run_adds_only_the_new_games_and_asks_for_little(services, path, source):
    services.play(60)
    assert run(source, path).added == 60
    before = path.read_bytes()
    assert (run(source, path).added, path.read_bytes()) == (0, before)
    services.play(5)
    services.requests.clear()
    assert run(source.lower(), path).added == 5
    assert numbers(path) == list(range(1, 66))
    assert path.read_bytes().startswith(before)
    asked = [request[1] for request in services.requests]
    assert f"since={services.games[59].time}" in asked[0] or [each[-7:] for each in asked[1:]] == ["2025/04"]
    games = viewer.read_text(path.read_text("utf-8"))
    assert (len(games), [game.problems for game in games if game.problems]) == (65, [])


def test_a_cut_stream_keeps_the_whole_games_and_resumes(services, path):
    services.play(30, hours_apart=0)  # all begun in one millisecond
    services.cut_after = 12
    assert fault(ON_LICHESS, path) is FetchFault.BROKEN
    assert numbers(path) == list(range(1, 13))
    assert (run(ON_LICHESS, path).added, numbers(path)) == (18, list(range(1, 31)))


def test_a_cut_month_keeps_the_months_before_it(services, path):
    services.play(40)
    services.canned = [None, None, (200, {"Content-Length": 999, "Connection": "close"}, '{"games": [')]
    assert fault(ON_CHESSCOM, path) is FetchFault.BROKEN
    assert numbers(path) == list(range(1, 20))
    run(ON_CHESSCOM, path)
    assert numbers(path) == list(range(1, 41))


def stalled(services, path, after):
    services.stall_after = after
    progress = FetchProgress()
    work = fetch(parse_request(ON_LICHESS), path, progress)
    while progress.added + progress.waiting < after:
        next(work)
    return work


def test_cancel_during_silence_keeps_what_came_and_no_second_fetch_runs_meanwhile(services, path):
    services.play(20)
    work = stalled(services, path, after=7)
    assert (fault(ON_LICHESS, path), len(services.requests)) == (FetchFault.BUSY, 1)
    work.close()
    assert numbers(path) == list(range(1, 8))
    run(ON_LICHESS, path)
    assert numbers(path) == list(range(1, 21))


def test_a_save_by_another_during_the_fetch_is_kept(services, path, monkeypatch):
    services.play(5)
    path.write_bytes(b'[Event "Old"]\n\n1. e4 *\n')
    saved = b'[Event "Saved meanwhile"]\n\n1. d4 *\n'
    copy = growing_file.shutil.copyfileobj

    def copy_and_be_overtaken(*arguments):
        copy(*arguments)
        monkeypatch.setattr(growing_file.shutil, "copyfileobj", copy)
        path.write_bytes(saved)

    monkeypatch.setattr(growing_file.shutil, "copyfileobj", copy_and_be_overtaken)
    run(ON_LICHESS, path)
    assert (path.read_bytes().startswith(saved), numbers(path)) == (True, [1, 2, 3, 4, 5])


def test_a_game_that_ends_after_later_ones_is_not_missed(services, path):
    services.play(6)
    services.games[1].status = "started"
    services.games[2].status = "aborted"
    run(ON_LICHESS, path)
    assert fault("lichess.org/game0002", path) is FetchFault.UNFINISHED
    delete(path, 5)
    services.games[1].status = "mate"
    run(ON_LICHESS, path)
    assert numbers(path) == [1, 4, 6, 2]
    run(ON_LICHESS, path)
    assert f"since={services.games[5].time}" in services.requests[-1][1]


def test_a_game_that_chesscom_lists_late_is_not_missed(services, path):
    services.play(3)
    run(ON_CHESSCOM, path)
    services.games.append(Played(4, services.games[-1].time - HOUR))
    services.games.append(Played(5, services.games[-1].time, "bughouse"))
    assert (run(ON_CHESSCOM, path).without_moves, numbers(path)) == (1, [1, 2, 3, 4])


def test_a_missing_month_is_told_and_asked_for_again(services, path):
    services.play(45)
    services.canned = [None, None, (404,)]
    assert run(ON_CHESSCOM, path).missing_months == ["2025/02"]
    run(ON_CHESSCOM, path)
    assert sorted(numbers(path)) == list(range(1, 46))


@both_services
def test_a_deleted_game_stays_away_but_an_older_copy_or_a_new_file_is_filled(services, path, source):
    services.play(5)
    run(source, path)
    backup = path.read_bytes()
    services.play(5)
    run(source, path)
    delete(path, 8)
    assert run(source, path).added == 0
    path.write_bytes(backup)
    assert (run(source, path).added, numbers(path)) == (5, list(range(1, 11)))
    path.unlink()
    assert run(source, path).added == 10


@both_services
def test_a_file_that_was_rewritten_and_moved_gets_no_doubles(services, path, source):
    services.play(8)
    run(source, path)
    moved = path.with_name("moved.pgn")
    assert main(["convert", str(path), "--to", "long", "-o", str(moved)]) == 0
    services.play(1)
    assert run(source, moved).added == 1
    for record in fetched_folder().glob("*.json"):
        record.write_text("{")
    assert (run(source, moved).added, numbers(moved)) == (0, list(range(1, 10)))


@both_services
def test_recent_games_first_and_the_older_ones_later(services, path, source):
    services.play(25)
    run(source, path, since=date(2025, 2, 1))
    assert numbers(path) == list(range(20, 26))
    run(source, path)
    assert sorted(numbers(path)) == list(range(1, 26))


@pytest.mark.parametrize(
    ("link", "source"),
    [("lichess.org/game0024", ON_LICHESS), (f"chess.com/game/live/24?username={PLAYER}", ON_CHESSCOM)],
)
def test_one_game_by_its_link_leaves_no_gap_before_it(services, path, link, source):
    services.play(25)
    assert (run(link, path).added, run(link, path).added, numbers(path)) == (1, 0, [24])
    run(source, path)
    assert sorted(numbers(path)) == list(range(1, 26))


def test_a_chapter_and_then_its_study(services, path):
    run(f"lichess.org/study/{STUDY}/chapter2", path)
    assert (run(f"lichess.org/study/{STUDY}", path).added, run(f"lichess.org/study/{STUDY}", path).added) == (2, 0)
    names = [game.tags["ChapterName"] for game in viewer.read_text(path.read_text("utf-8"))]
    assert names == ["Chapter 2", "Chapter 1", "Chapter 3"]


def test_chapters_without_links_are_known_again(services, path):
    services.canned = [(200, {}, '[Event "A"]\n\n1. e4 *\n\n[Event "B"]\n\n1. d4 *\n')] * 2
    assert [run(f"lichess.org/study/{STUDY}", path).added for _ in range(2)] == [2, 0]


@pytest.mark.parametrize(
    "old",
    [
        b"",
        b"\n",
        b'\xef\xbb\xbf[Event "A"]\r\n\r\n1. e4 *\r\n',
        b'[Event "K\xf6ln"]\n\n1. e4',
        b'[Event "A"]\n\n1. e4 {never closed',
        b'[Event "A"]\n\n1. e4 ; to the end',
    ],
)
def test_the_files_own_bytes_stay(services, path, old):
    services.play(3)
    path.write_bytes(old)
    run(ON_LICHESS, path)
    data = path.read_bytes()
    assert data.startswith(old)
    assert data.count(b"\r\n") == (data.count(b"\n") if b"\r" in old else 0)
    assert len(list(viewer.read_path(path))) == 3 + bool(old.strip())


@pytest.mark.parametrize(
    ("name", "old"),
    [
        ("a.pgn", b"A letter, and no game at all."),
        ("a.pgn", gzip.compress(b'[Event "A"]\n\n1. e4 *\n')),
        ("a.pgn", '[Event "A"]\n\n1. e4 *\n'.encode("utf-16")),
        ("a.docx", b""),
    ],
    ids=["text", "packed", "utf-16", "suffix"],
)
def test_another_kind_of_file_is_refused_before_any_request(services, tmp_path, name, old):
    path = tmp_path / name
    path.write_bytes(old)
    assert (fault(ON_LICHESS, path), path.read_bytes(), services.requests) == (FetchFault.NOT_PGN, old, [])


@pytest.mark.parametrize(
    ("source", "canned", "kind"),
    [
        ("lichess:nobody", None, FetchFault.NO_PLAYER),
        ("chesscom:nobody", None, FetchFault.NO_PLAYER),
        ("lichess.org/abcdEFGH", None, FetchFault.NO_GAME),
        (f"chess.com/game/live/9?username={PLAYER}", None, FetchFault.NO_GAME),
        ("lichess.org/study/abcdEFGH", (403,), FetchFault.NO_STUDY),
        (ON_CHESSCOM, (403,), FetchFault.CONTACT_WANTED),
        (ON_LICHESS, (503,), FetchFault.REFUSED),
        (ON_LICHESS, (200, {}, "<html>\n"), FetchFault.BAD_ANSWER),
        (ON_LICHESS, (200, {}, '{"id": "ab'), FetchFault.BROKEN),
        (ON_CHESSCOM, (200, {}, "[]"), FetchFault.BAD_ANSWER),
        (f"lichess.org/study/{STUDY}", (200, {}, "<html>"), FetchFault.BAD_ANSWER),
        (ON_CHESSCOM, (200, {}, " " * 2000), FetchFault.TOO_LARGE),
    ],
    ids=range(12),
)
def test_a_failure_is_named_and_makes_no_file(services, path, monkeypatch, source, canned, kind):
    monkeypatch.setattr(limits, "FETCHED_BYTES", 1000)
    services.canned = [canned]
    assert (fault(source, path), path.exists()) == (kind, False)


def test_after_a_429_nothing_is_asked_for_a_minute_even_by_a_new_run(services, path):
    services.canned = [(429,)]
    for _ in range(2):
        progress = FetchProgress()
        work = fetch(parse_request(ON_LICHESS), path, progress)
        while not progress.pause:
            next(work)
        work.close()
        assert (30 < progress.pause <= 60, len(services.requests)) == (True, 1)


def test_the_fetch_goes_on_after_the_pause_but_not_for_ever(services, path, monkeypatch):
    monkeypatch.setattr(client, "PAUSE_SECONDS", 0.1)
    services.play(2)
    services.canned = [(429, {"Retry-After": 1})]
    assert run(ON_LICHESS, path).added == 2
    assert services.requests[1][0] - services.requests[0][0] > 0.9
    services.canned = [(429,)] * 9
    assert (fault(ON_LICHESS, path), len(services.canned)) == (FetchFault.TOO_MANY_REQUESTS, 5)


def test_a_redirect_is_followed_only_within_the_service(services, path):
    services.play(1)
    with Services(1) as other:
        services.canned = [(301, {"Location": f"{other.address}/game/export/game0001"})]
        assert (fault("lichess.org/game0001", path), other.requests) == (FetchFault.LED_ELSEWHERE, [])
    services.canned = [(301, {"Location": "/game/export/game0001?pgnInJson=true"})]
    assert run("lichess.org/game0001", path).added == 1


def test_the_stand_in_must_be_given_as_documented(services, path, monkeypatch):
    monkeypatch.setenv(client.SERVER_VARIABLE, services.address.replace("//", "//name@"))
    assert (fault(ON_LICHESS, path), services.requests) == (FetchFault.BAD_SERVER, [])


def test_only_chesscom_is_given_the_contact(services, path):
    run(ON_CHESSCOM, path)
    run(ON_CHESSCOM, path, contact="me@example.org")
    run(ON_LICHESS, path, contact="me@example.org")
    agents = [agent.removeprefix(f"Scoresheet/{viewer.__version__}") for _, _, agent in services.requests]
    assert agents == [f" (username: {PLAYER})", " (contact: me@example.org)", ""]
    assert fault(ON_CHESSCOM, path, contact="a\r\nX: b") is FetchFault.BAD_CONTACT


def test_the_command_and_its_exit_status(services, path, capsys):
    services.play(9)
    services.cut_after = 4
    statuses = [main(["fetch", source, "-o", str(path)]) for source in (ON_LICHESS, ON_LICHESS, "lichess:nobody")]
    assert statuses == [1, 0, 2]
    assert capsys.readouterr().err.splitlines() == [
        "scoresheet: The connection to Lichess broke. Fetch again to get the rest.",
        "Added 4 games to mine.pgn.",
        "Added 5 games to mine.pgn.",
        "scoresheet: Lichess has no player called nobody.",
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_command_that_is_ended_resumes(services, path, name):
    services.play(10)
    services.stall_after = 6
    with subprocess.Popen([*SCORESHEET, "fetch", ON_LICHESS, "-o", path], stderr=subprocess.PIPE, text=True) as process:
        while not path.exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(getattr(signal, name))
        assert "Traceback" not in process.stderr.read()
    run(ON_LICHESS, path)
    assert numbers(path) == list(range(1, 11))
