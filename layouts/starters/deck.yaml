# Your criteria cards. Judge them with: printkit criteria check THIS-FILE
# Try them on the screen with 'printkit play THIS-FILE', and print them for your kit with 'printkit build THIS-FILE'.
# To share them: printkit criteria pack THIS-FILE -o my-deck.zip
#
# Digits:     triangle square circle (or ▲ ■ ●)
# The code:   sum product smallest largest median range distinct repeats run run_up ascending descending
# Signs:      + - * // %   < <= == != >= >   and or not   in {1, 2, 5}
# Functions:  abs min max even odd prime   count(3) count(even) count(digit > 3)   sum(odd)   sum(any two)
# Or words:   sum is at least 10   blue is 2 to 4   exactly two digits are even
format: 1
# name: My Deck                 # these three are printed on its cards and in its booklet
# author: Your name
# introduction: A few lines to set the scene.
cards:
  - number: 101                 # 49 to 199 are free
    title: The product of ▲ and ■
    options:                    # 2 to 9. The formula on the card is typeset from the rule
      - rule: triangle * square < 6
        text: less than 6       # optional
        passes: [151, 221]      # optional: codes that you mean to pass, and to fail
        fails: [231]
      - rule: triangle * square >= 6
        text: 6 or more

  - number: 102
    title: The middle value compared with 3
    options:
      - compare: median with 3  # three options: less, equal and greater
        text: [1 or 2, exactly 3, 4 or 5]

  - number: 103
    title: A certain digit is prime
    options:
      - each: prime(digit)      # three options: one for each digit
        text: "{digit} is 2, 3 or 5"
