"""The freedesktop.org way: a desktop entry, a MIME type, an icon, and a line in mimeapps.list."""

from __future__ import annotations

import contextlib
import json
import os
import re
import shlex
from pathlib import Path

from platformdirs.unix import Unix

from viewer.base.atomic import write_atomically
from viewer.base.programs import find_program, run_program
from viewer.base.resources import data_file, data_text
from viewer.reading.inputs.registry import DOCUMENT_TYPES

ENTRY = "scoresheet.desktop"
MIME_TYPES = ("application/vnd.chess-pgn", "application/x-chess-pgn")
_SECTION = "[Default Applications]"
_LAUNCHER = "scoresheet/open"
_KEPT = "scoresheet/kept-defaults.json"
# Where each file goes under the user's data folder, and where it comes from.
_COPIED = {
    "mime/packages/scoresheet.xml": "packaging/linux/scoresheet.xml",
    "icons/hicolor/scalable/apps/scoresheet.svg": "resources/scoresheet.svg",
    "metainfo/org.scoresheet.Scoresheet.metainfo.xml": "packaging/linux/org.scoresheet.Scoresheet.metainfo.xml",
}
_MIME_DATABASE = (
    "XMLnamespaces aliases generic-icons globs globs2 icons magic mime.cache subclasses treemagic types version"
)


def exec_argument(word: str) -> str:
    """Return one word of a desktop entry's Exec line: quoted, then escaped once more as a string value."""
    if not re.fullmatch(r"[\w./+-]+", word):
        word = '"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"'
    return word.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")


def is_registered() -> bool:
    """Return whether the user's desktop entry is installed."""
    return (Unix().user_data_path / "applications" / ENTRY).exists()


def register(command: list[str]) -> None:
    """Installs the user's desktop entry, and makes it the default for chess files."""
    data = Unix().user_data_path
    openers = {kind: _opener_of(kind) for kind in DOCUMENT_TYPES}
    for target, source in _COPIED.items():
        _write(data / target, Path(data_file(source)).read_bytes())
    if any(exec_argument(word) != word for word in command):
        # Without a desktop, xdg-open ignores the quotes in an Exec line, so a script holds the awkward path.
        _write(data / _LAUNCHER, os.fsencode(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'))
        (data / _LAUNCHER).chmod(0o755)
        command = [str(data / _LAUNCHER)]
    entry = data_text(f"packaging/linux/{ENTRY}")
    _write(
        data / "applications" / ENTRY,
        os.fsencode(entry.replace("Exec=scoresheet-gui", "Exec=" + " ".join(map(exec_argument, command)))),
    )
    _set_defaults(dict.fromkeys(MIME_TYPES, ENTRY), wanted=True)
    _update_desktop_databases(data)
    # Where no default is written down, a user's own entry outranks the system's. So the one that held is written down.
    displaced = {kind: opener for kind, opener in openers.items() if opener and opener != _opener_of(kind)}
    if displaced:
        _write(data / _KEPT, json.dumps(_kept(data) | displaced).encode())
        _set_defaults(displaced, wanted=True)


def _opener_of(kind: str) -> str:
    """Return the desktop entry that opens this MIME type now, or ""."""
    program = find_program("xdg-mime")
    if not program:
        return ""
    answer = run_program(program, "query", "default", kind)
    return os.fsdecode(answer.stdout).strip().partition(";")[0]


def _kept(data: Path) -> dict[str, str]:
    """Return the defaults that `register` wrote down for other programs, by MIME type."""
    try:
        return dict(json.loads((data / _KEPT).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def unregister() -> None:
    """Removes the desktop entry, and the files and defaults installed with it."""
    data = Unix().user_data_path
    _set_defaults(dict.fromkeys(MIME_TYPES, ENTRY) | _kept(data), wanted=False)
    ours = [data / name for name in (*_COPIED, _LAUNCHER, _KEPT, f"applications/{ENTRY}") if (data / name).exists()]
    for path in ours:
        path.unlink()
    if not ours:
        return
    _update_desktop_databases(data)
    if not any(data.glob("mime/packages/*")):
        for name in _MIME_DATABASE.split():
            (data / "mime" / name).unlink(missing_ok=True)
    if not any(data.glob("applications/**/*.desktop")):
        (data / "applications/mimeinfo.cache").unlink(missing_ok=True)
    for path in (data / "mime/application/_", *ours):
        for folder in path.relative_to(data).parents[:-1]:
            with contextlib.suppress(OSError):  # only empty folders go
                (data / folder).rmdir()


def _write(path: Path, data: bytes) -> None:
    """Writes a file atomically, creating its folder if needed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)


def _set_defaults(firsts: dict[str, str], wanted: bool) -> None:
    """Put an entry first for each type, or take it out: the program that was first before is then first again."""
    path = Unix().user_config_path / "mimeapps.list"
    old = os.fsdecode(path.read_bytes()).splitlines() if path.exists() else []
    lines = []
    section = ""
    missing = list(firsts) if wanted else []
    for line in old:
        section = line.strip() if line.startswith("[") else section
        kind, _, value = (part.strip() for part in line.partition("="))
        programs = [name for name in value.split(";") if name not in (ENTRY, section == _SECTION and firsts.get(kind))]
        if section == _SECTION and kind in missing:
            missing.remove(kind)
            line = f"{kind}={';'.join([firsts[kind], *programs])}"
        elif not wanted and programs != value.split(";"):
            if not any(programs):
                continue
            line = f"{kind}={';'.join(programs)}"
        lines.append(line)
    if missing:
        if _SECTION not in map(str.strip, lines):
            lines.append(_SECTION)
        start = list(map(str.strip, lines)).index(_SECTION) + 1
        lines[start:start] = [f"{kind}={firsts[kind]}" for kind in missing]
    if lines == old:
        return
    lines = lines[:-1] if lines[-1:] == [_SECTION] else lines
    if lines:
        _write(path, os.fsencode("\n".join(lines) + "\n"))
    else:
        path.unlink()


def _update_desktop_databases(data: Path) -> None:
    """Have the desktop reread its file types and applications, where its tools for that are installed."""
    for tool, folder in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        program = find_program(tool)
        if program and (data / folder).is_dir():
            run_program(program, data / folder)
