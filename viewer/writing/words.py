"""A game and a position in running English, for the commentary pane and for screen readers."""

from __future__ import annotations

from collections.abc import Mapping

import chess

from viewer.game.record import Game, Node, game_result, known_part, known_tag, variation_start
from viewer.notation.commentary.mark_words import marks_in_words
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.marks import MOVE_MARKS
from viewer.notation.core.results import UNKNOWN
from viewer.writing.style import Speller

_ENDINGS = {
    chess.Termination.STALEMATE: "Stalemate.",
    chess.Termination.INSUFFICIENT_MATERIAL: "Neither side has enough left to give mate.",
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
        parts += filter(
            None,
            [
                _ENDINGS.get(outcome.termination) if outcome and speller.spoken_language == ENGLISH else None,
                result_in_words(game, speller),
            ],
        )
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


def occasion_of(game: Game) -> str:
    """Return the event, the place, the date and the round, less what the title has said."""
    event, round = known_tag(game, "Event").removesuffix(title_of(game)).removesuffix(": "), known_tag(game, "Round")
    parts = [event, known_tag(game, "Site"), known_tag(game, "Date"), round and f"round {round}"]
    return " · ".join(dict.fromkeys(filter(None, parts)))


def square_in_words(board: chess.Board, square: chess.Square) -> str:
    """Return a sentence that says what stands on a square."""
    piece, name = board.piece_at(square), chess.square_name(square)
    return (
        f"{name}: {chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}."
        if piece
        else f"{name} is empty."
    )


def pieces_in_words(board: chess.Board) -> str:
    """Return sentences that list each side's pieces, and say whose move it is."""
    sides = []
    for colour in (chess.WHITE, chess.BLACK):
        groups = []
        for kind in reversed(chess.PIECE_TYPES):
            squares = [chess.square_name(square) for square in board.pieces(kind, colour)]
            plural = "s" if len(squares) > 1 else ""
            if squares:
                groups.append(f"{chess.piece_name(kind)}{plural} {', '.join(squares)}")
        sides.append(f"{chess.COLOR_NAMES[colour].capitalize()}: {'; '.join(groups) or 'nothing'}.")
    return f"{' '.join(sides)} {chess.COLOR_NAMES[board.turn].capitalize()} to move."
