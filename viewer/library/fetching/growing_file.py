"""Adds games to the end of a PGN file in one step, and keeps every byte that the file has."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from viewer.base.atomic import replacing
from viewer.base.work import Work, finish
from viewer.library.fetching.faults import FetchError, FetchFault
from viewer.library.fetching.identity import FetchedGame, keys_in
from viewer.library.index.file_version import FileChanged, Stamp
from viewer.library.index.stored_games import BLOCK_BYTES, open_games
from viewer.reading.options import Options

_OVERLAP = 400  # bytes; more than a tag with a link has
_TAIL = 4  # bytes; enough for an empty line
_ATTEMPTS = 3


class GrowingFile:
    """The file that fetched games go into. It may be saved or edited by others meanwhile."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.keys: set[str] = set()  # of the games that it has
        self._stamp: Stamp | None = None

    def read(self) -> Work[None]:
        """Find out which games the file has. Raise FetchError if games cannot be added to it."""
        if not self.path.parent.is_dir():
            raise FetchError(FetchFault.NO_FOLDER(folder=self.path.parent))
        self._stamp = Stamp.at(self.path)
        self.keys = set()
        if self.path.suffix.lower() != ".pgn" or (self._stamp and not self._is_plain_pgn()):
            raise FetchError(FetchFault.NOT_PGN(name=self.path.name))
        if not self._stamp:
            return
        with self.path.open("rb") as stream:
            data = b""
            while block := stream.read(BLOCK_BYTES):
                data = data[-_OVERLAP:] + block
                self.keys.update(keys_in(data))
                yield 0

    def _is_plain_pgn(self) -> bool:
        """Tell whether the file is empty, or PGN that is neither packed nor in UTF-16."""
        if not self.path.is_file():
            return False
        stored = open_games(self.path, Options())
        source = stored.source
        source.close()
        is_plain = not (source.content.packing or source.content.transcoded_from or source.is_wrapped)
        return is_plain and (stored.pgn is not None or source.is_blank)

    def add(self, games: Sequence[FetchedGame]) -> int:
        """Add those of the games that the file lacks, and return how many they were."""
        for _ in range(_ATTEMPTS):
            if Stamp.at(self.path) != self._stamp:
                finish(self.read())
            new = {game.key: game.pgn for game in games if game.key not in self.keys}
            with suppress(FileChanged):
                if new:
                    self._append(list(new.values()))
                self.keys.update(new)
                return len(new)
        raise FileChanged(self.path)

    def _append(self, games: list[str]) -> None:
        """Replace the file by its own bytes and these games. Raise FileChanged if another wrote to it meanwhile."""
        with replacing(self.path, self._refuse_if_changed) as draft:
            tail = self._copy_to(draft) if self._stamp else b""
            line_end = b"\r\n" if b"\r\n" in tail else b"\n"
            ended_lines = tail[len(tail.rstrip(b"\r\n")) :].count(b"\n")
            if tail:
                draft.write(line_end * max(0, 2 - ended_lines))
            for game in games:
                draft.write(f"{game}\n\n".encode("utf-8", "replace").replace(b"\n", line_end))
        self._stamp = Stamp.at(self.path)

    def _copy_to(self, draft: BinaryIO) -> bytes:
        """Copy the file into a draft, and return its last bytes."""
        with self.path.open("rb") as stream:
            shutil.copyfileobj(stream, draft, BLOCK_BYTES)
            stream.seek(max(0, stream.tell() - _TAIL))
            return stream.read()

    def _refuse_if_changed(self) -> None:
        if Stamp.at(self.path) != self._stamp:
            raise FileChanged(self.path)
