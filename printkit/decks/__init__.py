"""Decks of criteria cards, from YAML, spreadsheets and zips, joined into one catalog."""
