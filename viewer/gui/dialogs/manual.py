"""The manual, which is the Markdown pages that come with the program."""

from __future__ import annotations

import re
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from viewer.base.resources import data_file
from viewer.base.translation import tr, tr_noop
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.layouts import row
from viewer.gui.parts.widgets import build

PAGES = {
    "window.md": tr_noop("The window"),
    "commentary.md": tr_noop("Commentary"),
    "notations.md": tr_noop("Notations"),
    "books.md": tr_noop("Books"),
    "documents.md": tr_noop("Documents"),
    "databases.md": tr_noop("Databases"),
    "pictures.md": tr_noop("Pictures"),
    "practice.md": tr_noop("Practice"),
    "teaching.md": tr_noop("Teaching and printing"),
    "settings-and-limits.md": tr_noop("Settings and limits"),
    "command-line.md": tr_noop("Command line"),
    "installing.md": tr_noop("Installing"),
}
_STYLE = """
h2, h3 {{ margin-top: 22px; }}
p, li {{ line-height: 125%; }}
a {{ color: {link}; }}
table {{ border-collapse: collapse; margin: 8px 0; }}
th, td {{ padding: 4px 10px 4px 0; border-bottom: 1px solid {line}; text-align: left; }}
pre {{ white-space: pre-wrap; }}
"""


def _with_anchor(heading: re.Match[str]) -> str:
    """Return a heading's HTML with the anchor by which other pages link to it."""
    name = re.sub(r"<.*?>|[^\w -]", "", heading[2].lower()).replace(" ", "-")
    return f'{heading[1]}<a name="{name}"></a>{heading[2]}'


class ManualDialog(Dialog):
    """A window with the list of the manual's pages and the chosen page."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Manual"), Button.Close)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._file = Path(data_file("docs")) / "window.md"
        self.pages = build(QListWidget, accessibleName=tr("Contents"), spacing=2)
        self.pages.addItems([tr(title) for title in PAGES.values()])
        self.pages.setFixedWidth(self.pages.sizeHintForColumn(0) + 24)
        self.text = build(QTextBrowser, accessibleName=tr("Manual"), openLinks=False)
        style = _STYLE.format(link=self.palette().link().color().name(), line=self.palette().mid().color().name())
        self.text.document().setDefaultStyleSheet(style)
        self.text.document().setDocumentMargin(18)
        self.arrange(row(self.pages, self.text, spacing=12))
        self.resize(self.screen().availableSize().boundedTo(parent.size()) * 0.9)
        self.pages.currentRowChanged.connect(self._show_listed_page)
        self.text.anchorClicked.connect(self.follow)
        self.pages.setCurrentRow(0)

    def follow(self, link: QUrl) -> None:
        """Show the page and the heading that a link names. A web address goes to the browser."""
        if link.scheme():
            QDesktopServices.openUrl(link)
            return
        if link.path():
            self._show_page(self._file.parent / link.path())
        self.text.scrollToAnchor(link.fragment())

    def _show_listed_page(self, number: int) -> None:
        """Show the page that has this row in the list."""
        self._show_page(Path(data_file("docs")) / list(PAGES)[number])

    def _show_page(self, file: Path) -> None:
        """Show a Markdown file, and mark its row in the list if it has one."""
        self._file = file.resolve()
        html = MarkdownIt().enable("table").render(file.read_text(encoding="utf-8"))
        self.text.setHtml(re.sub(r"(<h\d>)(.*?)(?=</h\d>)", _with_anchor, html))
        self.pages.blockSignals(True)
        self.pages.setCurrentRow(list(PAGES).index(file.name) if file.name in PAGES else -1)
        self.pages.blockSignals(False)
