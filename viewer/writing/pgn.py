"""Writes PGN. The seven usual tags come first, and all others keep their order."""

from __future__ import annotations

from viewer.game.comments import UNREAD_MARKER
from viewer.game.record import Game, Node, comments_by_place, game_result, known_tag, portable_tag_name
from viewer.game.variants import whole_fen
from viewer.writing.order import Bracket, LateComments, in_written_order
from viewer.writing.style import Speller, Style
from viewer.writing.wrapping import comment_units, fill

_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}


def write_pgn(game: Game, style: Style = Style(), main_line: list[str] | None = None) -> str:  # noqa: B008
    """Return the game as PGN, with its moves in this style, or with a `main_line` that is spelt already."""
    if main_line is None:
        return _with_tags(game, _movetext(game, style))
    units = main_line.copy()
    units[::2] = [f"{number}. {move}" for number, move in enumerate(main_line[::2], 1)]
    return _with_tags(game, units)


def _with_tags(game: Game, units: list[str]) -> str:
    """Return a game's whole PGN, given the units of its movetext."""
    result = game_result(game).pgn
    tags = _ROSTER | game.tags | {"Result": result}
    fen = known_tag(game, "FEN")
    if fen:
        tags |= {"FEN": whole_fen(fen, tags), "SetUp": "1"}
    # A second Event would start a new game.
    repeated = (("Event_2" if name == "Event" else name, value) for name, value in game.repeated_tags)
    header = "".join(f'[{portable_tag_name(name)} "{_escaped(value)}"]\n' for name, value in (*tags.items(), *repeated))
    return f"{header}\n{fill([*units, result])}\n"


def _escaped(value: str) -> str:
    """Return a tag value with quotes and backslashes escaped, and control characters as spaces."""
    value = value.replace("\\", "\\\\").replace('"', '\\"')
    return value if value.isprintable() else "".join(" " if character < " " else character for character in value)


def _notes(node: Node) -> list[str]:
    """Return a move's comments and unread text as units of PGN."""
    texts = (*comments_by_place(node)[0], *(UNREAD_MARKER + text for text in node.unread))
    return [unit for text in texts for unit in comment_units(text)]


def _movetext(game: Game, style: Style) -> list[str]:
    """Return a game's moves, comments and variations as units to fill lines with."""
    speller = Speller(game, style)
    commentator = speller.commentator
    ply_of_depth = speller.cursor.first_ply - 1
    units = [f"${nag}" for nag in game.root.nags] + _notes(game.root)
    opening, interrupted = "", True
    for item in in_written_order(game.root):
        if isinstance(item, LateComments):
            units += [unit for text in item.comments for unit in comment_units(text)]
            continue
        if isinstance(item, Bracket):
            if item is Bracket.CLOSE:
                units[-1:] = [units[-1] + ")"] if len(units[-1]) < 70 else [units[-1], ")"]
            opening, interrupted = "(" if item is Bracket.OPEN else "", True
            continue
        if item.comments_before:
            before = [unit for text in item.comments_before for unit in comment_units(text)]
            units += [opening + before[0], *before[1:]]
            opening, interrupted = "", True
        ply = ply_of_depth + item.depth
        if not ply & 1:
            units.append(f"{opening}{(ply >> 1) + 1}. {speller.move(item)}")
        else:
            units.append(f"{opening}{(ply >> 1) + 1}... {speller.move(item)}" if interrupted else speller.move(item))
        opening, interrupted = "", False
        if item.nags:
            units += [f"${nag}" for nag in item.nags]
        if commentator:
            units += comment_units(commentator.move(item))
        if item.comments or item.unread or commentator:
            units += _notes(item)
            interrupted = True
    return units
