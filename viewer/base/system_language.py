"""Asks the system which languages the user prefers."""

import os
import re
import sys

_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")
_UNTRANSLATED_LOCALES = ("C", "POSIX")
_LOCALE_NAME = re.compile(r"([a-z]{2,3})(?![a-z])(?:[-_]([A-Z]{2}))?")


def system_languages() -> list[str]:
    """Return the codes of the user's languages, the best first. One with a country is followed by the one without."""
    codes = []
    for name in _locale_names():
        found = _LOCALE_NAME.match(name)
        if found:
            language, country = found.groups()
            codes += [f"{language}_{country}", language] if country else [language]
    return codes


def _locale_names() -> list[str]:
    """Return the names that the environment gives, in gettext's order, or else those of the system's settings."""
    locale = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    if locale in _UNTRANSLATED_LOCALES:
        return []
    names = list(filter(None, [*os.environ.get("LANGUAGE", "").split(":"), locale]))
    return names or _names_in_the_system_settings()


def _names_in_the_system_settings() -> list[str]:
    """Return the display languages of Windows or macOS, which start programs without those variables."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib
        from pathlib import Path

        try:
            settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
        except (OSError, ValueError):
            return []
        return list(settings.get("AppleLanguages", []))
    return []
