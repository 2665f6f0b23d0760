"""Asks one service, within its limits: one request at a time, a minute's pause after a 429, and no other host."""

from __future__ import annotations

import asyncio
import json
import math
import os
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from typing import Any

import httpx2

from viewer import __version__
from viewer.base import limits
from viewer.base.atomic import write_atomically
from viewer.base.folders import FOLDERS, make_folder
from viewer.base.messages import Message
from viewer.library.fetching.faults import FetchError, FetchFault
from viewer.library.fetching.progress import FetchProgress
from viewer.library.fetching.requests import CHESSCOM, FetchRequest, Service

SERVER_VARIABLE = "SCORESHEET_FETCH_SERVER"
PAUSE_SECONDS = 60  # after a 429, as Lichess asks
_LONGEST_PAUSE = 3600
_MOST_PAUSES = 3
_MOST_REDIRECTS = 5
_SILENT_SECONDS = 60  # after which a connection counts as broken
_ABSENT = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_PRIVATE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)


def user_agent(request: FetchRequest, contact: str) -> str:
    """Return the name that we give a service. Only chess.com wants a contact, for which a user name will do."""
    if not re.fullmatch(r"[ -~]{0,200}", contact):
        raise FetchError(FetchFault.BAD_CONTACT())
    product = f"Scoresheet/{__version__}"
    if request.service is not CHESSCOM:
        return product
    return f"{product} (contact: {contact})" if contact else f"{product} (username: {request.player})"


def _origin_of(service: Service) -> str:
    """Return where a service is asked: at its own host, or at a stand-in on this computer."""
    stand_in = os.environ.get(SERVER_VARIABLE, "").rstrip("/")
    if stand_in and not re.fullmatch(r"http://127\.0\.0\.1:[0-9]{1,5}", stand_in):
        raise FetchError(FetchFault.BAD_SERVER(variable=SERVER_VARIABLE))
    return stand_in or service.origin


class ServiceClient:
    """The connection to one service. Close it with `aclose`."""

    def __init__(self, service: Service, agent: str, progress: FetchProgress) -> None:
        self._service = service
        self._progress = progress
        self._pause_file = FOLDERS.user_cache_path / f"{service.id}-pause"  # so that a new run waits too
        origin = _origin_of(service)
        self._http = httpx2.AsyncClient(
            base_url=origin,
            headers={"User-Agent": agent},
            timeout=_SILENT_SECONDS,
            follow_redirects=True,
            max_redirects=_MOST_REDIRECTS,
            event_hooks={"request": [self._refuse_other_hosts]},
            trust_env=origin == service.origin,  # the user's proxy cannot reach a stand-in
        )

    async def aclose(self) -> None:
        await self._http.aclose()

    async def text(self, path: str, absent: Message, accept: str, **query: str) -> str:
        """Return a whole answer. `absent` is the error for a thing that does not exist."""
        body = bytearray()
        async with self._answer(path, absent, accept, query) as response:
            async for piece in response.aiter_bytes():
                body += piece
                self._refuse_above(limits.FETCHED_BYTES, len(body))
        return body.decode("utf-8-sig", "replace")

    async def json(self, path: str, absent: Message, **query: str) -> Any:
        """Return an answer that is one JSON value."""
        return json.loads(await self.text(path, absent, "application/json", **query))

    async def json_lines(self, path: str, absent: Message, **query: str) -> AsyncIterator[Any]:
        """Yield the JSON value on each line of an answer, as soon as the line is whole."""
        line = bytearray()
        async with self._answer(path, absent, "application/x-ndjson", query) as response:
            async for piece in response.aiter_bytes():
                for part in piece.splitlines(keepends=True):
                    line += part
                    self._refuse_above(limits.GAME_BYTES, len(line))
                    if line.endswith(b"\n"):
                        if line.strip():
                            yield json.loads(line)
                        line.clear()
        if line.strip():
            try:
                yield json.loads(line)
            except ValueError:
                raise FetchError(FetchFault.BROKEN(service=self._service.name)) from None

    def _refuse_above(self, limit: int, size: int) -> None:
        if size > limit:
            raise FetchError(FetchFault.TOO_LARGE(service=self._service.name, megabytes=limit // limits.MEGABYTE))

    async def _refuse_other_hosts(self, request: httpx2.Request) -> None:
        """Raise FetchError for a request that would leave the service. The library calls it for redirects too."""
        own = self._http.base_url
        if (request.url.scheme, request.url.host, request.url.port) != (own.scheme, own.host, own.port):
            raise FetchError(FetchFault.LED_ELSEWHERE(service=self._service.name))

    @asynccontextmanager
    async def _answer(
        self, path: str, absent: Message, accept: str, query: dict[str, str]
    ) -> AsyncIterator[httpx2.Response]:
        """Yield a successful response whose body is still to be read. Every failure becomes a FetchError."""
        name = self._service.name
        try:
            for _ in range(_MOST_PAUSES + 1):
                await self._wait_out_pause()
                async with self._http.stream("GET", path, params=query, headers={"Accept": accept}) as response:
                    if response.status_code != HTTPStatus.TOO_MANY_REQUESTS:
                        self._raise_for_status(response.status_code, absent)
                        yield response
                        return
                    self._begin_pause(response.headers.get("Retry-After", ""))
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            raise FetchError(FetchFault.UNREACHABLE(service=name, cause=str(error) or type(error).__name__)) from None
        except httpx2.HTTPError:
            raise FetchError(FetchFault.BROKEN(service=name)) from None
        raise FetchError(FetchFault.TOO_MANY_REQUESTS(service=name))

    def _raise_for_status(self, status: int, absent: Message) -> None:
        """Raise the FetchError that says what a status other than 200 means for the user."""
        if status in _ABSENT or (status in _PRIVATE and absent.kind is FetchFault.NO_STUDY):
            raise FetchError(absent)
        if status == HTTPStatus.FORBIDDEN and self._service is CHESSCOM:
            raise FetchError(FetchFault.CONTACT_WANTED())
        if status != HTTPStatus.OK:
            raise FetchError(FetchFault.REFUSED(service=self._service.name, status=status))

    def _begin_pause(self, retry_after: str) -> None:
        """Note the time before which the service must not be asked again."""
        asked = int(retry_after) if re.fullmatch(r"[0-9]{1,9}", retry_after) else 0
        seconds = min(max(PAUSE_SECONDS, asked), _LONGEST_PAUSE)
        make_folder(self._pause_file.parent)
        write_atomically(self._pause_file, str(time.time() + seconds).encode())

    async def _wait_out_pause(self) -> None:
        """Wait until any pause that the service has asked for is over."""
        seconds = 0.0
        with suppress(OSError, ValueError):
            seconds = float(self._pause_file.read_bytes()) - time.time()
        end = time.monotonic() + min(seconds, _LONGEST_PAUSE)  # the clock may have been set back
        while time.monotonic() < end:
            self._progress.pause = math.ceil(end - time.monotonic())
            await asyncio.sleep(min(1, end - time.monotonic()))
        self._progress.pause = 0
