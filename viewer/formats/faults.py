"""The kinds of things that can be wrong with a file, and with one part of a document."""

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop


class FileFault(MessageKind):
    """Why a file gives nothing, or nothing more."""

    IS_A_FOLDER = tr_noop("{name} is a folder with no pictures in it.")
    MISSING = tr_noop("{name} does not exist.")
    NOT_OPENED = tr_noop("{name} cannot be opened: {reason}.")
    NOT_READ = tr_noop("{name} cannot be read: {reason}.")
    WITH_CAUSE = tr_noop("{name}: {cause}.")
    NOT_TEXT = tr_noop("{name} is not text, not a game file.")
    SOUND_OR_FILM = tr_noop("{name} is a sound or a film, not a game file.")
    DJVU = tr_noop("{name} is a DjVu document, not a game file.")
    SEVEN_ZIP = tr_noop("{name} is a 7-Zip archive, not a game file.")
    RAR = tr_noop("{name} is a RAR archive, not a game file.")
    RICH_TEXT = tr_noop("{name} is a rich-text document, not a game file.")
    OLD_OFFICE = tr_noop("{name} is an old office document; save it as .docx or PDF first.")
    OPEN_DOCUMENT = tr_noop("{name} is an OpenDocument file; save it as .docx or PDF first.")
    NOT_WORD = tr_noop("{name} is an office document, but not one of Word.")
    ZIP_WITHOUT_GAMES = tr_noop("{name} is a zip archive with no PGN, text file or picture in it.")
    ZIPPED_SCID = tr_noop("{name} holds a Scid database. Unpack all of its files into one folder, and open {index}.")
    NO_WEB_PAGE = tr_noop("{name} has no web page in it.")
    PASSWORD = tr_noop("{name} is locked with a password.")
    WRONG_PASSWORD = tr_noop("That is not the password of {name}.")
    PICTURE_NOT_READ = tr_noop("{name}: {picture} cannot be read: {reason}.")
    PICTURE_FILE_TOO_LARGE = tr_noop("{name}: {picture} is larger than the limit of {megabytes} MB.")
    DRM = tr_noop("{name} is protected by DRM, so only its seller's app can open it.")
    PDF_DRM = tr_noop("{name} is protected by DRM.")
    DAMAGED = tr_noop("{name} is damaged.")
    CUT_OFF = tr_noop("{name} is cut off or damaged.")
    DAMAGED_AT_PAGE = tr_noop("{name} is damaged at page {page}.")
    PDF_LIBRARY_GAVE_UP = tr_noop("{name} is damaged: the PDF library gave up on it.")
    NO_TEXT = tr_noop("{name} has no text in it.")
    ONLY_MISSING_PICTURES = tr_noop("{name} has no text, and its pictures are missing.")
    NO_BOARD_OR_TEXT = tr_noop("{name} shows no chessboard and no text.")
    NEEDS_OCR = tr_noop("{name} shows no chessboard, and any text in it is only a picture; {advice}.")
    OCR_FAILED = tr_noop("{name} could not be read by Tesseract.")
    OCR_TIMED_OUT = tr_noop("{name} could not be read: Tesseract gave no answer for five minutes.")
    UNPACKS_TOO_LARGE = tr_noop("{name} unpacks to more than the limit of {gigabytes} GB.")
    UNPACKS_TOO_MUCH = tr_noop("{name} unpacks to more than the limit of {ratio} times its size.")
    TOO_MUCH_MARKUP = tr_noop("{name} unpacks to more than the limit of {megabytes} MB of text and markup.")
    TOO_MUCH_TEXT = tr_noop("{name} has more text than the limit of {megabytes} MB.")
    TOO_MANY_PAGES = tr_noop("{name} has more than the limit of {pages:,} pages.")
    DOCUMENT_TOO_LARGE = tr_noop("{name} is larger than the limit of {megabytes:,} MB for a document of its kind.")
    BOOK_TOO_LARGE = tr_noop("{name} is not PGN, and is larger than the limit of {megabytes} MB for a book.")
    LINE_TOO_LONG = tr_noop("{name} has a line longer than the limit of {megabytes} MB.")
    HTML_TOO_DEEP = tr_noop("{name} is nested deeper than the limit of {depth:,} elements.")
    XML_TOO_DEEP = tr_noop("{name} is nested too deeply.")


class PartFault(MessageKind):
    """Why a part of a file is missing from what was read."""

    ARCHIVE_CUT_OFF = tr_noop("the {packing} archive is cut off or damaged ({reason})")
    CHAPTER_MISSING = tr_noop("the chapter {chapter} is missing or damaged")
    PICTURE_TOO_LARGE = tr_noop("a picture is larger than the limit of {millions} million pixels")
    PICTURES_TOO_LARGE = tr_noop("the pictures are larger than the limit of {megabytes} MB")
    PICTURE_LEFT_OUT = tr_noop("a picture is past the limits, and is left out")
    PAGES_NOT_READ = tr_noop("reading was cancelled, so some pages and their moves are missing")
    PAGE_WITHOUT_SIZE = tr_noop("this page has no size")
    PAGE_DAMAGED = tr_noop("this page is damaged")
    PAGE_CRASHED = tr_noop("this page made the PDF library give up")
    LAST_PAGE_CRASHED = tr_noop("this page made the PDF library give up, and the pages after it were not tried")
    PAGE_NEEDS_OCR = tr_noop("this page is only a picture; {advice}")
    OCR_FAILED = tr_noop("this page could not be read by Tesseract")
    OCR_TIMED_OUT = tr_noop("this page was not read: Tesseract gave no answer for five minutes")
