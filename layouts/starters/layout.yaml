# Your printkit layout. It states only what differs from the one it extends.
# Remove the "# " before a line to use it, then run: printkit build THIS-FILE
# Lengths take mm, cm, in or pt. Indent with spaces. 'printkit schema' lists every key.
format: 1
extends: default

# paper: letter                # a4, a3, letter, legal, or [width, height]
# language: en                 # a code or a name, such as fr or Español. 'printkit setup' shows them all

printer:
  # margin: 6.35mm
  # sides: duplex              # duplex, manual (fronts, then backs) or fold (one side, fold and glue)
  # flip: long-edge            # or short-edge
  # back_offset: [0mm, 0mm]    # 'printkit calibrate' measures this
  # ink: color                 # or mono

cutter:
  # profile: generic           # or lightburn k40 meerk40t glowforge epilog trotec xtool ponoko cricut silhouette
  # bed: [300mm, 200mm]        # or the stock's size, if that is smaller
  # kerf: 0.08mm               # 0 if the cutter's software compensates

# decks: [standard, my-deck.yaml]
# expansion_of: output         # print only what that kit lacks
