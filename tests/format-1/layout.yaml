format: 1
extends: letter
printer: {margin: 0.3in, sides: manual, flip: short-edge, back_offset: [0.5mm, -1mm], ink: mono}
cutter: {profile: k40, bed: [600mm, 400mm], material: card, kerf: 0.1mm, formats: [svg]}
grid: {order: scrambled, seed: 7}
punch: {openings: holes, sets: 1, print: false}
decks: [deck.yaml]
