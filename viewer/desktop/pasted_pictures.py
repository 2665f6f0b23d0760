"""A pasted picture is a file for as long as its tab is open, so that the tab can come back like any other."""

from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from viewer.base.atomic import write_atomically
from viewer.base.folders import FOLDERS, make_folder, pasted_folder

_NAMES = "Pasted picture *.png"
_HASH_DIGITS = 16  # enough that one picture never replaces another


def keep_picture(png: bytes) -> Path:
    """Return the file that now holds the picture. Raises OSError."""
    import hashlib  # spares the start OpenSSL

    file = pasted_folder() / _NAMES.replace("*", hashlib.sha256(png).hexdigest()[:_HASH_DIGITS])
    make_folder(file.parent)
    write_atomically(file, png)
    return file


def is_pasted_picture(path: Path) -> bool:
    # Version 2.0 kept them in the cache.
    return path.match(_NAMES) and path.parent in (pasted_folder(), FOLDERS.user_cache_path)


def delete_picture(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def delete_pictures_in_the_cache(still_open: Container[Path | None]) -> None:
    """Delete the pictures that version 2.0 left behind when their tabs were closed."""
    for file in FOLDERS.user_cache_path.glob(_NAMES):
        if file not in still_open:
            delete_picture(file)
