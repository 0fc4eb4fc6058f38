# Night Shift: twelve original cards. docs/designing.md tells how they were made.
color: "#27306b"
emblem: night-shift.svg
names:
  to_triangle: "|triangle - square|"
  to_circle: "|square - circle|"
cards:
  - number: 101
    title: ▲ × ■ compared with 6
    options:
      - rule: triangle * square < 6
        text: the product is 5 or less
      - rule: triangle * square >= 6
        text: the product is 6 or more

  - number: 102
    title: The middle value compared with 3
    options:
      - compare: median with 3
        text: ["1 or 2, as in 512", "3, as in 351", "4 or 5, as in 414"]

  - number: 103
    title: How far apart are the smallest and the largest digit?
    show: words
    options:
      - rule: range <= 2
        text: at most 2 apart
      - rule: range == 3
        text: exactly 3 apart
      - rule: range == 4
        text: exactly 4 apart

  - number: 104
    title: How many digits are prime?
    options:
      - rule: count(prime) <= 1
        text: the primes are 2, 3 and 5
      - rule: count(prime) == 2
        text: exactly two
      - rule: count(prime) == 3
        text: no 1 and no 4

  - number: 105
    title: How far is ▲ from ●?
    options:
      - rule: "|triangle - circle| <= 1"
        text: equal, or neighbors
      - rule: "|triangle - circle| >= 2"
        text: two or more apart

  - number: 106
    title: ▲ against the average of the other two
    show: words
    options:
      - compare: square + circle with 2 * triangle
        text: [▲ is above the average of ■ and ●, ▲ is the average of ■ and ●, ▲ is below the average of ■ and ●]

  - number: 107
    title: How many digits are more than 3?
    options:
      - rule: count(digit > 3) == 0
        text: no 4 and no 5
      - rule: count(digit > 3) == 1
        text: exactly one
      - rule: count(digit > 3) >= 2
        text: two or three

  - number: 108
    title: Is ■ nearer to ▲, or to ●?
    show: words
    options:
      - compare: to_triangle with to_circle
        text: [■ is nearer to ▲, ■ is as near to both, ■ is nearer to ●]

  - number: 109
    title: Is the sum prime?
    options:
      - rule: prime(sum)
        text: 3, 5, 7, 11 or 13
      - rule: not prime(sum)
        text: 4, 6, 8, 9, 10, 12, 14 or 15

  - number: 110
    title: A certain digit is at one end of the scale
    options:
      - each: digit in {1, 5}
        text: lowest or highest

  - number: 111
    title: Which digit holds the middle value?
    options:
      - each: digit == median
        text: ties count

  - number: 112
    title: The product of all three
    options:
      - rule: product < 12
        text: small
      - rule: product between 12 and 30
        text: from 12 to 30
      - rule: product > 30
        text: large
