# What each cutter's software expects. A profile states what differs from the one it extends, or from generic.
# Add your own under 'profiles' in a layout, the same way.
profiles:
  generic:
    tool: laser  # laser, or blade (no kerf)
    bed: [300mm, 200mm]
    formats: [svg]
    board: plywood  # for the tile, tray and cradle
    units: mm  # of the SVG's viewBox: mm, or pt (72 to the inch)
    stroke: 0.01mm
    paths: groups  # groups, or compound (one path a part)
    holes: "#ff0000"
    outlines: "#ff0000"
    score: "#0000ff"  # or none
    engrave: "#000000"  # or none
    cuts: its-colors  # What the software cuts: its-colors (holes and outlines), all-but-blue (of a DXF's lines), or everything
    registration: jig  # For print_then_cut: jig, targets (as LightBurn), corners (as Silhouette) or image (as Cricut)
    advice: Black fills engrave, blue lines score, red lines cut. Holes come first in the file. Keep that order, or cut inner shapes first.
  lightburn:
    bed: [400mm, 400mm]
    formats: [svg, dxf]
    outlines: "#00e000"
    registration: targets
    advice: >-
      Set black to Fill, and run blue (score), red (holes) and green (outlines) in that order. Leave LightBurn's
      Kerf Offset at 0, or build with cutter.kerf 0. With both, the kerf is applied twice. For a DXF, set the import
      units to mm in LightBurn's settings first.
  k40:
    cuts: all-but-blue
    formats: [svg, dxf]
    advice: >-
      Red cuts, blue scores and black engraves. Engrave first, and turn on cutting the inside first.
      For MeerK40t, use the meerk40t profile.
  meerk40t:
    paths: compound  # it takes separate paths in no fixed order, and one path's contours in file order
    advice: Red cuts, blue scores and black engraves. Each part is one path, so its holes are cut before its outline.
  glowforge:
    bed: [495mm, 279mm]
    holes: "#800000"  # steps run in the order of their colors
    advice: The steps load in the right order. Set black to Engrave, blue to Score and both reds to Cut.
  epilog:
    bed: [610mm, 305mm]
    formats: [pdf, svg]
    advice: Print the PDF at actual size. Only hairlines cut, so use color mapping to give blue a light score.
  trotec:
    bed: [610mm, 305mm]
    formats: [svg, dxf, pdf]
    outlines: "#00ff00"
    advice: Map black to Engrave, blue to a light cut, then red (holes) and green (outlines) to Cut, in that order.
  xtool:
    bed: [430mm, 390mm]
    formats: [svg, dxf]
    outlines: "#00c000"
    advice: Set black to Engrave, blue to Score, then red (holes) and green (outlines) to Cut. Turn kerf offset off.
  ponoko:
    bed: [384mm, 384mm]
    holes: "#0000ff"
    outlines: "#0000ff"
    score: none
    engrave: none
    advice: The files hold blue cut paths only. Label plain cards with a pen, from the pictures.
  cricut:
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
    units: pt
    paths: compound
    registration: image
    advice: Set the black layer to Pen and any blue one to Score, select all and Attach. Check the size after importing.
  silhouette:
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
    formats: [dxf]
    cuts: everything  # layers merge on import
    registration: corners
    score: none
    engrave: none
    advice: Set the DXF import to As-Is. Label plain cards with a pen, from the pictures, before you empty the mat.
  lasergrbl:
    bed: [400mm, 400mm]
    cuts: everything
    score: none
    engrave: none
    advice: The files hold cuts only, since every contour is cut. Label plain cards with a pen, from the pictures.
  inkcut:
    extends: lasergrbl
    tool: blade
    bed: [292mm, 292mm]
    board: chipboard
  inkscape-silhouette:
    extends: inkcut
    registration: corners
    advice: >-
      Choose the Z-Order strategy, which cuts holes first. The files hold cuts only. Label plain cards with a pen, from the pictures.
