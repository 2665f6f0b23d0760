"""The numbers and letters that a browser puts before the items of a list."""

import re
from dataclasses import dataclass

from viewer.formats.css import Rules, StyleSheet
from viewer.formats.list_numbers import numeral
from viewer.formats.trees import Element

_TYPES = {"1": "decimal", "a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_NOT_TYPES = re.compile(r"\b(?:inside|outside|inherit)\b|url\([^)]*\)")
_COUNTER = re.compile(r"counters?\(\s*[\w-]+\s*(?:,\s*([a-z-]+))?")
_is_a_number = re.compile(r"\s*[-+]?[0-9]{1,9}\s*").fullmatch


@dataclass
class OpenList:
    """A list whose items are being read."""

    style: str
    next_number: int
    step: int

    @classmethod
    def of(cls, element: Element, sheet: StyleSheet) -> "OpenList":
        is_reversed = element.get("reversed") is not None
        first = len(element.findall("li")) if is_reversed else 1
        style = _style(element, sheet.of_list(element), "decimal" if element.tag == "ol" else "disc")
        return cls(style, _number(element.get("start", ""), first), -1 if is_reversed else 1)

    def marker(self, item: Element, sheet: StyleSheet) -> str:
        """Count an item, and return what stands before it: "3. ", "c. ", or "" for a bullet or nothing."""
        number = _number(item.get("value", ""), self.next_number)
        self.next_number = number + self.step
        rules = sheet.of_list(item)
        counter = _COUNTER.search(rules.get("content", ""))
        if counter:
            style = counter[1] or "decimal"
        elif "list-item" in rules.get("display", "list-item"):
            style = _style(item, rules, self.style)
        else:
            style = "none"
        shown = numeral(number, style)
        return f"{shown}. " if shown else ""


def _style(element: Element, rules: Rules, otherwise: str) -> str:
    """Return the kind of marker that the style sheet or else the `type` attribute asks for."""
    stated = _NOT_TYPES.sub("", rules.get("list-style", "")).split()
    if not stated:
        return _TYPES.get(element.get("type", ""), otherwise)
    return next((word for word in stated if word != "none"), "none")  # "none" may be said of the image alone


def _number(text: str, otherwise: int) -> int:
    return int(text) if _is_a_number(text) else otherwise
