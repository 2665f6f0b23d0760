"""The exercises that the user has missed, the day on which each comes back, and the repertoire lines that are done."""

from __future__ import annotations

import json
import math
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from viewer.base.atomic import write_atomically
from viewer.base.folders import FOLDERS, make_folder
from viewer.base.translation import tr

VERSION = 1
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


def progress_file() -> Path:
    return FOLDERS.user_data_path / "practice.json"


def today() -> date:
    """Return the user's own calendar day, by which exercises fall due."""
    return date.today()


class Flashcard(NamedTuple):
    """An exercise as a short game in PGN, with its place in the schedule."""

    pgn: str
    due: date
    reviewed: date
    stability: float  # this and the next are the memory state of FSRS
    difficulty: float


def _card_from_json(stored: dict[str, Any]) -> Flashcard:
    """Return a stored card, or raise one of `_DAMAGE`."""
    days = date.fromisoformat(stored["due"]), date.fromisoformat(stored["reviewed"])
    card = Flashcard(stored["pgn"], *days, float(stored["stability"]), float(stored["difficulty"]))
    if "[FEN " not in card.pgn or not (0 < card.stability < math.inf and 1 <= card.difficulty <= 10):
        raise ValueError
    return card


def _reviewed(card: Flashcard | None, pgn: str, is_right: bool, day: date) -> Flashcard:
    """Return a card as FSRS schedules it after an answer. One that was missed is due on the next day."""
    import fsrs  # only answers need it, and not the count on the welcome page

    def moment(of_day: date) -> datetime:
        """Return the same hour for every day, so that FSRS counts calendar days."""
        return datetime.combine(of_day, time(), UTC)

    before = fsrs.Card(card_id=0)
    if card:
        before = fsrs.Card(
            card_id=0,
            state=fsrs.State.Review,
            stability=card.stability,
            difficulty=card.difficulty,
            last_review=moment(min(card.reviewed, day)),
        )
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    after, _ = scheduler.review_card(before, fsrs.Rating.Good if is_right else fsrs.Rating.Again, moment(day))
    assert after.stability and after.difficulty
    due = after.due.date() if is_right else day + timedelta(days=1)
    return Flashcard(pgn, due, day, after.stability, after.difficulty)


class PracticeProgress:
    """The file of the user's progress. It never destroys what it does not understand; `notice` says what was wrong."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or progress_file()
        self.cards: dict[str, Flashcard] = {}  # by the kind of exercise and its position
        self.lines_done: set[str] = set()  # the positions in which they end
        self.notice = ""
        self._is_damaged = False
        self._is_left_alone = False
        try:
            self._read(json.loads(self.path.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._is_left_alone = True
            self.notice = tr(
                "{path} cannot be read ({cause}), so your practice is not saved.", path=self.path, cause=error.strerror
            )
        except _DAMAGE:
            self._is_damaged = True
        if self._is_damaged:
            self.notice = tr("{path} is damaged. What can be read is used, and a copy of it is kept.", path=self.path)

    def _read(self, stored: dict[str, Any]) -> None:
        """Take the cards and lines of the file. A damaged card costs only itself."""
        if stored["version"] > VERSION:
            self._is_left_alone = True
            self.notice = tr("Your progress is from a newer Scoresheet. It is left alone, and practice is not saved.")
            return
        for key, card in stored["cards"].items():
            with suppress(*_DAMAGE):
                self.cards[key] = _card_from_json(card)
        self._is_damaged = len(self.cards) < len(stored["cards"])
        self.lines_done = set(map(str, stored["lines_done"]))

    def due(self) -> list[Flashcard]:
        """Return the cards that are due today, those that have waited longest first."""
        day = today()
        return sorted((card for card in self.cards.values() if card.due <= day), key=lambda card: card.due)

    def record(self, key: str, pgn: str, is_right: bool) -> None:
        """Schedule an exercise after an answer. A right one counts only for a card that was not yet asked today."""
        card = self.cards.get(key)
        day = today()
        is_repeated = card is not None and card.reviewed == day
        if card and is_repeated and (is_right or card.due == day + timedelta(days=1)):
            self.cards[key] = card._replace(pgn=pgn)
        elif card or not is_right:
            self.cards[key] = _reviewed(card, pgn, is_right, day)

    def save(self) -> str:
        """Write the file in one step. Return why that failed, or else ""."""
        if self._is_left_alone:
            return ""
        cards = {key: card._asdict() for key, card in self.cards.items()}
        stored = {"version": VERSION, "cards": cards, "lines_done": sorted(self.lines_done)}
        try:
            make_folder(self.path.parent)
            if self._is_damaged and self.path.exists():
                copies = (self.path.with_name(f"practice.damaged-{number}.json") for number in count(1))
                write_atomically(next(copy for copy in copies if not copy.exists()), self.path.read_bytes())
            self._is_damaged = False
            write_atomically(self.path, json.dumps(stored, default=date.isoformat).encode())
        except OSError as error:
            return tr("Your progress cannot be saved in {path}: {cause}.", path=self.path, cause=error.strerror)
        return ""
