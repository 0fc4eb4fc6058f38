"""This package makes the index, the preview and the setup page, and serves the last two on loopback."""
