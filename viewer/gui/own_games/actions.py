"""The commands that fetch games, name the user, and show the user's score."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from viewer.base.translation import tr
from viewer.game.players import is_me, with_name
from viewer.game.problems import ReadError
from viewer.game.record import known_tag
from viewer.gui.actions.commands import Commands
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.state.workspace import Notice, Workspace

_LONGEST_NAME = 200


def fetch_games(commands: Commands) -> None:
    """Let the user fetch games, and show the file that they went into."""
    from viewer.gui.own_games.fetch_dialog import FetchDialog  # spares the start its Qt classes

    workspace = commands.workspace
    dialog = FetchDialog(commands.window, workspace)
    dialog.exec()
    document = workspace.open_path(dialog.path) if dialog.path and dialog.path.exists() else None
    if not document:
        return
    workspace.noticed.emit(Notice(dialog.outcome, is_answer=True))
    try:
        text = tr("Reading {title}…", title=document.title)
        document.grow(run_with_progress(commands.window, text, document.read_appended()))
    except ReadError as error:
        document.failed.emit(error)
    except Cancelled:
        pass
    else:
        order = document.contents.order
        if dialog.has_new_games_of_a_player and order:
            document.show_game(order[len(order) - 1])  # the latest is the one that a player wants to see


def add_own_games_commands(commands: Commands) -> None:
    """Add the commands of "This is me". They are in no menu: a player's name and the game list offer them."""
    workspace = commands.workspace
    for side, text in (("White", tr("This Is Me: White")), ("Black", tr("This Is Me: Black"))):
        commands.add(
            f"me.{side.lower()}",
            None,
            text,
            partial(_ask_about, workspace, side),
            when=partial(_name_of, workspace, side),
        )
    commands.add(
        "me.score",
        None,
        tr("My Score"),
        partial(_show_score, commands),
        "Ctrl+5",
        when=lambda: workspace.document.game_count,
    )


def _name_of(workspace: Workspace, side: str) -> str:
    return known_tag(workspace.document.game, side)[:_LONGEST_NAME]


def _ask_about(workspace: Workspace, side: str) -> None:
    """Offer to add a player of the game on the board to the user's names, or to take the player out of them."""
    name = _name_of(workspace, side)

    def answer(is_mine: bool) -> None:
        names = with_name(workspace.settings.my_names, name, is_mine)
        workspace.preferences.change(replace(workspace.settings, my_names=names))
        workspace.notify("")

    if is_me(name, workspace.settings.my_names):
        text = tr("{name} is one of your names.", name=name)
        notice = Notice(text, tr("This Is Not Me"), partial(answer, is_mine=False), is_answer=True)
    else:
        text = tr("Are you {name}? The board will turn to your side, and the list will mark your results.", name=name)
        notice = Notice(text, tr("This Is Me"), partial(answer, is_mine=True), is_answer=True)
    workspace.noticed.emit(notice)


def _show_score(commands: Commands) -> None:
    """Count the user's results in the listed games, and show them as a chart."""
    from viewer.gui.own_games.score_dialog import ScoreDialog  # these two load NumPy
    from viewer.library.search.scores import my_scores

    workspace = commands.workspace
    document = workspace.document
    listed = workspace.listing.ids
    is_whole_file = len(listed) == document.game_count and document.is_read_to_end
    work = my_scores(document.contents, listed, workspace.settings.my_names)
    try:
        scores = run_with_progress(commands.window, tr("Counting your results…"), work)
    except ReadError as error:
        document.failed.emit(error)
    except Cancelled:
        pass
    else:
        if scores.total.games:
            language = commands.workspace.settings.commentary_language
            ScoreDialog(commands.window, scores, document.title, is_whole_file, language).exec()
        else:
            text = tr("The list has no finished game of yours. Click your name beside the board to say who you are.")
            workspace.noticed.emit(Notice(text, is_answer=True))
