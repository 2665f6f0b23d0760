"""The user's settings: one frozen class, kept in one readable, versioned file."""

from __future__ import annotations

import json
from collections.abc import Container
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal

from viewer.base import limits
from viewer.base.atomic import write_atomically
from viewer.base.folders import FOLDERS, make_folder
from viewer.notation.commentary.language_files import translations
from viewer.notation.core.languages import languages
from viewer.notation.registry import NOTATIONS
from viewer.writing.diagram import BOARD_THEMES
from viewer.writing.page_setup import PAPERS
from viewer.writing.style import TEMPLATE, Style

VERSION = 1
THEMES = {"system": "As the system", "light": "Light", "dark": "Dark"}
TEXT_SIZES = range(70, 251)
ENGINE_THREADS = range(1025)
ENGINE_HASH_MB = range(1, 65_537)
OWN = "own:"
_LARGEST_FILE = 1 << 20


@dataclass(frozen=True)
class Settings:
    notation: str = "san"
    second_notation: str = ""
    language: str = "en"
    commentary: str = "plain"  # a notation's id, or OWN and the name of a template
    commentary_language: str = "en"
    templates: dict[str, str] = field(default_factory=dict)  # by name
    read_aloud: bool = False
    board: str = "walnut"
    theme: str = "system"
    text_size: int = 100  # per cent
    animation: bool = True
    paper: str = ""  # the last one printed on; empty: as the country has it
    engine: str = ""  # empty: look for Stockfish
    engine_threads: int = 0  # 0: all cores but one
    engine_hash_mb: int = 256
    review_milliseconds: int = 250  # for each position
    # What the window remembers, as against what the user chooses.
    geometry: str = ""
    recent_files: list[str] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)  # by file: "game ply ply:variation ... @letter #checksum"


ChoiceName = Literal["notation", "second_notation", "language", "commentary", "commentary_language", "board", "theme"]


def choice_of(settings: Settings, name: ChoiceName) -> str:
    return str(getattr(settings, name))


def with_choice(settings: Settings, name: ChoiceName, key: str) -> Settings:
    change: dict[str, Any] = {name: key}
    return replace(settings, **change)


def style_of(settings: Settings, notation: str | None = None, commentary: str | None = None) -> Style:
    """Both may be the keys of templates."""

    def id_of(key: str) -> str:
        return TEMPLATE + settings.templates[key.removeprefix(OWN)] if key.startswith(OWN) else key

    quoted = "san" if NOTATIONS[settings.notation].commentary else settings.notation
    beside = id_of(commentary) if commentary else None
    return Style(id_of(notation or settings.notation), settings.language, beside, settings.commentary_language, quoted)


REMEMBERED = ("geometry", "recent_files", "places")


def _is_valid(name: str, value: object, templates: object) -> bool:
    own = [OWN + each for each in templates] if isinstance(templates, dict) else []
    choices: dict[str, Container[Any]] = {
        "notation": NOTATIONS,
        "second_notation": ("", *NOTATIONS),
        "language": languages(),
        "commentary": (*NOTATIONS, *own),
        "commentary_language": ("en", *translations()),
        "review_milliseconds": range(10, 1000 * limits.ENGINE_SECONDS + 1),
        "engine_threads": ENGINE_THREADS,
        "engine_hash_mb": ENGINE_HASH_MB,
        "paper": ("", *PAPERS),
        "board": BOARD_THEMES,
        "theme": THEMES,
        "text_size": TEXT_SIZES,
    }
    if type(value) is not type(getattr(Settings(), name)):
        return False
    if isinstance(value, list | dict):
        return all(isinstance(item, str) for item in (value.values() if isinstance(value, dict) else value))
    return name not in choices or value in choices[name]


def _is_template(text: object) -> bool:
    from viewer.notation.commentary.template import TemplateError, template_notation

    try:
        return isinstance(text, str) and bool(template_notation(text))
    except TemplateError:
        return False


class SettingsFile:
    """Never stops the start, and never destroys a file that it does not fully understand. `notice` says what it did."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or FOLDERS.user_config_path / "settings.json"
        self.notice = ""
        self._stored: dict[str, Any] = {}  # keys that we do not know are written back
        self._damaged = self._leave_alone = False

    def load(self) -> Settings:
        try:
            with self.path.open("rb") as stream:
                stored = json.loads(stream.read(_LARGEST_FILE))
            if not isinstance(stored, dict) or type(stored.get("version", VERSION)) is not int:
                raise ValueError("it holds no settings")
        except (FileNotFoundError, NotADirectoryError):
            return Settings()
        except OSError as error:
            self._leave_alone = True
            self.notice = f"{self.path} cannot be read ({error.strerror}), so the defaults are used."
            return Settings()
        except (ValueError, RecursionError) as error:
            self._damaged = True
            self.notice = f"{self.path} is damaged ({error}). The defaults are used, and a copy of it is kept."
            return Settings()
        self._stored = stored
        known = {each.name: stored[each.name] for each in fields(Settings) if each.name in stored}
        templates = known.get("templates")
        faulty = (
            [name for name, text in templates.items() if not _is_template(text)] if isinstance(templates, dict) else []
        )
        if templates and faulty:
            known["templates"] = {name: text for name, text in templates.items() if name not in faulty}
        wrong = [name for name, value in known.items() if not _is_valid(name, value, known.get("templates"))]
        wrong += [f'the format "{name}"' for name in faulty]
        if stored.get("version", VERSION) > VERSION:
            self._leave_alone = True
            self.notice = "The settings are from a newer Scoresheet. They are used, but changes will not be saved."
        elif wrong:
            self._damaged = True
            self.notice = f"{self.path} has a wrong value for {', '.join(wrong)}. A copy of it is kept."
        return Settings(**{name: value for name, value in known.items() if name not in wrong})

    def save(self, settings: Settings) -> str:
        """Return why the settings could not be saved, the first time that happens; else ""."""
        if self._leave_alone:
            return ""
        text = json.dumps({"version": VERSION} | self._stored | asdict(settings), indent=2, ensure_ascii=False)
        try:
            make_folder(self.path.parent)
            if self._damaged and self.path.exists():
                copies = (self.path.with_name(f"settings.damaged-{number}.json") for number in range(1, 10_000))
                write_atomically(next(copy for copy in copies if not copy.exists()), self.path.read_bytes())
            self._damaged = False
            # A file name that is not valid Unicode comes out as JSON's own escape.
            write_atomically(self.path, (text + "\n").encode("utf-8", "backslashreplace"))
        except OSError as error:
            self._leave_alone = True
            return f"The settings cannot be saved in {self.path}: {error.strerror}. Changes last until you quit."
        return ""


def place_text(number: int, address: list[int], reading_at: int = 0) -> str:
    turns = (f"{ply}:{index}" for ply, index in enumerate(address) if index)
    return " ".join((str(number), str(len(address)), *turns)) + (f" @{reading_at}" if reading_at else "")


def parse_place(text: str) -> tuple[int, list[int]]:
    """The game and the address in a remembered place; the start of the file if it makes no sense."""
    try:
        number, plies, *turns = text.partition("#")[0].partition("@")[0].split()
        address = [0] * min(int(plies), 100_000)
        for turn in turns:
            ply, index = turn.split(":")
            address[int(ply)] = int(index)
        return max(0, int(number)), address
    except (ValueError, IndexError):
        return 0, []


def parse_reading_place(text: str) -> int:
    """The letter of a book that was at the top of the pane."""
    letter = text.partition("@")[2].partition(" ")[0]
    return int(letter) if letter.isdecimal() and len(letter) < 12 else 0
