"""The sizes past which input is refused. docs/settings-and-limits.md states them for users."""

MEGABYTE = 1 << 20

GAME_BYTES = 16 * MEGABYTE  # also the longest line of a text without tags
PLIES = 20_000  # in one line of play; the longest legal game has fewer than 18,000
VARIATION_DEPTH = 1_000
VARIATIONS_OF_A_MOVE = 1_000
CHESSBASE_GAME_MOVES = 200_000  # with its variations; a move of one byte takes hundreds in memory
BOOK_BYTES = 32 * MEGABYTE
UNPACKED_BYTES = 32 * 1024 * MEGABYTE
UNPACK_RATIO = 1_000  # unpacked size over packed size, once past UNPACK_RATIO_FROM; real archives stay under 20
UNPACK_RATIO_FROM = 64 * MEGABYTE
COPIED_GAMES = 100_000  # at a time; they are held in memory
PROBLEMS_PER_GAME = 200
DOCUMENT_BYTES = 1024 * MEGABYTE  # a PDF, an EPUB or a Word file, pictures and all
PDF_PAGES = 5_000
PDF_PICTURES_A_PAGE = 100
PDF_SECONDS_A_PAGE = 30
PDF_MEMORY = 2048 * MEGABYTE  # of the process that reads it
PICTURE_PIXELS = 70_000_000  # the "64 megapixels" of a phone are a little more than that
JPEG_PIXELS = 210_000_000  # a JPEG that is not progressive is reduced while it is decoded
PICTURES_BYTES = 200 * MEGABYTE  # all those of one document
ELEMENT_DEPTH = 2_000  # of HTML and XML
MARKUP_BYTES = 128 * MEGABYTE  # the HTML or XML of one document
FETCHED_BYTES = 256 * MEGABYTE  # a study, or one month of a player on chess.com
REVIEWED_GAMES = 5_000  # that may wait for the engine
ENGINE_SECONDS = 600  # for one position of a review
