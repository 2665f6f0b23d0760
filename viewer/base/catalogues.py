"""Finds and loads the `.po` files: those that come with Scoresheet, and those in the user's own folder."""

# ruff: noqa: PTH118, PTH208  (pathlib is slow to import)

import gettext
import io
import os
import sys
from collections.abc import Iterable
from functools import cache

from viewer.base.resources import data_file

SOURCE_LANGUAGE = "en"
SHIPPED_FOLDER = "resources/translations"


def catalogue_files() -> dict[str, str]:
    """Return each catalogue's path by its language's code, such as `de` or `pt_BR`. The user's own file wins."""
    from viewer.base.folders import translations_folder  # slow to import, and an English command needs no folder

    folders = [folder for folder in (data_file(SHIPPED_FOLDER), translations_folder()) if os.access(folder, os.R_OK)]
    return {
        name.removesuffix(".po"): os.path.join(folder, name)
        for folder in filter(os.path.isdir, folders)
        for name in sorted(os.listdir(folder))
        if name.endswith(".po")
    }


def first_translated(wanted: Iterable[str]) -> str:
    """Return the first of these languages that is English or has a catalogue, or else English."""
    return next((code for code in wanted if code == SOURCE_LANGUAGE or code in catalogue_files()), SOURCE_LANGUAGE)


@cache
def catalogue_of(code: str) -> gettext.NullTranslations:
    """Return a language's catalogue, less its fuzzy entries. One that is missing or damaged leaves texts English."""
    path = None if code == SOURCE_LANGUAGE else catalogue_files().get(code)
    if not path:
        return gettext.NullTranslations()
    import polib

    try:
        entries = polib.pofile(path)
        # polib reads a file that names no encoding as UTF-8, but gettext would refuse it.
        entries.encoding = "utf-8"
        entries.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        return gettext.GNUTranslations(io.BytesIO(entries.to_binary()))
    except (OSError, ValueError, LookupError) as error:
        print(f"scoresheet: {path} cannot be used, so texts stay English: {error}", file=sys.stderr)
        return gettext.NullTranslations()
