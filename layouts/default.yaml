# The whole box on A4, with punch cards for a laser. Every other layout starts from this one.
# A length takes mm, cm, in or pt; a bare number is millimeters. Sizes are [width, height].
# 'make reference' writes this file from the declarations in printkit/config/settings.py.
format: 1  # The file is in this version of the format.
paper: a4  # The paper has an ISO A, B, SRA or US name, such as a3, letter or "a4 landscape", or is [width, height].
language: en  # The language is a bundled one's code or name, or a language file's path.
decks: [standard]  # Each deck is a built-in name, or a path from this file. {deck: PATH, first: 131} renumbers one.

printer:
  margin: 6.35mm  # The printer can't reach this margin. Give one length, or [top, right, bottom, left].
  sides: duplex  # Printing is duplex, manual (separate front and back files), or fold (one side, fold and glue).
  flip: long-edge  # The sheet is turned over its long-edge or its short-edge.
  back_order: same  # A manual file of backs has its pages in the same order, or in reverse if the last sheet is fed first.
  back_offset: [0mm, 0mm]  # The backs move this far right and down, as the back page is viewed.
  ink: color  # The ink is color or mono.
  lean: false  # Lean printing takes under half the ink: gray text, no tints, no optional backs, and a finer pattern.
  masking: true  # A pattern on each Verification card's back hides its grid. Leave it out only if the proof card shows that no light passes your stock.
  color_space: rgb  # cmyk is for a print shop. Marks, grays and text up to 9 pt are then in black alone, and cut lines in the overprinting spot color CutContour. Other colors are converted with no ICC profile, so ask the shop for a proof.
  scale: [100%, 100%]  # The printer really prints at this size, across and down. Pages are drawn to undo it.
  film_scale: auto  # Film comes out at this size, since heat shrinks it more than card. auto takes 'scale'.
  arrange: sheets  # sheets fills the paper; single gives each card a page, for a print shop.
  bleed: 0mm  # The art runs this far past the trim. With print_then_cut, 0 means 1.5 mm.

cutter:
  material: auto  # The punch cards are of a material from presets/materials.yaml, or your own. auto is the profile's.
  thickness: auto  # Your sheet is this thick. auto takes the material's figure.
  kerf: auto  # The beam burns away this width, or a 3D printer's first layer narrows a hole by it. auto takes the material's. Write 0 if your software allows for it.
  profile: generic  # The profile is a name from presets/profiles.yaml, or from your own 'profiles'.
  bed: auto  # Give the size of the bed, or of smaller stock. A paper's name will do. auto takes the profile's.
  formats: auto  # The formats are any of svg, dxf, pdf, 3mf; or none. auto takes the profile's.
  margin: 5mm  # This much is left clear around the edge of the bed.
  gap: 2mm  # Parts lie this far apart, so that no line is cut twice.
  scale: [100%, 100%]  # The cutter really cuts at this size, across and down. Cut files are drawn to undo it.
  print_then_cut: false  # The machine trims the printed cards, by the registration of its profile.
  turn_sheets: auto  # The sheets to trim are printed sideways. auto does so where they fit a laser's bed only that way.
  separate_digits: false  # Each digit gets its own sheets or plates, for colored stock.
  layer: 0.2mm  # A 3D printer's layers are this high. Every thickness must be a whole number of them.
  nozzle: 0.4mm  # A 3D printer's nozzle is this wide. The plastic between two holes must be twice as wide.

card:
  size: [130mm, 48mm]  # Punch cards and Verification cards both have this size.
  corner_radius: 1.5mm  # The punch cards' corners have this radius.
  key_corner: 7mm  # A corner is clipped this far, to show which way is up.

grid:
  order: bands  # The cells lie in bands, or are scrambled so that a glimpse of a grid tells nothing. Scrambled cells need a hole each, which calls for a cutter or film.
  seed: 1  # The seed picks the scrambled order.
  pitch: [4.6mm, 6mm]  # Columns, and rows, lie this far apart.
  band_gap: 1.2mm  # The bands of five columns have this much extra space between them.
  first_row: auto  # The first row's center is this far from the top. auto puts an upside-down card's marks between the holes.
  offset: auto  # The grid moves this far right. auto, a quarter of a column, puts a mirrored stack's hole between marks.
  hole: [3.4mm, 4.4mm]  # A finished hole has this size.
  hole_radius: 0.4mm  # A hole's corners have this radius.
  mark: [2.2mm, 2.5mm]  # A tick or a cross has this size.
  tolerance: 0.5mm  # Each punch card may slip this far, and one hole must still show the whole mark.
  clearance: 1.5mm  # Each punch card may slip this far, and nothing of another mark may show.

punch:
  openings: auto  # A cutter makes holes, or slots, which merge neighboring holes and take fewer cuts. auto gives a blade slots, unless the grid is scrambled. Bridges keep a slot under 66 mm, so that no long strip can tear.
  sets: 3  # Each of the 15 cards is made this many times.
  print: true  # The punch cards are also written as a PDF, to cut with a craft knife.
  film: false  # The punch cards are printed in black on transparency film, and need no openings.
  test_cards: extra  # The test cards of start-here are extra, or counted among the sets so that nothing is cut twice.
  numerals: windows  # The numerals show through windows, or stand on tabs, which scissors can cut.
  window: [17mm, 9mm]  # A numeral has this much space, in a window or on a tab.
  window_top: 2.7mm  # The windows are this far from the top edge.
  window_gap: 3mm  # The windows are this far apart.

retail:  # A length of 0 means that it is not measured.
  side: 0mm  # For expansion_of: retail, measure a bought Verification card from edge to edge.
  columns: 0mm  # If you like, measure its twelve columns too, from the first cell's outer edge to the last's.

criteria:
  size: [88mm, 63mm]  # A criteria card has this size. The default fits 63 x 88 sleeves.
  backs: true  # The backs get a file of their own, unless printing is fold or lean.

notes:
  size: auto  # One note sheet has this size. auto is 95 x 132 mm, or a little less to put four on a page.
  cross_off: digits  # Players cross off digits, or all 125 codes.
  copies: 50  # The pad has this many sheets. 0 leaves it out.
  rounds: 9  # The table of questions has this many rows.
  binding: 8mm  # A strip this high is left at the top, to staple or glue.

tile:
  material: auto  # The part is cut from this material. auto takes the profile's board.
  thickness: auto  # Your sheet is this thick. auto takes the material's figure.
  kerf: auto  # The cut in that material is this wide. auto takes the material's figure.
  print: true  # The part is written as a PDF, to make from card.
  cut: true  # The part is written for the cutter.
  side: 90mm  # A side is at least as long as a criteria card is wide.

tray:
  material: auto  # The part is cut from this material. auto takes the profile's board.
  thickness: auto  # Your sheet is this thick. auto takes the material's figure.
  kerf: auto  # The cut in that material is this wide. auto takes the material's figure.
  print: true  # The part is written as a PDF, to make from card.
  cut: true  # The part is written for the cutter.
  style: auto  # A cutter makes slotted boards, or folded card. auto is folded for a blade, unless you name a material.
  fit: auto  # Each slot is this much wider. Below zero is a press fit. auto is 0, and 0.2mm for a 3D printer.
  height: 28mm  # The walls are this high.
  pocket: 10mm  # A pocket is at least this deep. It grows with the cards' thickness.
  step: 10mm  # Each pocket stands this far above the one in front, and at most half the height.
  room: 2mm  # A pocket is this much wider than a card.

cradle:
  material: auto  # The part is cut from this material. auto takes the profile's board.
  thickness: auto  # Your sheet is this thick. auto takes the material's figure.
  kerf: auto  # The cut in that material is this wide. auto takes the material's figure.
  print: true  # The part is written as a PDF, to make from card.
  cut: true  # The part is written for the cutter.
  style: auto  # A cutter makes slotted boards, or folded card. auto is folded for a blade, unless you name a material.
  fit: auto  # Each slot is this much wider. Below zero is a press fit. auto is 0, and 0.2mm for a 3D printer.
  height: 10mm  # The walls are this high.
  play: 0.3mm  # The well is this much wider and higher than a card.

card_box:
  print: true  # The kit has a box for the whole game, with a lid and dividers.
  height: 30mm  # The walls are at least this high.
  paper: 0.3mm  # The stock that you print on is this thick.
  capacity: 100  # A box holds this many Verification cards. More cards get smaller boxes of their own.

aid:
  size: [236mm, 90mm]  # A player's screen has this size, unfolded.
  copies: 4  # The kit has this many screens. 0 leaves them out.
  backs: true  # The outer faces get a file of their own, unless printing is fold or lean.

markers:
  size: [28mm, 26mm]  # A letter marker has this size, without the prongs that grip its card.
  sets: 1  # Each set has the letters A to F. 0 leaves them out.

booklet:  # Within a level, the puzzles rise in difficulty. They use all cards about equally, and take turns among the four symbols, so that players don't learn the numbers. Where your cards allow no such puzzle, the booklet takes the nearest.
  chapters: []  # Chapters hold puzzles of your own choice, before those that are dealt. See docs/designing.md.
  easy: 20  # The booklet has this many puzzles of this level.
  standard: 20  # The booklet has this many puzzles of this level.
  hard: 20  # The booklet has this many puzzles of this level.
  modes: auto  # Any of classic, extreme and nightmare share each level. With auto, a tenth of the standard and hard puzzles are Extreme, and a tenth Nightmare.
  verifiers: [4, 5, 6]  # Each level's puzzles are shared among these numbers of verifiers.
  seed: 1  # Another seed deals another booklet.
  criteria_cards: 199  # All the puzzles together use at most this many criteria cards.
  verification_cards: 2000  # All the puzzles together use at most this many Verification cards.
  answers_per_card: 1  # With 2, each criteria card has at least two different answers among the puzzles, so that nobody learns it by heart. Finding such puzzles may take some seconds.
  only_its_cards: false  # The kit prints only the cards that the booklet's puzzles use.
  margin: 14mm  # The pages have this margin, unless the printer's is wider.

colors:  # Keep the quotes: a bare # starts a comment. printkit refuses a color that can't be seen on its ground, in gray too, and warns of one that is hard to read.
  ink: "#1b2430"  # Text has this color.
  muted: "#5c6672"  # Captions and hints have this color.
  line: "#c5cad0"  # Frames have this color.
  tint: "#f6f3ea"  # This color lies behind formulas and numbers.
  accent: "#c8442c"  # Symbols, letters and the corner that shows which way is up have this color.
  triangle: "#1c6dbd"
  square: "#e9a800"
  circle: "#7a3fa5"
  tick: "#1b2430"  # Ticks match crosses, so that a glimpse of a grid shows no pattern of color.
  cross: "#1b2430"
  pattern: "#8793a1"  # The pattern against show-through has this color.
  cut: "#000000"  # The lines to cut along have this color.

mono_colors:  # These colors take the place of 'colors' when printer.ink is mono.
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
  cut: "#000000"  # The lines to cut along have this color.

fonts:  # A font is a built-in name, or a .ttf, .otf or .ttc path from this file. name.ttc#2 is a file's second font.
  title: Play-Bold.ttf
  text: Roboto-Regular.ttf
  strong: Roboto-Medium.ttf
  number: JetBrainsMono-Bold.ttf

look:  # Text shrinks from these sizes to fit, and never below 6pt.
  display: 22pt  # Titles and large numerals have this size.
  formula: 24pt  # Formulas have this size.
  heading: 11.5pt  # Headings have this size.
  body: 9pt  # Running text has this size.
  caption: 8pt  # Captions have this size.
  small: 6pt  # Small print has this size.
  hairline: 0.12mm  # The finest lines are this wide.
  line: 0.25mm  # Ordinary lines are this wide.
  bold_line: 0.5mm  # Bold lines are this wide.
  padding: 3.5mm  # A card's art stays this far from its edge.
  radius: 1.2mm  # The corners of panels have this radius.
  pattern: 1.6mm  # The pattern against show-through has cells of this size.
