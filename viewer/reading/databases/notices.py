"""The kinds of things that a sound database holds and that are left out as a matter of course."""

from viewer.base.messages import MessageKind
from viewer.base.translation import trn_noop


class DatabaseNotice(MessageKind):
    """What is left out of a database although nothing is wrong with it. It is said, but fails no command."""

    GAMES_DELETED = trn_noop(
        "{count:,} game is marked as deleted in {program}, and is left out",
        "{count:,} games are marked as deleted in {program}, and are left out",
    )
    GUIDING_TEXTS = trn_noop(
        "{count:,} guiding text is not a game, and is left out",
        "{count:,} guiding texts are not games, and are left out",
    )
    GAMES_WITH_MORE = trn_noop(
        "{count:,} game has sounds, pictures, films, a quoted game's moves or other notes that only ChessBase shows",
        "{count:,} games have sounds, pictures, films, quoted games' moves or other notes that only ChessBase shows",
    )
    NOTES_NOT_SHOWN = trn_noop(
        "game {number:,} has {count:,} note of a kind that only ChessBase shows",
        "game {number:,} has {count:,} notes of kinds that only ChessBase shows",
    )
    HINTS_NOT_SHOWN = trn_noop(
        "game {number:,} has {count:,} hint or answer text in its training questions that only ChessBase shows",
        "game {number:,} has {count:,} hints or answer texts in its training questions that only ChessBase shows",
    )
