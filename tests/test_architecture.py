"""Imports run one way, and only the folders that draw use Qt."""

import ast
import subprocess
import sys
from pathlib import Path

import viewer

PACKAGE = Path(viewer.__file__).parent
FOLDERS = [
    "base",
    "notation",
    "game",
    "analysis",
    "pictures",
    "formats",
    "reading",
    "writing",
    "library",
    "desktop",
    "rendering",
    "gui",
    "cli",
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_a_folder_imports_only_from_those_above_it():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(FOLDERS)
    for place, folder in enumerate(FOLDERS):
        for path in (PACKAGE / folder).rglob("*.py"):
            for name in imports(path):
                top, _, rest = name.partition(".")
                assert top != "viewer" or rest.split(".")[0] in {*FOLDERS[: place + 1], "__version__"}, (path, name)
                assert top != "PySide6" or folder in ("rendering", "gui"), (path, name)


def test_the_library_and_the_text_commands_load_neither_qt_nor_chess_pgn():
    program = (
        "import sys, viewer, viewer.cli.main as cli; viewer.write_game(viewer.read_text('1. P-K4')[0]);"
        "cli.main(['explain', 'e4']); cli.main(['convert']); print({'PySide6', 'chess.pgn'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], input="e4", capture_output=True, text=True).stdout.endswith(
        "set()\n"
    )
