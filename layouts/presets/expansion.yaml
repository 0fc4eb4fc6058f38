# The layout of a deck that is built by itself, as in: printkit build my-deck.yaml
expansion_of: output
booklet:
  easy: 0
  standard: 12
  hard: 12
