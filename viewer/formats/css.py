"""As much of a page's style sheets as bears on its text: bold, italics, the font, and what is hidden."""

import re
from functools import lru_cache

from viewer.formats.passages import PhraseStyle

Rules = dict[str, str]
_RULE = re.compile(r"([^{}]++)\{([^{}]*+)\}|[^{}]*+(?:[{}]|\Z)")
_UNSEEN = re.compile(r"/\*.*?(?:\*/|\Z)|@media[^{}]*+\{(?:[^{}]++|\{[^{}]*+\})*+\}", re.DOTALL)
_DECLARATION = re.compile(r"(?<![\w-])(font(?:-weight|-style|-family)?|display|white-space)\s*:([^;!]*)")
_is_simple = re.compile(r"\w*(?:[.#][\w-]+)?").fullmatch


def declarations(text: str) -> Rules:
    """Return the CSS declarations in the text that bear on font and visibility, by property."""
    rules = {name: value.strip() for name, value in _DECLARATION.findall(text.lower())}
    short = rules.pop("font", "")
    if short:
        rules = {"font-weight": short.partition("px")[0].rpartition(" ")[0], "font-style": short} | rules
    return rules


@lru_cache(maxsize=8)  # the chapters of a book share their sheets
def _rules_in(text: str) -> list[tuple[str, Rules]]:
    """Return the selectors and declarations of each rule in a style sheet."""
    parsed = ((selectors, declarations(body)) for selectors, body in _RULE.findall(_UNSEEN.sub("", text)))
    return [(selectors, rules) for selectors, rules in parsed if rules]


class StyleSheet:
    """The CSS rules of a page, for the selectors `tag`, `.class`, `tag.class` and `#id`.

    Of `a .b` it takes `.b`, but hides nothing.
    """

    def __init__(self) -> None:
        self._rules: dict[str, Rules] = {}

    def add(self, text: str) -> None:
        """Take in the rules of a style sheet that have simple selectors."""
        for selectors, rules in _rules_in(text):
            for selector in selectors.rpartition(";")[2].lower().split(","):
                *outer, last = selector.replace(">", " ").split() or [""]
                if last and _is_simple(last) and not (outer and "." not in last):
                    kept = {name: value for name, value in rules.items() if not (outer and value == "none")}
                    self._rules.setdefault(last, {}).update(kept)

    def of(self, tag: str, classes: str, id: str, own: str) -> Rules:
        """Return the declarations that apply to an element, whose style attribute is `own`."""
        rules = dict(self._rules.get(tag, ()))
        for name in classes.lower().split():
            rules |= self._rules.get(f".{name}", {}) | self._rules.get(f"{tag}.{name}", {})
        return rules | self._rules.get(f"#{id.lower()}", {}) | (declarations(own) if own else {})


def restyled(style: PhraseStyle, rules: Rules) -> PhraseStyle:
    """Return the style as these CSS declarations change it."""
    weight = rules.get("font-weight", "inherit")
    if weight != "inherit":
        style = style._replace(bold=re.search(r"bold|[6-9]00", weight) is not None)
    slant = rules.get("font-style")
    if slant:
        style = style._replace(italic="italic" in slant or "oblique" in slant)
    family = rules.get("font-family")
    if family:
        style = style._replace(font=family.partition(",")[0].strip("\"' "))
    return style
