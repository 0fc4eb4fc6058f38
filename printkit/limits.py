"""Bounds on input, all well above real use. Past them printkit refuses before it does the work."""

FILE_BYTES = 512 * 1024
NESTING = 20
VALUES = 30_000  # in one file, after aliases are expanded
EXTENDS_DEPTH = 10
DECKS = 20
PRESETS = 100  # profiles, and materials
RULE_LENGTH = 300
RULE_NUMBER = 9999
TEXT_LENGTH = 1000
CARD_NUMBER = 199
OPTIONS = 9
VERIFICATION_CARDS = 2000
PUNCH_SETS = 50
COPIES = 1000
PUZZLES = 1000
LENGTH_MM = 3000
FONT_BYTES = 64 * 1024 * 1024
KIT_FILE_BYTES = 128 * 1024 * 1024
