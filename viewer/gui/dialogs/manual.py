"""The manual, which is the Markdown pages that come with the program."""

from __future__ import annotations

import re
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextDocument
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from viewer.base.resources import data_file
from viewer.base.translation import tr, tr_noop
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.layouts import row
from viewer.gui.parts.widgets import build

PAGES = {
    "opening.md": tr_noop("Open a game"),
    "copying.md": tr_noop("Copy moves"),
    "commentary.md": tr_noop("Commentary"),
    "studying.md": tr_noop("Study and annotate"),
    "own-games.md": tr_noop("Your own games"),
    "practice.md": tr_noop("Practice"),
    "databases.md": tr_noop("Large files and databases"),
    "books.md": tr_noop("Books"),
    "scans.md": tr_noop("Scans"),
    "pictures.md": tr_noop("Diagrams"),
    "score-sheets.md": tr_noop("Score sheets"),
    "teaching.md": tr_noop("Teaching and printing"),
    "installing.md": tr_noop("Installing"),
    "languages.md": tr_noop("Languages"),
    "notations.md": tr_noop("Notations"),
    "command-line.md": tr_noop("Command line"),
    "python-api.md": tr_noop("Python API"),
    "settings-and-limits.md": tr_noop("Settings and limits"),
    "glossary.md": tr_noop("Glossary"),
}
_STYLE = """
h2, h3 {{ margin-top: 22px; }}
p, li {{ line-height: 125%; }}
a {{ color: {link}; }}
table {{ border-collapse: collapse; margin: 8px 0; }}
th, td {{ padding: 4px 10px 4px 0; border-bottom: 1px solid {line}; text-align: left; }}
pre {{ white-space: pre-wrap; }}
p.picture {{ line-height: 100%; }}
"""
_BESIDE_A_PICTURE = 110  # pixels for the margins and the scroll bar


def _with_anchor(heading: re.Match[str]) -> str:
    """Return a heading's HTML with the anchor by which other pages link to it."""
    name = re.sub(r"<.*?>|[^\w -]", "", heading[2].lower()).replace(" ", "-")
    return f'{heading[1]}<a name="{name}"></a>{heading[2]}'


class ManualDialog(Dialog):
    """A window with the list of the manual's pages and the chosen page."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Manual"), Button.Close)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._file = Path(data_file("docs")) / next(iter(PAGES))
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
        for name in re.findall(r'<img src="(.*?)"', html):
            self._add_picture(name)
        html = html.replace("<p><img", '<p class="picture"><img')
        self.text.setHtml(re.sub(r"(<h\d>)(.*?)(?=</h\d>)", _with_anchor, html))
        self.pages.blockSignals(True)
        self.pages.setCurrentRow(list(PAGES).index(file.name) if file.name in PAGES else -1)
        self.pages.blockSignals(False)

    def _add_picture(self, name: str) -> None:
        """Give the page one of its pictures, scaled to fit beside the list of pages."""
        ratio = self.devicePixelRatioF()
        width = round(max(1, self.width() - self.pages.width() - _BESIDE_A_PICTURE) * ratio)
        picture = QImage(str(self._file.parent / name)).scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        self.text.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
