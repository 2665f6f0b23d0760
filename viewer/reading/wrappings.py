"""Takes games out of what programs wrap them in: JSON, links, strings, an engine's command. Nothing is fetched."""

import csv
import io
import json
import re
from collections.abc import Iterator
from urllib.parse import parse_qs, unquote, urlsplit

from viewer.base.messages import MessageError, MessageKind
from viewer.base.translation import tr_noop
from viewer.game.comments import hide_braces
from viewer.game.variants import FEN
from viewer.reading.lichess_json import game_from_json, is_puzzle, puzzle_from_json
from viewer.reading.pgn.tags import tagged_game

_is_json = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:').match
_is_links = re.compile(r"(?>\s*+https?://\S++)++\s*").fullmatch
_is_quoted_table = re.compile(r'\s*"[^"\n]*"[,;\t]"').match
_has_escaped_line_ends = re.compile(r"""\s*["']?\[\w+ \\?"[^\n\]]*\](?:\\r)?\\n""").match
_is_training_file = re.compile(rf"\s*{FEN} [wb][\w -]*\|").match
_ESCAPES = {"n": "\n", "r": "", "t": " ", '"': '"', "'": "'", "/": "/", "\\": "\\"}
_ENGINE_COMMAND = re.compile(r"(?m)^[ \t]*position[ ]+startpos(?:[ ]+moves)?")
_FEN_IN_LINK = re.compile(rf"({FEN})((?:[ _+][\w-]+){{0,5}})")


class WrappingFault(MessageKind):
    """Why no game can be taken out of a wrapping."""

    BAD_TABLE = tr_noop("this table cannot be read: {reason}")
    BAD_JSON = tr_noop("this JSON cannot be read: {reason}")
    BAD_LINK = tr_noop("this link cannot be read: {reason}")
    LINK_WITHOUT_MOVES = tr_noop(
        "this link does not hold its moves, and links are never fetched; copy the game's PGN instead"
    )


class WrappingError(MessageError):
    """A wrapping gives no game."""


def is_wrapped(sample: str) -> bool:
    """Return whether a text that begins so is one that `unwrapped` reads."""
    tests = (_is_json, _is_links, _has_escaped_line_ends, _is_training_file, _is_quoted_table, _ENGINE_COMMAND.match)
    return any(test(sample) for test in tests)


def unwrapped(text: str) -> str:
    """Return the games in the text as PGN or movetext. Raises WrappingError."""
    if _is_json(text):
        return "\n\n".join(_games_in_json(text))
    if _is_links(text):
        return "\n\n".join(map(_game_in_link, text.split()))
    if _has_escaped_line_ends(text):
        return _unescaped(text.strip().strip("\"'"))
    if _is_training_file(text):
        return "\n".join(_training_position(line) if line.strip() else "" for line in text.split("\n"))
    if _ENGINE_COMMAND.match(text):
        return _ENGINE_COMMAND.sub(lambda found: "*\n" if found.start() else "", text)
    delimiter = re.search(r"[,;\t]", text)
    try:
        rows = list(csv.reader(io.StringIO(text.lstrip()), delimiter=delimiter[0] if delimiter else ","))
    except csv.Error as error:
        raise WrappingError(WrappingFault.BAD_TABLE(reason=str(error))) from None
    return "\n".join("\t".join(row) for row in rows)


def _unescaped(text: str) -> str:
    """Return PGN that was copied out of a program's string, as that string means it."""

    def meaning(escape: re.Match[str]) -> str:
        """Return the character that an escape stands for."""
        return chr(int(escape[1], 16)) if escape[1] else _ESCAPES.get(escape[2], escape[0])

    return re.sub(r"\\(?:u([0-9a-fA-F]{4})|(.))", meaning, text)


def _games_in_json(text: str) -> Iterator[str]:
    decoder = json.JSONDecoder()
    position = 0
    pending = list[object]()
    try:
        while found := re.compile(r"\S").search(text, position):  # a download may have one object a line
            value, position = decoder.raw_decode(text, found.start())
            pending.append(value)
    except (json.JSONDecodeError, RecursionError) as error:
        if not pending:
            raise WrappingError(WrappingFault.BAD_JSON(reason=str(error))) from None
        pending.append({"pgn": '[Event "Cut off"]\n\n{' + hide_braces(text[position:].strip())})  # reported as unclosed
    pending.reverse()
    while pending:
        value = pending.pop()
        if isinstance(value, dict) and is_puzzle(value):
            yield puzzle_from_json(value)
        elif isinstance(value, dict) and isinstance(value.get("pgn"), str):
            yield value["pgn"].strip()
        elif isinstance(value, dict) and isinstance(value.get("moves"), str):
            yield game_from_json(value)
        elif isinstance(value, dict | list):
            pending += reversed(list(value.values() if isinstance(value, dict) else value))


def _game_in_link(link: str) -> str:
    try:
        parts = urlsplit(link)
    except ValueError as error:
        raise WrappingError(WrappingFault.BAD_LINK(reason=str(error))) from None
    query = {name: values[0] for name, values in parse_qs(parts.query).items()}
    path = unquote(parts.path)
    moves = query.get("pgn") or query.get("moves") or query.get("moveList") or path.partition("/pgn/")[2]
    fen = _FEN_IN_LINK.search(query.get("fen") or path.replace("/analysis/", " ").replace("/editor/", " "))
    if not moves and not fen:
        raise WrappingError(WrappingFault.LINK_WITHOUT_MOVES())
    if "[" in moves:
        return moves
    words = re.sub(r"_|(?<=[\w.])\+(?=[\w.])", " ", moves)
    return tagged_game({"FEN": fen[1] + re.sub("[_+]", " ", fen[2]) if fen else ""}, words)


def _training_position(line: str) -> str:
    """Return a line of a Lucas Chess training file, `FEN|title|solution|source game`, as PGN."""
    fen, title, solution, source, *_ = [*line.split("|", 3), "", "", ""]
    tags = {"Event": re.sub(r"<[^<>]*>", " ", title), "Result": "*", "FEN": fen}
    source_game = "{" + hide_braces(source.replace("<br>", " ")) + "}" if source.strip() else ""
    return tagged_game(tags, f"{solution} {source_game}", separator=" ")
