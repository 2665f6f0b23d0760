"""The user's settings: one frozen class, kept in one readable, versioned file."""

from __future__ import annotations

import json
import re
from collections.abc import Container
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal

from viewer.analysis.strengths import FULL_STRENGTH, STRENGTHS
from viewer.base import limits
from viewer.base.atomic import write_atomically
from viewer.base.catalogues import first_translated
from viewer.base.folders import make_folder, settings_file
from viewer.base.system_language import system_languages
from viewer.base.translation import content_language, tr, tr_noop
from viewer.notation.commentary.language_files import translations
from viewer.notation.commentary.template import TemplateError, template_notation
from viewer.notation.core.languages import ENGLISH, languages
from viewer.notation.registry import NOTATIONS
from viewer.writing.diagram import BOARD_THEMES, OWN_BOARD, BoardTheme, own_theme
from viewer.writing.page_setup import PAPERS
from viewer.writing.piece_sets import CLASSIC, PIECE_SETS
from viewer.writing.style import TEMPLATE, Style

VERSION = 1
THEMES = {"system": tr_noop("As the system"), "light": tr_noop("Light"), "dark": tr_noop("Dark")}
MOVE_LAYOUTS = {"table": tr_noop("Table"), "text": tr_noop("Running text")}
TEXT_SIZES = range(70, 251)
ENGINE_THREADS = range(1025)
ENGINE_HASH_MB = range(1, 65_537)
OWN = "own:"
_LETTERS_OF = {"nb": "no", "nn": "no"}  # systems name the two written forms of Norwegian
_LARGEST_FILE = 1 << 20


@dataclass(frozen=True)
class Settings:
    """The user's preferences, and what the window remembers between runs."""

    window_language: str = ""  # empty: the system's
    notation: str = "san"
    second_notation: str = ""
    language: str = "en"  # of the piece letters
    commentary: str = "plain"  # a notation's id, or OWN and the name of a template
    commentary_language: str = "en"
    templates: dict[str, str] = field(default_factory=dict)  # by name
    read_aloud: bool = False
    board: str = "walnut"
    light_squares: str = "#e8e0d0"  # this and the next are the user's own board
    dark_squares: str = "#8f7aa8"
    pieces: str = CLASSIC
    move_layout: str = "table"
    theme: str = "system"
    text_size: int = 100  # per cent
    animation: bool = True
    paper: str = ""  # the last one printed on; empty: as the country has it
    engine: str = ""  # empty: look for Stockfish
    engine_threads: int = 0  # 0: all cores but one
    engine_hash_mb: int = 256
    engine_strength: str = FULL_STRENGTH  # at which it answers the user's moves
    review_milliseconds: int = 250  # for each position
    my_names: list[str] = field(default_factory=list)  # as the tags White and Black spell the user
    ocr_models: str = ""  # a folder; empty: those that were fetched. `viewer.ocr.models` reads it from the file
    # What the window remembers, as against what the user chooses.
    geometry: str = ""
    copy_scope: str = "game"  # these six are the last choices in Copy As
    copy_notation: str = ""  # empty: the one that is shown
    copy_language: str = ""
    copy_notes: bool = True
    copy_players: bool = True
    copy_position_as: str = "fen"
    fetch_source: str = ""  # these three are the last choices in Fetch Games
    fetch_days: str = ""  # empty: all games
    fetch_contact: str = ""
    fetch_files: dict[str, str] = field(default_factory=dict)  # by what was fetched into them
    recent_files: list[str] = field(default_factory=list)
    sheet_files: list[str] = field(default_factory=list)  # that score sheets were added to, the latest first
    places: dict[str, str] = field(default_factory=dict)  # by file: "game ply ply:variation ... @letter #checksum"


ChoiceName = Literal["notation", "second_notation", "language", "commentary", "commentary_language", "board", "theme"]


def with_choice(settings: Settings, name: ChoiceName, key: str) -> Settings:
    """Returns a copy of the settings with one choice changed."""
    change: dict[str, Any] = {name: key}
    return replace(settings, **change)


def with_language(settings: Settings, code: str) -> Settings:
    """Return the settings with the window in a language, and the piece letters and commentary too if it has them."""
    return _with_moves_in(replace(settings, window_language=code), [code.partition("_")[0]])


def first_settings() -> Settings:
    """Return the settings of a first start, whose piece letters and commentary are in the system's language."""
    return _with_moves_in(Settings(), system_languages())


def _with_moves_in(settings: Settings, wanted: list[str]) -> Settings:
    """Return the settings with the piece letters and the commentary each in the first wanted language that has them."""
    codes = [*(_LETTERS_OF.get(code, code) for code in wanted), ENGLISH]
    letters = next(code for code in codes if code in languages())
    commentary = next(code for code in codes if code in (ENGLISH, *translations()))
    return replace(settings, language=letters, commentary_language=commentary)


def window_language(settings: Settings) -> str:
    """Return the language of the window: the chosen one while it has a catalogue, or else the system's."""
    return first_translated(filter(None, [settings.window_language, *system_languages()]))


def style_of(settings: Settings, notation: str | None = None, commentary: str | None = None) -> Style:
    """Return the writing style of the settings. `notation` and `commentary` may be the keys of templates."""

    def id_of(key: str) -> str:
        """Returns the notation id for a key, with a user's format replaced by its template."""
        return TEMPLATE + settings.templates[key.removeprefix(OWN)] if key.startswith(OWN) else key

    quoted = "san" if NOTATIONS[settings.notation].commentary else settings.notation
    beside = id_of(commentary) if commentary else None
    style = Style(id_of(notation or settings.notation), settings.language, beside, settings.commentary_language, quoted)
    return style._replace(pieces=settings.pieces, page_language=content_language())


def board_theme(settings: Settings) -> BoardTheme:
    """Return the colours and the pieces that the settings give a board."""
    theme = BOARD_THEMES.get(settings.board) or own_theme(settings.light_squares, settings.dark_squares)
    return theme._replace(pieces=settings.pieces)


REMEMBERED = (
    *(setting.name for setting in fields(Settings) if setting.name.startswith(("copy_", "fetch_"))),
    "geometry",
    "recent_files",
    "sheet_files",
    "places",
)


def _is_valid(name: str, value: object, templates: object) -> bool:
    """Tells whether a stored value has the right type and is allowed for its setting."""
    own = [OWN + template for template in templates] if isinstance(templates, dict) else []
    choices: dict[str, Container[Any]] = {
        "notation": NOTATIONS,
        "second_notation": ("", *NOTATIONS),
        "language": languages(),
        "commentary": (*NOTATIONS, *own),
        "commentary_language": ("en", *translations()),
        "review_milliseconds": range(10, 1000 * limits.ENGINE_SECONDS + 1),
        "engine_strength": STRENGTHS,
        "engine_threads": ENGINE_THREADS,
        "engine_hash_mb": ENGINE_HASH_MB,
        "paper": ("", *PAPERS),
        "board": (*BOARD_THEMES, OWN_BOARD),
        "pieces": PIECE_SETS,
        "move_layout": MOVE_LAYOUTS,
        "theme": THEMES,
        "text_size": TEXT_SIZES,
    }
    if type(value) is not type(getattr(Settings(), name)):
        return False
    if name in ("light_squares", "dark_squares"):
        return bool(re.fullmatch("#[0-9a-fA-F]{6}", str(value)))
    if isinstance(value, list | dict):
        return all(isinstance(item, str) for item in (value.values() if isinstance(value, dict) else value))
    return name not in choices or value in choices[name]


def _is_template(text: object) -> bool:
    """Tells whether a value is a valid commentary template."""
    try:
        return isinstance(text, str) and bool(template_notation(text))
    except TemplateError:
        return False


class SettingsFile:
    """The JSON file that holds the settings.

    It never stops the start, and never destroys a file that it does not fully understand; `notice` says what was
    wrong.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or settings_file()
        self.notice = ""
        self._stored: dict[str, Any] = {}  # keys that we do not know are written back
        self._damaged = self._leave_alone = False

    def load(self) -> Settings:
        """Returns the stored settings, or the defaults if the file is missing or unreadable."""
        try:
            with self.path.open("rb") as stream:
                stored = json.loads(stream.read(_LARGEST_FILE))
            if not isinstance(stored, dict) or type(stored.get("version", VERSION)) is not int:
                raise ValueError(tr("it holds no settings"))
        except (FileNotFoundError, NotADirectoryError):
            return first_settings()
        except OSError as error:
            self._leave_alone = True
            self.notice = tr(
                "{path} cannot be read ({cause}), so the defaults are used.", path=self.path, cause=error.strerror
            )
            return first_settings()
        except (ValueError, RecursionError) as error:
            self._damaged = True
            self.notice = tr(
                "{path} is damaged ({cause}). The defaults are used, and a copy of it is kept.",
                path=self.path,
                cause=error,
            )
            return first_settings()
        self._stored = stored
        known = {setting.name: stored[setting.name] for setting in fields(Settings) if setting.name in stored}
        templates = known.get("templates")
        faulty = (
            [name for name, text in templates.items() if not _is_template(text)] if isinstance(templates, dict) else []
        )
        if templates and faulty:
            known["templates"] = {name: text for name, text in templates.items() if name not in faulty}
        wrong = [name for name, value in known.items() if not _is_valid(name, value, known.get("templates"))]
        wrong += [tr('the format "{name}"', name=name) for name in faulty]
        if stored.get("version", VERSION) > VERSION:
            self._leave_alone = True
            self.notice = tr("The settings are from a newer Scoresheet. They are used, but changes will not be saved.")
        elif wrong:
            self._damaged = True
            self.notice = tr(
                "{path} has a wrong value for {names}. A copy of it is kept.", path=self.path, names=", ".join(wrong)
            )
        return Settings(**{name: value for name, value in known.items() if name not in wrong})

    def save(self, settings: Settings) -> str:
        """Write the settings. Return why that failed, the first time it does, or else ""."""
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
            return tr(
                "The settings cannot be saved in {path}: {cause}. Changes last until you quit.",
                path=self.path,
                cause=error.strerror,
            )
        return ""


def place_text(number: int, address: list[int], reading_at: int = 0) -> str:
    """Return a game's number, a move's address and a book's reading offset as the settings store them."""
    turns = (f"{ply}:{index}" for ply, index in enumerate(address) if index)
    return " ".join((str(number), str(len(address)), *turns)) + (f" @{reading_at}" if reading_at else "")


def parse_place(text: str) -> tuple[int, list[int]]:
    """Return the game and the address in a remembered place, or the start if it makes no sense."""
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
    """Return the offset in a book that was at the top of the pane."""
    letter = text.partition("@")[2].partition(" ")[0]
    return int(letter) if letter.isdecimal() and len(letter) < 12 else 0
