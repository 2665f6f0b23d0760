"""The application, its window, and the bars around the panes."""
