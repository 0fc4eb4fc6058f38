# One card to a page, with 3 mm of bleed, a TrimBox and a BleedBox.
printer:
  arrange: single
  bleed: 3mm
  flip: short-edge  # These pages are wider than tall, so the backs stand upright.
