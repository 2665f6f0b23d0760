"""The ways in which web pages and Word write the number of a list's item."""

from string import ascii_lowercase

_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"),
    (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_LARGEST_ROMAN = 3999


def numeral(number: int, style: str) -> str:
    """Return a number in a style of CSS, such as "lower-alpha", or of Word, such as "lowerLetter". A bullet is "".

    >>> [numeral(14, style) for style in ("decimal", "upperRoman", "lower-latin", "disc")]
    ['14', 'XIV', 'n', '']
    """
    style = style.lower()
    if style.startswith(("decimal", "ordinal")):
        return str(number)
    if not style.endswith(("roman", "alpha", "latin", "letter")):
        return ""
    if not 0 < number <= _LARGEST_ROMAN:
        return str(number)
    letters = _roman(number) if style.endswith("roman") else _alphabetic(number)
    return letters.upper() if style.startswith("upper") else letters


def _roman(number: int) -> str:
    letters = ""
    for worth, sign in _ROMAN:
        times, number = divmod(number, worth)
        letters += sign * times
    return letters


def _alphabetic(number: int) -> str:
    letters = ""
    while number:
        number, place = divmod(number - 1, len(ascii_lowercase))
        letters = ascii_lowercase[place] + letters
    return letters
