# An example expansion of twelve cards, for your kit.
expansion_of: output
decks: [night-shift]
booklet:
  easy: 0
  standard: 12
  hard: 12
