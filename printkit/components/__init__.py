"""One module a part: layout in, drawings out."""
