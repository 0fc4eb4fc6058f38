# Every card and part that your kit lacks, with a new booklet. It adds no punch cards unless you raise punch.sets.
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
