"""Turns what other programs put into a comment's text into plain words and signs."""

import re

from viewer.notation.core.marks import MOVE_MARKS, sign_of

# Chessable's courses. A FEN only says where the moves after it start.
_COURSE_MARKER = re.compile(r"@@StartFEN@@[^@]*+@@EndFEN@@|@@((?:Start|End)[A-Za-z]++|[A-Za-z]+(?:Start|End))@@", re.I)
_MARKER_SIGNS = {"startbracket": "(", "endbracket": ")", "startsquare": "[", "endsquare": "]"}
_CODES = re.compile(r"(?<!\S)([^\s$]*+)((?> ?\$[0-9]{1,3}+(?![.,]?\w))++)")  # with the word before them
_ends_in_a_move = re.compile(r"(?:[a-h][1-8](?:=[QRBN])?|O-O|0-0)[+#!?]*$").search
_ends_a_sentence = re.compile(r"\s*+(?:$|[A-Z0-9)])").match
_BEFORE_A_SUM = {"at", "bet", "cost", "costs", "for", "is", "of", "only", "paid", "was", "won", "worth"}
_QUESTION = re.compile(r'"([A-Za-z]{0,3})"\s*+,\s*+"([^"]*+)"(?:\s*+,\s*+"[^"]*+"){0,4}')


def without_markup(text: str) -> str:
    """Return the text without a course's markers, and with signs for the codes of marks."""
    if "@@" in text:
        text = _COURSE_MARKER.sub(lambda found: _MARKER_SIGNS.get((found[1] or "").lower(), " "), text)
    return _CODES.sub(_as_signs, text) if "$" in text else text


def _as_signs(found: re.Match[str]) -> str:
    """Chess.com writes $1 even for the ! that ends a sentence. What may be a sum of money stays."""
    word = found[1]
    nags = [int(code) for code in found[2].split("$")[1:]]
    signs = [sign_of(nag) or "" for nag in nags]
    is_punctuation = (
        all(nag in MOVE_MARKS for nag in nags)
        and word.lower() not in _BEFORE_A_SUM
        and _ends_a_sentence(found.string, found.end())
    )
    if not all(signs) or not (is_punctuation or _ends_in_a_move(word[-12:])):
        return found[0]
    return word + "".join(sign if nag in MOVE_MARKS else f" {sign}" for nag, sign in zip(nags, signs, strict=True))


def training_question(arguments: str) -> str:
    """Return the question of ChessBase's `%tqu`, in English if it has several languages, without hints or answer."""
    questions = {language: text for language, text in _QUESTION.findall(arguments) if text}
    return questions.get("En") or next(iter(questions.values()), "")
