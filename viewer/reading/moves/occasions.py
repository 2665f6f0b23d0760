"""Finds the event, place, date, round, ECO code and annotator in the words around the players' names.

>>> read_occasion("", "Candidates Tournament (12), Zurich 1953")
{'Date': '1953.??.??', 'Round': '12', 'Event': 'Candidates Tournament', 'Site': 'Zurich'}
"""

import re

from viewer.game.dates import pgn_date

_LINES_AROUND = 3  # of the names, in which the details of a game are printed
_LONGEST_LINE = 110
_YEAR = r"(?:1[4-9]\d\d|20\d\d)"
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_MONTH = (
    r"(?i:jan(?:uary?|vier)?|feb(?:ruary?)?|février|mar(?:ch|s|zo)?|märz|apr(?:il)?|a[bv]ril|ma[iy]o?|jun(?:[ei]o?)?"
    r"|jul(?:[iy]o?)?|juin|juillet|aug(?:ust)?|août|agosto|enero|febrero|sept?(?:i?emb(?:er|re))?"
    r"|o[ck]t(?:[ou]b(?:er|re))?|nov(?:i?emb(?:er|re))?|d[eéi][cz](?:i?emb(?:er|re))?)\.?"
)
_DATE = re.compile(
    rf"""(?<![\w-])(?<!\d\.)(?: {_YEAR}[./-](?:\d\d|\?\?)[./-](?:\d\d|\?\?) | \d\d?[./-]\d\d?[./-]{_YEAR}
    | (?:{_DAY}[ ](?:of[ ]|de[ ])?)?{_MONTH},?[ ](?:de[ ])?{_YEAR} | {_MONTH}[ ]{_DAY},?[ ]{_YEAR}
    | {_YEAR}(?:[/–-]\d\d(?:\d\d)?)? )(?![^\W⁰¹²³⁴-⁹])""",
    re.VERBOSE,
)
_DATABASE_DATE = re.compile(r"[\d?.]{10}")
_UNKNOWN = re.compile(r"\?{4}\.\?\?\.\?\?|\(\?\)|[⁰¹²³⁴-⁹]+")  # with the marks of footnotes
_ROUND = re.compile(
    r"""(?i)\(?\b(?:round|rd\.?|runde|ronde|ronda|(?<=[(,])game|(?<=,[ ])game)[ ]?(\d{1,2}(?:\.\d{1,3})?)\b\)?
    | \(?\b(\d{1,2})(?:st|nd|rd|th|\.)[ ](?:round|runde|(?:match[ ]?)?game)\b\)?
    | \((?:m/)?(\d{1,2}(?:\.\d{1,3})?)\)""",
    re.VERBOSE,
)
_ECO = re.compile(r"[\[(]?(?:ECO:? )?(?<![\w-])([A-E]\d\d)(?![\w-])[\])]?")
_SCORE = re.compile(r"\(?(?<![\w/])(?:1[-–]0|0[-–]1|½[-–]½|1/2[-–]1/2)(?![\w/])\)?")
_PERSON = r"[^\W\d_a-z][\w.'’-]*(?: (?:(?:de|van|von|der|den) )*[^\W\d_a-z][\w.'’-]*){0,3}"
_ANNOTATOR = re.compile(
    r"(?i:(?:notes|annotat(?:ed|ions)|comment(?:s|ary|ed)|analysis) by|anmerkungen von|kommentiert von"
    rf"|commentée par|comentarios de):? ({_PERSON})"
)
_ANNOTATOR_IN_BRACKETS = re.compile(rf"\[(?!Illustration|Diagram|[A-E]\d*\])({_PERSON}(?:, ?{_PERSON})?)\]")
_EVENT_WORD = re.compile(
    r"(?i)\b(?:match|tourn\w+|torneo|\w*turnier|champ\w*|\w*meisterschaft|w?cht?|open|op|olympi\w+|ol|memorial|cup"
    r"|congress|league|\w*liga|\w*zonal|candidates|masters|final|classic|invitational|festival|prix|team|club|chess"
    r"|simul\w*|exhibition|blindfold|blitz|rapid|corr|correspondence|game|study|analysis)\b"
)
_PLACE = re.compile(r"[^\W\d_a-z][^\W\d_]*\.?(?:[ -](?:(?:aan|am|an|de|del|la|on|upon) )?[^\W\d_a-z][^\W\d_]+)?")
_OPENING_WORD = re.compile(r"(?i)\b(?:gambit|defen[cs]e|opening|variation|attack)\b")
_SENTENCE_WORD = re.compile(
    r"(?i:^(?:in|at|from|since|see|after|copyright|chapter|game|diagram|example)\b|\bplayed\b)"
    r"|^\w+:"  # a label
    r"|\b(?:is|was|were|has|had|in|by|to|with|this|that|won|between)\b"
)
_PLAYED_AT = re.compile(r"(?:[Pp]layed (?:at|in)|From) the ((?:[A-Z][\wæ.'’-]*,? ?)+)")
_IN_BRACKETS = re.compile(rf"\(([A-Z][^()\d]{{1,50}}?),? {_YEAR}\)")
_AT_PLACE = re.compile(rf"(?:, at|[Pp]layed (?:at|in)) (?!{_MONTH}\b)([A-Z][a-z]+(?: [A-Z][a-z]+)?)\b")
_PUNCTUATION = " \t,.:;-–—?"


def read_occasion(before: str, after: str) -> dict[str, str]:
    """Return the tags that are stated by the words before the players' names and by those after them."""
    lines_after = [" ".join(line.split()) for line in after.split("\n")[: _LINES_AROUND + 1]]
    lines_before = [" ".join(line.split()) for line in before.rstrip().split("\n")[-_LINES_AROUND:]]
    lines = [line for line in (*lines_after, *reversed(lines_before)) if len(line) <= _LONGEST_LINE]
    stated = next(filter(None, map(_dated_line, lines)), {})
    in_sentences = _in_sentences(" ".join(f"{before} {after}".split()))
    tags = stated if "Event" in stated else in_sentences | stated
    if after[:1] in (",", " ", ":") and "Event" not in tags:  # the rest of the players' line needs no date
        tags = _event_line(_DATE.sub("", lines_after[0])) | tags
    return _details(lines) | tags


def _details(lines: list[str]) -> dict[str, str]:
    """Return the ECO code, the annotator and a round that is named as such, each from the nearest line with one."""
    tags: dict[str, str] = {}
    for line in reversed(lines):
        code = _ECO.search(line)
        if code:
            tags["ECO"] = code[1]
        annotator = _ANNOTATOR.search(line) or _ANNOTATOR_IN_BRACKETS.fullmatch(line)
        if annotator:
            tags["Annotator"] = re.sub(r"(?<=\w\w)\.$", "", annotator[1])
        round_ = _ROUND.fullmatch(line.strip(_PUNCTUATION))
        if round_ and not round_[3]:  # a bare number in brackets counts the games of the book
            tags["Round"] = round_[1] or round_[2]
    return tags


def _dated_line(line: str) -> dict[str, str]:
    """Return the tags of a line such as "Hastings (3), 1895", which holds an event and its date and is no sentence."""
    dates = list(_DATE.finditer(line))
    if not dates:
        return {}
    date = dates[-1]
    if _IN_BRACKETS.search(line) and not _IN_BRACKETS.fullmatch(line.strip(_PUNCTUATION)):
        return {}  # the words outside the brackets are about something else
    rest = f"{line[: date.start()]} {line[date.end() :]}"
    if _is_other_text(line):
        return {}
    tags = {"Date": _pgn_date(date[0])} | _event_line(rest)
    if _DATABASE_DATE.fullmatch(date[0]) and tags.get("Site") == tags.get("Event"):
        tags.pop("Site", None)  # a database prints the event here, whatever it is called
    return tags


def _is_other_text(line: str) -> bool:
    """Return whether a line is a sentence or a title, and so names no event."""
    return bool(_SENTENCE_WORD.search(_ANNOTATOR.sub("", line).strip(_PUNCTUATION + "(")))


def _event_line(line: str) -> dict[str, str]:
    """Return the round, event and place of a line from which the date has been taken."""
    if _is_other_text(line):
        return {}
    for detail in (_UNKNOWN, _ECO, _SCORE, _ANNOTATOR):
        line = detail.sub(" ", line)
    tags = {}
    round_ = _ROUND.search(line)
    if round_:
        tags["Round"] = next(filter(None, round_.groups()))
        line = f"{line[: round_.start()]} {line[round_.end() :]}"
    line = re.sub(r"[(\[][\s,]*[)\]]", "", line).strip(_PUNCTUATION)
    if line.startswith("(") and line.count("(") == 1:
        line = line[1:].replace(")", "")
    parts = (" ".join(part.split()).strip(_PUNCTUATION) for part in line.split(","))
    return tags | _event_and_place([part for part in parts if part and not _OPENING_WORD.search(part)])


def _event_and_place(parts: list[str]) -> dict[str, str]:
    """Return the tags of a line's parts. A place that stands alone names the event too, as in databases."""
    if not parts or not any(map(str.isalpha, "".join(parts))):
        return {}
    places = [part for part in parts if _is_a_place(part)]
    others = [part for part in parts if part not in places]
    tags = {"Event": ", ".join(others or places)}
    if places:
        tags["Site"] = ", ".join(places)
    return tags


def _is_a_place(words: str) -> bool:
    has_inner_capital = re.search(r"[a-z][A-Z]", words)  # words that a printout has run together
    return bool(_PLACE.fullmatch(words) and not _EVENT_WORD.search(words) and not has_inner_capital)


def _in_sentences(text: str) -> dict[str, str]:
    """Return what running text states, as in "Played at the Paris Congress, 1867"."""
    tags = {}
    dates = _DATE.findall(text)
    if len(dates) == 1:
        tags["Date"] = _pgn_date(dates[0])
    played_at = _PLAYED_AT.search(text)
    in_brackets = _IN_BRACKETS.search(text)
    if played_at:
        tags["Event"] = played_at[1].strip(" ,.")
    elif in_brackets:
        tags |= _event_line(in_brackets[1])
    place = _AT_PLACE.search(text)
    if place:
        tags["Site"] = place[1]
    return tags


def _pgn_date(text: str) -> str:
    """Return a printed date as PGN has it. Of one that has two meanings, or of a season, only the year is kept."""
    year = re.findall(_YEAR, text)[0]
    is_a_season = re.fullmatch(rf"{_YEAR}[/–-]\d+", text)
    date = None if is_a_season else pgn_date(text)
    return date or f"{year}.??.??"
