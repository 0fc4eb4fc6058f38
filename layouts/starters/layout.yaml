# Your printkit layout. It has the settings that people change most, and docs/reference/settings.md has all the others.
# To use one, remove the "# " before it. Indent with spaces. Then run: printkit build THIS-FILE
format: 1
extends: default

# paper: letter              # a4, letter, a3, legal, or [width, height]
# language: en               # en, de, es, fr, it, nl, pl or pt
# decks: [standard, my-deck.yaml]

printer:
  # sides: duplex            # duplex, manual (you feed each sheet twice), or fold (you fold and glue the cards)
  # ink: color               # or mono
  # margin: 6.35mm           # your printer can't reach this far from the edge
  # scale: 100%              # write 97% if the 100 mm ruler on a sheet comes out 97 mm long

punch:
  # sets: 3                  # of 15 punch cards each. Players can share one
  # film: false              # true prints them on transparency film, so that you need no knife

cutter:
  # profile: generic         # or lightburn, glowforge, k40, xtool, cricut, silhouette, 3d-printer, and more
  # bed: [300mm, 200mm]      # or the size of your stock, if that is smaller
  # kerf: 0.08mm             # your laser burns away this width. Write 0 if its software allows for that
