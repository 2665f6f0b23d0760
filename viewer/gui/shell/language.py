"""Puts our texts and Qt's own into one language."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from viewer.base.catalogues import SOURCE_LANGUAGE
from viewer.base.translation import use_language


def translate_application(application: QCoreApplication, code: str) -> None:
    """Give all later texts in this language, with Qt's dialogs, buttons and names of keys."""
    use_language(code, for_content=True)
    for earlier in application.findChildren(QTranslator):
        application.removeTranslator(earlier)
    if code != SOURCE_LANGUAGE:
        translator = QTranslator(application)
        if translator.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
            application.installTranslator(translator)
