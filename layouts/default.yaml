# The whole box on A4, with punch cards for a laser. Every other layout starts from this one.
# A length takes mm, cm, in or pt; a bare number is millimeters. Sizes are [width, height].
# 'make defaults' writes this file from the declarations in printkit/layout.
format: 1  # The version of the file format.
paper: a4  # An ISO A, B or SRA size or a US name, such as a3, letter or "a4 landscape"; or [width, height].
language: en  # en, fr, de, or the path of a text file.
decks: [standard]  # Built-in names, or paths relative to this file.

printer:
  margin: 6.35mm  # What the printer can't reach: one length, or [top, right, bottom, left].
  sides: duplex  # duplex, manual (separate front and back files), or fold (one side, fold and glue).
  flip: long-edge  # The edge that the sheet is turned over: long-edge or short-edge.
  back_order: same  # Of the pages in a manual file of backs: same, or reverse for a printer that takes the last sheet first.
  back_offset: [0mm, 0mm]  # Moves the backs right and down, as the back page is viewed.
  ink: color  # color or mono.
  lean: false  # Under half the ink: gray text, no tints, no backs but those of the grids, and a finer pattern.
  masking: true  # The pattern against show-through. Leave it out only on stock that is opaque.
  color_space: rgb  # cmyk is for a print shop: marks and small text in black alone, and cut lines as a spot color.
  scale: [100%, 100%]  # The size that the printer really prints at, across and down. Pages are drawn to undo it.
  arrange: sheets  # sheets fills the paper; single gives each card a page, for a print shop.
  bleed: 0mm  # How far the art runs past the trim. With print_then_cut, 0 means 1.5 mm.

cutter:
  material: card  # Of the punch cards: a name from presets/materials.yaml, or from your own 'materials'.
  thickness: auto  # Measure your sheet. auto takes the material's.
  kerf: auto  # The full width of the cut. auto takes the material's; 0 if the cutter's software compensates.
  profile: generic  # A name from presets/profiles.yaml, or from your own 'profiles'.
  bed: auto  # The bed, or the stock's size if that is smaller. A paper's name will do. auto takes the profile's.
  formats: auto  # Any of svg, dxf, pdf; or none. auto takes the profile's.
  margin: 5mm  # Left clear around the edge of the bed.
  gap: 2mm  # Between parts, so that no line is cut twice.
  scale: [100%, 100%]  # The size that the cutter really cuts at, across and down. Cut files are drawn to undo it.
  print_then_cut: false  # The machine trims the printed cards, by the registration of its profile.
  separate_digits: false  # Keeps each digit on its own sheets, for colored stock.

card:
  size: [130mm, 48mm]  # Of punch cards and Verification cards alike.
  corner_radius: 1.5mm  # Of the punch cards.
  key_corner: 7mm  # The clipped corner that shows which way is up.

grid:
  order: bands  # bands, or scrambled so that a glimpse of a grid tells nothing.
  seed: 1  # Picks the scrambled order.
  pitch: [4.6mm, 6mm]  # From one column, and one row, to the next.
  band_gap: 1.2mm  # Extra space between the bands of five columns.
  first_row: auto  # Its center, from the top. auto puts an upside-down card's marks between the holes.
  offset: 0mm  # Moves the grid right. auto, a quarter of a column, puts a mirrored stack's hole between the marks.
  hole: [3.4mm, 4.4mm]  # The finished size.
  hole_radius: 0.4mm  # Of a hole's corners.
  mark: [2.2mm, 2.5mm]  # Of a tick or a cross.
  tolerance: 0.5mm  # Each punch card may slip this far, and one hole must still show the whole mark.
  clearance: 1.5mm  # Each punch card may slip this far, and nothing of another mark may show.

punch:
  openings: auto  # For the cutter: holes, or slots (fewer cuts). auto gives a blade slots whenever it can, as a knife has.
  sets: 3  # Copies of each of the 15 cards.
  print: true  # Also write them as a PDF, to cut with a craft knife.
  test_cards: extra  # Those of start-here: extra, or counted (they belong to the sets, so nothing is cut twice).
  numerals: windows  # They show through windows, or stand on tabs, which scissors can cut.
  window: [17mm, 9mm]  # The space of a numeral, in a window or on a tab.
  window_top: 2.7mm  # From the top edge to the windows.
  window_gap: 3mm  # Between the windows.

retail:  # 0 is not measured.
  side: 0mm  # With expansion_of: retail. Measure a bought Verification card from edge to edge.
  columns: 0mm  # Optional. Measure its twelve columns, from the first cell's outer edge to the last's.

criteria:
  size: [88mm, 63mm]  # Fits 63 x 88 sleeves.
  backs: true  # Write their backs, in a file of their own. Not with fold or lean printing.

notes:
  size: auto  # Of one note sheet. auto is 95 x 132 mm, or a little less to put four on a page.
  cross_off: digits  # digits, or all 125 codes.
  copies: 50  # 0 leaves the pad out.
  rounds: 9  # Rows in the table of questions.
  binding: 8mm  # The strip at the top, to staple or glue.

tile:
  material: auto  # auto takes the profile's board.
  thickness: auto  # Measure your sheet. auto takes the material's.
  kerf: auto  # auto takes the material's.
  print: true  # Write it as a PDF, to make from card.
  cut: true  # Write it for the cutter.
  side: 90mm  # At least a criteria card's width.

tray:
  material: auto  # auto takes the profile's board.
  thickness: auto  # Measure your sheet. auto takes the material's.
  kerf: auto  # auto takes the material's.
  print: true  # Write it as a PDF, to make from card.
  cut: true  # Write it for the cutter.
  style: auto  # For the cutter: slotted boards, or folded card. auto is folded for a blade, unless you name a material.
  fit: 0mm  # Added to each slot. Below zero is a press fit.
  height: 28mm  # Of the walls.
  pocket: 10mm  # The least depth of a pocket. It grows with the cards' thickness.
  step: 10mm  # Each pocket stands this far above the one in front, and at most half the height.
  room: 2mm  # Added to the card's width.

cradle:
  material: auto  # auto takes the profile's board.
  thickness: auto  # Measure your sheet. auto takes the material's.
  kerf: auto  # auto takes the material's.
  print: true  # Write it as a PDF, to make from card.
  cut: true  # Write it for the cutter.
  style: auto  # For the cutter: slotted boards, or folded card. auto is folded for a blade, unless you name a material.
  fit: 0mm  # Added to each slot. Below zero is a press fit.
  height: 10mm  # Of the walls.
  play: 0.3mm  # Added to the card's width and height.

card_box:
  print: true  # Write the fold-up box for the criteria and Verification cards, with its lid and dividers.
  height: 30mm  # Of the walls.
  paper: 0.3mm  # The thickness of the stock that you print on.
  capacity: 100  # Verification cards to a box. More cards make more boxes.

aid:
  size: [236mm, 90mm]  # Of a player's screen, unfolded.
  copies: 4  # 0 leaves them out.
  backs: true  # Write their outer faces, in a file of their own. Not with fold or lean printing.

markers:
  size: [28mm, 26mm]  # Of a letter marker, without the prongs that grip its card.
  sets: 1  # Of A to F. 0 leaves them out.

booklet:
  chapters: []  # Puzzles of your own choice, before those that are dealt. See docs/designing.md.
  easy: 20  # Puzzles at this level.
  standard: 20  # Puzzles at this level.
  hard: 20  # Puzzles at this level.
  modes: auto  # Any of classic, extreme and nightmare, to share each level. auto is Classic, with a few of the others.
  verifiers: [4, 5, 6]  # Each level's puzzles are shared among these too.
  seed: 1  # Another seed deals another booklet.
  criteria_cards: 199  # The most that all its puzzles together may use.
  verification_cards: 2000  # Likewise.
  only_its_cards: false  # Prints no card that its puzzles don't use.
  margin: 14mm  # Around the page, if the printer's margin is less.

colors:  # Keep the quotes: a bare # starts a comment.
  ink: "#1b2430"  # Of text.
  muted: "#5c6672"  # Of captions and hints.
  line: "#c5cad0"  # Of frames.
  tint: "#f6f3ea"  # Behind formulas and numbers.
  accent: "#c8442c"  # Of symbols, letters, and the corner that shows which way is up.
  triangle: "#1c6dbd"
  square: "#e9a800"
  circle: "#7a3fa5"
  tick: "#1b2430"  # The same as the cross, so that a glimpse of a grid shows no pattern of color.
  cross: "#1b2430"
  pattern: "#8793a1"  # Of the pattern against show-through.
  cut: "#000000"  # Of the lines to cut along.

mono_colors:  # Used in place of 'colors' when printer.ink is mono.
  ink: "#000000"
  muted: "#4d4d4d"
  line: "#c8c8c8"
  tint: "#ffffff"
  accent: "#000000"
  triangle: "#000000"
  square: "#000000"
  circle: "#000000"
  tick: "#000000"
  cross: "#000000"
  pattern: "#808080"
  cut: "#000000"  # Of the lines to cut along.

fonts:  # Built-in names, or paths of .ttf, .otf or .ttc files relative to this file. name.ttc#2 is its second font.
  title: Play-Bold.ttf
  text: Roboto-Regular.ttf
  strong: Roboto-Medium.ttf
  number: JetBrainsMono-Bold.ttf

look:  # Text shrinks from these sizes to fit, and never below 6pt.
  display: 22pt
  formula: 24pt
  heading: 11.5pt
  body: 9pt
  caption: 8pt
  small: 6pt
  hairline: 0.12mm
  line: 0.25mm
  bold_line: 0.5mm
  padding: 3.5mm  # From a card's edge to its art.
  radius: 1.2mm  # Of panels.
  pattern: 1.6mm  # The cell of the pattern against show-through.
