"""The addresses under which a web page offers one picture."""

import re

from viewer.formats.trees import Element

# Scripts that load pictures lazily keep the real address in one of these, and a placeholder in `src`.
_LAZY = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-orig-src", "data-echo", "data-url")
_LAZY_SETS = ("data-srcset", "data-lazy-srcset")
_CANDIDATE = re.compile(r"[\s,]*+(\S++)(?:(?<=,)|\s*+([0-9]{1,6}(?:\.[0-9]+)?)?[^,]*+)")
_MOST_LINKS = 12


def picture_links(element: Element) -> list[str]:
    """Return the addresses of an element's picture, the best first. A saved page often holds only one of them."""
    get = element.get
    links = [link for name in _LAZY_SETS for link in _largest_first(get(name, ""))]
    links += [get(name, "") for name in _LAZY]
    links += _largest_first(get("srcset", ""))[:_MOST_LINKS]
    links += [get(name, "") for name in ("src", "xlink:href", "href", "data")]
    # libxml2 before 2.14 takes each <source> for the parent of what follows it.
    picture = next(element.iterancestors("picture"), None)
    for source in () if picture is None else picture.iter("source"):
        links += (link for name in (*_LAZY_SETS, "srcset") for link in _largest_first(source.get(name, "")))
    return list(dict.fromkeys(filter(None, map(str.strip, links))))[: 3 * _MOST_LINKS]


def is_loaded_lazily(element: Element) -> bool:
    return any(map(element.get, (*_LAZY, *_LAZY_SETS)))


def picture_beside(noscript: Element) -> Element | None:
    """Return the lazily loaded picture for which a <noscript> element stands in, if there is one."""
    for neighbour in (noscript.getprevious(), noscript.getnext()):
        image = None if neighbour is None else next(neighbour.iter("img"), None)
        if image is not None and is_loaded_lazily(image) and _is_alike(image, noscript):
            return image
    return None


def _is_alike(image: Element, noscript: Element) -> bool:
    return any(set(picture_links(other)) & set(picture_links(image)) for other in noscript.iter("img"))


def _largest_first(srcset: str) -> list[str]:
    """Return the addresses in a `srcset` attribute.

    >>> _largest_first("a.png, b.png 2x,c,d.png 1.5x")
    ['b.png', 'c,d.png', 'a.png']
    """
    candidates = sorted(_CANDIDATE.findall(srcset.rstrip(", \t\n")), key=lambda candidate: -float(candidate[1] or 1))
    return [link.rstrip(",") for link, _ in candidates]
