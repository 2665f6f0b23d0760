"""The kinds of things that can be wrong with a ChessBase database, and with one of its games."""

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop, trn_noop


class ChessBaseFault(MessageKind):
    """What is wrong with a ChessBase database or with one of its games."""

    NOT_CHESSBASE = tr_noop("{name} is not a file of a ChessBase database, or its beginning is damaged.")
    NOT_AN_ARCHIVE = tr_noop("{name} is not a ChessBase archive, or its beginning is damaged.")
    NO_DATABASE = tr_noop("{name} is an archive with no ChessBase database in it.")
    ARCHIVE_LACKS = tr_noop("{name} lacks {missing}, which holds the moves. Make or download the archive again.")
    ENCRYPTED = tr_noop(
        "{name} is an encrypted ChessBase archive. Open it in ChessBase with its password, "
        "and then open the .cbh file that ChessBase unpacks."
    )
    NEWER_FORMAT = tr_noop(
        "{name} is in ChessBase's newer .2cbh format, which cannot be read here. "
        "In ChessBase, copy its games into a .cbh database or a PGN file, and open that."
    )
    OTHER_FORMAT = tr_noop(
        "{name} is in one of ChessBase's formats that cannot be read here. "
        "In ChessBase, copy its games into a .cbh database or a PGN file, and open that."
    )
    NO_ROOM = tr_noop("{name} cannot be unpacked into the folder for temporary files: {reason}.")
    PART_MISSING = tr_noop(
        "{missing} is missing, so the games lack their notes or some names; "
        "copy all of the database's files into one folder, and open it again"
    )
    PART_DAMAGED = tr_noop("{name} is cut off or damaged, so some games, notes or names may be missing")
    ARCHIVE_DAMAGED = tr_noop(
        "{name} is cut off or damaged, so some games, notes or names may be missing; make or download it again"
    )
    OTHER_DATABASES = trn_noop(
        "only {name} is shown; unpack the archive to open its {count:,} other database",
        "only {name} is shown; unpack the archive to open its {count:,} other databases",
    )
    NOTES_DAMAGED = tr_noop("the notes of game {number:,} are cut off or damaged, so some are missing")
    MOVES_CUT_OFF = tr_noop("the moves of game {number:,} are cut off or damaged; what can be read of them is shown")
    UNKNOWN_ENCODING = tr_noop(
        "the moves of game {number:,} are stored in a way that is not known here; export it from ChessBase as PGN"
    )
    UNPLAYABLE_START = tr_noop("game {number:,} is set up so that it cannot be played, and its moves are not shown")
    DAMAGED_MOVE = tr_noop("game {number:,} is damaged at move {move}; what is stored after that is left out")
    TOO_LARGE = tr_noop("game {number:,} is past the limits at move {move}; what is stored after that is left out")
