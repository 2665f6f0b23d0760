"""The entry points: choose between the window and a command, and end quietly."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from importlib import import_module

from viewer.base.catalogues import first_translated
from viewer.base.system_language import system_languages
from viewer.base.translation import tr, use_language
from viewer.cli.shell import drop_output, expanded, is_a_closed_pipe, prepare_streams

_INTERRUPTED_STATUS = 130  # as shells report Ctrl+C
# Each command's module is imported only when it runs.
_COMMANDS = {
    "convert": "convert",
    "book": "book",
    "fen": "fen",
    "explain": "explain",
    "list": "listing",
    "tree": "tree",
    "fetch": "fetch",
    "ocr-models": "ocr_models",
    "register": "association",
    "unregister": "association",
}


def main(argv: list[str] | None = None) -> int:
    """Run a command or open the window, and return the exit status."""
    argv = sys.argv[1:] if argv is None else argv
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy starts a thread a core, for algebra that we never do
    use_language(first_translated(system_languages()))
    if (
        not argv
        or argv[0] == "--"
        or (argv[0] not in _COMMANDS and not any(word.startswith("-") and word != "-" for word in argv))
    ):
        return _open_window(expanded([word for word in argv if word != "--"]))
    atexit.register(gc.freeze)  # spares a last search for garbage, which ending frees anyway
    prepare_streams()
    try:
        try:
            return _run_command(argv)
        finally:  # also after --help
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED_STATUS
    except OSError as error:
        drop_output()
        if is_a_closed_pipe(error):
            return 0
        print(tr("scoresheet: the output cannot be written: {cause}.", cause=error.strerror or error), file=sys.stderr)
        return 2


def main_window_only() -> int:
    """Open the window, taking every argument for a file."""
    return main(["--", *sys.argv[1:]])


def _run_command(argv: list[str]) -> int:
    """Parses the command line, runs its subcommand and returns the exit status."""
    # The window needs none of these, and may only have to hand its files to one that is open.
    from viewer.cli.arguments import build_parser
    from viewer.cli.ending import tidying_when_killed
    from viewer.cli.messages import UsageError, say
    from viewer.game.problems import ReadError

    if argv[0] == "explain":  # a score such as -/+ is no flag
        argv = [
            f" {word}" if word in ("-/+", "-/-", "--") and (word != "--" or word is argv[-1]) else word for word in argv
        ]
    arguments = build_parser().parse_args(argv)
    if "files" in arguments:
        arguments.files = expanded(arguments.files)
    elif "file" in arguments:
        matches = expanded([arguments.file])
        if len(matches) == 1:
            arguments.file = matches[0]
    try:
        with tidying_when_killed():
            status: int = import_module(f"viewer.cli.{_COMMANDS[arguments.command]}").run(arguments)
    except (ReadError, UsageError) as error:
        say(f"scoresheet: {error}")
        return 2
    return status


def _open_window(files: list[str]) -> int:
    from viewer.cli.window import open_window  # no command needs the window

    return open_window(files)
