"""A local server that answers as the Hugging Face hub does, with small files of its own."""

import hashlib
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from huggingface_hub import constants, hf_hub_url

from viewer.ocr import fetching


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.path, dict(self.headers)))
        data = self.server.files.get(self.path)
        self.send_response(403 if data is None else 200)
        if data is not None:
            self.send_header("X-Repo-Commit", self.path.split("/")[-2])
            self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.send_header("Content-Length", str(len(data or b"")))
        self.end_headers()
        return data or b""

    def do_GET(self):
        data = self.do_HEAD()
        with suppress(OSError):
            self.wfile.write(data[: len(data) // 2])
            self.server.may_finish.wait(20)
            self.wfile.write(data[len(data) // 2 :])

    def log_message(self, *_):
        pass


def only_this_server(own_port, look_up=socket.getaddrinfo):
    """Return a look-up of addresses that fails for any other, since the library is about to be let online."""

    def guarded(host, port, *rest, **named):
        assert (host, port) == ("127.0.0.1", own_port)
        return look_up(host, port, *rest, **named)

    return guarded


@contextmanager
def local_hub(monkeypatch):
    """Serve stand-ins for the files at their pinned addresses, and have the product ask this server alone."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.files, server.may_finish = [], {}, threading.Event()
        server.may_finish.set()
        published = []
        for file in fetching.FILES:
            data = f"{file.folder}/{file.name}".encode() * 40_000
            server.files[f"/{file.repository.name}/resolve/{file.repository.revision}/{file.name}"] = data
            published.append(file._replace(size=len(data), sha256=hashlib.sha256(data).hexdigest()))
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(fetching, "FILES", tuple(published))
        monkeypatch.setenv("HF_ENDPOINT", address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert hf_hub_url("a/b", "c", endpoint=address).startswith(address)
        monkeypatch.setattr(socket, "getaddrinfo", only_this_server(server.server_port))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        # The environment may set one that is too long for Windows.
        monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", constants.DEFAULT_ETAG_TIMEOUT)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.may_finish.set()
            server.shutdown()
