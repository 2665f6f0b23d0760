"""Starts Qt."""

from PySide6.QtWidgets import QApplication


def the_application() -> QApplication:
    """Return Qt's application object, created if need be in the style that looks the same on every system."""
    application = QApplication.instance() or QApplication(["scoresheet", "-style", "Fusion"])
    assert isinstance(application, QApplication)
    application.setApplicationName("Scoresheet")
    application.setDesktopFileName("scoresheet")
    return application
