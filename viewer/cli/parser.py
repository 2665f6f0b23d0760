"""A parser of arguments whose complaints follow the locale, while its help stays English."""

import argparse
import re
import sys
from typing import NoReturn

from viewer.base.translation import tr, tr_noop

_WRONG_USAGE = 2
# These are argparse's own words. It would take their translations only from a compiled catalogue.
_COMPLAINTS = (
    tr_noop("the following arguments are required: {names}"),
    tr_noop("unrecognized arguments: {names}"),
    tr_noop("expected one argument"),
    tr_noop("invalid choice: {value} (choose from {choices})"),
    tr_noop("not allowed with argument {name}"),
)


class TranslatingParser(argparse.ArgumentParser):
    """An argument parser that says in the user's language what is wrong with a command line."""

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        about = re.fullmatch(r"argument (\S+): (.*)", message, re.DOTALL)
        cause = _translated(about[2] if about else message)
        if about:
            cause = tr("argument {name}: {cause}", name=about[1], cause=cause)
        self.exit(_WRONG_USAGE, tr("{command}: error: {cause}", command=self.prog, cause=cause) + "\n")


def _translated(message: str) -> str:
    """Return one of argparse's complaints in the user's language, and any other message as it is."""
    for complaint in _COMPLAINTS:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.*)", re.escape(complaint))
        found = re.fullmatch(pattern, message, re.DOTALL)
        if found:
            return tr(complaint, **found.groupdict())
    return message
