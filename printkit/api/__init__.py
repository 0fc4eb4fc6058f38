"""The public functions, which the commands only call."""
