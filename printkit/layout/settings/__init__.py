"""These modules declare every setting of a layout, with its type, its default and its description."""
