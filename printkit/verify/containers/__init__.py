"""These modules put the tray, the cradle and the card box together, and try the cards in them."""
