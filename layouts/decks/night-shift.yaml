# Night Shift: twelve original cards. docs/designing.md tells how they were made.
color: "#27306b"
emblem: night-shift.svg
author: printkit
version: 1
introduction: |
  The day crew has gone home, and the machine hums on in the dark. Left to itself, it has thought up twelve new
  questions: about products and primes, about distances, and about the value in the middle.

  The rules are those that you know. The first six puzzles tell one night’s story, with the new cards alone. The rest
  mix them with your others.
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

chapters:
  - name: Before midnight
    story: >
      You came back for your umbrella. The door has clicked shut behind you, and every lock in the building answers to
      the machine.
    puzzles:
      - puzzle: 102b 105b 107a 111a
        story: The fuse box comes first. It is hard to read a punch card in the dark.
      - puzzle: 101a 104b 108c 110c
        story: The lamps flicker on. The night watch’s logbook lies in a locked drawer.
      - puzzle: 106c 107c 109a 110a
        story: "Its last line reads: “Someone is using the tape room.” That room has a keypad."
  - name: Toward dawn
    story: >
      Nobody is in the tape room, yet all the reels are turning. The machine is writing a program of its own.
    puzzles:
      - puzzle: 101b 103a 104a 108a 109b
        story: Stop the reels, before the tape runs out.
      - puzzle: 104c 106c 110b 111a 112c
        story: The printer will show you the program, for one more code.
      - puzzle: 102a 103c 104a 105b 106c
        story: It is a puzzle, made for whoever stayed late. The machine only wanted company. Solve it, and the front door opens.
