# One card to a page in CMYK, with 3 mm of bleed, a TrimBox and a BleedBox, and die lines in a spot color.
printer:
  arrange: single
  bleed: 3mm
  color_space: cmyk
  flip: short-edge  # These pages are wider than tall, so the backs stand upright.
