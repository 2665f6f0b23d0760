"""The compiled replay, with its cache of spellings, writes exactly what the plain path does."""

import random
from functools import cache

import chess
import pytest

import viewer
from tests.games import ANNOTATED
from viewer.cli import conversion
from viewer.game.record import Game, Node
from viewer.library.search.filters import Filter
from viewer.notation.core.definition import Needs
from viewer.notation.registry import NOTATIONS
from viewer.reading.options import Options
from viewer.reading.source import Source
from viewer.writing.bulk_spelling import spelt_games
from viewer.writing.style import Style

GAMES = 60
REPLAYED = [notation.id for notation in NOTATIONS.values() if notation.needs is not Needs.POSITION]


def seeded_game(seed):
    """Pawn moves are favoured, for promotions and captures in passing; every third game has variations and notes."""
    pick = random.Random(seed)
    game = Game()
    game.tags = {"White": f"Player {seed}", "Result": pick.choice(["*", "1-0"])}

    def play(node, board, plies):
        for _ in range(plies):
            moves = list(board.legal_moves)
            if not moves:
                return
            weights = [30 if board.is_castling(move) or board.is_en_passant(move) else 1 for move in moves]
            weights = [
                weight * (4 if board.piece_type_at(move.from_square) == chess.PAWN else 1)
                for weight, move in zip(weights, moves, strict=True)
            ]
            move, other = pick.choices(moves, weights, k=2)
            parent, node = node, Node(node, move)
            if seed % 3 == 0 and pick.random() < 0.06 and other != move:
                node.comments, node.nags = ("A note.",), (1,)
                branch = board.copy(stack=False)
                branch.push(other)
                play(Node(parent, other), branch, 4)
            board.push(move)

    play(game.root, chess.Board(), pick.randrange(140))
    return viewer.write_game(game)


@cache
def pgn():
    odd = '[Event "Odd"]\n\n1. e4 e5 2. Ngf3 Nc6 3. Bb5+ *\n\n[Event "Illegal"]\n\n1. e4 e5 2. Ke3 *\n\n'
    return "\n".join([odd, ANNOTATED, *map(seeded_game, range(GAMES))])


def converted(format, style, is_replayed, wanted=Filter(), text=None):  # noqa: B008
    job = conversion.Job(format, style, wanted, False, False, None, 0)
    source = Source.of_text("games", text or pgn(), Options())
    batches = (batch._replace(is_replayed=is_replayed) for batch in conversion._batches(source, None))
    return [game for batch in batches for game in job._convert_batch(source.reader, batch)]


def test_nearly_all_of_these_games_are_replayed():
    source = Source.of_text("games", pgn(), Options())
    assert sum(game is not None for block in source.blocks() for game in spelt_games(block, Style())) > GAMES


@pytest.mark.parametrize("notation", REPLAYED)
def test_each_notation_is_written_as_by_the_plain_path(notation):
    assert converted("pgn", Style(notation), True) == converted("pgn", Style(notation), False)


@pytest.mark.parametrize(
    ("format", "style"), [("text", Style("plain", commentary_language="de")), ("moves", Style("long", "fr"))]
)
def test_other_formats_and_languages_too(format, style):
    assert converted(format, style, True) == converted(format, style, False)


def test_a_filter_holds():
    wanted = Filter(result="1-0")
    games = converted("pgn", Style(), True, wanted)
    assert games == converted("pgn", Style(), False, wanted) and 0 < len(games) < GAMES
