"""Writes a game for people: a short heading, then numbered moves. It reads back."""

from __future__ import annotations

from viewer.game.comments import UNREAD_MARKER, prose
from viewer.game.cursor import result_on_the_board
from viewer.game.record import Game, Node, comments_by_place, game_result, known_tag, line_from
from viewer.notation.commentary.mark_words import marks_text
from viewer.notation.core.marks import DRAW_OFFER
from viewer.notation.core.results import UNKNOWN
from viewer.writing.order import Bracket, LateComments, in_written_order
from viewer.writing.style import Speller, Style
from viewer.writing.wrapping import BREAK, comment_units, fill

_HEADING = ("White", "Black", "Event", "Site", "Date", "Variant", "FEN")


def write_moves(game: Game, style: Style) -> str:
    """Return the moves of the main line, bare, on one line."""
    return " ".join(map(Speller(game, style).move, line_from(game.root))) + "\n"


def write_text(game: Game, style: Style) -> str:
    """Return the game with its notes and result as wrapped text."""
    values = {name: " ".join(known_tag(game, name).split()) for name in _HEADING}
    if values["Variant"].lower() == "standard":
        del values["Variant"]
    lines = "".join(f"{name}: {value}\n" for name, value in values.items() if value)
    speller = Speller(game, style)
    units = _units(speller, game.root)
    summary = speller.summary()
    if summary:
        units += [BREAK, *comment_units(speller.text_of(summary))]
    return lines + ("\n" if lines else "") + fill(units + _ending(game, speller, units)) + "\n"


def _notes(node: Node) -> list[str]:
    """Return a move's comments and unread text as units in braces."""
    marks = "" if node.parent else marks_text(node.nags).strip()  # those of the start have no move to follow
    comments = prose(comment for comment in comments_by_place(node)[0] if comment != DRAW_OFFER)
    return _in_braces(marks, comments, *(UNREAD_MARKER + text for text in node.unread))


def _in_braces(*texts: str) -> list[str]:
    """Return each text that is not empty as the units of a comment."""
    return [unit for text in texts if text for unit in comment_units(text.replace("\n", "\n\n"))]


def _units(speller: Speller, start: Node) -> list[str]:
    """Return the moves and notes after `start` as the units that a line break must not cut."""
    commentator = speller.commentator
    a_move_a_line = speller.in_words or commentator is not None
    units = _notes(start)
    opening = ""  # the bracket that the next unit begins with
    interrupted = True  # so that Black's next move needs its number
    depth = 0
    for item in in_written_order(start):
        if isinstance(item, LateComments):
            units += _in_braces(prose(comment for comment in item.comments if comment != DRAW_OFFER))
            continue
        if isinstance(item, Bracket):
            if item is Bracket.CLOSE:
                units[-1] += ")"
            opening, interrupted = "(" if item is Bracket.OPEN else "", True
            depth += 1 if opening else -1
            continue
        if a_move_a_line:
            units += [BREAK] if units else []
            opening = "    " * min(depth, 8) + opening
        before = prose(item.comments_before)
        if before:
            first, *rest = comment_units(before)
            units += [opening + first, *rest]
            opening, interrupted = "", True
        number = speller.number(item) + " " if interrupted or a_move_a_line or speller.is_whites(item) else ""
        units.append(opening + number + speller.marked(item, reads_back=True))
        if commentator:
            units[-1] = f"{units[-1]:<18} {{{commentator.move(item)}}}"
        units += filter(None, [speller.offer(item)])
        notes = _notes(item)
        units += notes
        opening, interrupted = "", bool(notes)
    return units


def _ending(game: Game, speller: Speller, units: list[str]) -> list[str]:
    """Return the units that state the game's result, if any are needed."""
    result, own_line = game_result(game), speller.in_words or speller.commentator is not None
    if result is UNKNOWN:
        # Without a result, a closing (=) would read back as a draw, a mate as a win, and no moves as nothing.
        return ["*"] if not game.root.children or units[-1] == DRAW_OFFER or result_on_the_board(game) != "*" else []
    words = speller.phrases.result_words(result)
    if result.words == "Forfeit":
        text = f"{words} {result.score}"
    else:
        text = words if speller.in_words or result.score != result.pgn else result.score
    return [BREAK, text] if own_line and units else [text]
