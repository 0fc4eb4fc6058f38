# The bought box's Verification card, measured from two published photographs (see NOTICE), to about 0.1 at its edges.
# Lengths are in pitches, from one cell to the next. Points are from the center of the first cell, with the grid facing you.
side: 14.2
corner_radius: 0.7
hole: 1.0  # of a punch card. Neighbors merge
cell: 0.83  # as printed
# The window that goes through every punch card, and the target that it is lined up on: [x, y, width, height].
targets:
  circle: {window: [-0.75, -0.75, 1.7, 1.7], target: [-0.65, -0.65, 1.5, 1.5]}
  square: {window: [-0.65, 10.15, 1.5, 1.5], target: [-0.55, 10.25, 1.3, 1.3]}
  triangle: {window: [10.05, 10.3, 1.7, 1.5], target: [10.175, 10.4, 1.45, 1.3]}
# Each cell's code. +++ is a spare cell, which no stack opens, and --- is no cell.
cells:
  - "--- --- +++ 334 433 522 442 544 511 132 413 +++"
  - "--- --- 125 525 111 124 435 354 355 222 343 255"
  - "+++ 412 414 353 252 542 233 512 513 434 431 152"
  - "223 141 231 345 131 415 151 341 143 155 245 344"
  - "454 342 422 453 521 244 154 215 214 524 211 121"
  - "221 235 534 213 115 335 322 535 451 555 313 333"
  - "424 113 441 421 552 543 123 134 314 135 144 455"
  - "254 515 532 324 212 234 315 242 523 551 224 411"
  - "443 323 232 351 545 541 425 444 325 112 243 352"
  - "+++ 321 514 423 133 251 312 253 553 114 533 +++"
  - "--- --- 142 452 145 445 122 241 432 225 +++ ---"
  - "--- --- +++ 331 531 554 153 311 332 +++ --- ---"
