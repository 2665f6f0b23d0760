"""A pasted picture is a file for as long as its tab is open, so that the tab can come back like any other.

So is the listing of pictures that were opened together.
"""

from collections.abc import Container, Sequence
from contextlib import suppress
from pathlib import Path

from viewer.base.atomic import write_atomically
from viewer.base.folders import FOLDERS, make_folder, pasted_folder
from viewer.formats.picture_sets import in_natural_order, listed_pictures, listing_of, pictures_in

_NAMES = "Pasted picture *.png"
_LISTINGS = "Pictures *.pages"
_HASH_DIGITS = 16  # enough that one picture never replaces another


def keep_picture(png: bytes) -> Path:
    """Return the file that now holds the picture. Raises OSError."""
    return _keep(_NAMES, png)


def book_of_pictures(paths: Sequence[Path]) -> Path:
    """Return what opens these pictures as one book: their folder if it has no others, or a listing. Raises OSError."""
    paths = [path.absolute() for path in paths]
    with suppress(OSError):
        if set(paths) == set(pictures_in(paths[0].parent)):
            return paths[0].parent
    return joined_pictures([Path(name) for name in in_natural_order(set(map(str, paths)))])


def joined_pictures(paths: Sequence[Path]) -> Path:
    """Return a listing that opens these pictures as one book, in this order. Raises OSError."""
    return _keep(_LISTINGS, listing_of(paths))


def _keep(names: str, data: bytes) -> Path:
    import hashlib  # spares the start OpenSSL

    file = pasted_folder() / names.replace("*", hashlib.sha256(data).hexdigest()[:_HASH_DIGITS])
    make_folder(file.parent)
    write_atomically(file, data)
    return file


def is_pasted_picture(path: Path) -> bool:
    # Version 2.0 kept them in the cache.
    return (path.match(_NAMES) or path.match(_LISTINGS)) and path.parent in (pasted_folder(), FOLDERS.user_cache_path)


def delete_picture(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def delete_unused_pictures(closed: Path, still_open: Sequence[Path]) -> None:
    """Delete the pasted pictures and the listing of a tab that was closed, unless another tab shows them."""
    in_use = {file for path in still_open for file in (path, *listed_pictures(path))}
    for file in (closed, *listed_pictures(closed)):
        if is_pasted_picture(file) and file not in in_use:
            delete_picture(file)


def delete_pictures_in_the_cache(still_open: Container[Path | None]) -> None:
    """Delete the pictures that version 2.0 left behind when their tabs were closed."""
    for file in FOLDERS.user_cache_path.glob(_NAMES):
        if file not in still_open:
            delete_picture(file)
