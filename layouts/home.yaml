# For a one-sided printer, scissors and a craft knife. Larger cells forgive 1 mm.
printer:
  margin: 17mm
  sides: fold
cutter:
  formats: none
card:
  size: [168mm, 56mm]
grid:
  pitch: [6.2mm, 7.5mm]
  hole: [4.4mm, 5.2mm]
  tolerance: 1mm
  clearance: 2mm
punch:
  openings: slots
  window: [19mm, 10mm]
cradle:
  play: 0.6mm
criteria:
  size: [84mm, 59mm]  # Eight to a page inside the wide margins. Fits 59 x 92 sleeves.
tile:
  side: 86mm
aid:
  size: [236mm, 84mm]
