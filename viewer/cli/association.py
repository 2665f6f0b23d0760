"""Runs `scoresheet register` and `scoresheet unregister`, which change the file association."""

from argparse import Namespace

from viewer.base.catalogues import SOURCE_LANGUAGE
from viewer.base.translation import in_language
from viewer.cli.messages import UsageError
from viewer.desktop.association import AssociationError, register, unregister


def run(arguments: Namespace) -> int:
    """Register or unregister Scoresheet for PGN files, and return the exit status."""
    try:
        with in_language(SOURCE_LANGUAGE):  # as is all standard output
            print(register() if arguments.command == "register" else unregister())
    except AssociationError as error:
        raise UsageError(error.message) from None
    return 0
