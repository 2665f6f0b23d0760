"""Games and helpers that many tests share."""

import random

import chess

import viewer
from viewer.game.record import Game, Node

OPERA = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 "
    "Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)
IMMORTAL = (
    "e4 e5 f4 exf4 Bc4 Qh4+ Kf1 b5 Bxb5 Nf6 Nf3 Qh6 d3 Nh5 Nh4 Qg5 Nf5 c6 g4 Nf6 Rg1 cxb5 h4 Qg6 h5 Qg5 Qf3 Ng8 Bxf4 "
    "Qf6 Nc3 Bc5 Nd5 Qxb2 Bd6 Bxg1 e5 Qxa1+ Ke2 Na6 Nxg7+ Kd8 Qf6+ Nxf6 Be7#"
)
ANNOTATED = """[Event "Club match"]
[Site "Harbour Hall"]
[Date "2024.03.09"]
[Round "1"]
[White "North"]
[Black "South"]
[Result "1-0"]
[WhiteElo "1850"]

{A quiet start.} 1. e4 $1 {[%clk 0:02:59] [%cal Ge2e4] [%csl Rd5] Takes the centre.}
(1. d4 d5 (1... Nf6 2. c4) 2. c4 $14) ({Or} 1. c4) 1... e5 {[%clk 0:02:57]} 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 1-0
"""


def pgn(movetext, **tags):
    tags = {"Event": "Club match", "White": "North", "Black": "South", "Result": "*"} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{movetext}\n"


def one(text, **options):
    (game,) = viewer.read_text(text, **options)
    return game


def san(game):
    return viewer.write_game(game, format="moves").strip()


def clean(text, **options):
    """The main lines of a text that must read without problems."""
    games = viewer.read_text(text, **options)
    assert [str(problem) for game in games for problem in game.problems] == []
    return [san(game) for game in games]


def random_game(seed, plies=140):
    """A legal game that seeks promotions, en passant and castling; every third is Chess960."""
    pick, game = random.Random(seed), Game()
    if seed % 3 == 0:
        game.tags = {"Variant": "Chess960", "FEN": chess.Board.from_chess960_pos(pick.randrange(960)).fen()}
    elif seed % 3 == 1:
        game.tags = {"FEN": "r3k2r/1PP1pp1p/1n4n1/3P2P1/3p2p1/1N4N1/1pp1PP1P/R3K2R w KQkq - 0 1"}
    board, node = game.board(), game.root

    def weight(move):
        if board.is_castling(move) or board.is_en_passant(move):
            return 200
        if move.promotion:
            return 30 if move.promotion == chess.QUEEN else 8
        if board.piece_type_at(move.to_square) == chess.QUEEN:
            return 0.02
        return {chess.PAWN: 4, chess.KING: 0.2}.get(board.piece_type_at(move.from_square), 1)

    while node.depth < plies and (moves := list(board.legal_moves)):
        (move,) = pick.choices(moves, list(map(weight, moves)))
        board.push(move)
        node = Node(node, move)
    game.tags["Result"] = "*" if any(board.legal_moves) else board.result()
    return game
