"""The sizes past which input is refused. docs/settings-and-limits.md states them for users."""

MEGABYTE = 1 << 20

GAME_BYTES = 16 * MEGABYTE  # also the longest line of a text without tags
PLIES = 20_000  # in one line of play; the longest legal game has fewer than 18,000
VARIATION_DEPTH = 1_000
VARIATIONS_OF_A_MOVE = 1_000
BOOK_BYTES = 32 * MEGABYTE
UNPACKED_BYTES = 32 * 1024 * MEGABYTE
UNPACK_RATIO = 1_000  # unpacked size over packed size, once past UNPACK_RATIO_FROM; real archives stay under 20
UNPACK_RATIO_FROM = 64 * MEGABYTE
COPIED_GAMES = 100_000  # at a time; they are held in memory
PROBLEMS_PER_GAME = 200
