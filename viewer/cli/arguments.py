"""Declares the commands and their flags. The help texts are standard output, and so stay English."""

from __future__ import annotations

import argparse
import codecs
from datetime import date
from functools import partial

from viewer import __version__
from viewer.base import limits
from viewer.base.translation import tr
from viewer.cli.parser import TranslatingParser
from viewer.notation.commentary.language_files import translations
from viewer.notation.core.languages import languages
from viewer.notation.registry import NOTATIONS
from viewer.writing.page_setup import DIAGRAMS, LAYOUTS, PAPERS, PageSetup

FORMAT_OF_SUFFIX = {
    ".pgn": "pgn",
    ".txt": "text",
    ".moves": "moves",
    ".html": "html",
    ".htm": "html",
    ".csv": "csv",
    ".pdf": "pdf",
}
SORT_COLUMNS = ("number", "white", "black", "result", "date", "event", "site", "round", "whiteelo", "blackelo", "eco")
_RESULTS = ("1-0", "0-1", "1/2-1/2", "*", "draw", "won", "lost")


def _encoding(name: str) -> str:
    """Returns Python's name for a text encoding, and refuses an unknown one."""
    try:
        b"".decode(name)
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise argparse.ArgumentTypeError(tr("unknown encoding {name!r}", name=name)) from None
    return codecs.lookup(name).name


def _count(text: str) -> int:
    """Parses an argument that must be a whole number of 0 or more."""
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(tr("{text!r} is not a whole number of 0 or more", text=text))
    return int(text)


def _seconds(text: str) -> float:
    """Parses an engine's thinking time, which must be above 0 and within the limit."""
    if not text.replace(".", "", 1).isdecimal() or not 0 < float(text) <= limits.ENGINE_SECONDS:
        raise argparse.ArgumentTypeError(
            tr("{text!r} is not a time above 0 and up to {limit} seconds", text=text, limit=limits.ENGINE_SECONDS)
        )
    return float(text)


def _day(text: str) -> date:
    """Parses an argument that must be a day of the calendar."""
    try:
        return date.fromisoformat(text.replace(".", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(tr("{text!r} is not a day such as 2025-03-01", text=text)) from None


def _ratings(text: str) -> str:
    """Checks that an argument is a rating or a range of ratings, and returns it."""
    least, _, most = text.partition("-")
    if not (least + most).isdecimal() or max(len(least), len(most)) > 4 or int(least or 0) > int(most or least):
        raise argparse.ArgumentTypeError(
            tr("{text!r} is not a rating such as 2400 or a range such as 2400-2600", text=text)
        )
    return text


def _years(text: str) -> str:
    """Checks that an argument is a year or a range of years, and returns it."""
    first, dash, last = text.partition("-")
    if not all(len(year) == 4 and year.isdecimal() for year in ((first, last) if dash else (first,))):
        raise argparse.ArgumentTypeError(
            tr("{text!r} is not a year such as 1921 or a range such as 1920-1929", text=text)
        )
    return text


def _add_reading(command: argparse.ArgumentParser, files: bool = True) -> None:
    """Adds the options that state the input's notation, language and, for files, encoding."""
    group = command.add_argument_group("reading (found from the input unless given)")
    group.add_argument("--from", dest="notation", metavar="ID", choices=NOTATIONS, help="the notation of the input")
    group.add_argument("--from-language", metavar="LL", choices=languages(), help="the language of its piece letters")
    if files:
        group.add_argument("--encoding", type=_encoding, help="its character encoding, such as cp1251")


def _add_notation(command: argparse.ArgumentParser, default: str | None = None) -> None:
    """Adds the options for the notation and piece letters to write."""
    command.add_argument(
        "--to", default=default, metavar="ID", choices=NOTATIONS, help="a notation or a commentary style (default: san)"
    )
    command.add_argument(
        "--language", default="en", metavar="LL", choices=languages(), help="the language of the piece letters written"
    )


def _add_style(command: argparse.ArgumentParser) -> None:
    """Adds the options for the notation, commentary language and template to write."""
    _add_notation(command)
    command.add_argument(
        "--commentary-language",
        default="en",
        metavar="LL",
        choices=("en", *translations()),
        help="the language of plain, detailed, spoken and a template: %(choices)s",
    )
    command.add_argument(
        "--template",
        metavar="TEXT",
        help="say each move in your own words, such as '{side} moves the {piece} to {to}', or in a format that "
        "Preferences has stored under this name; with --to, beside that notation",
    )


def _add_filters(command: argparse.ArgumentParser) -> None:
    """Adds the options that choose games, such as by player or year."""
    group = command.add_argument_group("choosing games (letter case and accents are ignored)")
    group.add_argument("--player", default="", metavar="NAME", help="part of White's or Black's name")
    group.add_argument("--event", default="", metavar="TEXT", help="part of the event's name")
    group.add_argument("--year", default=None, type=_years, help="a year, or a range such as 1920-1929")
    group.add_argument(
        "--result",
        default="",
        choices=_RESULTS,
        metavar="RESULT",
        help=f"{', '.join(_RESULTS)}; the last two need --player",
    )
    group.add_argument("--colour", "--color", type=str.lower, choices=("white", "black"), help="that of --player")
    group.add_argument(
        "--rating", type=_ratings, metavar="RANGE", help="2400-2600, or 2400 and up: of --player, or else of both sides"
    )
    group.add_argument("--eco", metavar="RANGE", help="an opening's code, or a range such as B20-B99")
    group.add_argument("--opening", metavar="NAME", help="part of the opening's name")
    group.add_argument("--text", metavar="WORDS", help="words in the comments")
    group.add_argument(
        "--position", metavar="FEN", help="a position that the game reaches, or the moves that lead there"
    )


def build_parser() -> argparse.ArgumentParser:
    parser = TranslatingParser(
        allow_abbrev=False,
        prog="scoresheet",
        usage="scoresheet [FILE ...]\n       scoresheet COMMAND [options]",
        description="View chess games, and translate them between notations. Without a command, opens the window.",
        epilog="Exit status: 0 all was read; 1 there were problems, and what could be read was written; "
        "2 wrong usage or an unreadable file.",
    )
    parser.add_argument("--version", action="version", version=f"scoresheet {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="scoresheet", required=True)
    add_command = partial(commands.add_parser, allow_abbrev=False)

    convert = add_command(
        "convert",
        help="translate games into another notation or format",
        description="Translate games. PGN in English san is standard. PGN in any other notation or language keeps "
        "everything and reads back in Scoresheet, but other programs may not read it.",
        epilog=f"Notations and commentary styles: {', '.join(NOTATIONS)}. Languages: {', '.join(languages())}.",
    )
    convert.add_argument("files", nargs="*", metavar="FILE", help="none, or -, is standard input")
    _add_style(convert)
    convert.add_argument(
        "--format", choices=dict.fromkeys(FORMAT_OF_SUFFIX.values()), help="default: by the suffix of OUT, else pgn"
    )
    convert.add_argument(
        "--commentary", metavar="ID", choices=NOTATIONS, help="also say each move in this style or notation"
    )
    convert.add_argument(
        "--add-opening", action="store_true", help="write the ECO and Opening tags where they are missing"
    )
    convert.add_argument(
        "--engine", metavar="PATH", help="have this UCI engine review each game; coach explains its verdicts"
    )
    convert.add_argument(
        "--engine-time", type=_seconds, default=0.25, metavar="SECONDS", help="for each position (default: 0.25)"
    )
    convert.add_argument("--translate-notes", action="store_true", help="also rewrite the moves that comments mention")
    convert.add_argument(
        "--same-game", action="store_true", help="the score sheets are pages of one game, or both players' sheets"
    )
    pages = convert.add_argument_group("PDF and HTML")
    usual = PageSetup()
    pages.add_argument("--layout", choices=LAYOUTS, default=usual.layout, help="two columns of running text by default")
    pages.add_argument("--diagrams", choices=DIAGRAMS, default=usual.diagrams, help="at the key moments by default")
    pages.add_argument("--paper", choices=PAPERS, default=usual.paper, type=str.lower)
    pages.add_argument("--title", default="", metavar="TEXT")
    convert.add_argument(
        "-o", "--output", metavar="OUT", help="write this file in one step; as PGN, it may be the input"
    )
    _add_reading(convert)
    _add_filters(convert)

    book = add_command("book", help="write a whole book with its moves in another notation")
    book.add_argument("file", nargs="?", default="-", metavar="FILE", help="none, or -, is standard input")
    _add_style(book)
    book.add_argument("-o", "--output", metavar="OUT", help="as .html, .epub or .pdf if it ends so, else text")
    book.add_argument("--paper", choices=PAPERS, default=usual.paper, type=str.lower, help="of a PDF")
    _add_reading(book)

    fen = add_command("fen", help="print the final position of each game")
    fen.add_argument("file", nargs="?", default="-", metavar="FILE", help="none, or -, is standard input")
    fen.add_argument("--board", action="store_true", help="print only the first field, the placement of the pieces")
    fen.add_argument("--ply", type=_count, metavar="N", help="the position after N plies instead")
    _add_reading(fen)

    explain = add_command("explain", help="say a move or a result in plain English")
    explain.add_argument("moves", nargs="+", metavar="MOVE")
    explain.add_argument("--fen", help="the position; several moves are then played one after another")
    _add_reading(explain, files=False)

    listing = add_command("list", help="print one line a game")
    listing.add_argument("file", nargs="?", default="-", metavar="FILE", help="none, or -, is standard input")
    listing.add_argument(
        "--sort", default="number", type=str.lower, choices=SORT_COLUMNS, metavar="COLUMN", help=", ".join(SORT_COLUMNS)
    )
    listing.add_argument("--reverse", action="store_true", help="sort from last to first")
    _add_reading(listing)
    _add_filters(listing)

    tree = add_command(
        "tree",
        help="print the moves that were played in a position",
        description="For each move played at --position, or at the start: games, White's wins, draws and Black's wins.",
    )
    tree.add_argument("file", nargs="?", default="-", metavar="FILE", help="none, or -, is standard input")
    _add_notation(tree, default="san")
    _add_reading(tree)
    _add_filters(tree)

    fetch = add_command(
        "fetch",
        help="add games from Lichess or chess.com to a PGN file",
        description="Add a player's games, one game or a Lichess study to a PGN file. Only what it lacks is added.",
    )
    fetch.add_argument("source", metavar="SOURCE", help="lichess:NAME, chesscom:NAME, or a link")
    fetch.add_argument("-o", "--output", metavar="FILE", required=True, help="a new or existing .pgn file")
    fetch.add_argument("--since", type=_day, metavar="YYYY-MM-DD", help="leave out a player's games before this day")
    fetch.add_argument("--contact", default="", metavar="TEXT", help="your mail address or user name, for chess.com")

    models = add_command("ocr-models", help="fetch the text recogniser for scans, and print where it is")
    models.add_argument("--dry-run", action="store_true", help="only say what would be fetched")

    add_command("register", help="make a double-click on a PGN file open Scoresheet, for this user")
    add_command("unregister", help="undo register")
    return parser
