"""Gives the names of openings in the commentary's language, for lists and headings."""

import re
from functools import cache

from viewer.notation.commentary.language_files import entries
from viewer.notation.core.languages import ENGLISH

_ARTICLE = re.compile(r"^(?:(?:der|die|das|le|la|el) |l')")
_GERMAN_ENDINGS = {"der": "er ", "das": "es "}  # that an adjective takes over from the article


def _without_article(name: str) -> str:
    """Return a name as it stands alone, so that "das Abgelehnte Damengambit" becomes "Abgelehntes Damengambit"."""
    ending = _GERMAN_ENDINGS.get(name.partition(" ")[0], "e ")
    return _ARTICLE.sub("", name).replace("e ", ending)


@cache
def _labels(language: str) -> dict[str, str]:
    """Return the coach's names for the families of openings, without the articles that its sentences need."""
    names = {} if language == ENGLISH else entries(f"coach/{language}").get("openings", {})
    bare = {family: _without_article(name) for family, name in names.items() if isinstance(name, str)}
    return {family: name[:1].upper() + name[1:] for family, name in bare.items()}


def opening_label(name: str, language: str) -> str:
    """Return an opening's English name with its family translated, if the coach has a name for that.

    >>> opening_label("English Opening: Symmetrical Variation", "fr")
    'Ouverture anglaise: Symmetrical Variation'
    """
    family = re.split("[:,]", name)[0]
    return _labels(language).get(family.replace(". ", " "), family) + name.removeprefix(family)


def english_query(query: str, language: str) -> str:
    """Return the English words that find the openings whose labels contain `query`, or else the query itself.

    >>> english_query("königsindisch", "de")
    "King's Indian"
    """
    wanted = query.casefold()
    families = [family for family, label in _labels(language).items() if wanted in label.casefold()]
    if not families or any(wanted in family.casefold() for family in families):
        return query
    shared = [word for word in families[0].split() if all(word in family for family in families)]
    return " ".join(shared) or query
