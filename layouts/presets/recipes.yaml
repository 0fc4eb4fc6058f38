# What a key stands for: the recipe of a built-in layout, with no puzzles. box/recipes.py reads them.
# Printed cards bear these keys, so an entry stays for good. A layout that gets another key gets another entry.
keys:
  HFZS:  # default, letter and print-shop
    settings:
      card.size: [130.0, 48.0]
      card.key_corner: 7.0
      grid.order: bands
      grid.seed: 1
      grid.pitch: [4.6, 6.0]
      grid.band_gap: 1.2
      grid.first_row: 16.5
      grid.hole: [3.4, 4.4]
      grid.mark: [2.2, 2.5]
      punch.window: [17.0, 9.0]
      punch.window_top: 2.7
      punch.window_gap: 3.0
      grid.offset: 1.15
      punch.numerals: windows
      retail.side: 0.0
      retail.columns: 0.0
      booklet.easy: 0
      booklet.standard: 0
      booklet.hard: 0
    decks: [standard]
  NHJN:  # scrambled
    settings:
      card.size: [130.0, 48.0]
      card.key_corner: 7.0
      grid.order: scrambled
      grid.seed: 1
      grid.pitch: [4.6, 6.0]
      grid.band_gap: 1.2
      grid.first_row: 16.5
      grid.hole: [3.4, 4.4]
      grid.mark: [2.2, 2.5]
      punch.window: [17.0, 9.0]
      punch.window_top: 2.7
      punch.window_gap: 3.0
      grid.offset: 1.15
      punch.numerals: windows
      retail.side: 0.0
      retail.columns: 0.0
      booklet.easy: 0
      booklet.standard: 0
      booklet.hard: 0
    decks: [standard]
  LXLT:  # home
    settings:
      card.size: [168.0, 56.0]
      card.key_corner: 7.0
      grid.order: bands
      grid.seed: 1
      grid.pitch: [6.2, 7.5]
      grid.band_gap: 1.2
      grid.first_row: 18.625
      grid.hole: [4.4, 5.2]
      grid.mark: [2.2, 2.5]
      punch.window: [19.0, 10.0]
      punch.window_top: 2.7
      punch.window_gap: 3.0
      grid.offset: 1.55
      punch.numerals: windows
      retail.side: 0.0
      retail.columns: 0.0
      printer.margin: [17.0, 17.0, 17.0, 17.0]
      printer.sides: fold
      cutter.formats: []
      grid.tolerance: 1.0
      grid.clearance: 2.0
      punch.openings: slots
      criteria.size: [84.0, 59.0]
      tile.side: 86.0
      cradle.play: 0.6
      card_box.height: 33.0
      aid.size: [236.0, 84.0]
      booklet.easy: 0
      booklet.standard: 0
      booklet.hard: 0
    decks: [standard]
  ZBSX:  # by-hand and starter. It has only the cards that every release's starter has
    settings:
      card.size: [170.0, 48.0]
      card.key_corner: 7.0
      grid.order: bands
      grid.seed: 1
      grid.pitch: [6.2, 6.8]
      grid.band_gap: 1.2
      grid.first_row: 15.5
      grid.hole: [4.4, 4.6]
      grid.mark: [2.2, 2.4]
      punch.window: [19.0, 8.8]
      punch.window_top: 2.2
      punch.window_gap: 3.0
      grid.offset: 1.55
      punch.numerals: tabs
      retail.side: 0.0
      retail.columns: 0.0
      printer.margin: [17.0, 17.0, 17.0, 17.0]
      printer.sides: manual
      cutter.formats: []
      grid.tolerance: 1.0
      grid.clearance: 2.0
      punch.openings: slots
      punch.sets: 1
      punch.test_cards: counted
      criteria.size: [84.0, 58.0]
      criteria.backs: false
      notes.copies: 12
      tile.cut: false
      tile.side: 86.0
      tray.print: false
      tray.cut: false
      cradle.print: false
      cradle.cut: false
      cradle.play: 0.6
      card_box.print: false
      card_box.height: 33.0
      aid.size: [234.0, 84.0]
      aid.copies: 0
      markers.sets: 0
      booklet.only_its_cards: true
      booklet.easy: 0
      booklet.standard: 0
      booklet.hard: 0
    decks: [standard]
    cards: CAABQCAIyBIAEAAIAAAAEoAj
  VHVH:  # default, letter and print-shop, with a centered grid
    settings:
      card.size: [130.0, 48.0]
      card.key_corner: 7.0
      grid.order: bands
      grid.seed: 1
      grid.pitch: [4.6, 6.0]
      grid.band_gap: 1.2
      grid.first_row: 16.5
      grid.hole: [3.4, 4.4]
      grid.mark: [2.2, 2.5]
      punch.window: [17.0, 9.0]
      punch.window_top: 2.7
      punch.window_gap: 3.0
      grid.offset: 0.0
      punch.numerals: windows
      retail.side: 0.0
      retail.columns: 0.0
      booklet.easy: 0
      booklet.standard: 0
      booklet.hard: 0
    decks: [standard]
  WXBQ:  # scrambled, with a centered grid
    settings:
      card.size: [130.0, 48.0]
      card.key_corner: 7.0
      grid.order: scrambled
      grid.seed: 1
      grid.pitch: [4.6, 6.0]
      grid.band_gap: 1.2
      grid.first_row: 16.5
      grid.hole: [3.4, 4.4]
      grid.mark: [2.2, 2.5]
      punch.window: [17.0, 9.0]
      punch.window_top: 2.7
      punch.window_gap: 3.0
      grid.offset: 0.0
      punch.numerals: windows
      retail.side: 0.0
      retail.columns: 0.0
      booklet.easy: 0
      booklet.standard: 0
      booklet.hard: 0
    decks: [standard]
  KVRR:  # home, with a centered grid
    settings:
      card.size: [168.0, 56.0]
      card.key_corner: 7.0
      grid.order: bands
      grid.seed: 1
      grid.pitch: [6.2, 7.5]
      grid.band_gap: 1.2
      grid.first_row: 18.625
      grid.hole: [4.4, 5.2]
      grid.mark: [2.2, 2.5]
      punch.window: [19.0, 10.0]
      punch.window_top: 2.7
      punch.window_gap: 3.0
      grid.offset: 0.0
      punch.numerals: windows
      retail.side: 0.0
      retail.columns: 0.0
      printer.margin: [17.0, 17.0, 17.0, 17.0]
      printer.sides: fold
      cutter.formats: []
      grid.tolerance: 1.0
      grid.clearance: 2.0
      punch.openings: slots
      criteria.size: [84.0, 59.0]
      tile.side: 86.0
      cradle.play: 0.6
      card_box.height: 33.0
      aid.size: [236.0, 84.0]
      booklet.easy: 0
      booklet.standard: 0
      booklet.hard: 0
    decks: [standard]

# The phrases that a booklet's line is deflated against, which keeps it short. Printed lines depend on every character.
# A setting that isn't here merely makes a line longer.
phrases:
  - '"cutter.profile":"lightburn","cutter.profile":"k40","cutter.profile":"meerk40t","cutter.profile":"glowforge","cutter.profile":"epilog","cutter.profile":"trotec","cutter.profile":"xtool","cutter.profile":"ponoko","cutter.profile":"cricut","cutter.profile":"silhouette","cutter.profile":"cameo-5-alpha","cutter.profile":"lasergrbl","cutter.profile":"inkcut","cutter.profile":"inkscape-silhouette","cutter.profile":"inkscape-cameo-5-alpha","cutter.profile":"3d-printer",'
  - '"language":"de","language":"es","language":"fr","language":"it","language":"nl","language":"pl","language":"pt",'
  - '"printer.sides":"duplex","printer.back_order":"reverse","printer.back_offset":[0.5,-1.0],"printer.ink":"mono","printer.lean":true,"printer.scale":[0.97,0.97],"printer.film_scale":[0.99,0.99],'
  - '"cutter.material":"plywood","cutter.thickness":"cutter.kerf":0.1,"cutter.bed":[220.0,220.0],"cutter.formats":["auto"],"cutter.margin":3.0,"cutter.print_then_cut":true,'
  - '"punch.sets":2,"punch.print":false,"punch.film":true,"notes.copies":24,"aid.copies":2,"booklet.modes":["classic","extreme","nightmare"],"booklet.chapters":[{"name":"","puzzles":["'
  - '"cards":"'
  - '"paper":"letter",'
  - ',{"scope":"note-sheets","settings":{"notes.copies":24}}]'
  - ',{"scope":"punch-cards","settings":{"punch.sets":4}}]'
  - ',{"scope":"expansion","settings":{"booklet.easy":0,"booklet.standard":12,"booklet.hard":12},"decks":["night-shift"],"puzzles":640}]'
  - ',{"scope":"puzzles","settings":{"booklet.easy":6,"booklet.standard":7,"booklet.hard":7,"booklet.seed":3},"puzzles":29}]'
  - ',{"scope":"note-sheets","settings":{"notes.copies":24,"booklet.easy":20,"booklet.standard":20,"booklet.hard":20,"booklet.verifiers":[4,5,6],"booklet.criteria_cards":199,"booklet.verification_cards":2000,"booklet.answers_per_card":1,"booklet.only_its_cards":false}}]'
  - ',{"scope":"punch-cards","settings":{"punch.sets":2,"booklet.easy":20,"booklet.standard":20,"booklet.hard":20,"booklet.verifiers":[4,5,6],"booklet.criteria_cards":199,"booklet.verification_cards":2000,"booklet.answers_per_card":1,"booklet.only_its_cards":false}}]'
  - ',{"scope":"expansion","settings":{"cutter.formats":["auto"],"notes.copies":50,"tile.cut":true,"tile.side":90.0,"tray.print":true,"tray.cut":true,"cradle.print":true,"cradle.cut":true,"cradle.play":0.3,"card_box.print":true,"card_box.height":30.0,"aid.size":[236.0,90.0],"aid.copies":4,"markers.sets":1,"booklet.easy":0,"booklet.standard":12,"booklet.hard":12,"booklet.verifiers":[4,5,6],"booklet.criteria_cards":199,"booklet.verification_cards":2000,"booklet.answers_per_card":1,"booklet.only_its_cards":false},"decks":["night-shift"],"puzzles":513}]'
  - ',{"scope":"puzzles","settings":{"booklet.easy":6,"booklet.standard":7,"booklet.hard":7,"booklet.verifiers":[4,5,6],"booklet.seed":3,"booklet.criteria_cards":199,"booklet.verification_cards":2000,"booklet.answers_per_card":1,"booklet.only_its_cards":false},"puzzles":402}]'
  - ',{"scope":"top-up","settings":{"notes.copies":50,"tray.print":true,"tray.cut":true,"cradle.print":true,"cradle.cut":true,"card_box.print":true,"aid.copies":4,"markers.sets":1,"booklet.easy":20,"booklet.standard":20,"booklet.hard":20,"booklet.verifiers":[4,5,6],"booklet.seed":2,"booklet.criteria_cards":199,"booklet.verification_cards":2000,"booklet.answers_per_card":1,"booklet.only_its_cards":false},"puzzles":136}]'
  - '[{"scope":"retail","settings":{"card.size":[130.0,48.0],"card.key_corner":7.0,"grid.order":"bands","grid.seed":1,"grid.pitch":[4.6,6.0],"grid.band_gap":1.2,"grid.first_row":16.5,"grid.hole":[3.4,4.4],"grid.mark":[2.2,2.5],"punch.window":[17.0,9.0],"punch.window_top":2.7,"punch.window_gap":3.0,"grid.offset":0.0,"punch.numerals":"windows","retail.side":80.0,"retail.columns":0.0,"criteria.size":[88.0,57.0],"booklet.easy":0,"booklet.standard":12,"booklet.hard":12},"decks":["standard","night-shift"],"puzzles":907}]'
  - '[{"settings":{"card.size":[130.0,48.0],"card.key_corner":7.0,"grid.order":"bands","grid.seed":1,"grid.pitch":[4.6,6.0],"grid.band_gap":1.2,"grid.first_row":16.5,"grid.hole":[3.4,4.4],"grid.mark":[2.2,2.5],"punch.window":[17.0,9.0],"punch.window_top":2.7,"punch.window_gap":3.0,"grid.offset":1.15,"punch.numerals":"windows","retail.side":0.0,"retail.columns":0.0,"printer.flip":"short-edge","printer.color_space":"cmyk","printer.arrange":"single","printer.bleed":3.0},"decks":["standard"],"puzzles":877}]'
  - '[{"settings":{"card.size":[168.0,56.0],"card.key_corner":7.0,"grid.order":"bands","grid.seed":1,"grid.pitch":[6.2,7.5],"grid.band_gap":1.2,"grid.first_row":18.625,"grid.hole":[4.4,5.2],"grid.mark":[2.2,2.5],"punch.window":[19.0,10.0],"punch.window_top":2.7,"punch.window_gap":3.0,"grid.offset":1.55,"punch.numerals":"windows","retail.side":0.0,"retail.columns":0.0,"printer.margin":[17.0,17.0,17.0,17.0],"printer.sides":"fold","cutter.formats":[],"grid.tolerance":1.0,"grid.clearance":2.0,"punch.openings":"slots","criteria.size":[84.0,59.0],"tile.side":86.0,"cradle.play":0.6,"card_box.height":33.0,"aid.size":[236.0,84.0]},"decks":["standard"],"puzzles":877}]'
  - '[{"settings":{"card.size":[130.0,48.0],"card.key_corner":7.0,"grid.order":"scrambled","grid.seed":1,"grid.pitch":[4.6,6.0],"grid.band_gap":1.2,"grid.first_row":16.5,"grid.hole":[3.4,4.4],"grid.mark":[2.2,2.5],"punch.window":[17.0,9.0],"punch.window_top":2.7,"punch.window_gap":3.0,"grid.offset":1.15,"punch.numerals":"windows","retail.side":0.0,"retail.columns":0.0},"decks":["standard"],"puzzles":877}]'
  - '[{"settings":{"card.size":[170.0,48.0],"card.key_corner":7.0,"grid.order":"bands","grid.seed":1,"grid.pitch":[6.2,6.8],"grid.band_gap":1.2,"grid.first_row":15.5,"grid.hole":[4.4,4.6],"grid.mark":[2.2,2.4],"punch.window":[19.0,8.8],"punch.window_top":2.2,"punch.window_gap":3.0,"grid.offset":1.55,"punch.numerals":"tabs","retail.side":0.0,"retail.columns":0.0,"printer.margin":[17.0,17.0,17.0,17.0],"printer.sides":"manual","cutter.formats":[],"grid.tolerance":1.0,"grid.clearance":2.0,"punch.openings":"slots","punch.test_cards":"counted","criteria.size":[84.0,58.0],"tile.side":86.0,"cradle.play":0.6,"card_box.height":33.0,"aid.size":[234.0,84.0]},"decks":["standard"],"puzzles":877}]'
  - '[{"settings":{"card.size":[170.0,48.0],"card.key_corner":7.0,"grid.order":"bands","grid.seed":1,"grid.pitch":[6.2,6.8],"grid.band_gap":1.2,"grid.first_row":15.5,"grid.hole":[4.4,4.6],"grid.mark":[2.2,2.4],"punch.window":[19.0,8.8],"punch.window_top":2.2,"punch.window_gap":3.0,"grid.offset":1.55,"punch.numerals":"tabs","retail.side":0.0,"retail.columns":0.0,"printer.margin":[17.0,17.0,17.0,17.0],"printer.sides":"manual","cutter.formats":[],"grid.tolerance":1.0,"grid.clearance":2.0,"punch.openings":"slots","punch.sets":1,"punch.test_cards":"counted","criteria.size":[84.0,58.0],"criteria.backs":false,"notes.copies":12,"tile.cut":false,"tile.side":86.0,"tray.print":false,"tray.cut":false,"cradle.print":false,"cradle.cut":false,"cradle.play":0.6,"card_box.print":false,"card_box.height":33.0,"aid.size":[234.0,84.0],"aid.copies":0,"markers.sets":0,"booklet.easy":8,"booklet.standard":6,"booklet.hard":6,"booklet.verifiers":[4,5],"booklet.criteria_cards":16,"booklet.verification_cards":40,"booklet.only_its_cards":true},"decks":["standard"],"puzzles":269}]'
  - '[{"settings":{"card.size":[130.0,48.0],"card.key_corner":7.0,"grid.order":"bands","grid.seed":1,"grid.pitch":[4.6,6.0],"grid.band_gap":1.2,"grid.first_row":16.5,"grid.hole":[3.4,4.4],"grid.mark":[2.2,2.5],"punch.window":[17.0,9.0],"punch.window_top":2.7,"punch.window_gap":3.0,"grid.offset":1.15,"punch.numerals":"windows","retail.side":0.0,"retail.columns":0.0},"decks":["standard"],"puzzles":877}]'
  - '[{"settings":{"card.size":[170.0,48.0],"card.key_corner":7.0,"grid.order":"bands","grid.seed":1,"grid.pitch":[6.2,6.8],"grid.band_gap":1.2,"grid.first_row":15.5,"grid.hole":[4.4,4.6],"grid.mark":[2.2,2.4],"punch.window":[19.0,8.8],"punch.window_top":2.2,"punch.window_gap":3.0,"grid.offset":1.55,"punch.numerals":"tabs","retail.side":0.0,"retail.columns":0.0,"printer.margin":[17.0,17.0,17.0,17.0],"printer.sides":"manual","cutter.formats":[],"grid.tolerance":1.0,"grid.clearance":2.0,"punch.openings":"slots","punch.sets":1,"punch.test_cards":"counted","criteria.size":[84.0,58.0],"criteria.backs":false,"notes.copies":12,"tile.cut":false,"tile.side":86.0,"tray.print":false,"tray.cut":false,"cradle.print":false,"cradle.cut":false,"cradle.play":0.6,"card_box.print":false,"card_box.height":33.0,"aid.size":[234.0,84.0],"aid.copies":0,"markers.sets":0,"booklet.easy":8,"booklet.standard":6,"booklet.hard":6,"booklet.verifiers":[4,5],"booklet.criteria_cards":16,"booklet.verification_cards":40,"booklet.answers_per_card":2,"booklet.only_its_cards":true},"decks":["standard"],"puzzles":404}]'
