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
    advice: advice_generic  # For the index: a key of the language files, or your own words
  lightburn:
    bed: [400mm, 400mm]
    formats: [svg, dxf]
    outlines: "#00e000"
    registration: targets
    advice: advice_lightburn
  k40:
    cuts: all-but-blue
    formats: [svg, dxf]
    registration: bounded-jig
    advice: advice_k40
  meerk40t:
    paths: compound  # it takes separate paths in no fixed order, and one path's contours in file order
    advice: advice_meerk40t
  glowforge:
    bed: [495mm, 279mm]
    holes: "#800000"  # steps run in the order of their colors
    advice: advice_glowforge
  epilog:
    bed: [610mm, 305mm]
    formats: [pdf, svg]
    advice: advice_epilog
  trotec:
    bed: [610mm, 305mm]
    formats: [svg, dxf, pdf]
    outlines: "#00ff00"
    advice: advice_trotec
  xtool:
    bed: [430mm, 390mm]
    formats: [svg, dxf]
    outlines: "#00c000"
    advice: advice_xtool
  ponoko:
    bed: [384mm, 384mm]
    holes: "#0000ff"
    outlines: "#0000ff"
    score: none
    engrave: none
    registration: service
    advice: advice_ponoko
  cricut:
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
    units: pt
    paths: compound
    registration: image
    advice: advice_cricut
  silhouette:
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
    formats: [dxf]
    cuts: everything  # layers merge on import
    registration: corners
    score: none
    engrave: none
    advice: advice_silhouette
  cameo-5-alpha:
    extends: silhouette
    registration: four-corners
  lasergrbl:
    bed: [400mm, 400mm]
    cuts: everything
    score: none
    engrave: none
    advice: advice_lasergrbl
  inkcut:
    extends: lasergrbl
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
    registration: anchored-jig
  inkscape-silhouette:
    extends: inkcut
    registration: regmarks
    advice: advice_inkscape
  inkscape-cameo-5-alpha:
    extends: inkscape-silhouette
    registration: four-regmarks
  3d-printer:
    tool: nozzle
    bed: [220mm, 220mm]
    formats: [3mf]
    card: pla
    board: thick-pla
    advice: advice_3d
