"""Fetches the text recogniser from its publisher's repositories on the Hugging Face hub, at pinned revisions."""

from __future__ import annotations

import hashlib
import logging
import os
import shutil
import tempfile
import threading
from concurrent.futures import CancelledError, Future, wait
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from viewer.base.folders import make_folder, models_folder
from viewer.base.translation import tr
from viewer.base.work import Work
from viewer.ocr.models import ModelsError, ModelsFault

_HUB = "https://huggingface.co"
_CHUNK_BYTES = 1 << 17  # the library's own 10 MB would make three steps of the progress, and delay Cancel
_REPORT_SECONDS = 0.1


class Repository(NamedTuple):
    """A repository on the hub, at one commit."""

    name: str
    revision: str


class PublishedFile(NamedTuple):
    """One file that is fetched, with the folder of ours that it goes into."""

    repository: Repository
    name: str
    folder: str
    size: int
    sha256: str


_DETECTION = Repository("PaddlePaddle/PP-OCRv6_small_det_onnx", "28fe5895c24fd108c19eb3e8479f4ab385fbfc62")
_RECOGNITION = Repository("PaddlePaddle/PP-OCRv6_small_rec_onnx", "b8f84f0b80c529de40b4fbb3544b84fa7233a513")
_DETECTION_SHA256 = "d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e"
_RECOGNITION_SHA256 = "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634"
_LETTERS_SHA256 = "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1"
FILES = (
    PublishedFile(_DETECTION, "inference.onnx", "det", 9_880_512, _DETECTION_SHA256),
    PublishedFile(_RECOGNITION, "inference.onnx", "rec", 21_159_378, _RECOGNITION_SHA256),
    PublishedFile(_RECOGNITION, "inference.yml", "rec", 150_579, _LETTERS_SHA256),
)


def description() -> str:
    """Return the words that say what would be fetched, how large it is, and from whom."""
    return tr(
        "the text recogniser PP-OCRv6 small ({megabytes} MB, Apache-2.0) from its publisher PaddlePaddle at {host}",
        megabytes=round(sum(file.size for file in FILES) / 1e6),
        host=_host(),
    )


def fetch_models() -> Work[None]:
    """Fetch and check the files, and put them into our data folder: all or none. It may raise ModelsError."""
    target = models_folder()
    total = sum(file.size for file in FILES)
    done = 0
    try:
        make_folder(target.parent)
        with tempfile.TemporaryDirectory(prefix="fetching-", dir=target.parent, ignore_cleanup_errors=True) as scratch:
            arrived = Path(scratch, "arrived")
            for file in FILES:
                download = _Download(file, Path(scratch, "hub"))
                try:
                    while not wait([download.outcome], _REPORT_SECONDS).done:
                        yield min(1, (done + download.received) / total)
                finally:
                    download.cancel()
                _keep(file, download.outcome.result(), arrived / file.folder)
                done += file.size
                yield done / total
            if target.exists():
                shutil.rmtree(target)
            arrived.rename(target)
    except OSError as error:
        raise ModelsError(ModelsFault.NOT_KEPT(folder=target, cause=error.strerror or error)) from None


class _Download:
    """The download of one file. The library blocks, so it runs in a thread that nobody has to wait for."""

    def __init__(self, file: PublishedFile, scratch: Path) -> None:
        self.received = 0
        self.outcome: Future[Path] = Future()
        self._file = file
        self._scratch = scratch
        self._is_cancelled = False
        threading.Thread(target=self._run, daemon=True).start()

    def cancel(self) -> None:
        """End the download when its next bytes arrive."""
        self._is_cancelled = True

    def _run(self) -> None:
        try:
            self.outcome.set_result(self._fetch())
        except Exception as error:  # the library passes on those of its HTTP client, which changes between releases
            self.outcome.set_exception(ModelsError(ModelsFault.NOT_FETCHED(host=_host(), cause=_cause_of(error))))
            if self._is_cancelled:  # the library may have made its folders again
                shutil.rmtree(self._scratch.parent, ignore_errors=True)

    def _fetch(self) -> Path:
        """Call the library, without a token or telemetry, and return the file that it wrote."""
        from huggingface_hub import constants, hf_hub_download
        from huggingface_hub.utils.tqdm import tqdm

        constants.HF_HUB_DISABLE_TELEMETRY = True
        constants.HF_HUB_DISABLE_XET = True  # it keeps a cache and logs of its own, and cannot be cancelled
        constants.DOWNLOAD_CHUNK_SIZE = _CHUNK_BYTES
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        download = self

        class ByteCounter(tqdm):
            """The library's progress bar, which here only counts."""

            def __init__(self, **arguments: Any) -> None:
                super().__init__(**arguments | {"disable": True})  # type: ignore[no-untyped-call]

            def update(self, n: float | None = 1) -> None:
                if download._is_cancelled:
                    raise CancelledError
                download.received += int(n or 0)

        path = hf_hub_download(
            self._file.repository.name,
            self._file.name,
            revision=self._file.repository.revision,
            local_dir=self._scratch / self._file.folder,
            cache_dir=self._scratch / "cache",
            endpoint=_endpoint(),
            token=False,
            tqdm_class=ByteCounter,
        )
        return Path(path)


def _keep(file: PublishedFile, fetched: Path, folder: Path) -> None:
    """Move a fetched file into the folder if it is the publisher's, or else raise ModelsError."""
    with fetched.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    if digest != file.sha256:
        raise ModelsError(ModelsFault.WRONG_FILE(file=f"{file.repository.name}/{file.name}", host=_host()))
    folder.mkdir(parents=True, exist_ok=True)
    fetched.rename(folder / file.name)


def _cause_of(error: BaseException) -> str:
    """Return the first line of the error at the root of this one, since the library's own speak of its cache."""
    while error.__cause__:
        error = error.__cause__
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__


def _endpoint() -> str:
    """Return the address of the hub, or of the mirror that the library's usual variable names."""
    return (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/")


def _host() -> str:
    return urlsplit(_endpoint()).hostname or _endpoint()
