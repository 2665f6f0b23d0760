"""What a comment carries besides prose: clocks, evaluations, arrows, and the marker of unread text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import chess

from viewer.game.comment_markup import training_question, without_markup

UNREAD_MARKER = "[%unread] "
PRINTED_AS = "Printed as "  # begins the comment that keeps a repaired move's text
_COMMAND = re.compile(r"\[%(\w+)(?:\s+([^\[\]]*))?\]")
_PARAGRAPH = re.compile(r"\n[ \t]*+\n\s*")
_WRAP = re.compile(r"\n(?!\d\) [A-Z]|[•*] )")  # the items of a list keep their lines
_SHAPE = re.compile(r"([GRYB])([a-h][1-8])([a-h][1-8])?")
_CHESS_COM_SHAPE = re.compile(r"(?<![\w;])([a-h][1-8])([a-h][1-8])?(?=[;,\s]|$)([^,\s]*)")
_CHESS_COM_KEYS = {"shift": "G", "alt": "B"}
_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,2}):(\d\d)")
_SECONDS = re.compile(r"\d{1,5}(?:\.\d+)?")
_EVALUATION = re.compile(
    r"(?P<mate>[+-]?[#M][+-]?\d{1,4})|(?P<centipawns>[+-]?(?:\d{1,5}(?=\s*,)|32\d{3}(?![\d.])))"
    r"|(?P<pawns>[+-]?\d{0,4}\.?\d{1,4})"
)
_DEPTH = re.compile(r"[^,\s]+\s*,\s*(\d{1,3})")
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,5}")
# ChessBase's numbers. A mate in n moves is the first less n; in %evp a mate in n plies is the second less n.
_MATE, _PROFILE_MATE = 32767, 30000
_LONGEST_MATE = 767


class Shape(NamedTuple):
    """An arrow, or a circle if both squares are the same. `colour` is G, R, Y or B."""

    colour: str
    tail: chess.Square
    head: chess.Square


class Evaluation(NamedTuple):
    """An engine's score from White's side: in pawns or, with `mate`, as the moves to mate, whose sign `pawns` gives."""

    pawns: float
    mate: int | None = None

    @staticmethod
    def checkmated(loser: chess.Color) -> Evaluation:
        """Return the evaluation of a position in which this side is mated."""
        return Evaluation(-1 if loser == chess.WHITE else 1, 0)

    def __str__(self) -> str:
        if self.mate is None:
            return f"{self.pawns:+.2f}"
        return f"#{'-' if self.pawns < 0 else ''}{self.mate}"


def hide_braces(comment: str) -> str:
    """Return the comment with full-width braces in the place of plain ones, which PGN cannot hold in a comment."""
    return comment.replace("{", "｛").replace("}", "｝")


def as_read(comment: str) -> str:
    """Return a comment's text with its braces back, and without the line breaks that only wrapped it."""
    comment = comment.strip()
    if "\n" in comment:
        lines = (_WRAP.sub(" ", "\n".join(map(str.strip, part.split("\n")))) for part in _PARAGRAPH.split(comment))
        comment = "\n\n".join(lines)
    return comment if comment.isascii() else comment.replace("｛", "{").replace("｝", "}")


def prose(comments: Iterable[str]) -> str:
    """Return the comments as a reader wants them: without commands and markup, but with a training question."""
    text = _COMMAND.sub(_words_of_command, " ".join(comments))
    return _tidy(without_markup(text))


def editable_text(comments: Iterable[str]) -> str:
    """Return the comments without their commands, and otherwise as written, so that an edit loses nothing."""
    return _tidy(_COMMAND.sub("", " ".join(comments)))


def _words_of_command(command: re.Match[str]) -> str:
    """Return the text to show for a command, which only a training question has."""
    return f" {training_question(command[2] or '')} " if command[1] == "tqu" else ""


def _tidy(text: str) -> str:
    """Collapse runs of spaces and drop empty lines."""
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def commands(comments: Iterable[str]) -> list[str]:
    """Return the embedded commands of the comments, such as `[%clk 0:05:00]`."""
    return [found[0] for comment in comments for found in _COMMAND.finditer(comment)]


def command_spans(comment: str) -> list[tuple[int, int]]:
    """Return where each embedded command starts and ends."""
    return [found.span() for found in _COMMAND.finditer(comment)]


def without_command(comments: Iterable[str], *names: str) -> tuple[str, ...]:
    """Return the comments without the embedded commands of these names."""
    kept = (_COMMAND.sub(lambda found: "" if found[1] in names else found[0], comment).strip() for comment in comments)
    return tuple(filter(None, kept))


def _arguments(comments: Iterable[str], *names: str) -> str:
    """Return the arguments of the named commands in the comments, joined by spaces."""
    return " ".join(found[2] or "" for comment in comments for found in _COMMAND.finditer(comment) if found[1] in names)


def shapes(comments: Iterable[str]) -> list[Shape]:
    """Return the arrows and circles that the comments draw, in Lichess's or chess.com's way."""
    found = _SHAPE.findall(_arguments(comments, "cal", "csl"))
    for tail, head, details in _CHESS_COM_SHAPE.findall(_arguments(comments, "c_arrow", "c_highlight")):
        colour = next((colour for key, colour in _CHESS_COM_KEYS.items() if f"keyPressed;{key}" in details), "")
        # It draws arrows in orange and squares in red, and Ctrl gives each the other's colour.
        found.append((colour or ("R" if bool(head) == ("keyPressed;c" in details) else "Y"), tail, head))
    return [
        Shape(colour, chess.parse_square(tail), chess.parse_square(head or tail))
        for colour, tail, head in dict.fromkeys(found)
    ]


def with_shapes(comments: Iterable[str], drawn: Sequence[Shape]) -> tuple[str, ...]:
    """Return the comments with these arrows and circles in the place of those that they had."""
    names = chess.SQUARE_NAMES
    circles = ",".join(each.colour + names[each.tail] for each in drawn if each.tail == each.head)
    arrows = ",".join(each.colour + names[each.tail] + names[each.head] for each in drawn if each.tail != each.head)
    written = "".join(f"[%{name} {text}]" for name, text in (("csl", circles), ("cal", arrows)) if text)
    return (*without_command(comments, "cal", "csl", "c_arrow", "c_highlight"), *filter(None, [written]))


def clock(comments: Iterable[str]) -> str:
    """Return the time on the mover's clock, or "" if the comments do not give it."""
    return _time(_arguments(comments, "clk"))


def times(comments: Sequence[str]) -> str:
    """Return the clock after a move and the time that the move took, as far as they are given."""
    left = clock(comments)
    taken = _time(_arguments(comments, "emt"))
    if not taken:
        return left
    return f"{left} (took {taken})" if left else f"took {taken}"


def _time(text: str) -> str:
    """Return a clock time as h:mm:ss or m:ss, or nothing if it cannot be read."""
    found = _CLOCK.match(text)
    if found:
        hours, minutes, seconds = (int(part) for part in found.groups("0"))
    elif _SECONDS.fullmatch(text.strip()):  # as FICS writes it
        minutes, seconds = divmod(int(float(text)), 60)
        hours, minutes = divmod(minutes, 60)
    else:
        return ""
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def evaluation(comments: Iterable[str]) -> Evaluation | None:
    """Return the value of `%eval`. The sign of a mate in 0 means nothing: see `evaluations.evaluation_after`."""
    found = _EVALUATION.match(_arguments(comments, "eval"))
    if not found:
        return None
    sign = -1 if "-" in found[0] else 1
    if found["mate"]:
        return Evaluation(sign, int(found["mate"].lstrip("+-#M")))
    if found["pawns"]:
        return Evaluation(float(found["pawns"]))
    # ChessBase writes a whole number before the depth; python-chess and Lichess write pawns, with a point.
    centipawns = int(found["centipawns"])
    moves = _MATE - abs(centipawns)
    return Evaluation(sign, moves) if 0 <= moves <= _LONGEST_MATE else Evaluation(centipawns / 100)


def evaluation_depth(comments: Iterable[str]) -> int | None:
    """Return the depth of the search that gave `%eval`, if it is stated."""
    found = _DEPTH.match(_arguments(comments, "eval"))
    return int(found[1]) if found else None


def with_evaluation(comments: Iterable[str], value: Evaluation) -> tuple[str, ...]:
    """Return the comments with this evaluation in the place of the one that they had."""
    return (f"[%eval {str(value).removeprefix('+')}]", *without_command(comments, "eval"))


def refuted_moves(comments: Iterable[str]) -> list[str]:
    """Return, in UCI, the moves that the coach would name here as good although an engine has found them bad."""
    return _arguments(comments, "refuted").split()


def with_refuted_moves(comments: Sequence[str], moves: Sequence[chess.Move]) -> tuple[str, ...]:
    """Return the comments with these refuted moves in the place of those that they had."""
    others = without_command(comments, "refuted") if refuted_moves(comments) else tuple(comments)
    return (*others, f"[%refuted {' '.join(move.uci() for move in moves)}]") if moves else others


def evaluations_by_ply(comments: Iterable[str]) -> dict[int, Evaluation]:
    """Return the values of `%evp`, which gives its first and its last ply, and then centipawns for each."""
    fields = [field.strip() for field in _arguments(comments, "evp").split(",")]
    if len(fields) < 3 or not all(map(_WHOLE_NUMBER.fullmatch, fields)):
        return {}
    first, last, *numbers = map(int, fields)
    values = {}
    for ply, number in zip(range(first, last + 1), numbers, strict=False):
        plies = _PROFILE_MATE - abs(number)
        if plies > _LONGEST_MATE:
            values[ply] = Evaluation(number / 100)
        elif plies >= 0:  # 32767 stands for a ply without a value
            values[ply] = Evaluation(1 if number > 0 else -1, (plies + 1) // 2)
    return values
