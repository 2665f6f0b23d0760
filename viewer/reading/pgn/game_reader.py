"""Reads the text of one game: its tags, its start, its moves and its result."""

from __future__ import annotations

import chess

from viewer.base.messages import Message
from viewer.game.comments import UNREAD_MARKER, as_read
from viewer.game.record import Game, Node, known_tag, report
from viewer.game.variants import StartError, start_board
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.results import PGN_RESULTS
from viewer.reading.excerpt import Excerpt, quoted
from viewer.reading.faults import StartDoubt, TextFault
from viewer.reading.options import Options
from viewer.reading.pgn.clean_san import Player, ReplayedMoves, SpeltMoves, read_clean_san
from viewer.reading.pgn.tags import read_header, unquoted


def read_tagged_game(excerpt: Excerpt, options: Options, replayed: SpeltMoves | None = None) -> Game:
    """Return the game of a text with tags. Moves that compiled code has `replayed` are not played again."""
    excerpt.text = unquoted(excerpt.text)
    header = read_header(excerpt.text)
    game = Game()
    game.tags = dict(header.tags)
    if len(game.tags) < len(header.tags):
        game.tags = {}
        game.repeated_tags = tuple([tag for tag in header.tags if game.tags.setdefault(*tag) != tag[1]])
    read_moves(game, excerpt, header.end, options, tagged=bool(header.tags), replayed=replayed)
    game.root.comments = (*map(as_read, header.asides), *game.root.comments)
    for offset, text in header.broken[:20]:
        report(game, game.root, excerpt.problem(offset, text, TextFault.OPEN_TAG(text=quoted(text))))
    return game


def read_moves(
    game: Game, excerpt: Excerpt, start: int, options: Options, tagged: bool, replayed: SpeltMoves | None = None
) -> None:
    """Give `game`, whose tags are set, the movetext that begins at `start`."""
    try:
        board = start_board(game.tags)
    except StartError as error:
        value = game.tags[error.tag]
        offset = max(0, excerpt.text.find(value))
        if error.tag == "Variant" and _read_by_usual_rules(game, excerpt, start, options):
            cause = StartDoubt.UNKNOWN_VARIANT(variant=quoted(value))
            report(game, game.root, excerpt.problem(offset, value, cause))
        else:
            keep_as_text(game, excerpt, start, offset, value, error.message)
        return
    if tagged and may_be_clean(options) and type(board) is chess.Board:
        player = ReplayedMoves(replayed) if replayed else Player(board.copy(stack=False))
        ending = read_clean_san(excerpt.text[start:], game.root, player)
        results = {game.tags.get("Result", ""), ending or ""}
        # Two results that disagree, an unusual one or none at all are for the full reader to settle.
        if ending is not None and results != {""} and results <= {"", *PGN_RESULTS} and len(results - {"", "*"}) < 2:
            game.tags["Result"] = max(results - {"", "*"}, default="*")
            return
        game.root = Node(None, chess.Move.null())
    # The search and the other notations are loaded only for a game that needs them.
    from viewer.reading.moves.movetext import TooLarge
    from viewer.reading.moves.searched_game import read_by_search

    excerpt.guessed_encoding = options.code_page
    try:
        read_by_search(game, excerpt, start, board, options, tagged)
    except TooLarge as error:
        keep_as_text(game, excerpt, start, error.offset, "", error.message)


def _read_by_usual_rules(game: Game, excerpt: Excerpt, start: int, options: Options) -> bool:
    """Read a game of an unknown variant if its FEN gives an ordinary board, on which all its moves are legal."""
    trial = Game()
    trial.tags = {name: value for name, value in game.tags.items() if name != "Variant"}
    if not known_tag(trial, "FEN"):
        return False
    read_moves(trial, excerpt, start, options, tagged=True)
    if trial.problems or not trial.root.children:
        return False
    game.root = trial.root
    game.tags |= trial.tags
    game.read_in = trial.read_in
    return True


def may_be_clean(options: Options) -> bool:
    """Return whether the options allow the fast path for English SAN."""
    english = options.language in (None, ENGLISH) and not options.favoured_languages
    return english and options.notation in (None, "san")


def keep_as_text(game: Game, excerpt: Excerpt, start: int, offset: int, text: str, cause: Message) -> None:
    """Keep all of a game's movetext unread, and say why."""
    movetext = excerpt.text[start:].strip()
    ending = next((result for result in PGN_RESULTS if movetext.endswith(result)), "")
    if ending and game.tags.get("Result", "*") in ("*", ending):
        game.tags["Result"], movetext = ending, movetext.removesuffix(ending).strip()
    if movetext.startswith("{" + UNREAD_MARKER) and movetext.find("}") == len(movetext) - 1:
        movetext = as_read(movetext[1:-1]).removeprefix(UNREAD_MARKER)
    game.root.unread = (movetext,) if movetext else ()
    report(game, game.root, excerpt.problem(offset, text, cause))


def fragment(tags: dict[str, str], excerpt: Excerpt, number: int | None) -> Game:
    """Return a game whose starting position is not in the text."""
    game = Game()
    game.tags = {"Result": "*"} | tags
    game.needs_position = True
    cause = StartDoubt.NO_POSITION_AT_MOVE(number=number) if number and number > 1 else StartDoubt.NO_POSITION()
    keep_as_text(game, excerpt, 0, 0, "", cause)
    return game
