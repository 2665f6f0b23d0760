"""A game and a position in running words, for the commentary pane and for screen readers."""

from __future__ import annotations

from collections.abc import Mapping

import chess

from viewer.base.translation import in_language, tr, tr_in, tr_noop, trn, trn_noop
from viewer.game.record import Game, Node, game_result, known_part, known_tag, variation_start
from viewer.notation.commentary.mark_words import marks_in_words
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.marks import MOVE_MARKS
from viewer.notation.core.results import UNKNOWN
from viewer.writing.style import Speller

_ENDINGS = {
    chess.Termination.STALEMATE: tr_noop("Stalemate."),
    chess.Termination.INSUFFICIENT_MATERIAL: tr_noop("Neither side has enough left to give mate."),
}
_PIECE_ON_A_SQUARE = {
    "K": tr_noop("{square}: white king."),
    "Q": tr_noop("{square}: white queen."),
    "R": tr_noop("{square}: white rook."),
    "B": tr_noop("{square}: white bishop."),
    "N": tr_noop("{square}: white knight."),
    "P": tr_noop("{square}: white pawn."),
    "k": tr_noop("{square}: black king."),
    "q": tr_noop("{square}: black queen."),
    "r": tr_noop("{square}: black rook."),
    "b": tr_noop("{square}: black bishop."),
    "n": tr_noop("{square}: black knight."),
    "p": tr_noop("{square}: black pawn."),
}
_PIECES_OF_A_KIND = {
    chess.KING: trn_noop("king {squares}", "kings {squares}"),
    chess.QUEEN: trn_noop("queen {squares}", "queens {squares}"),
    chess.ROOK: trn_noop("rook {squares}", "rooks {squares}"),
    chess.BISHOP: trn_noop("bishop {squares}", "bishops {squares}"),
    chess.KNIGHT: trn_noop("knight {squares}", "knights {squares}"),
    chess.PAWN: trn_noop("pawn {squares}", "pawns {squares}"),
}


def as_sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else text + "."


def remarks_on(game: Game, node: Node, speller: Speller) -> str:
    """Return what follows a move's own words: its marks, a draw offer and, at the end, the result."""
    nags = tuple(nag for nag in node.nags if not (nag in MOVE_MARKS and speller.has_judged(node)))
    parts = [as_sentence(mark) for mark in marks_in_words(nags, speller.spoken_language)]
    parts += filter(None, [speller.offer(node, in_words=True)])
    if not node.children and not node.unread and not variation_start(node):
        outcome = speller.cursor.at(node).board.outcome()
        if outcome and outcome.termination in _ENDINGS:
            parts.append(tr_in(speller.spoken_language, _ENDINGS[outcome.termination]))
        parts += filter(None, [result_in_words(game, speller)])
    return " ".join(parts)


def result_in_words(game: Game, speller: Speller) -> str:
    """Return the result as a sentence, or "" if it is unknown."""
    result = game_result(game)
    return "" if result is UNKNOWN else as_sentence(speller.phrases.result_words(result))


def has_players(tags: Mapping[str, str]) -> bool:
    return any(known_part(tags.get(side, "")) for side in ("White", "Black"))


def chapter_title(tags: Mapping[str, str]) -> str:
    """Return the name of a study's chapter or a book's example. Lichess puts it after the study's name in the event."""
    named = (known_part(tags.get(name, "")) for name in ("ChapterName", "Heading"))
    return next(filter(None, named), known_part(tags.get("Event", "")).rpartition(": ")[2])


def title_of(game: Game) -> str:
    """Return the players' names or, if there are none, the chapter's title."""
    if not has_players(game.tags):
        return chapter_title(game.tags)
    return f"{known_tag(game, 'White') or '?'} – {known_tag(game, 'Black') or '?'}"


def short_titles(game: Game) -> list[str]:
    """Return shorter titles for a narrow place: the players' surnames, and then one word of each."""
    if not has_players(game.tags):
        return []
    white, black = (short_names(known_tag(game, side) or "?") for side in ("White", "Black"))
    return [" – ".join(pair) for pair in zip(white, black, strict=True)]


def short_names(name: str) -> tuple[str, str]:
    """Return a player's surname, and its last word."""
    surname = name.partition(",")[0] or name
    return surname, surname.partition(" and ")[0].rpartition(" ")[2]


def occasion_of(game: Game, language: str = ENGLISH) -> str:
    """Return the event, the place, the date and the round, less what the title has said."""
    event, round = known_tag(game, "Event").removesuffix(title_of(game)).removesuffix(": "), known_tag(game, "Round")
    round = round and tr_in(language, "round {number}", number=round)
    parts = [event, known_tag(game, "Site"), known_tag(game, "Date"), round]
    return " · ".join(dict.fromkeys(filter(None, parts)))


def square_in_words(board: chess.Board, square: chess.Square, language: str = ENGLISH) -> str:
    """Return a sentence that says what stands on a square."""
    piece = board.piece_at(square)
    sentence = _PIECE_ON_A_SQUARE[piece.symbol()] if piece else tr_noop("{square} is empty.")
    return tr_in(language, sentence, square=chess.square_name(square))


def pieces_in_words(board: chess.Board, language: str = ENGLISH) -> str:
    """Return sentences that list each side's pieces, and say whose move it is."""
    with in_language(language):
        white, black = (_pieces_of(board, colour) for colour in (chess.WHITE, chess.BLACK))
        turn = tr("White to move") if board.turn else tr("Black to move")
        return tr("White: {white}. Black: {black}. {turn}.", white=white, black=black, turn=turn)


def _pieces_of(board: chess.Board, colour: chess.Color) -> str:
    """Return one side's pieces with their squares, kind by kind."""
    groups = []
    for kind, (singular, plural) in _PIECES_OF_A_KIND.items():
        squares = [chess.square_name(square) for square in board.pieces(kind, colour)]
        if squares:
            groups.append(trn(singular, plural, len(squares), squares=", ".join(squares)))
    return "; ".join(groups) or tr("nothing")
