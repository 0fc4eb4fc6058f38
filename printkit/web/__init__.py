"""The index, the play page, the preview and the setup page."""
