# Every card and part that the kit in ./output lacks, with a new booklet.
expansion_of: output
top_up: true
booklet:
  seed: 2
aid:
  copies: 4
markers:
  sets: 1
tile:
  print: true
tray:
  print: true
  cut: true
cradle:
  print: true
  cut: true
card_box:
  print: true
