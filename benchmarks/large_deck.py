"""Prints a deck with ten times the Verification cards."""

from printkit.game.cards import derived_numbers
from printkit.game.rules import parse_rule


def large_deck():
    """151 cards beside the standard 48, which bring the Verification cards to 950."""
    taken = set()
    rules = []
    for modulus in (11, 13, 17):
        for a, b, rest in ((a, b, rest) for a in range(1, 9) for b in range(2, 10) for rest in range(4, 10)):
            text = f"({a} * triangle + {b} * square + circle) % {modulus} < {rest}"
            if (numbers := derived_numbers(parse_rule(text).table)) not in taken:
                taken.add(numbers)
                rules.append(text)
    cards = (f"  - {{number: {49 + index}, title: Card, options: {rules[:855][index::151]}}}\n" for index in range(151))
    return "cards:\n" + "".join(cards)


if __name__ == "__main__":
    print(large_deck())
