"""Bounds on input, all well above real use. Past them printkit refuses before it does the work.

The reference lists each bound that has a comment beside it, by that comment.
"""

FILE_BYTES = 512 * 1024  # bytes in a layout, a deck, a language file or a CSV file
NESTING = 20  # levels of nesting in a file
VALUES_IN_A_FILE = 30_000  # values in a file, with its aliases expanded
EXTENDS_DEPTH = 10  # layouts that extend one another
DECKS = 20  # decks in a layout
PRESETS = 100  # profiles, and as many materials
RULE_LENGTH = 300  # characters in a rule, which may have 120 words and signs
RULE_NUMBER = 9999  # a number in a rule
POWER_BITS = 256  # bits in the result of a power
NAMES = 50  # named expressions in a deck
TEXT_LENGTH = 1000  # characters in a text
CARD_NUMBER = 199  # criteria cards
OPTIONS = 9  # options on a card
VERIFICATION_CARDS = 2000  # Verification cards
PUNCH_SETS = 50  # sets of punch cards
COPIES = 1000  # note sheets, or screens
PUZZLES = 1000  # puzzles of one level
LENGTH_MM = 3000  # millimeters in a length
FONT_BYTES = 64 * 1024 * 1024  # bytes in a font
KIT_FILE_BYTES = 128 * 1024 * 1024  # bytes in a kit's file
ZIP_BYTES = 128 * 1024 * 1024  # bytes in a kit's zip, both packed and unpacked. printkit reads it in memory
ZIP_ENTRIES = 10_000  # files in a zip
KITS_IN_A_BOX = 60  # kits in a box: the first, and its additions
SHEET_ROWS = 5000  # rows in a spreadsheet
SHEET_CELLS = 200_000  # filled or merged cells in a spreadsheet
WORKBOOK_BYTES = 64 * 1024 * 1024  # bytes in a workbook, unpacked
WORKBOOK_TEXT_BYTES = 20 * 1024 * 1024  # bytes in a workbook that are not pictures
PICTURE_BYTES = 10 * 1024 * 1024  # bytes in a picture
PICTURE_PIXELS = 40_000_000  # pixels in a picture
DECK_PICTURE_BYTES = 4 * PICTURE_BYTES  # bytes in all of a deck's pictures, as a kit stores them

# In millimeters. A bought card shares a box with criteria cards of 88 mm, and has twelve columns.
RETAIL_SIDES = (60, 130)
