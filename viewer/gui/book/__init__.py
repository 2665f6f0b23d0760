"""The book pane."""
