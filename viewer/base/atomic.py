"""Replaces a file so that a crash or a full disk loses neither its old text nor its links, owner and permissions."""

import errno
import os
import re
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from viewer.base.translation import tr

_LONGEST_NAME = 50  # letters of a file's name in its draft's, which must fit 255 bytes
_COPIED_BYTES = 1 << 20
_PAUSES_FOR_A_READER = (0, 0.01, 0.03, 0.1, 0.2, 0.4)  # seconds; a search or a virus scanner soon lets go


@contextmanager
def replacing(path: Path, last_check: Callable[[], None] = lambda: None) -> Iterator[BinaryIO]:
    """Yield a draft whose text becomes that of `path` if neither the block nor `last_check` raises an error.

    The draft is renamed in one step. Where that would cut hard links or change the owner, or Windows refuses it, the
    file is written over in place.
    """
    old = path.stat() if path.exists() else None
    if old and not stat.S_ISREG(old.st_mode):  # a device or a pipe cannot be replaced
        with path.open("wb") as stream:
            yield stream
        return
    _refuse_read_only(path)
    path = path.resolve()
    remove_abandoned_drafts(path)
    with _new_draft(path) as (draft, stream):
        can_take_its_place = not old or (_pass_on_attributes(path, old, draft) and old.st_nlink == 1)
        with stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        last_check()
        if not (can_take_its_place and _put_in_place(path, draft)):
            _copy_into(path, draft)


@contextmanager
def replacing_after_long_work(path: Path, last_check: Callable[[], None]) -> Iterator[BinaryIO]:
    """Do as `replacing`, but collect the text in a file without a name, which even a killed process does not leave."""
    if path.exists() and not path.is_file():
        with replacing(path) as stream:
            yield stream
        return
    _refuse_read_only(path)
    with tempfile.TemporaryFile(dir=path.resolve().parent) as collected:
        yield cast(BinaryIO, collected)
        collected.seek(0)
        with replacing(path, last_check) as draft:
            shutil.copyfileobj(collected, draft, _COPIED_BYTES)


def _refuse_read_only(path: Path) -> None:
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, tr("The file is read-only"), str(path))


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as stream:
        stream.write(data)


def remove_abandoned_drafts(path: Path) -> None:
    """Clear away what a killed save of `path` left. A draft that is still being written is locked."""
    is_draft = re.compile(rf"\.{re.escape(path.name[:_LONGEST_NAME])}(.*)\.[0-9a-f]{{8}}\.tmp").fullmatch
    with suppress(OSError), os.scandir(path.parent) as entries:
        for entry in entries:
            found = is_draft(entry.name)
            if found and path.name[_LONGEST_NAME:].startswith(found[1]) and entry.is_file(follow_symlinks=False):
                with suppress(OSError), Path(entry).open("rb") as stream:
                    if _lock(stream.fileno()):
                        stream.close()
                        Path(entry).unlink()


def _lock(descriptor: int) -> bool:
    """Lock the file, and return False if another holds it. Windows needs no lock: it deletes no open file."""
    if sys.platform != "win32":
        import fcntl  # Windows has none

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)  # some network drives have no locks
    return True


@contextmanager
def _new_draft(path: Path) -> Iterator[tuple[Path, BinaryIO]]:
    """Yield a locked temporary file beside `path`, and delete it afterwards if it is still there."""
    draft = path.with_name(f".{path.name[:_LONGEST_NAME]}.{os.urandom(4).hex()}.tmp")
    stream = draft.open("xb")
    holder = os.dup(stream.fileno()) if sys.platform != "win32" else None  # keeps the lock past the stream's end
    try:
        _lock(stream.fileno())
        yield draft, stream
    finally:
        with suppress(OSError):
            stream.close()
        draft.unlink(missing_ok=True)
        if holder is not None:
            os.close(holder)


def _pass_on_attributes(path: Path, old: os.stat_result, draft: Path) -> bool:
    """Give the draft the old file's permissions, attributes and owner; return False if the owner is refused."""
    draft.chmod(stat.S_IMODE(old.st_mode))
    if sys.platform == "linux":
        with suppress(OSError):
            for name in os.listxattr(path):
                with suppress(OSError):
                    os.setxattr(draft, name, os.getxattr(path, name))
    new = draft.stat()
    if sys.platform != "win32" and (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except OSError:
            return False
    return True


def _put_in_place(path: Path, draft: Path) -> bool:
    """Rename the draft to `path`; return False if Windows refuses because the old file is being read."""
    for pause in _PAUSES_FOR_A_READER:
        time.sleep(pause)
        try:
            draft.replace(path)
        except PermissionError:
            if sys.platform != "win32" or (pause == _PAUSES_FOR_A_READER[-1] and not path.exists()):
                raise
        else:
            return True
    return False


def _open_to_rewrite(path: Path) -> BinaryIO:
    try:
        return path.open("r+b", buffering=0)
    except PermissionError:
        if sys.platform != "win32":
            raise
        raise PermissionError(errno.EACCES, tr("Another program has the file locked"), str(path)) from None


def _copy_into(path: Path, draft: Path) -> None:
    """Write over the file itself. That takes more than one step, so a whole copy stands beside it meanwhile."""
    with _open_to_rewrite(path) as target:
        old_size = target.seek(0, os.SEEK_END)
        new_size = draft.stat().st_size
        spare = draft.rename(path.with_stem(f"{path.stem[:_LONGEST_NAME]} (whole copy {os.urandom(2).hex()})"))
        try:
            _reserve(target.fileno(), new_size - old_size)
        except BaseException:
            target.truncate(old_size)
            spare.unlink()
            raise
        try:
            target.seek(0)
            with spare.open("rb") as whole, open(target.fileno(), "wb", closefd=False) as output:
                while piece := whole.read(_COPIED_BYTES):
                    output.write(piece)
            target.truncate()
            os.fsync(target.fileno())
        except OSError as error:
            raise HalfWritten(
                error.errno, tr("{cause}; its whole text is in {name}", cause=error.strerror, name=spare.name)
            ) from None
    spare.unlink()


def _reserve(descriptor: int, size: int) -> None:
    """Append `size` empty lines, so that a full disk is met while the old text is still whole."""
    while size > 0:
        size -= os.write(descriptor, b"\n" * min(size, _COPIED_BYTES))


class HalfWritten(OSError):
    """Writing over a file failed midway, and its whole text is now only in a copy beside it."""
