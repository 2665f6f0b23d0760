"""Books that are not one plain file: several pictures, and a PDF with a password."""

from PySide6.QtWidgets import QInputDialog, QLineEdit

from tests.formats.makers import column, locked_pdf
from tests.formats.test_picture_sets import ENDING, pages, written
from tests.pictures.drawing import ITALIAN, board, encoded
from viewer.base.folders import pasted_folder

LOCKED = locked_pdf("sesame", column(["1. d4 d5 2. c4 e6 3. Nc3 Nf6"]))


def shown_boards(user):
    user.settle()
    return [user.document.collection.game(id).board().board_fen() for id in user.document.collection.order]


def test_a_folder_is_one_book_that_comes_back(user):
    folder = written(user.folder / "scans", pages())
    user.workspace.open_paths([folder / "p10.png", folder / "P9.JPG"])
    assert shown_boards(user) == [ITALIAN, ENDING]
    user.restart()
    assert (shown_boards(user), user.document.path, user.window.tabs.count()) == ([ITALIAN, ENDING], folder, 1)


def test_a_folder_has_changed_only_when_its_pictures_have(user):
    folder = written(user.folder / "scans", pages())
    user.workspace.open_path(folder)
    user.settle()
    for name, is_reported in (("games.pgn", False), ("p11.png", True)):
        (folder / name).write_bytes(encoded(board()))
        version = user.document.collection.stored.version
        version.stamp = version.stamp._replace(modified=0)  # a folder's clock may be coarse
        user.window.watcher.look()
        user.qtbot.waitUntil(lambda: not user.window.watcher.busy)
        assert ("has changed" in user.notice) == is_reported


def test_some_pictures_of_a_folder_are_one_book_that_comes_back(user):
    folder = written(user.folder / "scans", pages() | {"other.png": encoded(board())})
    user.workspace.open_paths([folder / "p10.png", folder / "P9.JPG"])
    user.restart()
    assert (shown_boards(user), user.window.tabs.count()) == ([ITALIAN, ENDING], 1)
    user.press("Ctrl+W")
    assert (list(pasted_folder().iterdir()), len(list(folder.iterdir()))) == ([], 4)


def password_dialog(user):
    def visible():
        return [dialog for dialog in user.window.findChildren(QInputDialog) if dialog.isVisible()]

    user.qtbot.waitUntil(lambda: bool(visible()), timeout=20_000)
    return visible()[0]


def test_a_password_is_asked_for_until_it_is_right_and_is_stored_nowhere(user, private_folders):
    (user.folder / "book.pdf").write_bytes(LOCKED)
    user.workspace.open_path(user.folder / "book.pdf")
    for password, words in (("barley", "locked with a password"), ("sesame", "not the password")):
        dialog = password_dialog(user)
        assert (words in dialog.labelText(), dialog.textEchoMode()) == (True, QLineEdit.EchoMode.Password)
        dialog.setTextValue(password)
        dialog.accept()
    user.settle()
    assert len(user.document.game.moves()) == 6
    user.workspace.reload()
    user.settle()
    assert len(user.document.game.moves()) == 6
    user.window.saved_session.keep()
    assert not [path for path in private_folders.rglob("*") if path.is_file() and b"sesame" in path.read_bytes()]
    user.workspace.close(user.document)
    user.workspace.open_path(user.folder / "book.pdf")
    password_dialog(user).reject()
    assert (user.workspace.documents, "locked with a password" in user.notice) == ([], True)
