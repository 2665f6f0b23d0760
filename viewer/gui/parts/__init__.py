"""What all panes are built from: small widgets, layouts, icons and colours."""
