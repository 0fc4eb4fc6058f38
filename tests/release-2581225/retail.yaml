format: 1
expansion_of: retail
retail: {side: 80mm}
decks: [night-shift]
booklet: {easy: 0, standard: 4, hard: 4}
