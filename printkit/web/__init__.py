"""The index, the preview, and the loopback server that shows it."""
