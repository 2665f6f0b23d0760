"""Renews `resources/translations/scoresheet.pot` from the source, and then the catalogues from it.

    .venv/bin/python packaging/update_translations.py [LANGUAGE ...]

Without a language it renews every catalogue. A new text is added without a translation, and one that the source no
longer has is removed.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

import polib

from viewer.base.catalogues import SHIPPED_FOLDER
from viewer.desktop.samples import sample_texts

ROOT = Path(__file__).parents[1]
TEMPLATE = ROOT / SHIPPED_FOLDER / "scoresheet.pot"
# What the first arguments of each function are; None is no text.
_ARGUMENTS = {
    "tr": ("msgid",),
    "tr_noop": ("msgid",),
    "tr_in": (None, "msgid"),
    "trc": ("msgctxt", "msgid"),
    "trn": ("msgid", "msgid_plural"),
    "trn_noop": ("msgid", "msgid_plural"),
}
_HEADER = """The texts of Scoresheet, from which a new catalogue starts.
Save yours under its language's code, such as it.po or pt_BR.po.
Keep each {field} as it is. The letter after & is the access key, which must differ within a menu.
The catalogues that come with Scoresheet are model-written, and no native speaker has checked them."""


def _entries_of(path: Path) -> Iterator[dict[str, str]]:
    """Yield the constant texts that a source file passes to the translating functions, in their order."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        names = _ARGUMENTS.get(call.func.id, ()) if isinstance(call.func, ast.Name) else ()
        texts = {
            name: str(argument.value)
            for name, argument in zip(names, call.args, strict=False)
            if name and isinstance(argument, ast.Constant)
        }
        if "msgid" in texts:
            yield texts


def template() -> polib.POFile:
    """Return the template as the source has it now. Each entry names its files, but no lines."""
    sources = sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "viewer").rglob("*.py"))
    found = [(source, texts) for source in sources for texts in _entries_of(ROOT / source)]
    found += [("resources/samples.pgn", {"msgid": text}) for text in sample_texts()]
    entries: dict[tuple[str | None, str], polib.POEntry] = {}
    for source, texts in found:
        entry = entries.setdefault((texts.get("msgctxt"), texts["msgid"]), polib.POEntry(**texts))
        if entry.msgid_plural != texts.get("msgid_plural", ""):
            raise SystemExit(f"{source}: {entry.msgid!r} has another plural elsewhere.")
        if entry.msgid_plural:
            entry.msgstr_plural = {0: "", 1: ""}
        if (source, "") not in entry.occurrences:
            entry.occurrences.append((source, ""))
    file = polib.POFile(wrapwidth=0)
    file.header = _HEADER
    file.metadata = {
        "Project-Id-Version": "Scoresheet",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    file.extend(entries.values())
    return file


def renew(path: Path, texts: polib.POFile) -> None:
    """Give a catalogue the template's texts in the template's order, and say how many lack a translation."""
    catalogue = polib.pofile(str(path), wrapwidth=0)
    catalogue.merge(texts)
    entries = {entry.msgid_with_context: entry for entry in catalogue if not entry.obsolete}
    catalogue[:] = [entries[entry.msgid_with_context] for entry in texts]
    catalogue.save(newline="\n")
    print(f"{path.name}: {len(catalogue) - len(catalogue.translated_entries())} of {len(catalogue)} to translate")


def main(languages: list[str]) -> None:
    texts = template()
    texts.save(str(TEMPLATE), newline="\n")
    for path in [TEMPLATE.with_name(f"{code}.po") for code in languages] or sorted(TEMPLATE.parent.glob("*.po")):
        renew(path, texts)


if __name__ == "__main__":
    main(sys.argv[1:])
