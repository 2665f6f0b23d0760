"""The reasons why games cannot be fetched."""

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.game.problems import ReadError


class FetchFault(MessageKind):
    """The kinds of `FetchError`."""

    NOT_UNDERSTOOD = tr_noop(
        "{text} names nothing to fetch. Give lichess:NAME, chesscom:NAME, or the link of a player, a game or a study."
    )
    BAD_NAME = tr_noop("{text} is no user name. One has only letters, digits, - and _.")
    GAME_WITHOUT_PLAYER = tr_noop(
        "chess.com gives out games only by player. Add ?username=NAME to the link, with the name of either player, "
        "or copy the game's PGN there and paste it."
    )
    BAD_CONTACT = tr_noop("The contact must be one short line of plain ASCII, such as a mail address.")
    BAD_SERVER = tr_noop("{variable} must name a server on this computer, such as http://127.0.0.1:8000.")
    BUSY = tr_noop("Scoresheet is already fetching games, and the services allow one request at a time.")
    NO_PLAYER = tr_noop("{service} has no player called {name}.")
    NO_GAME = tr_noop("{service} has no such game.")
    NO_STUDY = tr_noop("Lichess has no such study or chapter, or it is not public.")
    UNFINISHED = tr_noop("That game is still being played. Fetch it when it has ended.")
    CONTACT_WANTED = tr_noop("chess.com refused the request. It wants a contact: give your mail address or user name.")
    TOO_MANY_REQUESTS = tr_noop("{service} still asks for fewer requests. Try again later.")
    REFUSED = tr_noop("{service} answered with the error {status}. Try again later.")
    LED_ELSEWHERE = tr_noop("{service} pointed to another address, which was not followed.")
    UNREACHABLE = tr_noop("{service} cannot be reached ({cause}).")
    BROKEN = tr_noop("The connection to {service} broke. Fetch again to get the rest.")
    BAD_ANSWER = tr_noop("{service} sent something other than games.")
    TOO_LARGE = tr_noop("{service} sent more than {megabytes} MB in one piece, which is refused.")
    NOT_PGN = tr_noop("{name} is not a plain PGN file, so no games are added to it. Choose a name that ends in .pgn.")
    NO_FOLDER = tr_noop("The folder {folder} does not exist.")
    CANNOT_WRITE = tr_noop("{name} cannot be written: {cause}.")


class FetchError(ReadError):
    """Fetching cannot begin or cannot go on. The games that came before it are in the file."""
