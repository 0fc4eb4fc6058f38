"""These modules draw what the tray, the cradle and the card box are made of."""
