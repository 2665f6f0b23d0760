"""Opens what the command line names."""

from __future__ import annotations

import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import chess

from viewer.base.messages import MessageKind
from viewer.base.translation import tr, tr_noop
from viewer.cli.messages import UsageError
from viewer.formats.containers import open_file
from viewer.formats.picture_sets import PictureListing
from viewer.game.cursor import Cursor
from viewer.game.fingerprint import fingerprint
from viewer.game.problems import printable
from viewer.game.record import end_of_line
from viewer.game.variants import StartError, allow_castling, start_board
from viewer.library.search.filters import Filter, eco_range
from viewer.reading.options import Options
from viewer.reading.source import Source

STANDARD_INPUT = "<stdin>"


class FilterFault(MessageKind):
    """The reasons why the flags that choose games are refused."""

    WRONG_FEN = tr_noop("--position: {cause}.")
    NO_KING = tr_noop("--position: each side needs a king.")
    NO_POSITION = tr_noop("--position is neither a FEN nor one line of moves.")
    WRONG_MOVES = tr_noop("--position is neither a FEN nor one line of moves: {cause}.")
    RESULT_WITHOUT_PLAYER = tr_noop("--result {result} needs --player.")
    COLOUR_WITHOUT_PLAYER = tr_noop("--colour needs --player.")
    WRONG_ECO = tr_noop("--eco {eco} is not a code such as B90 or a range such as B20-B99; --opening takes a name.")


def reading_options(arguments: Namespace) -> Options:
    same_game = getattr(arguments, "same_game", False)  # only convert has it
    return Options(arguments.notation, arguments.from_language, arguments.encoding, same_game=same_game)


@contextmanager
def opened(name: str, arguments: Namespace, copy: str | None = None) -> Iterator[Source]:
    """Open a file, or standard input for "-", as a source. A `copy` is read in its place if given."""
    shown = STANDARD_INPUT if name == "-" else name
    if (copy or name) == "-":
        yield Source(shown, sys.stdin.buffer, reading_options(arguments))
    else:
        with open_file(Path(copy or name)) as stream:
            source = Source(shown, stream, reading_options(arguments))
            offer_password_prompt(source)
            yield source


def joined(names: list[str], arguments: Namespace) -> Source:
    """Open several pictures as one source. Raises ReadError for one that cannot be opened."""
    paths = [Path(name) for name in dict.fromkeys(names)]
    for path in paths:
        open_file(path).close()
    return Source(" + ".join(names), PictureListing(paths), reading_options(arguments))


def offer_password_prompt(source: Source) -> None:
    """Have the password of a locked document asked for, if there is somebody at a terminal to ask."""
    if source.document and sys.stdin and sys.stdin.isatty():
        source.document.ask_for_password = _prompt


def _prompt(reason: str) -> str:
    import getpass  # only a locked PDF needs it

    try:
        return getpass.getpass(tr("{reason} Password: ", reason=printable(reason)))
    except EOFError:
        return ""


@contextmanager
def rereadable(name: str) -> Iterator[str]:
    """Yield a path that can be read twice: the file's own or, for a pipe, that of a copy."""
    if name != "-" and (Path(name).is_file() or Path(name).is_dir()):
        yield name
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        with (
            nullcontext(sys.stdin.buffer) if name == "-" else open_file(Path(name)) as stream,
            copy.open("wb") as target,
        ):
            shutil.copyfileobj(stream, target)
        yield str(copy)


def wanted_position(text: str) -> chess.Board:
    """Return the board that --position gives, as a FEN or as the moves that lead there."""
    if "/" in text.strip().partition(" ")[0]:
        try:
            board = start_board({"FEN": text})
        except StartError as error:
            raise UsageError(FilterFault.WRONG_FEN(cause=error)) from None
        if board.status() & chess.Status.MISSING_KING:
            raise UsageError(FilterFault.NO_KING())
        if len(text.split()) < 3:
            allow_castling(board)
        return board
    games = list(Source.of_text("--position", text, Options()).games())
    if len(games) != 1 or games[0].problems or not games[0].moves():
        problems = [problem for game in games for problem in game.problems]
        raise UsageError(FilterFault.WRONG_MOVES(cause=problems[0].message) if problems else FilterFault.NO_POSITION())
    return Cursor(games[0]).at(end_of_line(games[0].root)).board


def wanted_games(arguments: Namespace) -> Filter:
    """Return the filter that the flags ask for."""
    if arguments.result in ("won", "lost") and not arguments.player:
        raise UsageError(FilterFault.RESULT_WITHOUT_PLAYER(result=arguments.result))
    if arguments.colour and not arguments.player:
        raise UsageError(FilterFault.COLOUR_WITHOUT_PLAYER())
    if arguments.eco:
        codes = eco_range(arguments.eco)
        if not codes or codes[0] > codes[1]:
            raise UsageError(FilterFault.WRONG_ECO(eco=arguments.eco))
    names = [name for name in Filter._fields if name not in ("position", "chapter")]  # only the window has chapters
    texts = {name: (getattr(arguments, name) or "").strip() for name in names}
    return Filter(
        **texts, position=None if arguments.position is None else fingerprint(wanted_position(arguments.position))
    )
