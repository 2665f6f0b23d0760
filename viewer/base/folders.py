"""Where Scoresheet keeps its own files, by each system's convention. Only the user may look into these folders."""

import stat
from contextlib import suppress
from pathlib import Path

from platformdirs import PlatformDirs

FOLDERS = PlatformDirs("scoresheet", appauthor=False)
_OWNER_ONLY = 0o700


def recovery_folder() -> Path:
    return FOLDERS.user_state_path / "unsaved"


def pasted_folder() -> Path:
    return FOLDERS.user_state_path / "pasted"


def corrections_folder() -> Path:
    return FOLDERS.user_data_path / "corrections"


def models_folder() -> Path:
    return FOLDERS.user_data_path / "ocr-models"


def translations_folder() -> Path:
    return FOLDERS.user_data_path / "translations"


def settings_file() -> Path:
    return FOLDERS.user_config_path / "settings.json"


def make_folder(folder: Path) -> None:
    """Create one of our folders, for this user alone. Raise OSError if that fails."""
    folder.mkdir(mode=_OWNER_ONLY, parents=True, exist_ok=True)
    protect_folders()


def protect_folders() -> None:
    """Take from other users all access to those of our folders that exist."""
    tops = (FOLDERS.user_config_path, FOLDERS.user_cache_path, FOLDERS.user_state_path, FOLDERS.user_data_path)
    for folder in (*tops, FOLDERS.user_log_path, recovery_folder(), pasted_folder(), corrections_folder()):
        with suppress(OSError):
            mode = stat.S_IMODE(folder.stat().st_mode)
            if mode & ~_OWNER_ONLY:
                folder.chmod(mode & _OWNER_ONLY)
