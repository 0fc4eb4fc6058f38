# A profile holds what a cutter's software expects. Add your own under `profiles` in a layout, with what differs from
# the profile that it `extends`, or from `generic`. layouts/presets/profiles.yaml shows the keys. printkit refuses a
# profile whose scores or labels would be cut. Beds differ by model, so set `cutter.bed` to yours.
#
# No real cutter has run these files. Where the notes name no program that has loaded them, a profile follows what that
# program's documentation, source or users say. A machine with a blade has no kerf, cuts long slots in place of single
# holes, and makes the tray and cradle from folded card. "Cuts only" means that the files have no labels: print the
# cards first, or copy the numerals from the index's pictures. DXF files are R2000 in millimeters, with true arcs.
#
# With `cutter.print_then_cut`, the registration is how the machine finds a printed sheet:
#
# - `jig`: you first cut a frame from scrap, and lay each sheet in it. This trusts the printer to place its image, so
#   measure the two targets on the first sheet.
# - `bounded-jig`, `anchored-jig`: the same, for software that places a job by its outermost lines. Every file gets two
#   tiny cuts in its corners, outside the cards, so that all land where the jig did.
# - `targets`: the sheet has a round target and a square one. They are magenta in the cut file: turn their output off.
# - `service`: a cutting service places the sheet by those targets. Many services cut only their own stock.
# - `corners`, `four-corners`, `regmarks`, `four-regmarks`: the sheet has Silhouette's marks, with 20 mm clear at each.
#   Folds aren't scored. On paper that is longer than the mat, the marks stay on the mat.
# - `image`: each sheet is a PNG at 300 dpi, which the software prints on one side, so the cards are folded. Folds
#   aren't scored. printkit assumes that the software's marks take a square inch in each corner.
#
# A sheet that fits a laser's bed only when turned is printed sideways. With a `back_offset` or two different scales it
# can't be, and you turn every file in the software. If the paper is larger than the bed, the cards keep to the part
# that the machine reaches. You cut by hand any optional part that is too large for the machine.
profiles:
  generic:  # Red cuts, blue scores, and a black fill engraves. MeerK40t and Inkscape have loaded it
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
    registration: jig  # How print_then_cut finds a sheet
    advice: advice_generic  # For the index: a key of the language files, or your own words
  lightburn:  # Leave LightBurn's kerf offset at 0, and set its DXF import units to mm
    bed: [400mm, 400mm]
    formats: [svg, dxf]
    outlines: "#00e000"
    registration: targets
    advice: advice_lightburn
  k40:  # For K40 Whisperer, which has not loaded it. MeerK40t and Inkscape's importer have loaded the DXF
    cuts: all-but-blue
    formats: [svg, dxf]
    registration: bounded-jig
    advice: advice_k40
  meerk40t:  # MeerK40t 0.9.9100 has loaded it. Each part is one path, since that program takes separate paths in no fixed order, and skips "Burn Inner First" while "Keep effect lines together" is on. It takes any color but pure red for engraving, and shrinks a DXF that is larger than its bed unless DXF centering is off
    paths: compound
    advice: advice_meerk40t
  glowforge:  # The colors sort holes before outlines
    bed: [495mm, 279mm]
    holes: "#800000"  # steps run in the order of their colors
    advice: advice_glowforge
  epilog:  # Hairlines. Also for Universal
    bed: [610mm, 305mm]
    formats: [pdf, svg]
    advice: advice_epilog
  trotec:  # Run the green outlines after the red holes
    bed: [610mm, 305mm]
    formats: [svg, dxf, pdf]
    outlines: "#00ff00"
    advice: advice_trotec
  xtool:  # Run the green outlines after the red holes
    bed: [430mm, 390mm]
    formats: [svg, dxf]
    outlines: "#00c000"
    advice: advice_xtool
  ponoko:  # Cuts only, in blue
    bed: [384mm, 384mm]
    holes: "#0000ff"
    outlines: "#0000ff"
    score: none
    engrave: none
    registration: service
    advice: advice_ponoko
  cricut:  # A blade. 72 units an inch, and one path a part. Inkscape has confirmed its size, and Design Space has not loaded it
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
    units: pt
    paths: compound
    registration: image
    advice: advice_cricut
  silhouette:  # A blade. Cuts only. Import it As-Is
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
    formats: [dxf]
    cuts: everything  # layers merge on import
    registration: corners
    score: none
    engrave: none
    advice: advice_silhouette
  cameo-5-alpha:  # As silhouette
    extends: silhouette
    registration: four-corners
  lasergrbl:  # Cuts only
    bed: [400mm, 400mm]
    cuts: everything
    score: none
    engrave: none
    advice: advice_lasergrbl
  inkcut:  # A blade. Cuts only. Inkcut's reader has loaded it and placed the job
    extends: lasergrbl
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
    registration: anchored-jig
  inkscape-silhouette:  # A blade. Cuts only. Choose Z-Order, to cut holes first. The extension's dry run has taken it
    extends: inkcut
    registration: regmarks
    advice: advice_inkscape
  inkscape-cameo-5-alpha:  # As inkscape-silhouette
    extends: inkscape-silhouette
    registration: four-regmarks
  3d-printer:  # PrusaSlicer 2.5 finds every plate manifold and slices it, to within 5% of the index's grams. Each plate is centered, 20 mm from the bed's sides where it can be. The smallest lettering is finer than a 0.4 mm nozzle
    tool: nozzle
    bed: [220mm, 220mm]
    formats: [3mf]
    card: pla
    board: thick-pla
    advice: advice_3d
