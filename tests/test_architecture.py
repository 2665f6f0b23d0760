"""Imports run one way, and only the folders that draw use Qt."""

import ast
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import viewer

PACKAGE = Path(viewer.__file__).parent
FOLDERS = [
    "base",
    "notation",
    "game",
    "analysis",
    "pictures",
    "ocr",
    "sheets",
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


def imports_that_run(node):
    """Yield what is imported at any depth, in functions too, but not what only the type checker sees."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if is_for_types else ast.iter_child_nodes(node):
        yield from imports_that_run(child)


def parsed_modules():
    modules = {}
    for path in PACKAGE.rglob("*.py"):
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        modules[name.removesuffix(".__init__")] = ast.parse(path.read_text("utf-8"))
    return modules


def test_no_modules_import_each_other_in_a_circle():
    modules = parsed_modules()
    graph = {}
    for module, tree in modules.items():
        # Any module may read the version from the package, which loads the API only when that is first used.
        names = set(imports_that_run(tree)) - {"viewer.__version__"}
        graph[module] = {name if name in modules else name.rpartition(".")[0] for name in names}
    assert "viewer.base.translation" in graph["viewer.base.messages"]
    TopologicalSorter(graph).prepare()  # raises CycleError, which names the circle


def test_no_two_classes_share_a_name():
    nodes = (node for tree in parsed_modules().values() for node in ast.walk(tree))
    counts = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert counts["Game"] == 1
    assert [name for name, count in counts.items() if count > 1] == []


def test_the_library_and_the_text_commands_load_neither_qt_nor_chess_pgn():
    program = (
        "import sys, viewer, viewer.cli.main as cli; viewer.write_game(viewer.read_text('1. P-K4')[0]);"
        "cli.main(['explain', 'e4']); cli.main(['convert']); print({'PySide6', 'chess.pgn'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], input="e4", capture_output=True, text=True).stdout.endswith(
        "set()\n"
    )
