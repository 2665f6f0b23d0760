"""The kinds of problems that the readers report about a text, a game and a move."""

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop


class TextFault(MessageKind):
    """What is wrong with a text or a game as a whole, or with how it is laid out."""

    EMPTY = tr_noop("it is empty")
    NEEDS_NUMBA = tr_noop(
        "a score sheet is read with Numba, which is not installed; on an Intel Mac, use Python 3.13 or older"
    )
    NO_GAME = tr_noop("no game was found in this text")
    GAME_TOO_LARGE_AT_LINE = tr_noop("the game at line {place} is larger than the limit of {megabytes} MB")
    GAME_TOO_LARGE_AT_BYTE = tr_noop("the game at byte {place:,} is larger than the limit of {megabytes} MB")
    MOVETEXT_TOO_LARGE = tr_noop(
        "{name}: the text from line {line} is one game larger than the limit of {megabytes} MB."
    )
    TOO_MANY_PLIES = tr_noop("the game is longer than the limit of {limit:,} plies; it is kept as text")
    NESTED_TOO_DEEPLY = tr_noop("variations are nested deeper than the limit of {limit:,}; it is kept as text")
    TOO_MANY_VARIATIONS = tr_noop("a move has more variations than the limit of {limit:,}; it is kept as text")
    TOO_MANY_PROBLEMS = tr_noop("this game has more problems than are listed")
    OPEN_TAG = tr_noop("the tag {text} is not closed")
    OPEN_COMMENT = tr_noop("this comment is never closed")
    COMMENT_SWALLOWS_MOVES = tr_noop("this comment lacks its closing brace, and swallows moves")
    OPEN_VARIATION = tr_noop("this variation is never closed")
    STRAY_BRACKET = tr_noop("this bracket closes no variation")
    VARIATION_BEFORE_THE_MOVES = tr_noop("a variation stands before the first move")
    MOVES_AFTER_THE_RESULT = tr_noop("moves follow the result; they are kept as text")
    TWO_RESULTS = tr_noop("the game ends in {ending} but its result is given as {stated}")


class StartDoubt(MessageKind):
    """What is missing or was mended in the position from which a game starts."""

    NO_POSITION = tr_noop("these moves start from a position that is not in the text; give its FEN to read them")
    NO_POSITION_AT_MOVE = tr_noop(
        "these moves start at move {number}, from a position that is not in the text; give its FEN to read them"
    )
    UNKNOWN_VARIANT = tr_noop("the variant {variant} is not known here; its moves are shown by the usual rules")
    DROPS = tr_noop("pieces are dropped, though the tags name no such variant; it is read as Crazyhouse")
    LATER_POSITION = tr_noop(
        "the FEN is a position that the game reaches, not its start; it is kept as the tag CurrentPosition"
    )
    CASTLING = tr_noop("the FEN forbids castling, but a side castles; it is mended")
    EN_PASSANT = tr_noop("the FEN has no en passant square, but the first move takes so; it is mended")
    WHITE_BEGINS = tr_noop("the FEN has the wrong side to move: White begins; it is mended")
    BLACK_BEGINS = tr_noop("the FEN has the wrong side to move: Black begins; it is mended")


class MoveFault(MessageKind):
    """What is wrong or doubtful about one move. The argument `text` is the move as it is written, in quotes."""

    UNREADABLE = tr_noop("{text} cannot be read as a move")
    WRONG_ENCODING = tr_noop(
        "{text} cannot be read as a move, most likely because the guessed encoding, {encoding}, is wrong"
    )
    ILLEGAL = tr_noop("{text} is illegal: {reason}")
    WITH_HINTS = tr_noop("{fault}; perhaps {moves}")
    AMBIGUOUS = tr_noop("{text} is ambiguous: it could be {moves}; read as {move}")
    DOUBTFUL = tr_noop("{text} is read as {move}, but may stand for {moves}")
    AFTER_A_DOUBT = tr_noop("{text} is read as {move}, but that depends on an earlier repair")
    OVERLOOKED = tr_noop("{text} is illegal: {reason}; the game went on, so it is played")
    VARIATION_MOVED = tr_noop("this variation is numbered for another place, and is put there")
    TOO_MANY_READINGS = tr_noop("from here there are too many readings to follow them all")
    WRONG_CHECK_MARK = tr_noop("the check mark of {text} is wrong")
    REPAIRED = tr_noop("{text} does not fit the game; repaired to {move}")
    SUPPLIED = tr_noop("a move is missing here; repaired to {move}")
    SKIPPED = tr_noop("{text} is not part of the game; it is kept as a comment")
    MISREAD = tr_noop("the scan has {text}; read as {move}")
    WHITE_MOVES_TWICE = tr_noop("this number gives White two moves in a row; {text} is read as Black's move {number}")
    NUMBER_SKIPS = tr_noop("move {expected} is missing, or move {number} has the wrong number")
    WRONG_NUMBER = tr_noop("move {expected} is numbered {number}")
    FITS_ANOTHER_NUMBER = tr_noop("{text} is numbered {number}, but only fits as move {expected}")
    GAP = tr_noop("the game goes on here, but the move before was not found")
    FITS_NO_LINE = tr_noop("{text} fits no line that is open here; it is kept as text")
    HAS_NO_POSITION = tr_noop("{text} has no position to be played in; it is kept as text")


class Hint(MessageKind):
    """One of the choices that a message lists."""

    EARLIER_MOVE = tr_noop("{move} at move {number}")
    IN_LANGUAGE = tr_noop("{move} in {language}")
