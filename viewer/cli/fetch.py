"""Runs `scoresheet fetch`, which adds a player's new games, a game or a study to a PGN file."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from viewer.base.work import finish
from viewer.cli.messages import Reporter, say
from viewer.game.problems import ReadError
from viewer.library.fetching.fetch import fetch
from viewer.library.fetching.progress import FetchProgress
from viewer.library.fetching.requests import parse_request


def run(arguments: Namespace) -> int:
    """Fetch the games, say how many were added, and return the exit status."""
    request = parse_request(arguments.source)
    path = Path(arguments.output)
    progress = FetchProgress()
    reporter = Reporter()
    is_pause_told = False

    def show(_share: float) -> None:
        """Show the progress on a terminal, and tell any reader why nothing comes for a minute."""
        nonlocal is_pause_told
        if progress.pause and not is_pause_told:
            reporter.fail(progress.status(), 0)
        is_pause_told = bool(progress.pause)
        reporter.progress(progress.status())

    try:
        with closing(fetch(request, path, progress, arguments.since, arguments.contact)) as work:
            finish(work, show)
    except ReadError as error:
        reporter.fail(f"scoresheet: {error}", 1 if progress.added else 2)
    finally:  # also after Ctrl+C
        reporter.clear()
        if progress.added or not reporter.status:
            say(progress.summary(path.name))
    return reporter.status or (1 if progress.missing_months else 0)
