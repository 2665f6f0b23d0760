"""Pages written for the tests, in the layouts of old books. All but the last two show the same game."""

MOVES = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#"
NOTE = "The pin is only apparent"  # every page has it on 3... Bg4

COLUMNS = """GAME 4. A TRAP IN THE OPENING

(Paris, 1750)

White: Legal. Black: Saint Brie.

        1. P - K 4                P - K 4
        2. Kt - K B 3             P - Q 3
        3. B - B 4                B - Kt 5

The pin is only apparent. Better is 3...B - K 2; 4 P - Q 4, P x P, with a {17} sound
game, while the Queen cannot come out at all.

        4. Kt - B 3

[Illustration]

P - K R 3 would put the question at once.

        4. ........               P - K Kt 3

4...Kt - K B 3 was needed.[1]

        5. Kt x P !               B x Q

{18}

        6. B x P ch               K - K 2
        7. Kt - Q 5 mate.

A lesson that every player learns once.

Notes

[1] Or any other developing move.
"""

REPEATED_NUMBERS = """          GAME II.--Between Mr. Brie and Mr. Legal, at Paris.

         WHITE. (Mr. L.)                 BLACK. (Mr. B.)
      1. P. to K's 4th.               1. P. to K's 4th.
      2. K. Kt. to B's 3d.            2. P. to Q's 3d.
      3. K. B. to Q. B's 4th.         3. Q. B. to K. Kt's 5th.[A]
      4. Q. Kt. to B's 3d.            4. P. to K. Kt's 3d.
      5. Kt. takes K. P.              5. B. takes Q.[B]
      6. B. takes K. B. P. (ch.)      6. K. to his 2d.
      7. Q. Kt. mates.

[Footnote A: The pin is only apparent.]

[Footnote B: He should have been content with

                                      5. P. takes Kt.
      6. Q. takes B., and White has but a Pawn more.]
"""

SIDE_BY_SIDE = """Legal v. Saint Brie, Paris 1750

 1. P-K4    P-K4            5. KtxP!    BxQ
 2. Kt-KB3  P-Q3            6. BxPch    K-K2
 3. B-B4    B-Kt5 (a)       7. Kt-Q5 mate
 4. Kt-B3   P-KKt3

(a) The pin is only apparent.
"""

RUNNING = """This old game opens quietly. 1 P-K4, P-K4; 2 Kt-KB3, P-Q3; 3 B-B4, B-Kt5. The pin is only
apparent, and if 4 P-KR3, B-R4 Black is happy. The game went on 4 Kt-B3, P-
KKt3 (4...Kt-KB3; 5 P-Q3 is sound); 5 KtxP, BxQ; 6 BxPch, K-K2; 7 Kt-Q5 mate.
"""

ALGEBRAIC = """Legal – Saint Brie
Paris 1750

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4

The pin is only apparent. After 4. h3 Bh5 nothing happens.

4. Nc3 g6 This is careless.
   42   A COURSE OF TRAPS

5. Nxe5! Bxd1

5... dxe5 6. Qxg4 costs only a pawn.

6. Bxf7+ Ke7 7. Nd5# 1-0
"""

GERMAN = (
    ALGEBRAIC.replace(" N", " S")
    .replace(" B", " L")
    .replace(" Q", " D")
    .replace("Lrie", "Brie")
    .replace("Llack", "Black")
)

DOTTED_ROWS = """1. P-K4      P-K4
2. N-KB3     P-Q3
3. B-B4
Aiming at the weakest square that Black has.
3. ...       B-N5
The pin is only apparent, as the sequel shows.
4. N-B3

                  - 23 -

             P-KN3
5. NxP       BxQ
6. BxP ch    K-K2
7. N-Q5 mate
"""

NO_BLANK_LINES = """  1 P - K 4    P - K 4
  2 N - K B 3    P - Q 3
  3 B - B 4    B - N 5
The pin is only apparent.
  4 N - B 3    P - K N 3
5. P - K R 3 would let Black off, but there is something better.
  5 N x P    B x Q
  6 B x P ch    K - K 2
  7 N - Q 5 mate
"""

LAYOUTS = {name: page for name, page in list(globals().items()) if name.isupper() and name not in ("MOVES", "NOTE")}

TEXT_DIAGRAM = """The rook decides at once.

        ---------------------------------------
     8 | #R |    |    |    |    |    | #K |    |
       |---------------------------------------|
     7 |    |    |    |    |    | #P | #P | #P |
     6 |    |    |    |    |    |    |    |    |
     5 |    |    |    |    |    |    |    |    |
     4 |    |    |    |    |    |    |    |    |
     3 |    |    | ^Kt|    |    |    |    |    |
     2 |    |    |    |    |    | ^P | ^P | ^P |
     1 |    |    |    |    |    |    | ^K |    |
        ---------------------------------------
         A    B    C    D    E    F    G    H

                Diag. 7

         24. ...           R-R8ch
         25. Kt-Q1         RxKt mate
"""

MISSING_PICTURE = """EXAMPLE 9.

[Illustration]

         24. ...           R-R8ch

Only the knight can come between.

         25. Kt-Q1         RxKt mate
"""
DIAGRAM_FEN = "r5k1/5ppp/8/8/8/2N5/5PPP/6K1 b - - 0 24"
