# The 48 criteria cards and 95 Verification cards of the published game, in our own words.
# 'verification: none' marks the four options that no valid puzzle can use.
cards:
  - number: 1
    title: ▲ compared with 1
    level: easy
    options:
      - rule: triangle == 1
        text: exactly 1
      - rule: triangle > 1
        text: more than 1
  - number: 2
    title: ▲ compared with 3
    level: easy
    options:
      - compare: triangle with 3
        text: [less than 3, exactly 3, more than 3]
  - number: 3
    title: ■ compared with 3
    level: easy
    options:
      - compare: square with 3
        text: [less than 3, exactly 3, more than 3]
  - number: 4
    title: ■ compared with 4
    level: easy
    options:
      - compare: square with 4
        text: [less than 4, exactly 4, more than 4]
  - number: 5
    title: Is ▲ even or odd?
    level: easy
    options:
      - rule: even(triangle)
        text: 2 or 4
      - rule: odd(triangle)
        text: 1, 3 or 5
  - number: 6
    title: Is ■ even or odd?
    level: easy
    options:
      - rule: even(square)
        text: 2 or 4
      - rule: odd(square)
        text: 1, 3 or 5
  - number: 7
    title: Is ● even or odd?
    level: easy
    options:
      - rule: even(circle)
        text: 2 or 4
      - rule: odd(circle)
        text: 1, 3 or 5
  - number: 8
    title: How many 1s are in the code?
    level: easy
    options:
      - rule: count(1) == 0
        text: no 1 at all
      - rule: count(1) == 1
        text: exactly one 1
      - rule: count(1) == 2
        text: exactly two 1s
      - rule: count(1) == 3
        text: three 1s
        verification: none
  - number: 9
    title: How many 3s are in the code?
    level: easy
    options:
      - rule: count(3) == 0
        text: no 3 at all
      - rule: count(3) == 1
        text: exactly one 3
      - rule: count(3) == 2
        text: exactly two 3s
      - rule: count(3) == 3
        text: three 3s
        verification: none
  - number: 10
    title: How many 4s are in the code?
    level: easy
    options:
      - rule: count(4) == 0
        text: no 4 at all
      - rule: count(4) == 1
        text: exactly one 4
      - rule: count(4) == 2
        text: exactly two 4s
      - rule: count(4) == 3
        text: three 4s
        verification: none
  - number: 11
    title: ▲ compared with ■
    level: easy
    options:
      - compare: triangle with square
        text: [less than ■, equal to ■, more than ■]
  - number: 12
    title: ▲ compared with ●
    level: easy
    options:
      - compare: triangle with circle
        text: [less than ●, equal to ●, more than ●]
  - number: 13
    title: ■ compared with ●
    level: easy
    options:
      - compare: square with circle
        text: [less than ●, equal to ●, more than ●]
  - number: 14
    title: Which digit is the smallest?
    level: easy
    options:
      - each: digit < min(others)
        text: smallest, no ties
  - number: 15
    title: Which digit is the largest?
    level: easy
    options:
      - each: digit > max(others)
        text: largest, no ties
  - number: 16
    title: Are most digits even, or odd?
    level: easy
    options:
      - rule: count(even) > count(odd)
        text: two or three digits are even
      - rule: count(odd) > count(even)
        text: two or three digits are odd
  - number: 17
    title: How many digits are even?
    level: easy
    options:
      - rule: count(even) == 0
        text: no even digit
      - rule: count(even) == 1
        text: exactly one even digit
      - rule: count(even) == 2
        text: exactly two even digits
      - rule: count(even) == 3
        text: three even digits
  - number: 18
    title: Is the sum even or odd?
    level: standard
    options:
      - rule: even(sum)
        text: 4, 6, 8, 10, 12 or 14
      - rule: odd(sum)
        text: 3, 5, 7, 9, 11, 13 or 15
  - number: 19
    title: ▲ + ■ compared with 6
    level: standard
    options:
      - compare: triangle + square with 6
        text: [less than 6, exactly 6, more than 6]
  - number: 20
    title: How often does a digit repeat?
    level: standard
    options:
      - rule: repeats == 3
        text: all three the same
      - rule: repeats == 2
        text: exactly two the same, in any places
        verification: 741
      - rule: repeats == 1
        text: all different
  - number: 21
    title: Is there exactly one pair?
    level: standard
    options:
      - rule: repeats != 2
        text: "No: all different, or all the same"
      - rule: repeats == 2
        text: "Yes: exactly two the same, in any places"
  - number: 22
    title: Are the digits in order?
    level: standard
    options:
      - rule: ascending
        text: each more than the last
      - rule: descending
        text: each less than the last
      - rule: not (ascending or descending)
        text: any other order, or a tie
  - number: 23
    title: The sum compared with 6
    level: hard
    options:
      - compare: sum with 6
        text: [less than 6, exactly 6, more than 6]
  - number: 24
    title: How many digits in a row count up by one?
    level: hard
    options:
      - rule: run_up == 3
        text: all three, as in 234
        verification: none
      - rule: run_up == 2
        text: just two, as in 125 or 534
      - rule: run_up == 1
        text: none, as in 135 or 321
  - number: 25
    title: How many digits in a row count up or down by one?
    level: hard
    options:
      - rule: run == 1
        text: none, as in 135 or 224
      - rule: run == 2
        text: just two, as in 125, 541 or 232
      - rule: run == 3
        text: all three one way, as in 234 or 432
  - number: 26
    title: A certain digit is less than 3
    level: hard
    options:
      - each: digit < 3
        text: 1 or 2
  - number: 27
    title: A certain digit is less than 4
    level: hard
    options:
      - each: digit < 4
        text: 1, 2 or 3
  - number: 28
    title: A certain digit is 1
    level: hard
    options:
      - each: digit == 1
        text: exactly 1
  - number: 29
    title: A certain digit is 3
    level: hard
    options:
      - each: digit == 3
        text: exactly 3
  - number: 30
    title: A certain digit is 4
    level: hard
    options:
      - each: digit == 4
        text: exactly 4
  - number: 31
    title: A certain digit is more than 1
    level: hard
    options:
      - each: digit > 1
        text: 2, 3, 4 or 5
  - number: 32
    title: A certain digit is more than 3
    level: hard
    options:
      - each: digit > 3
        text: 4 or 5
  - number: 33
    title: A certain digit is even, or is odd
    level: hard
    options:
      - each: even(digit)
        text: 2 or 4
      - each: odd(digit)
        text: 1, 3 or 5
  - number: 34
    title: Which digit is the smallest, or tied for it?
    level: hard
    options:
      - each: digit <= min(others)
        text: no digit is smaller
  - number: 35
    title: Which digit is the largest, or tied for it?
    level: hard
    options:
      - each: digit >= max(others)
        text: no digit is larger
  - number: 36
    title: The sum is a multiple of 3, 4 or 5
    level: hard
    options:
      - rule: sum % 3 == 0
        text: 3, 6, 9, 12 or 15
      - rule: sum % 4 == 0
        text: 4, 8 or 12
      - rule: sum % 5 == 0
        text: 5, 10 or 15
  - number: 37
    title: Two certain digits add up to 4
    level: hard
    options:
      - rule: triangle + square == 4
        text: together exactly 4
      - rule: triangle + circle == 4
        text: together exactly 4
      - rule: square + circle == 4
        text: together exactly 4
  - number: 38
    title: Two certain digits add up to 6
    level: hard
    options:
      - rule: triangle + square == 6
        text: together exactly 6
      - rule: triangle + circle == 6
        text: together exactly 6
      - rule: square + circle == 6
        text: together exactly 6
  - number: 39
    title: A certain digit compared with 1
    level: hard
    options:
      - each: digit == 1
        text: exactly 1
      - each: digit > 1
        text: more than 1
  - number: 40
    title: A certain digit compared with 3
    level: hard
    options:
      - compare: digit with 3
  - number: 41
    title: A certain digit compared with 4
    level: hard
    options:
      - compare: digit with 4
  - number: 42
    title: Which digit is the smallest, or the largest?
    level: hard
    options:
      - each: digit < min(others)
      - each: digit > max(others)
  - number: 43
    title: ▲ compared with a certain other digit
    level: hard
    options:
      - compare: triangle with square
        text: [less than ■, equal to ■, more than ■]
      - compare: triangle with circle
        text: [less than ●, equal to ●, more than ●]
  - number: 44
    title: ■ compared with a certain other digit
    level: hard
    options:
      - compare: square with triangle
        text: [less than ▲, equal to ▲, more than ▲]
      - compare: square with circle
        text: [less than ●, equal to ●, more than ●]
  - number: 45
    title: How many 1s, or how many 3s?
    level: hard
    options:
      - rule: count(1) == 0
        text: no 1 at all
      - rule: count(1) == 1
        text: exactly one 1
      - rule: count(1) == 2
        text: exactly two 1s
      - rule: count(3) == 0
        text: no 3 at all
      - rule: count(3) == 1
        text: exactly one 3
      - rule: count(3) == 2
        text: exactly two 3s
  - number: 46
    title: How many 3s, or how many 4s?
    level: hard
    options:
      - rule: count(3) == 0
        text: no 3 at all
      - rule: count(3) == 1
        text: exactly one 3
      - rule: count(3) == 2
        text: exactly two 3s
      - rule: count(4) == 0
        text: no 4 at all
      - rule: count(4) == 1
        text: exactly one 4
      - rule: count(4) == 2
        text: exactly two 4s
  - number: 47
    title: How many 1s, or how many 4s?
    level: hard
    options:
      - rule: count(1) == 0
        text: no 1 at all
      - rule: count(1) == 1
        text: exactly one 1
      - rule: count(1) == 2
        text: exactly two 1s
      - rule: count(4) == 0
        text: no 4 at all
      - rule: count(4) == 1
        text: exactly one 4
      - rule: count(4) == 2
        text: exactly two 4s
  - number: 48
    title: Two certain digits compared
    level: hard
    options:
      - rule: triangle < square
      - rule: triangle < circle
      - rule: square < circle
      - rule: triangle == square
      - rule: triangle == circle
      - rule: square == circle
      - rule: triangle > square
      - rule: triangle > circle
      - rule: square > circle

# The numbers are in the order lozenge, pound, slash, currency.
verification_cards:
  - {numbers: [201, 798, 204, 796], rule: "circle == 4"}
  - {numbers: [206, 793, 212, 790], rule: "count(digit == 1) == 0"}
  - {numbers: [215, 786, 217, 783], rule: "count(digit == 3) == 2"}
  - {numbers: [220, 781, 223, 779], rule: "even(sum)"}
  - {numbers: [227, 776, 231, 773], rule: "triangle + circle == 4"}
  - {numbers: [233, 770, 237, 767], rule: "triangle + square < 6"}
  - {numbers: [244, 765, 251, 759], rule: "circle == 1"}
  - {numbers: [253, 757, 256, 754], rule: "triangle == circle"}
  - {numbers: [261, 750, 264, 747], rule: "repeats == 3"}
  - {numbers: [267, 744, 270, 742], rule: "square + circle == 6"}
  - {numbers: [274, 740, 278, 738], rule: "run_up == 2"}
  - {numbers: [280, 736, 282, 733], rule: "descending"}
  - {numbers: [286, 729, 288, 725], rule: "sum % 4 == 0"}
  - {numbers: [293, 720, 296, 718], rule: "square < min(triangle, circle)"}
  - {numbers: [302, 715, 304, 710], rule: "sum == 6"}
  - {numbers: [309, 708, 312, 704], rule: "run == 1"}
  - {numbers: [315, 699, 317, 696], rule: "triangle + square > 6"}
  - {numbers: [322, 694, 325, 690], rule: "circle < min(triangle, square)"}
  - {numbers: [329, 687, 331, 684], rule: "square > max(triangle, circle)"}
  - {numbers: [334, 680, 337, 673], rule: "circle >= max(triangle, square)"}
  - {numbers: [339, 669, 341, 667], rule: "repeats == 2"}
  - {numbers: [346, 664, 348, 662], rule: "square > 3"}
  - {numbers: [350, 658, 353, 656], rule: "run_up == 1"}
  - {numbers: [356, 653, 358, 651], rule: "count(digit == 1) == 1"}
  - {numbers: [360, 649, 365, 647], rule: "count(even(digit)) == 3"}
  - {numbers: [370, 645, 373, 641], rule: "sum < 6"}
  - {numbers: [376, 639, 378, 637], rule: "count(digit == 4) == 0"}
  - {numbers: [381, 635, 385, 633], rule: "count(digit == 4) == 1"}
  - {numbers: [387, 631, 390, 629], rule: "square < 3"}
  - {numbers: [392, 627, 394, 621], rule: "square + circle == 4"}
  - {numbers: [396, 617, 401, 615], rule: "circle < 3"}
  - {numbers: [403, 613, 405, 610], rule: "even(circle)"}
  - {numbers: [407, 608, 410, 605], rule: "ascending"}
  - {numbers: [413, 599, 416, 597], rule: "triangle == 3"}
  - {numbers: [419, 595, 423, 593], rule: "square > 1"}
  - {numbers: [429, 591, 432, 589], rule: "circle > 1"}
  - {numbers: [434, 587, 437, 585], rule: "triangle > 3"}
  - {numbers: [440, 581, 442, 579], rule: "triangle < 4"}
  - {numbers: [447, 577, 453, 573], rule: "square == 4"}
  - {numbers: [455, 571, 459, 567], rule: "count(digit == 1) == 2"}
  - {numbers: [462, 564, 464, 562], rule: "square == 3"}
  - {numbers: [470, 558, 472, 553], rule: "circle > 3"}
  - {numbers: [475, 550, 479, 547], rule: "circle <= min(triangle, square)"}
  - {numbers: [481, 543, 483, 540], rule: "even(square)"}
  - {numbers: [485, 536, 487, 533], rule: "not (ascending or descending)"}
  - {numbers: [491, 530, 495, 527], rule: "triangle == 1"}
  - {numbers: [497, 523, 499, 518], rule: "repeats != 2"}
  - {numbers: [503, 515, 505, 509], rule: "count(odd(digit)) > count(even(digit))"}
  - {numbers: [507, 506, 514, 504], rule: "run == 3"}
  - {numbers: [516, 502, 520, 498], rule: "repeats == 1"}
  - {numbers: [525, 496, 528, 492], rule: "count(even(digit)) == 0"}
  - {numbers: [532, 490, 534, 486], rule: "odd(square)"}
  - {numbers: [537, 484, 541, 482], rule: "count(even(digit)) == 1"}
  - {numbers: [546, 480, 549, 476], rule: "circle == 3"}
  - {numbers: [551, 474, 557, 471], rule: "sum % 5 == 0"}
  - {numbers: [560, 469, 563, 463], rule: "count(digit == 4) == 2"}
  - {numbers: [566, 461, 568, 458], rule: "triangle < square"}
  - {numbers: [572, 454, 576, 449], rule: "square <= min(triangle, circle)"}
  - {numbers: [578, 445, 580, 441], rule: "odd(triangle)"}
  - {numbers: [582, 439, 586, 435], rule: "sum % 3 == 0"}
  - {numbers: [588, 433, 590, 430], rule: "square == 1"}
  - {numbers: [592, 424, 594, 421], rule: "odd(sum)"}
  - {numbers: [596, 418, 598, 414], rule: "triangle < min(square, circle)"}
  - {numbers: [604, 412, 606, 409], rule: "triangle + circle == 6"}
  - {numbers: [609, 406, 611, 404], rule: "circle > max(triangle, square)"}
  - {numbers: [614, 402, 616, 399], rule: "triangle < circle"}
  - {numbers: [618, 395, 625, 393], rule: "count(even(digit)) == 2"}
  - {numbers: [628, 391, 630, 389], rule: "triangle == 4"}
  - {numbers: [632, 386, 634, 382], rule: "square > circle"}
  - {numbers: [636, 379, 638, 377], rule: "triangle <= min(square, circle)"}
  - {numbers: [640, 374, 643, 372], rule: "count(even(digit)) > count(odd(digit))"}
  - {numbers: [646, 369, 648, 362], rule: "count(digit == 3) == 0"}
  - {numbers: [650, 359, 652, 357], rule: "triangle > 1"}
  - {numbers: [654, 355, 657, 352], rule: "odd(circle)"}
  - {numbers: [661, 349, 663, 347], rule: "triangle > max(square, circle)"}
  - {numbers: [665, 344, 668, 340], rule: "triangle >= max(square, circle)"}
  - {numbers: [670, 338, 677, 335], rule: "square < 4"}
  - {numbers: [681, 332, 686, 330], rule: "sum > 6"}
  - {numbers: [688, 327, 691, 324], rule: "square > 4"}
  - {numbers: [695, 319, 697, 316], rule: "triangle > circle"}
  - {numbers: [701, 314, 706, 311], rule: "triangle + square == 4"}
  - {numbers: [709, 308, 714, 303], rule: "triangle > 4"}
  - {numbers: [717, 299, 719, 294], rule: "circle > 4"}
  - {numbers: [723, 289, 726, 287], rule: "triangle > square"}
  - {numbers: [737, 279, 739, 277], rule: "triangle == square"}
  - {numbers: [741, 273, 743, 268], rule: "repeats == 2"}
  - {numbers: [746, 266, 749, 263], rule: "run == 2"}
  - {numbers: [751, 257, 755, 255], rule: "triangle + square == 6"}
  - {numbers: [758, 252, 763, 247], rule: "even(triangle)"}
  - {numbers: [766, 243, 769, 236], rule: "square >= max(triangle, circle)"}
  - {numbers: [771, 232, 775, 228], rule: "square == circle"}
  - {numbers: [778, 224, 780, 221], rule: "triangle < 3"}
  - {numbers: [782, 219, 785, 216], rule: "count(digit == 3) == 1"}
  - {numbers: [787, 213, 792, 207], rule: "circle < 4"}
  - {numbers: [795, 205, 797, 202], rule: "square < circle"}
