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
    """What follows a move's own words: its marks, a draw offer and, at the end, the result."""
    nags = tuple(nag for nag in node.nags if not (nag in MOVE_MARKS and speller.has_judged(node)))
    parts = [as_sentence(mark) for mark in marks_in_words(nags, speller.tongue)]
    parts += filter(None, [speller.offer(node, in_words=True)])
    if not node.children and not node.unread and not variation_start(node):
        outcome = speller.cursor.at(node).board.outcome()
        parts += filter(
            None,
            [
                _ENDINGS.get(outcome.termination) if outcome and speller.tongue == ENGLISH else None,
                result_in_words(game, speller),
            ],
        )
    return " ".join(parts)


def result_in_words(game: Game, speller: Speller) -> str:
    result = game_result(game)
    return "" if result is UNKNOWN else as_sentence(speller.phrases.result_words(result))


def has_players(tags: Mapping[str, str]) -> bool:
    return any(known_part(tags.get(side, "")) for side in ("White", "Black"))


def chapter_title(tags: Mapping[str, str]) -> str:
    """What a study's chapter or a book's example is called. Lichess puts it after the study's name in the event."""
    named = (known_part(tags.get(name, "")) for name in ("ChapterName", "Heading"))
    return next(filter(None, named), known_part(tags.get("Event", "")).rpartition(": ")[2])


def title_of(game: Game) -> str:
    if not has_players(game.tags):
        return chapter_title(game.tags)
    return f"{known_tag(game, 'White') or '?'} – {known_tag(game, 'Black') or '?'}"


def short_titles(game: Game) -> list[str]:
    """By the players' surnames, and then by a word of each, so that no name is cut in two."""
    if not has_players(game.tags):
        return []
    white, black = (short_names(known_tag(game, side) or "?") for side in ("White", "Black"))
    return [" – ".join(pair) for pair in zip(white, black, strict=True)]


def short_names(name: str) -> tuple[str, str]:
    surname = name.partition(",")[0] or name
    return surname, surname.partition(" and ")[0].rpartition(" ")[2]


def occasion_of(game: Game) -> str:
    """The event, the place and the date, less what the title has said."""
    event, round = known_tag(game, "Event").removesuffix(title_of(game)).removesuffix(": "), known_tag(game, "Round")
    parts = [event, known_tag(game, "Site"), known_tag(game, "Date"), round and f"round {round}"]
    return " · ".join(dict.fromkeys(filter(None, parts)))


def square_in_words(board: chess.Board, square: chess.Square) -> str:
    piece, name = board.piece_at(square), chess.square_name(square)
    return (
        f"{name}: {chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}."
        if piece
        else f"{name} is empty."
    )


def pieces_in_words(board: chess.Board) -> str:
    sides = []
    for colour in (chess.WHITE, chess.BLACK):
        groups = [
            f"{chess.piece_name(kind)}{'s' if len(squares) > 1 else ''} {', '.join(map(chess.square_name, squares))}"
            for kind in reversed(chess.PIECE_TYPES)
            if (squares := board.pieces(kind, colour))
        ]
        sides.append(f"{chess.COLOR_NAMES[colour].capitalize()}: {'; '.join(groups) or 'nothing'}.")
    return f"{' '.join(sides)} {chess.COLOR_NAMES[board.turn].capitalize()} to move."
