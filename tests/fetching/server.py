"""A stand-in for Lichess and chess.com on this computer, which answers as their API documents say.

`python -m tests.fetching.server` runs it on its own, and prints how to point Scoresheet at it.
"""

import argparse
import json
import random
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import chess

PLAYER = "North_77"
STUDY = "study001"
HOUR = 3600 * 1000
FIRST_TIME = 1_735_732_800_000  # noon on 1 January 2025
OPENINGS = [
    ("B20", "Sicilian Defense", "e4 c5"),
    ("B90", "Sicilian Defense: Najdorf Variation", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6"),
    ("C50", "Italian Game", "e4 e5 Nf3 Nc6 Bc4"),
    ("C60", "Ruy Lopez", "e4 e5 Nf3 Nc6 Bb5"),
    ("C00", "French Defense", "e4 e6 d4 d5"),
    ("B10", "Caro-Kann Defense", "e4 c6"),
    ("D30", "Queen's Gambit Declined", "d4 d5 c4 e6"),
    ("D80", "Grünfeld Defense", "d4 Nf6 c4 g6 Nc3 d5"),
]


@cache
def movetext(number, plies):
    """An opening, and then seeded moves of players who like to capture."""
    chance = random.Random(number)
    board = chess.Board()
    for move in chance.choice(OPENINGS)[2].split():
        board.push_san(move)
    while board.ply() < plies and not board.is_game_over():
        moves = list(board.legal_moves)
        board.push(chance.choices(moves, [20 if board.is_capture(move) else 1 for move in moves])[0])
    return chess.Board().variation_san(board.move_stack)


@dataclass
class Played:
    number: int
    time: int
    status: str = "resign"
    plies: int = 12

    @property
    def id(self):
        return f"game{self.number:04}"

    @property
    def month(self):
        return time.strftime("%Y/%m", time.gmtime(self.time / 1000))

    @property
    def chesscom_link(self):
        return f"https://www.chess.com/game/live/{self.number}"

    def pgn(self, on_lichess=True):
        chance = random.Random(self.number)
        eco, opening, _ = chance.choice(OPENINGS)
        white, black = chance.sample([PLAYER, f"guest{self.number % 37}"], 2)
        result = "*" if self.status == "started" else chance.choices(["1-0", "1/2-1/2", "0-1"], [5, 1, 4])[0]
        tags = {
            "Event": "Rated blitz game" if on_lichess else "Live Chess",
            "Site": f"https://lichess.org/{self.id}" if on_lichess else "Chess.com",
            "Date": time.strftime("%Y.%m.%d", time.gmtime(self.time / 1000)),
            "White": white,
            "Black": black,
            "Result": result,
            "ECO": eco,
        } | ({"Opening": opening} if on_lichess else {"Link": self.chesscom_link})
        head = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
        return f"{head}\n{movetext(self.number, self.plies)} {result}\n"

    def for_lichess(self, query):
        game = {"id": self.id, "createdAt": self.time, "status": self.status}
        return game | ({"pgn": self.pgn() + "\n\n"} if query.get("pgnInJson") == "true" else {})

    def for_chesscom(self):
        game = {"url": self.chesscom_link, "end_time": self.time // 1000}
        return game | ({"rules": "bughouse"} if self.status == "bughouse" else {"pgn": self.pgn(on_lichess=False)})


def chapter(number):
    return (
        f'[Event "Endings: Chapter {number}"]\n[Result "*"]\n[StudyName "Endings"]\n[ChapterName "Chapter {number}"]\n'
        f'[ChapterURL "https://lichess.org/study/{STUDY}/chapter{number}"]\n\n'
        f"{{ A note.\n\nIt has two paragraphs. }}\n{movetext(number, 6)} *\n\n\n"
    )


class Services(ThreadingHTTPServer):
    """Both services, with one player and one study. Its attributes make it misbehave."""

    def __init__(self, games=0, port=0, plies=12):
        super().__init__(("127.0.0.1", port), Handler)
        self.plies = plies
        self.games = []
        self.chapters = 3
        self.requests = []  # each as its time, path and User-Agent
        self.canned = []  # the next answers, each a status, headers and a body; None for a normal one
        self.cut_after = None  # the next stream breaks in the middle of the game after so many
        self.stall_after = None  # the next stream falls silent after so many games
        self.seconds_a_game = 0
        self.closing = threading.Event()
        self.play(games)

    @property
    def address(self):
        return f"http://127.0.0.1:{self.server_port}"

    def play(self, count, hours_apart=40):
        for _ in range(count):
            when = self.games[-1].time + hours_apart * HOUR if self.games else FIRST_TIME
            self.games.append(Played(len(self.games) + 1, when, plies=self.plies))

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        server = self.server
        agent = self.headers.get("User-Agent", "")
        server.requests.append((time.monotonic(), self.path, agent))
        address = urlsplit(self.path)
        self.query = dict(parse_qsl(address.query))
        canned = server.canned.pop(0) if server.canned else None
        if canned:
            return self.answer(*canned)
        if address.path.startswith("/pub/") and not re.search(r"(contact|username): \S", agent):
            return self.answer(403)
        routes = {
            rf"(?i)/api/games/user/{PLAYER}": self.stream_games,
            r"/game/export/(\w{8})": self.one_game,
            rf"/api/study/{STUDY}(?:/chapter(\d))?\.pgn": self.study,
            rf"/pub/player/{PLAYER.lower()}/games/archives": self.months,
            rf"/pub/player/{PLAYER.lower()}/games/(\d{{4}}/\d\d)": self.month,
        }
        for pattern, route in routes.items():
            found = re.fullmatch(pattern, address.path)
            if found:
                return route(*found.groups())
        return self.answer(404)

    def answer(self, status, headers=None, body=""):
        data = body.encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(data)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def chunk(self, data):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def stream_games(self):
        server = self.server
        since = int(self.query.get("since", 1356998400070))
        if since < 1356998400070 or self.headers["Accept"] != "application/x-ndjson":
            return self.answer(400)
        games = [game for game in server.games if game.time >= since]
        games = [game for game in games if game.status != "started" or self.query.get("ongoing") == "true"]
        games.sort(key=lambda game: game.time, reverse=self.query.get("sort") != "dateAsc")
        cut_after, stall_after = server.cut_after, server.stall_after
        server.cut_after = server.stall_after = None
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for sent, game in enumerate(games):
            line = json.dumps(game.for_lichess(self.query), ensure_ascii=False).encode() + b"\n"
            self.chunk(line[:100])
            if sent == stall_after:
                server.closing.wait()
            if sent in (cut_after, stall_after):
                self.close_connection = True
                return None
            self.chunk(line[100:])
            time.sleep(server.seconds_a_game)
        return self.chunk(b"")

    def one_game(self, id):
        games = [game for game in self.server.games if game.id == id]
        self.answer(200, body=json.dumps(games[0].for_lichess(self.query))) if games else self.answer(404)

    def study(self, number):
        self.answer(200, body="".join(map(chapter, [int(number)] if number else range(1, self.server.chapters + 1))))

    def months(self):
        base = f"https://api.chess.com/pub/player/{PLAYER.lower()}/games/"
        self.answer(200, body=json.dumps({"archives": sorted({base + game.month for game in self.server.games})}))

    def month(self, month):
        games = [game.for_chesscom() for game in self.server.games if game.month == month]
        time.sleep(self.server.seconds_a_game * len(games))
        self.answer(200, body=json.dumps({"games": games}))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--cut-after", type=int, metavar="N", help="break Lichess's first stream after N games")
    parser.add_argument("--busy", action="store_true", help="answer the first request with 429")
    arguments = parser.parse_args()
    with Services(arguments.games, arguments.port, plies=40) as server, suppress(KeyboardInterrupt):
        server.seconds_a_game = 1 / 20  # Lichess's rate without a login
        server.cut_after = arguments.cut_after
        server.canned = [(429,)] if arguments.busy else []
        print(f"Start Scoresheet with SCORESHEET_FETCH_SERVER={server.address}")
        print(f"The player is {PLAYER}, and the study is lichess.org/study/{STUDY}. Ctrl+C ends this.", flush=True)
        while True:
            time.sleep(1)


if __name__ == "__main__":
    main()
