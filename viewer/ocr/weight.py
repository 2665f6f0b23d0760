"""Tells which words of a page are bold or underlined, as a book's main line often is."""

import numpy as np

from viewer.ocr.words import ScannedWord

_BOLDER = 1.22  # times the strokes of the rest
_FEWEST_WORDS = 3
_UNDERLINED = 0.6  # of a word's length
_FEWEST_UNDERLINED, _SHARE_UNDERLINED = 8, 0.05  # of a page's words; fewer are a heading
_CHANGE = 0.7  # what it costs to change the weight between two words, where one plainly wrong word costs 1


def mark_bold(rows: list[list[ScannedWord]]) -> None:
    """Set `is_bold` on the words that are underlined, or that stand in a stretch of heavier strokes."""
    words = [word for row in rows for word in row]
    measured = [word for word in words if word.stroke and any(map(str.isalnum, word.text))]
    boldness = _boldness(measured)
    if boldness is None:
        return
    starts_a_row = {id(row[0]) for row in rows}
    # The cheapest way to call each word light or bold, by dynamic programming.
    costs = np.zeros(2)
    came_from = []
    for word, bold in zip(measured, boldness, strict=True):
        change = _CHANGE / 4 if id(word) in starts_a_row else _CHANGE
        ways = costs[None, :] + change * (1 - np.eye(2))
        came_from.append(ways.argmin(axis=1))
        costs = ways.min(axis=1) + min(1, len(word.text) / 3) * np.array([bold, 1 - bold]) ** 2
    state = int(costs.argmin())
    for word, earlier in zip(reversed(measured), reversed(came_from), strict=True):
        word.is_bold = state == 1
        state = int(earlier[state])


def _boldness(words: list[ScannedWord]) -> np.ndarray | None:
    """Return from 0 to 1 how much each word stands out, or None if none do. A typewriter can only underline."""
    underlining = np.array([word.underlining for word in words])
    if (underlining > _UNDERLINED).sum() >= max(_FEWEST_UNDERLINED, _SHARE_UNDERLINED * len(words)):
        return np.asarray(underlining / _UNDERLINED).clip(0, 1)
    strokes = np.log([word.stroke * word.size for word in words])
    weights = _two_weights(strokes[[len(word.text) > 1 for word in words]]) if words else None
    return np.asarray((strokes - weights[0]) / (weights[1] - weights[0])).clip(0, 1) if weights else None


def _two_weights(strokes: np.ndarray) -> tuple[float, float] | None:
    """Return the light and the heavy weight among the logarithms of strokes, if there plainly are two."""
    ordered = np.sort(strokes)
    cuts = range(_FEWEST_WORDS, len(ordered) - _FEWEST_WORDS + 1)
    if not cuts:
        return None
    cut = max(cuts, key=lambda cut: cut * (len(ordered) - cut) * (ordered[cut:].mean() - ordered[:cut].mean()) ** 2)
    light, heavy = float(np.median(ordered[:cut])), float(np.median(ordered[cut:]))
    return (light, heavy) if heavy - light > np.log(_BOLDER) else None
