"""These modules read a deck from a spreadsheet: one module a file format, and `decks` for what the cells mean."""
