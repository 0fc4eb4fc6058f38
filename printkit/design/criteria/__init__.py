"""These modules draw criteria cards."""
