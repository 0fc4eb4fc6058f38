# Seven standard cards with their 17 Verification cards: enough for a few puzzles, and quick to prove.
cards:
  - {number: 4, title: Card 4, level: easy, options: ['square < 4', 'square == 4', 'square > 4']}
  - {number: 5, title: Card 5, level: easy, options: ['even(triangle)', 'odd(triangle)']}
  - {number: 7, title: Card 7, level: easy, options: ['even(circle)', 'odd(circle)']}
  - {number: 14, title: Card 14, level: easy, options: ['triangle < min(square, circle)', 'square < min(triangle, circle)', 'circle < min(triangle, square)']}
  - {number: 15, title: Card 15, level: easy, options: ['triangle > max(square, circle)', 'square > max(triangle, circle)', 'circle > max(triangle, square)']}
  - {number: 18, title: Card 18, level: standard, options: ['even(sum)', 'odd(sum)']}
  - {number: 30, title: Card 30, level: hard, options: ['triangle == 4', 'square == 4', 'circle == 4']}
verification_cards:
  - {numbers: [201, 798, 204, 796], rule: 'circle == 4'}
  - {numbers: [220, 781, 223, 779], rule: 'even(sum)'}
  - {numbers: [293, 720, 296, 718], rule: 'square < min(triangle, circle)'}
  - {numbers: [322, 694, 325, 690], rule: 'circle < min(triangle, square)'}
  - {numbers: [329, 687, 331, 684], rule: 'square > max(triangle, circle)'}
  - {numbers: [403, 613, 405, 610], rule: 'even(circle)'}
  - {numbers: [447, 577, 453, 573], rule: 'square == 4'}
  - {numbers: [578, 445, 580, 441], rule: 'odd(triangle)'}
  - {numbers: [592, 424, 594, 421], rule: 'odd(sum)'}
  - {numbers: [596, 418, 598, 414], rule: 'triangle < min(square, circle)'}
  - {numbers: [609, 406, 611, 404], rule: 'circle > max(triangle, square)'}
  - {numbers: [628, 391, 630, 389], rule: 'triangle == 4'}
  - {numbers: [654, 355, 657, 352], rule: 'odd(circle)'}
  - {numbers: [661, 349, 663, 347], rule: 'triangle > max(square, circle)'}
  - {numbers: [670, 338, 677, 335], rule: 'square < 4'}
  - {numbers: [688, 327, 691, 324], rule: 'square > 4'}
  - {numbers: [758, 252, 763, 247], rule: 'even(triangle)'}
