"""The passwords of the locked PDFs that are open. They are only ever in memory."""

import os

from viewer.base.cache import never_keep

VARIABLE = "SCORESHEET_PDF_PASSWORD"
_given: dict[str, str] = {}


def give_password(identity: str, password: str) -> None:
    """Have a document opened with this password, and nothing of it cached."""
    never_keep(identity)
    _given[identity] = password


def forget_password(identity: str) -> None:
    _given.pop(identity, None)


def password_of(identity: str) -> str:
    """Return the password that was given for a document, or ""."""
    return _given.get(identity, "")


def password_in_environment() -> str:
    return os.environ.get(VARIABLE, "")
