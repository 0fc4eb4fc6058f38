# A booklet of 20 new puzzles for your kit, from the cards that you have. Each has a fresh seed, unless you set one.
expansion_of: output
more: puzzles
booklet:
  easy: 6
  standard: 7
  hard: 7
