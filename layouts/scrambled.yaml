# The cells in a secret order, so that a glimpse of a grid tells nothing.
grid:
  order: scrambled
  seed: 1
