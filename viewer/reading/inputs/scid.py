"""Scid's databases, which lie in three files: the index, the names and the games."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from viewer.reading.inputs.definition import database_format

if TYPE_CHECKING:
    from viewer.reading.databases.definition import Database


def _open(name: str, path: Path, encoding: str | None) -> Database:
    from viewer.reading.databases.scid.database import ScidDatabase  # loads NumPy

    return ScidDatabase(name, path, encoding)


SCID = database_format("scid", _open, {"application/x-scid-database": (".si4", ".sg4", ".sn4", ".si5", ".sg5", ".sn5")})
