"""Rows and columns of widgets, in one call."""

from __future__ import annotations

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget


def _box(
    direction: QBoxLayout.Direction, items: tuple[QWidget | QLayout | None, ...], spacing: int, margin: int
) -> QBoxLayout:
    """Return a layout of these widgets and layouts, in which None stands for stretchable space."""
    layout = QBoxLayout(direction)
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(*items: QWidget | QLayout | None, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    """Return a layout that puts these items side by side. None stands for stretchable space."""
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing, margin)


def column(*items: QWidget | QLayout | None, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    """Return a layout that puts these items one below the other. None stands for stretchable space."""
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing, margin)
