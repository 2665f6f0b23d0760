"""Makes figurines show on a system that has no font for them."""

from PySide6.QtGui import QFont, QFontDatabase, QFontInfo

from viewer.base.resources import data_file


def with_figurines(font: QFont) -> QFont:
    """Return the font, falling back on Scoresheet's own figurines if it has none."""
    families = QFontDatabase.applicationFontFamilies(
        QFontDatabase.addApplicationFont(data_file("resources/figurines.ttf"))
    )
    extended = QFont(font)
    # By its real name: for an alias such as "Sans Serif", Qt would make the next family in the list the main one.
    extended.setFamilies(list(dict.fromkeys([QFontInfo(font).family(), *families])))
    return extended
