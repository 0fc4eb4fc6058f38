# What each cutter's software expects. A profile states what differs from the one it extends, or from generic.
# Add your own under 'profiles' in a layout, the same way.
profiles:
  generic:
    tool: laser  # laser, blade (no kerf), or nozzle
    bed: [300mm, 200mm]
    formats: [svg]
    card: card  # for the punch cards
    board: plywood  # for the tile, tray and cradle
    units: mm  # of the SVG's viewBox: mm, or pt (72 to the inch)
    stroke: 0.01mm
    paths: groups  # groups, or compound (one path a part)
    holes: "#ff0000"
    outlines: "#ff0000"
    score: "#0000ff"  # or none
    engrave: "#000000"  # or none
    cuts: its-colors  # What the software cuts: its-colors (holes and outlines), all-but-blue (of a DXF's lines), or everything
    registration: jig  # How print_then_cut finds a sheet. docs/cutting.md has the ways
    advice: Each file has its openings first. Keep that order, or have the software cut inner shapes first.
  lightburn:
    bed: [400mm, 400mm]
    formats: [svg, dxf]
    outlines: "#00e000"
    registration: targets
    advice: >-
      Leave LightBurn's Kerf Offset at 0, or build with cutter.kerf 0. With both, the kerf is applied twice. For a DXF,
      set the import units to mm in LightBurn's settings first.
  k40:
    cuts: all-but-blue
    formats: [svg, dxf]
    advice: Turn on cutting the inside first. For MeerK40t, use the meerk40t profile.
  meerk40t:
    paths: compound  # it takes separate paths in no fixed order, and one path's contours in file order
    advice: Each part is one path, which keeps that order.
  glowforge:
    bed: [495mm, 279mm]
    holes: "#800000"  # steps run in the order of their colors
    advice: Its steps load in that order.
  epilog:
    bed: [610mm, 305mm]
    formats: [pdf, svg]
    advice: Print the PDF at actual size. Only hairlines cut, and color mapping gives each color its power.
  trotec:
    bed: [610mm, 305mm]
    formats: [svg, dxf, pdf]
    outlines: "#00ff00"
    advice: Map each color to its effect.
  xtool:
    bed: [430mm, 390mm]
    formats: [svg, dxf]
    outlines: "#00c000"
    advice: Turn kerf offset off.
  ponoko:
    bed: [384mm, 384mm]
    holes: "#0000ff"
    outlines: "#0000ff"
    score: none
    engrave: none
    registration: service
    advice: Check the size that the service shows for each file.
  cricut:
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
    units: pt
    paths: compound
    registration: image
    advice: Select all and Attach. Check the size after importing.
  silhouette:
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
    formats: [dxf]
    cuts: everything  # layers merge on import
    registration: corners
    score: none
    engrave: none
    advice: Set the DXF import to As-Is.
  cameo-5-alpha:
    extends: silhouette
    registration: four-corners
  lasergrbl:
    bed: [400mm, 400mm]
    cuts: everything
    score: none
    engrave: none
    advice: Every line of a file is a cut.
  inkcut:
    extends: lasergrbl
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
    registration: anchored-jig
  inkscape-silhouette:
    extends: inkcut
    registration: regmarks
    advice: Under Advanced, set Cutting Strategy to Z-Order, which keeps that order.
  inkscape-cameo-5-alpha:
    extends: inkscape-silhouette
    registration: four-regmarks
  3d-printer:
    tool: nozzle
    bed: [220mm, 220mm]
    formats: [3mf]
    card: pla
    board: thick-pla
    advice: Print each plate as it lies, at 100%, with no supports and no brim.
