"""A cursor steps through the tokens of one rule, and says where something doesn't belong."""

from collections.abc import Collection

from printkit.errors import InputError
from printkit.game.syntax import Node
from printkit.game.tokens import Token, mistake, tokenize

MOST_TOKENS = 120  # also bounds the depth of a chain such as 1+1+1+...


class Cursor:
    def __init__(self, rule: str, names: Collection[str]) -> None:
        self.rule = rule
        self.tokens = tokenize(rule, names)
        self.position = 0
        if len(self.tokens) > MOST_TOKENS:
            raise mistake(rule, self.tokens[MOST_TOKENS].offset, "The rule is too long for a card.", "Shorten it.")

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def ahead(self, steps: int) -> Token:
        return self.tokens[min(self.position + steps, len(self.tokens) - 1)]

    def take(self, *texts: str) -> Token | None:
        if self.next.text not in texts:
            return None
        self.position += 1
        return self.tokens[self.position - 1]

    def unexpected(self, wanted: str, remedy: str) -> InputError:
        found = f"found '{self.next.text}'" if self.next.text else "the rule ends"
        return mistake(self.rule, self.next.offset, f"Expected {wanted}, but {found}.", remedy)

    def finish(self) -> None:
        if self.next.text == "," and self.tokens[self.position - 1].is_number and self.ahead(1).is_number:
            raise self.unexpected("the end of the rule", "Write a decimal as 2.5, and a choice as: triangle in {1, 5}.")
        if self.next.text:
            remedy = "Join the parts with a sign, 'and' or 'or', and match the brackets."
            raise self.unexpected("the end of the rule", remedy)

    def test(self, node: Node, remedy: str = "Compare it with something, such as: triangle + square < 6.") -> Node:
        if not node.is_test:
            raise mistake(self.rule, node.offset, "This is a number, where a yes or no belongs.", remedy)
        return node

    def number(self, node: Node) -> Node:
        if node.is_test:
            remedy = "Join tests with 'and' or 'or', or count them: count(digit > 3)."
            raise mistake(self.rule, node.offset, "This is a yes or no, where a number belongs.", remedy)
        return node
