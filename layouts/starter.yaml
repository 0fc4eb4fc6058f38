# A whole game in one evening: 20 puzzles, and only the cards that they need. For A4; set paper to letter for Letter.
extends: by-hand
punch:
  sets: 1
booklet:
  easy: 8
  standard: 6
  hard: 6
  verifiers: [4, 5]
  criteria_cards: 16
  verification_cards: 40
  answers_per_card: 2
  only_its_cards: true
criteria:
  backs: false
notes:
  copies: 12
aid:
  copies: 0
markers:
  sets: 0
tile:
  cut: false
tray:
  print: false
  cut: false
cradle:
  print: false
  cut: false
