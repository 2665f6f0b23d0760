"""The dialog for the tags."""

from __future__ import annotations

import re

from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from viewer.base.translation import tr, tr_noop
from viewer.game.record import WRITTEN_RESULT, known_part
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.choices import choice, choose, translated
from viewer.gui.parts.theme import WARNING
from viewer.gui.parts.widgets import build, label

MAIN_TAGS = (tr_noop("White"), tr_noop("Black"), tr_noop("Event"), tr_noop("Site"), tr_noop("Date"), tr_noop("Round"))
_OF_THE_POSITION = ("FEN", "SetUp", "Variant")  # the moves depend on these, so they are not edited here
RESULTS = {
    "*": tr_noop("Unknown"),
    "1-0": tr_noop("White won"),
    "0-1": tr_noop("Black won"),
    "1/2-1/2": tr_noop("Draw"),
}


class TagsDialog(Dialog):
    """A dialog that edits a game's tags, with a field for each main one and a line for each other."""

    def __init__(self, parent: QWidget, tags: dict[str, str]) -> None:
        super().__init__(parent, tr("Tags"))
        self._original = tags
        form = QFormLayout(verticalSpacing=6)
        self.fields = {
            name: build(QLineEdit, known_part(tags.get(name, "")), accessibleName=tr(name)) for name in MAIN_TAGS
        }
        self.fields["Date"].setPlaceholderText(tr("1921.03.15, or just the year"))
        self.result_choice = choice(tr("Result"), translated(RESULTS))
        choose(self.result_choice, tags.get("Result", "*"))
        self.others = build(
            QPlainTextEdit, accessibleName=tr("Other tags"), tabChangesFocus=True, placeholderText="WhiteElo: 1850"
        )
        self._shown = {
            name: value for name, value in tags.items() if name not in (*MAIN_TAGS, *_OF_THE_POSITION, "Result")
        }
        self.others.setPlainText("\n".join(f"{name}: {value}" for name, value in self._shown.items()))
        self.error = label(role=WARNING, wrap=True)
        for name, field in self.fields.items():
            form.addRow(tr(name), field)
        form.addRow(tr("Result"), self.result_choice)
        form.addRow(tr("Others"), self.others)
        self.arrange(form, self.error)
        self.resize(460, 440)
        self.others.textChanged.connect(self._check)

    def _other_lines(self) -> list[tuple[str, re.Match[str] | None]]:
        """Return each line of the other tags, with its match as a name and a value, or None if it is malformed."""
        lines = filter(str.strip, self.others.toPlainText().split("\n"))
        return [(line, re.fullmatch(r"\s*(\w[\w +#=-]*?)\s*:\s*(.*)", line)) for line in lines]

    def _check(self) -> None:
        """Point out the first malformed line, and enable OK only if there is none."""
        wrong = next((line for line, found in self._other_lines() if not found or found[1] in _OF_THE_POSITION), None)
        self.error.setText(
            tr('"{line}" must be a name, a colon and a value, and not the position or the variant.', line=wrong[:40])
            if wrong
            else ""
        )
        self.buttons.button(Button.Ok).setEnabled(not wrong)

    def tags(self) -> dict[str, str]:
        """Return the game's tags as the user has edited them."""
        tags = {name: value for name, value in self._original.items() if name not in self._shown}
        for name, field in self.fields.items():
            text = field.text().strip()
            if text != known_part(tags.get(name, "")):
                tags[name] = as_date(text) if name == "Date" else (text or "?")
        tags |= {found[1]: found[2] for _, found in self._other_lines() if found}
        if self.result_choice.currentData() != tags.get("Result", "*"):
            tags["Result"] = self.result_choice.currentData()
            tags.pop(WRITTEN_RESULT, None)
        return tags


def as_date(text: str) -> str:
    """Return a typed date or year in PGN's form, such as 1921.??.??, and any other text unchanged."""
    found = re.fullmatch(r"(\d{4})?(?:[./-](\d\d?))?(?:[./-](\d\d?))?", text)
    return f"{found[1] or '????'}.{(found[2] or '??').zfill(2)}.{(found[3] or '??').zfill(2)}" if found else text
