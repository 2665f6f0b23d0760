"""Seeded random actions in the real window, over games, books, PDFs, pictures and practice. Needs a display and Linux.

python -m tests.benchmarks.random_actions ACTIONS SEED [MORE FILES...]

Ten times in a run all tabs are closed and the memory is noted. It fails on any traceback, on a closed tab that is still
alive, or if the memory still grows in the second half. The files are copied, since the actions edit and save them.
"""

import faulthandler
import gc
import os
import random
import shutil
import sys
import threading
import time
import traceback
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMessageBox, QProgressBar, QWidget

from tests.benchmarks.timing import private_folders
from tests.formats.makers import column, pdf
from tests.games import ANNOTATED, IMMORTAL, OPERA, pgn
from tests.pictures.drawing import board, encoded
from tests.reading import pages
from viewer.gui.shell.application import SingleInstance, start
from viewer.gui.state.tasks import Task
from viewer.library.collection import Collection

ROUNDS, MOST_TABS = 10, 5
LEVEL_GROWTH = 1.15  # of the memory, from the first half of a run to the second
LEFT_OUT = ("file.quit", "file.associate", "help.manual", "file.print")  # they reach beyond the window
KEYS = (
    "Right",
    "Right",
    "Left",
    "Up",
    "Down",
    "End",
    "Home",
    "PageDown",
    "PageUp",
    "Escape",
    "Space",
    "Return",
    "H",
    "N",
)
PUZZLES = (
    "PuzzleId,FEN,Moves,Rating\n"
    "aaaaa,r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1,d1d7 a8a1 d7d1 a1d1,900\n"
    "bbbbb,r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1,a8a2 d1d8,600\n"
)


def sample_files():
    prose = "This chapter has nothing in it but words, which go on for as long as a chapter must.\n\n" * 60
    misprinted = pages.COLUMNS.replace("3...B - K 2", "3...B - K 7")
    return {
        "annotated.pgn": ANNOTATED.encode(),
        "classics.pgn": f"{pgn(OPERA)}\n{pgn(IMMORTAL)}".encode(),
        "book.txt": "\n\n".join([prose, misprinted, prose, pages.TEXT_DIAGRAM, pages.MISSING_PICTURE]).encode(),
        "pages.pdf": pdf(*[column(pages.RUNNING.splitlines())] * 3),
        "diagram.png": encoded(board()),
        "puzzles.csv": PUZZLES.encode(),
    }


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20


def wait(milliseconds):
    """Run the event loop, which unlike `QTest.qWait` lets other threads work."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class RandomUser:
    def __init__(self, window, files, folder, seed):
        self.window, self.workspace, self.files = window, window.workspace, files
        self.random, self.answers = random.Random(seed), random.Random(seed)
        self.done, self.is_discarding = Counter(), False
        self.left_out = [window.commands[id] for id in LEFT_OUT if id in window.commands.actions]
        QFileDialog.getOpenFileNames = lambda *_: ([str(self.answers.choice(files))], "")
        QFileDialog.getOpenFileName = lambda *_: ("", "")
        QFileDialog.getSaveFileName = lambda _, title, suggestion, *rest: (
            str(folder / f"saved {self.answers.randrange(3)}{Path(suggestion).suffix}"),
            "",
        )
        self.answering = QTimer(window, interval=30, timeout=self.answer)
        self.answering.start()

    def act(self):
        weights = {
            self.command: 30, self.key: 18, self.click: 16, self.move: 10, self.book_link: 8, self.open: 5,
            self.switch_tab: 4, self.practise: 3, self.submenu: 3, self.close_tab: 2, self.paste_picture: 1,
        }  # fmt: skip
        (action,) = self.random.choices(list(weights), list(weights.values()))
        if not self.workspace.documents:
            action = self.open
        elif len(self.workspace.documents) > MOST_TABS:
            action = self.close_tab
        self.done[action.__name__] += 1
        self.done["in practice"] += bool(self.workspace.practice)
        self.done["in a book"] += bool(self.workspace.document.book)
        action()
        wait(self.random.choice((0, 0, 10, 60)))  # the next action often meets work that is still going on
        while popup := QApplication.activePopupWidget():
            popup.close()
            if self.answers.random() < 0.7:
                self.trigger_one(popup.actions())

    def answer(self):
        """Deal with a dialog. One that stays open, for a wrong entry, is answered again."""
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            discard = self.is_discarding and dialog.button(QMessageBox.StandardButton.Discard)
            QTimer.singleShot(0, dialog, (discard or self.answers.choice(dialog.buttons())).click)
        elif dialog and dialog.findChild(QProgressBar):
            if self.answers.random() < 0.05:
                dialog.reject()
        elif dialog:
            if isinstance(dialog, QInputDialog):
                dialog.setTextValue(self.answers.choice(("e4", "Nf6", "B-K2", "no move")))
            QTimer.singleShot(0, dialog, self.answers.choice((dialog.accept, dialog.reject)))

    def trigger_one(self, actions):
        usable = [each for each in actions if each.isEnabled() and each not in self.left_out]
        if usable:
            self.random.choice(usable).trigger()

    def command(self):
        self.trigger_one(self.window.commands.actions.values())

    def submenu(self):
        menus = [menu for id, menu in self.window.commands.menus.items() if "." in id and menu.menuAction().isEnabled()]
        menu = self.random.choice(menus)
        menu.aboutToShow.emit()
        self.trigger_one(menu.actions())

    def key(self):
        QTest.keyClick(self.window.focusWidget() or self.window, getattr(Qt.Key, f"Key_{self.random.choice(KEYS)}"))

    def click(self):
        centre = self.window.centralWidget()
        point = QPoint(self.random.randrange(centre.width()), self.random.randrange(centre.height()))
        widget = QWidget.childAt(centre, point) or centre
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=widget.mapFrom(centre, point))

    def move(self):
        document, view = self.workspace.document, self.window.panes.board.board
        moves = [child.move for child in document.node.children] * 10 + list(document.position.board.legal_moves)
        if moves:
            move = self.random.choice(moves)
            for square in (move.from_square, move.to_square):
                QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.area(square).center().toPoint())

    def book_link(self):
        book = self.workspace.document.book
        if not book or not self.window.panes.book.isVisible() or not (book.mentions or book.diagrams):
            return self.key()
        pane = self.window.panes.book.pane
        link = self.random.choice([*book.mentions, *book.diagrams])
        pane.view.reveal(link.start)
        if link in book.mentions and self.random.random() < 0.2:
            return pane._corrector.correct(link)
        return pane.view.clicked.emit(link)

    def open(self):
        self.window.commands["file.open"].trigger()

    def switch_tab(self):
        self.workspace.activate(self.random.choice(self.workspace.documents))

    def practise(self):
        self.trigger_one([self.window.commands["study.guess"]])

    def close_tab(self):
        self.window.saver.close(self.random.choice(self.workspace.documents))

    def paste_picture(self):
        QApplication.clipboard().setImage(QImage.fromData(encoded(board(turned=self.random.random() < 0.5))))
        self.window.commands["edit.paste"].trigger()

    def close_all(self):
        self.is_discarding = True
        while self.workspace.documents:
            self.window.saver.close(self.workspace.documents[-1])
        self.is_discarding = False
        wait(1000)


def collections_alive():
    gc.unfreeze()
    count = sum(type(each) is Collection for each in gc.get_objects())
    gc.freeze()
    return count


def main(actions, seed, more_files):
    faulthandler.enable()
    errors = []

    def note(error):
        errors.append(error.__class__)
        traceback.print_exception(error)

    with private_folders() as name:
        folder = Path(name, "files")
        folder.mkdir()
        for file, data in sample_files().items():
            (folder / file).write_bytes(data)
        for file in more_files:
            shutil.copyfile(file, folder / Path(file).name)
        _, window = start(SingleInstance([]))
        sys.excepthook = lambda _kind, error, _trace: note(error)
        threading.excepthook = sys.unraisablehook = lambda failure: note(failure.exc_value)
        user, began = RandomUser(window, sorted(folder.iterdir()), folder, seed), time.monotonic()
        at_the_start, sizes, kept = collections_alive(), [], []
        for round in range(1, ROUNDS + 1):
            for _ in range(actions // ROUNDS):
                try:
                    user.act()
                except Exception as error:
                    note(error)
            user.close_all()
            sizes.append(resident_megabytes())
            kept.append(collections_alive() - at_the_start)
            print(f"{round * (actions // ROUNDS):6} actions {sizes[-1]:5} MB  {kept[-1]} closed tabs alive", flush=True)
        window.close()
        Task.cancel_all()
        window.deleteLater()
        wait(0)
    print(", ".join(f"{name} {count}" for name, count in user.done.most_common()))
    print(f"{len(errors)} tracebacks in {time.monotonic() - began:.0f} s")
    is_level = min(sizes[-2:]) <= LEVEL_GROWTH * max(sizes[: ROUNDS // 2])
    return 0 if is_level and not errors and not min(kept[-2:]) else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]))
