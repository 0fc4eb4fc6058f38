# The whole box for a one-sided printer, scissors and a knife. Sheets are fed twice, and cells forgive 1 mm.
printer:
  margin: 17mm
  sides: manual
cutter:
  formats: none
card:
  size: [170mm, 48mm]  # Five to a sheet of A4 or Letter.
grid:
  pitch: [6.2mm, 6.8mm]
  hole: [4.4mm, 4.6mm]
  mark: [2.2mm, 2.4mm]
  tolerance: 1mm
  clearance: 2mm
punch:
  openings: slots
  test_cards: counted
  numerals: tabs
  window: [19mm, 8.8mm]
  window_top: 2.2mm
cradle:
  play: 0.6mm
criteria:
  size: [84mm, 58mm]  # Eight to a sheet. Fits 59 x 92 sleeves.
tile:
  side: 86mm
aid:
  size: [234mm, 84mm]
