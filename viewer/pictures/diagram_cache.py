"""Remembers what the pictures of one document showed, since a book is read again at each opening and correction."""

import json
import zlib

import numpy as np

from viewer import __version__
from viewer.base.cache import cached, keep
from viewer.game.problems import Unreadable
from viewer.pictures.decoding import pages_of
from viewer.pictures.detected_board import DetectedBoard, detect_boards, patches_by_square

_LAYOUT = 1  # raise it when a picture would be read otherwise


class DiagramCache:
    """The boards that were found in one document's pictures, kept on disk."""

    def __init__(self, identity: str) -> None:
        self._name = f"{identity}-{__version__}-{_LAYOUT}.boards"
        self._has_news = False
        try:
            self._known = json.loads(zlib.decompress(cached(self._name)))
        except zlib.error:
            self._known = {}

    def detect_boards(self, data: bytes) -> list[DetectedBoard]:
        """Return the boards in a picture, which the caller may change. A damaged picture has none."""
        try:
            grey = next(pages_of(data)).convert("L")
            key = f"{len(data)} {zlib.crc32(data)}"
        except Unreadable:
            return []
        if key not in self._known:
            self._has_news = True
            self._known[key] = [
                (
                    detected.corners.tolist(),
                    detected.costs.astype(float).round(3).tolist(),
                    detected.is_turned,
                    detected.is_side_sure,
                )
                for detected in detect_boards(grey)
            ]
        found = []
        for corners, costs, is_turned, is_side_sure in self._known[key]:
            patches = patches_by_square(grey, np.array(corners))[:: -1 if is_turned else 1]
            found.append(
                DetectedBoard(np.array(corners), patches, np.array(costs, np.float32), is_turned, is_side_sure)
            )
        return found

    def save(self) -> None:
        """Write the cache to disk if anything was added."""
        if self._has_news:
            keep(self._name, zlib.compress(json.dumps(self._known).encode(), 1))
