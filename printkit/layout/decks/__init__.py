"""These modules read decks of criteria cards, and join them into one catalog."""
