"""As much of a page's style sheets as bears on its text: bold, italics, the font, lists, and what is hidden."""

import re
from bisect import insort
from functools import lru_cache
from itertools import islice

from viewer.formats.passages import PhraseStyle
from viewer.formats.trees import Element

Rules = dict[str, str]
_RULE = re.compile(r"([^{}]++)\{([^{}]*+)\}|[^{}]*+(?:[{}]|\Z)")
_UNSEEN = re.compile(r"/\*.*?(?:\*/|\Z)|@media[^{}]*+\{(?>[^{}]++|\{[^{}]*+\})*+\}", re.DOTALL)
_DECLARATION = re.compile(
    r"(?<![\w-])(font(?:-weight|-style|-family)?|display|white-space|list-style(?:-type)?|content(?=\s*:[^;]{0,99}counter))"
    r"\s*:([^;!]*)"
)
_MARKER = re.compile(r"::?(?:before|marker)$")
_is_compound = re.compile(r"(?:\w+|\*)?(?:[.#][\w-]+)*").fullmatch
_MOST_LIST_RULES, _MOST_ANCESTORS = 200, 30
_is_simple = re.compile(r"\w*(?:[.#][\w-]+)?").fullmatch


def declarations(text: str) -> Rules:
    """Return the CSS declarations in the text that bear on font and visibility, by property."""
    rules = {
        name.replace("list-style-type", "list-style"): value.strip()
        for name, value in _DECLARATION.findall(text.lower())
    }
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
        self._list_rules: list[tuple[list[str], Rules]] = []  # each with the steps of its selector

    def add(self, text: str) -> None:
        """Take in the rules of a style sheet that have simple selectors."""
        for selectors, rules in _rules_in(text):
            for selector in selectors.rpartition(";")[2].lower().split(","):
                self._add_for_lists(selector.strip(), rules)
                *outer, last = selector.replace(">", " ").split() or [""]
                if last and _is_simple(last) and not (outer and "." not in last):
                    kept = {name: value for name, value in rules.items() if not (outer and value == "none")}
                    self._rules.setdefault(last, {}).update(kept)

    def _add_for_lists(self, selector: str, rules: Rules) -> None:
        """Keep a rule that may bear on the markers of a list."""
        steps = _MARKER.sub("", selector).replace(">", " > ").split()
        if _MARKER.search(selector):
            names = ["content"]
        else:
            names = ["list-style", "display"] if steps and re.match(r"li\b", steps[-1]) else ["list-style"]
        kept = {name: rules[name] for name in names if name in rules}
        is_understood = steps and all(step == ">" or _is_compound(step) for step in steps)
        if kept and is_understood and len(self._list_rules) < _MOST_LIST_RULES:
            insort(self._list_rules, (steps, kept), key=lambda rule: _specificity(rule[0]))

    def of_list(self, element: Element) -> Rules:
        """Return the declarations that bear on the marker of a list or an item. Here its ancestors count too."""
        rules = Rules()
        lineage = (
            [_names_of(node) for node in (element, *islice(element.iterancestors(), _MOST_ANCESTORS))]
            if self._list_rules
            else []
        )
        for steps, declared in self._list_rules:
            if _selects(steps, lineage):
                rules |= declared
        return rules | declarations(element.get("style", ""))

    def of(self, tag: str, classes: str, id: str, own: str) -> Rules:
        """Return the declarations that apply to an element, whose style attribute is `own`."""
        rules = dict(self._rules.get(tag, ()))
        for name in classes.lower().split():
            rules |= self._rules.get(f".{name}", {}) | self._rules.get(f"{tag}.{name}", {})
        return rules | self._rules.get(f"#{id.lower()}", {}) | (declarations(own) if own else {})


def _specificity(steps: list[str]) -> tuple[int, int, int]:
    selector = "".join(steps)
    return selector.count("#"), selector.count("."), sum(step[0].isalpha() for step in steps)


def _names_of(element: Element) -> set[str]:
    """Return the simple selectors that fit an element."""
    classes = element.get("class", "").lower().split()
    return {"*", str(element.tag), f"#{element.get('id', '').lower()}", *(f".{name}" for name in classes)}


def _selects(steps: list[str], lineage: list[set[str]]) -> bool:
    """Tell whether a selector fits an element, of which the names and those of its ancestors are given."""
    places = [0]  # in the lineage, where the next step may be
    fitting = list[int]()
    for step in reversed(steps):
        if step == ">":
            places = [place + 1 for place in fitting if place + 1 < len(lineage)]
            continue
        wanted = set(re.findall(r"[.#]?[\w*-]+", step))
        fitting = [place for place in places if wanted <= lineage[place]]
        if not fitting:
            return False
        places = list(range(fitting[0] + 1, len(lineage)))
    return True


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
