"""PGN's tags and comments as regular expressions, in ASCII so that they serve bytes and text alike.

The boundary finder and the scanners share them, which is why they agree on where a game ends.
"""

LOOKAHEAD = 1 << 17  # a comment that quotes a tag must close within this many bytes

_NAME = r"[A-Za-z0-9_][\w+#=:-]{0,80}+(?: [A-Za-z0-9]{1,40}+){0,3}"
# Typographic quotes: as characters, in UTF-8, and in Windows code pages.
_QUOTE = r"(?:\"|[^\x00-\x7f]| ')"
TAG_START = rf"\[[ \t]*(?!(?i:footnote|illustration|sidenote|note|diagram|see)\b){_NAME}(?<!:)[ \t]*{_QUOTE}"
_TAGLESS = rf"(?!{TAG_START})\["

_NESTED = rf"\{{(?>[^{{}}\[]++|{_TAGLESS})*+\}}"
for _ in range(3):
    _NESTED = rf"\{{(?>[^{{}}\[]++|{_TAGLESS}|{_NESTED})*+\}}"
# In order: a plain comment, whatever it quotes; balanced braces; PGN's own rule, up to the first closing brace.
COMMENT = rf"(?:\{{[^{{}}]{{0,{LOOKAHEAD}}}+\}}|{_NESTED}|\{{(?>[^}}\[]++|{_TAGLESS})*+\}})"
UNCLOSED_COMMENT = rf"\{{(?>[^\[]++|{_TAGLESS})*+"

# After the opening bracket: a clean tag, one with sloppy quotes inside, one that was wrapped, or a broken one.
TAG_REST = (
    r"(?:[^\"\r\n\]]{0,200}+\"(?>[^\"\\\r\n]++|\\.)*+\"[ \t]*\]"
    r"|[^\r\n]{0,1000}?(?:\"|'|[^\x00-\x7f])[ \t]*\](?=[ \t]*(?:[\[\r\n{;]|\d+\.|$))"
    r"|[^\"\r\n\]]{0,200}+\"(?:[^\"\r\n\[\]]++\r?\n){1,3}[^\"\r\n\[\]]*+\"[ \t]*\]"
    r"|[^\r\n\]]*+\]?)"
)

# "1." and something like a first move, in any notation.
OPENING = (
    r"1[ \t]?[.)]?-?\s{0,8}(?:[a-h][234]|(?:[A-Za-z]{1,3}|[^\x00-\x7f]{1,4})[a-h][1-3]|(?:P|[KQ]?N"
    r"|[KQ]?Kt)\.? ?(?:-|to)"
    r"|(?:[A-Z]\.? ?){1,2}-?[34]\.? ?[A-Z]"  # P4R
    r"|[1-8]{4}\b|Pawn |Knight |White's )"
)


def plain_tag(name: str) -> str:
    """Return the pattern of a tag exactly as programs write it, with its value as a group."""
    return rf'\[{name} "([^"\\\r\n]*+)"\]'
