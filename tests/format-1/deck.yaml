format: 1
cards:
  - number: 101
    title: The product of ▲ and ■
    level: standard
    options:
      - rule: triangle * square < 6
        text: is less than 6
      - rule: triangle * square >= 6
        verification: 52817
  - number: 102
    title: The median
    options:
      - compare: median with 3
        text: [low, middle, high]
  - number: 103
    title: A prime
    options:
      - each: prime(digit)
        text: "{digit} is 2, 3 or 5"
verification_cards:
  - {rule: triangle * square >= 6, numbers: [52817, 60412, 31905, 77240]}
