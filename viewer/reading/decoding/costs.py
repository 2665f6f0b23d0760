"""What each assumption costs a reading. A cost is about -ln p, so one more makes a reading 2.7 times less likely.

A move that is read as it is written costs nothing.
"""

from viewer.notation.core.near_misses import Fact

# What a written move may mean.
HABIT = 0.3  # a way of writing that players use and no notation allows, such as BxN; it is no fault
LOOK_ALIKE = 1.0  # one letter that is commonly taken for another
RARE_LOOK_ALIKE = 2.0
TYPED_LOOK_ALIKE = 3.0  # added where the letters spell a move already, and were not scanned
MOST_FOR_LOOK_ALIKES = 3.0  # in one word
MOST_FOR_A_SURE_SPELLING = 2.0  # of a scanned word that spells no move as it was read
TRUST_IN_THE_RECOGNISER = 0.45  # the weight of its own costs, since it is surer than it should be
LEAST_FOR_A_RIVAL_LETTER = 0.3
MIRRORED_RANK = 3.5  # counted from the other side of the board
OVERLOOKED_CASTLING = 4.0  # which was illegal, but was played
WRONG_FACT = {
    Fact.CAPTURE: 1.5,
    Fact.ORIGIN: 3.0,
    Fact.PROMOTION: 3.0,
    Fact.CASTLING_SIDE: 3.5,
    Fact.VICTIM: 4.5,
    Fact.RANK: 4.5,
    Fact.FILE: 4.5,
    Fact.PIECE: 4.5,
}
ONE_LETTER = 4.5  # wrong, lost or added, in a word that spells no move
BLANK = 3.5  # any move, where the writer left a sign such as "?" in its place
OTHER_SQUARE = 7.5  # the right piece, to any square
ILLEGIBLE = 7.5  # any move, for a word that spells none
OTHER_MOVE = 9.0  # any move, for a word that spells another

# Steps that play no written move.
SKIPPED_WORDS = 0.5
SKIPPED_DOUBLE = 3.0  # a move that was written twice
SKIPPED_MOVE = 7.0
SUPPLIED_MOVE = 6.0
SUPPLIED_PAIR = 8.5  # a whole row, where the numbers show that it is lost
UNREAD_TOKEN = 2.6  # each one that is left as text: a change must be borne out by what follows it
STOPPING_A_GAME = 3.0  # once, after so many plies that the text is surely a game
PLIES_OF_A_GAME = 20
PLIES_THAT_PROVE_A_LOST_START = 14  # fewer may as well start from a diagram that is missing

# Evidence from around a move.
WRONG_NUMBER = 3.0
CHECK_NOT_GIVEN = 2.5
CHECK_NOT_MARKED = 1.0  # in a text that marks checks; also a mate that is none
OTHER_BISHOP = 1.0  # than the one that the move names by its wing
DIAGRAM_DIFFERS = 6.0  # from this reading, while it shows another
AMBIGUOUS = 0.7  # a writer would have told the moves apart
PAWN_LEFT_HANGING = 0.4  # for each pawn's worth that could newly be taken and is not
MOST_PAWNS_LEFT = 5
QUIET_MOVE = 0.4  # that is assumed, and neither captures nor develops
STEP_FROM_THE_CENTRE = 0.15

# Doubt is the margin to the best reading that has another move.
AMBIGUOUS_WITHIN = 0.9  # where both are as written
DOUBTFUL_WITHIN = 2.2  # where one needs a change
TOKENS_THAT_BEAR_OUT = 6  # read as written, after a change that has a close rival
TOKENS_BEFORE_A_STOP = 2  # and after any change, if the reading fails again then

# Handwriting. These are probabilities, since the ways to write one move are added up.
TRUST_IN_THE_NETWORK = 0.8  # the power to which its probabilities are raised
SHARE_OF_A_LOOK_ALIKE = 0.03
SPELT_WITH_P = 0.05  # as in Pe4
SPELT_IN_FULL = 0.3  # Ng1-f3
SPELT_BY_FILES = 0.3  # ed
SPELT_BY_VICTIM = 0.1  # BxN, Nxe
NEEDLESS_ORIGIN = 0.03  # Ngf3, where one knight can go there
ORIGIN_LEFT_OUT = 0.3  # Nd2, where two can
PAWN_WITHOUT_ITS_FILE = 0.05  # xd5
OTHER_CASTLING = 0.03  # the other side's sign, or Kg1
NO_CAPTURE_SIGN, NO_CHECK_SIGN, NEEDLESS_SIGN = 0.15, 0.4, 0.03
NEAR_SLIP = 0.003  # a square beside the right one, or its mirror image
FAR_SLIP = 0.0005  # any other file, rank or piece
ANY_SLIP = 0.00002
LEFT_EMPTY = 0.1  # the cell of a move that was played
EMPTY_AND_NO_MOVE = 0.02
WRITTEN_AND_NO_MOVE = 0.00004
# And these are costs.
MOVE_WITHOUT_A_CELL = 6.0
WRONG_COLUMN = 0.5  # for each move that stands in the other side's
CELL_NOT_FOLLOWED = 5.5  # each one that is left as text, beyond the cost of its best spelling
MOST_FOR_A_CELL_LEFT = 9.5
MARGIN_AMONG_REPAIRS = 8.0  # at most; these two lessen it for each repair nearby, and for the move's own misfit
NEARBY_REPAIR, MISFIT_AMONG_REPAIRS = 1.0, 2.0
DOUBTFUL_IN_HANDWRITING = 5.0  # the margin to a rival
NOT_AS_WRITTEN = 4.0  # by which a move explains its cell worse than the best spelling does

# Which runs make a game's main line. These are gains: a legal move in the look of the main line gains 1.
UNCHECKED_MOVE = 0.5  # after a misprint, or from a position that is not known
MOVE_IN_A_LESSER_LOOK = 0.4
BRIDGE = -0.2  # a run in the look of notes: only what follows can pay for it
BRIDGE_BY_A_NOTE = -0.4  # one in brackets, or that is said not to have been played
LEAVING_THE_LOOK = -3.0
MISPRINT_IN_A_RUN = -1.5
MISNUMBERED_RUN = -0.9
GAP_BEFORE_A_RUN = -2.0
ACROSS_A_HEADING = -1.5
ENDING_IN_A_RESULT = 4.0
LATER_IN_PROSE = 1e-6  # of two equal chains in prose, the later is the game: the note comes before the move

# Where a note's moves are placed.
FURTHER_SPOT = 0.4  # for each spot that the words and the open lines make likelier
UNPLACED_MOVE = 3.0
NEW_LINE = 1.0  # a numbered run that does not go on from the one before it

# What print and OCR give, and then what was commonly meant and what rarely.
LOOK_ALIKES = {
    "l": ("1t", ""), "I": ("1", ""), "i": ("1t", ""), "|": ("1", ""), "]": ("1", ""), "t": ("1", "f"), "1": ("", "f"),
    "Z": ("2", ""), "z": ("2", ""), "S": ("538", ""), "s": ("538", "a"), "$": ("53", ""), "§": ("5", ""),
    "A": ("4", ""), "d": ("5", "4"), "G": ("6", "Q"), "b": ("6", "hB"), "é": ("6e", ""), "ó": ("6", ""),
    "T": ("7", ""), "?": ("", "72"), "B": ("8", "b"), "8": ("Bg", "3a"), "ß": ("B", ""),
    "O": ("Q", ""), "0": ("QOce", "d"), "o": ("Oc", "e"), "@": ("Q", ""), "g": ("", "Q"), "9": ("gQ", ""),
    "¢": ("c", "e"), "€": ("ce", ""), "c": ("e", ""), "e": ("c", "g"), "C": ("c", ""), "£": ("f", ""), "F": ("f", ""),
    "f": ("", "t"), "q": ("gQ", ""), "2": ("ga", ""), "6": ("b", "e"), "h": ("", "b"), "H": ("h", ""),
    "n": ("h", ""), "3": ("", "58g"), "5": ("", "3"), "p": ("P", ""), "r": ("R", ""), "k": ("K", ""),
    "X": ("x", ""), "×": ("x", ""), "—": ("-", ""), "–": ("-", ""), "~": ("-", ""), "·": ("-", ""), "•": ("-", ""),
    ".": ("-", ""), "б": ("6", "b"), "а": ("a", ""), "с": ("c", ""), "е": ("e", ""), "З": ("3", ""), "®": ("Ф", "Q"),
}  # fmt: skip
