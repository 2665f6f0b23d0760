"""Opens a file or a stream as plain bytes: unpacked, and turned into UTF-8 if the encoding does not extend ASCII."""

from __future__ import annotations

import codecs
import io
import sys
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO, cast

from viewer.base import limits
from viewer.base.messages import Message
from viewer.formats.decoding import decode, guess_encoding, keeps_ascii, wide_encoding
from viewer.formats.faults import FileFault, PartFault
from viewer.formats.picture_sets import SIGNATURE, FolderListing, pictures_in_zip, pictures_on_disk
from viewer.game.problems import Problem, ReadError

Watch = Callable[[bytes], None]  # is shown the stream's own bytes, in their order

SAMPLE_BYTES = 1 << 16
_SIGNATURE_BYTES = 2000
_PIECE = 1 << 16
_HEAD = 1 << 19  # also the boundary finder's block, which then needs no copy
_PACKED = {
    b"\x1f\x8b": "gzip",
    b"BZh": "bzip2",
    b"\x28\xb5\x2f\xfd": "zstd",
    b"\x50\x2a\x4d\x18": "zstd",
    b"PK\x03\x04": "zip",
    b"PK\x05\x06": "zip",
    b"\xfd7zXZ": "xz",
}
_NOT_TEXT = {
    b"RIFF": FileFault.SOUND_OR_FILM,
    b"AT&TFORM": FileFault.DJVU,
    b"7z\xbc\xaf": FileFault.SEVEN_ZIP,
    b"Rar!": FileFault.RAR,
    b"{\\rtf": FileFault.RICH_TEXT,
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # a locked .docx is wrapped in that too
_GAME_SUFFIXES = (".pgn", ".fen", ".epd")
_DATABASE_SUFFIXES = (".cbh", ".cbv", ".2cbh")
_SCID_SUFFIXES = (".si4", ".si5")
ZIPPED_DATABASE = b"\0zipped database\0"  # the content of such a zip archive, whose reader opens the file itself


def open_file(path: Path) -> IO[bytes]:
    """Open a file to read its bytes, or a folder of pictures to read its listing. Raises ReadError with the cause."""
    try:
        if not path.is_dir():
            return path.open("rb")
        listing = FolderListing(path)
        if not listing.paths:
            raise ReadError(FileFault.IS_A_FOLDER(name=str(path)))
        return listing
    except FileNotFoundError:
        raise ReadError(FileFault.MISSING(name=str(path))) from None
    except OSError as error:
        raise ReadError(FileFault.NOT_OPENED(name=str(path), reason=error.strerror)) from None


class Content:
    """The bytes of one file, unpacked and, if they are text, in an encoding that keeps ASCII.

    `head` is how they begin; `read` starts from the beginning too. `is_binary` is asked with the name and the first
    bytes, and keeps them from being unpacked or taken for text.
    """

    def __init__(
        self,
        name: str,
        stream: IO[bytes],
        encoding: str | None = None,
        *,
        earlier_guess: str | None = None,
        watch: Watch | None = None,
        is_binary: Callable[[str, bytes], bool] = lambda _name, _head: False,
    ) -> None:
        self.name = name
        self.path = _path_of(stream)  # beside which a format of several files finds the others
        self.pictures = pictures_on_disk(stream, self.path)  # of which these bytes are only the listing
        self.earlier_guess = earlier_guess  # of the encoding, made when these bytes were last read
        self.damage: Message | None = None  # why the bytes ended early, once they have
        self.problems: list[Problem] = []  # that its format found while reading
        self.bytes_read = 0
        self._watch = watch
        raw = self._pieces(stream)
        first, raw = _peek(raw, _SIGNATURE_BYTES)
        packings = (kind for magic, kind in _PACKED.items() if first.startswith(magic))
        self.packing = None if is_binary(name, first) else next(packings, None)
        if self.packing:
            raw = self._unpacked(stream, raw)
            first, raw = _peek(raw, _SIGNATURE_BYTES)
        self.is_binary = is_binary(name, first)
        self.transcoded_from = None
        if not self.is_binary and not first.startswith(_OLD_OFFICE):
            self.transcoded_from = _needs_transcoding(first, encoding)
        if self.transcoded_from:
            raw = (text.encode("utf-8", "replace") for text in codecs.iterdecode(raw, self.transcoded_from, "replace"))
        self.encoding = None if self.transcoded_from else encoding
        self._not_utf8 = b""  # the first piece that is not UTF-8
        self._guess: str | None = None
        if not self.is_binary and not self.encoding:
            raw = self._checked_for_utf8(raw)
        self.head, self._pieces_left = _peek(raw, _HEAD)
        self._rest = b""
        if not self.is_binary:
            self._refuse_if_not_text()

    def converted(self, texts: Iterator[str]) -> Content:
        """Return the content that stands for this one once its format has made these pieces of PGN from it."""
        converted: Content | None = None

        def encoded() -> Iterator[bytes]:
            yield from (text.encode("utf-8", "replace") for text in texts)
            if converted:
                converted.damage = self.damage

        converted = Content(self.name, io.BufferedReader(ChunkStream(encoded())), "utf-8")
        converted.damage = self.damage
        return converted

    def decode(self, data: bytes) -> str:
        """Return some of these bytes as text."""
        return decode(data, self.encoding, self.guessed_encoding())

    @cached_property
    def sample(self) -> str:
        """The beginning as text, long enough to tell what kind of text it is."""
        return self.decode(self.head[:SAMPLE_BYTES])

    def read_whole(self) -> bytes:
        """Return all the bytes. Raises ReadError past the limit for a book."""
        data = self.read(limits.BOOK_BYTES + 1)
        if len(data) > limits.BOOK_BYTES:
            raise ReadError(FileFault.BOOK_TOO_LARGE(name=self.name, megabytes=limits.BOOK_BYTES >> 20))
        return data

    def line_groups(self) -> Iterator[str]:
        """Yield the text in pieces of many whole lines, each without its last line break."""
        rest = b""
        while more := self.read(max(SAMPLE_BYTES, len(rest))):
            rest += more
            end = max(rest.rfind(b"\n"), rest.rfind(b"\r", 0, -1)) + 1
            if end:
                yield self.decode(rest[:end])[:-1]
                rest = rest[end:]
            elif len(rest) > limits.GAME_BYTES:
                raise ReadError(FileFault.LINE_TOO_LONG(name=self.name, megabytes=limits.GAME_BYTES >> 20))
        yield self.decode(rest)

    def read(self, size: int) -> bytes:
        """Return as many bytes as asked for, unless the source ends first."""
        pieces = [self._rest] if self._rest else []
        length = len(self._rest)
        while length < size and (piece := next(self._pieces_left, None)) is not None:
            pieces.append(piece)
            length += len(piece)
        data = b"".join(pieces)  # no copy where one piece is the answer, as it is for a plain file
        self._rest = data[size:]
        return data[:size]

    def guessed_encoding(self) -> str | None:
        """Return the one guess for all that is not UTF-8, or None while all that has been read is."""
        if self.encoding:
            return None
        if self._not_utf8 and not self._guess and not self.earlier_guess:
            self._guess = guess_encoding(self._not_utf8)
        return self.earlier_guess or self._guess

    def _checked_for_utf8(self, pieces: Iterator[bytes]) -> Iterator[bytes]:
        """Pass the pieces on, and keep the first that is not UTF-8 for guessing the encoding."""
        decoder = codecs.getincrementaldecoder("utf-8")()
        for piece in pieces:
            if not self._not_utf8:
                try:
                    decoder.decode(piece)
                except UnicodeDecodeError as error:
                    self._not_utf8 = bytes(error.object)
            yield piece

    def _refuse_if_not_text(self) -> None:
        if self.head.startswith(_OLD_OFFICE):
            is_locked = self.name.lower().endswith(".docx") or "EncryptedPackage".encode("utf-16-le") in self.head
            fault = FileFault.PASSWORD if is_locked else FileFault.OLD_OFFICE
            raise ReadError(fault(name=self.name))
        for signature, fault in _NOT_TEXT.items():
            if self.head.startswith(signature):
                raise ReadError(fault(name=self.name))
        sample = self.head[:4000].rstrip(b"\0")
        controls = len(sample) - len(sample.translate(None, bytes((*range(9), *range(14, 26)))))
        if controls > 2 + len(sample) / 50:
            raise ReadError(FileFault.NOT_TEXT(name=self.name))
        if self.damage and not self.head:
            raise ReadError(FileFault.WITH_CAUSE(name=self.name, cause=self.damage))

    def _pieces(self, stream: IO[bytes]) -> Iterator[bytes]:
        """Yield the stream's own bytes, while counting them and showing them to `watch`."""
        try:
            while piece := stream.read(_HEAD):
                self.bytes_read += len(piece)
                if self._watch:
                    self._watch(piece)
                yield piece
        except OSError as error:
            raise ReadError(FileFault.NOT_READ(name=self.name, reason=error.strerror)) from None

    def _unpacked(self, stream: IO[bytes], raw: Iterator[bytes]) -> Iterator[bytes]:
        """Yield the archive's unpacked bytes. If it is cut off or damaged, stop there and set `damage`."""
        size = 0
        try:
            for member in self._members(stream, raw):
                # read1 hands over what was unpacked before a cut, where read would drop it.
                while piece := member.read1(_PIECE):
                    size += len(piece)
                    self._check_size(size)
                    yield piece
        except ReadError:
            raise
        except Exception as error:  # each library has its own errors for a cut or damaged archive
            self.damage = PartFault.ARCHIVE_CUT_OFF(packing=self.packing, reason=str(error))

    def _check_size(self, size: int) -> None:
        """Refuse content that unpacks past the limit on size or on ratio."""
        if size > limits.UNPACKED_BYTES:
            raise ReadError(FileFault.UNPACKS_TOO_LARGE(name=self.name, gigabytes=limits.UNPACKED_BYTES >> 30))
        if size > max(limits.UNPACK_RATIO_FROM, self.bytes_read * limits.UNPACK_RATIO):
            raise ReadError(FileFault.UNPACKS_TOO_MUCH(name=self.name, ratio=limits.UNPACK_RATIO))

    def _members(self, stream: IO[bytes], raw: Iterator[bytes]) -> Iterator[io.BufferedIOBase]:
        """Yield a stream of unpacked bytes for each file in the archive."""
        packed = io.BufferedReader(ChunkStream(raw))
        # Each library is loaded only for its own archives, so that plain PGN opens sooner.
        if self.packing == "gzip":
            import gzip

            yield gzip.GzipFile(fileobj=packed)
        elif self.packing == "bzip2":
            import bz2

            yield bz2.BZ2File(packed)
        elif self.packing == "xz":
            import lzma

            yield lzma.LZMAFile(packed)  # noqa: SIM115
        elif self.packing == "zstd":
            if sys.version_info >= (3, 14):
                from compression import zstd
            else:
                from backports import zstd

            yield zstd.ZstdFile(packed, options={zstd.DecompressionParameter.window_log_max: 31})
        else:
            yield from self._zip_members(stream if stream.seekable() else _spooled(packed))

    def _zip_members(self, stream: IO[bytes]) -> Iterator[io.BufferedIOBase]:
        """Yield a stream for each game file in a zip archive or, if it has none, for each text file.

        Its pictures are the book if it has neither, or is a .cbz with no game file. A ChessBase database comes
        after game files, and before the rest.
        """
        import zipfile

        self.bytes_read = stream.seek(0, io.SEEK_END)
        archive = zipfile.ZipFile(stream)
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
        wanted = [name for name in names if name.lower().endswith(_GAME_SUFFIXES)]
        if not wanted and any(name.lower().endswith(_DATABASE_SUFFIXES) for name in names):
            yield io.BytesIO(ZIPPED_DATABASE)
            return
        scid_indexes = [name for name in names if name.lower().endswith(_SCID_SUFFIXES)]
        if not wanted and scid_indexes:
            raise ReadError(FileFault.ZIPPED_SCID(name=self.name, index=scid_indexes[0]))
        texts_in_it = [name for name in names if name.lower().endswith(".txt")]
        pictures = {} if wanted else pictures_in_zip(self.path or stream, names)
        if pictures and (not texts_in_it or self.name.lower().endswith(".cbz")):
            self.pictures = pictures
            yield io.BytesIO(SIGNATURE)
            return
        wanted = wanted or texts_in_it
        if not wanted:
            raise ReadError(FileFault.ZIP_WITHOUT_GAMES(name=self.name))
        for name in wanted:
            with archive.open(name) as member:
                wide = wide_encoding(member.read(_SIGNATURE_BYTES)) if len(wanted) > 1 else None
            member = archive.open(name)
            if wide:  # the members are joined, so they must agree on an encoding
                texts = codecs.iterdecode(iter(lambda: member.read(_PIECE), b""), wide, "replace")  # noqa: B023
                yield io.BufferedReader(ChunkStream(text.encode("utf-8", "replace") for text in texts))
            else:
                yield cast(io.BufferedIOBase, member)
            if len(wanted) > 1:
                yield io.BytesIO(b"\n\n")


def _path_of(stream: IO[bytes]) -> Path | None:
    """Return the path of the ordinary file that the stream reads, or None if there is none."""
    name = getattr(stream, "name", None)
    is_a_file = isinstance(name, str) and stream.seekable() and Path(name).is_file()
    return Path(str(name)).absolute() if is_a_file else None


def _needs_transcoding(head: bytes, encoding: str | None) -> str | None:
    """Return the encoding from which the bytes must be turned into UTF-8, or None if they keep ASCII."""
    if encoding is None:
        return wide_encoding(head)
    if codecs.lookup(encoding).name in ("utf-16", "utf-32"):
        return wide_encoding(head) or f"{codecs.lookup(encoding).name}-le"
    return None if keeps_ascii(encoding) else encoding


def _spooled(stream: IO[bytes]) -> IO[bytes]:
    """Return a temporary file with the stream's bytes, in which a zip reader can seek."""
    import shutil
    import tempfile

    copy = tempfile.TemporaryFile()  # noqa: SIM115
    shutil.copyfileobj(stream, copy)
    return copy


def _peek(pieces: Iterator[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """Return at least the first `size` bytes, and an iterator that still gives all the pieces."""
    head = b""
    while len(head) < size and (piece := next(pieces, None)) is not None:
        head += piece
    return head, chain([head], pieces)


class ChunkStream(io.RawIOBase):
    """A readable stream that takes its bytes from an iterator."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = filter(None, pieces)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        self._rest = self._rest or memoryview(next(self._pieces, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size
