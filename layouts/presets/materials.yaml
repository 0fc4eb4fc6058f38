# Typical figures. Measure your own with 'printkit calibrate', and add materials in your layout the same way.
# rigid: a web thinner than the sheet is fragile. opaque: false can't mask. never_laser: why not.
# A material with a density, in g per cm³, is a filament. Its kerf is how much narrower its first layer makes a hole.
materials:
  card: {thickness: 0.3mm, kerf: 0.08mm}
  chipboard: {thickness: 1.5mm, kerf: 0.15mm}
  birch: {thickness: 1.5mm, kerf: 0.15mm, rigid: true}
  plywood: {thickness: 3mm, kerf: 0.2mm, rigid: true}
  acrylic: {thickness: 3mm, kerf: 0.19mm, rigid: true}
  clear-acrylic: {thickness: 3mm, kerf: 0.19mm, rigid: true, opaque: false}
  pla: {thickness: 0.6mm, kerf: 0.2mm, density: 1.24}
  thick-pla: {thickness: 2mm, kerf: 0.2mm, density: 1.24}
  pvc: {thickness: 0.3mm, kerf: 0, never_laser: it gives off toxic and corrosive fumes}
  vinyl: {thickness: 0.1mm, kerf: 0, never_laser: it gives off toxic and corrosive fumes}
  sticker-paper: {thickness: 0.15mm, kerf: 0, never_laser: "it often holds vinyl, which gives off toxic fumes"}
  polycarbonate: {thickness: 1mm, kerf: 0, never_laser: it burns and smokes}
  abs: {thickness: 1mm, kerf: 0, never_laser: it melts and gives off toxic fumes}
  hdpe: {thickness: 1mm, kerf: 0, never_laser: it melts and catches fire}
  foam: {thickness: 3mm, kerf: 0, never_laser: it catches fire}
  fiberglass: {thickness: 1mm, kerf: 0, never_laser: its resin gives off toxic fumes}
  ptfe: {thickness: 1mm, kerf: 0, never_laser: it gives off toxic fumes}
