"""Runs `scoresheet ocr-models`, which fetches the text recogniser unless it is there."""

from argparse import Namespace

from viewer.base.translation import tr
from viewer.base.work import finish
from viewer.cli.messages import Reporter, say
from viewer.game.problems import printable
from viewer.ocr.fetching import description, fetch_models
from viewer.ocr.models import installed_models


def run(arguments: Namespace) -> int:
    """Fetch the models if there are none, print the paths of those in use, and return the exit status."""
    if not installed_models():
        if arguments.dry_run:
            say(tr("This would fetch {recogniser}.", recogniser=description()))
            return 1
        say(tr("Fetching {recogniser}.", recogniser=description()))
        reporter = Reporter()
        try:
            finish(fetch_models(), lambda share: reporter.progress(f"{share:.0%}"))
        finally:
            reporter.clear()
    for path in installed_models() or ():
        print(printable(str(path)))
    return 0
