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


def catalogue_files() -> dict[str, list[str]]:
    """Return the paths of each language's catalogues by its code, such as `de` or `pt_BR`. The user's own is first."""
    from viewer.base.folders import translations_folder  # slow to import, and an English command needs no folder

    folders = [folder for folder in (translations_folder(), data_file(SHIPPED_FOLDER)) if os.access(folder, os.R_OK)]
    paths: dict[str, list[str]] = {}
    for folder in filter(os.path.isdir, folders):
        for name in sorted(os.listdir(folder)):
            if name.endswith(".po"):
                paths.setdefault(name.removesuffix(".po"), []).append(os.path.join(folder, name))
    return paths


def first_translated(wanted: Iterable[str]) -> str:
    """Return the first of these languages that is English or has a catalogue, or else English."""
    return next((code for code in wanted if code == SOURCE_LANGUAGE or code in catalogue_files()), SOURCE_LANGUAGE)


@cache
def catalogue_of(code: str) -> gettext.NullTranslations:
    """Return a language's catalogue. What the user's own file lacks comes from ours, or else stays English."""
    catalogue = gettext.NullTranslations()
    for path in [] if code == SOURCE_LANGUAGE else catalogue_files().get(code, []):
        catalogue.add_fallback(_loaded(path))
    return catalogue


def _loaded(path: str) -> gettext.NullTranslations:
    """Return the translations in a file, less its fuzzy entries, or none if it is damaged."""
    import polib

    try:
        entries = polib.pofile(path)
        # polib reads a file that names no encoding as UTF-8, but gettext would refuse it.
        entries.encoding = "utf-8"
        entries.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        return gettext.GNUTranslations(io.BytesIO(entries.to_binary()))
    except (OSError, ValueError, LookupError) as error:
        print(f"scoresheet: {path} cannot be used: {error}", file=sys.stderr)
        return gettext.NullTranslations()
