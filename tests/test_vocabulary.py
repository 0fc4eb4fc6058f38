"""These tests keep the table of rule words complete: each word can be typed, pictured and printed."""

import json
import re
from typing import get_args

import pytest
from kits import ROOT, SMALL, Kit

import printkit
from printkit import resources
from printkit.game.vocabulary import VOCABULARY, Said, Takes, Topic
from printkit.text import ENGLISH

ARGUMENTS = {
    Takes.NOTHING: "",
    Takes.NUMBER: "(triangle)",
    Takes.NUMBERS: "(triangle, square)",
    Takes.TEST_OF_A_DIGIT: "(digit > 3)",
    Takes.TEST_OF_A_PAIR: "(left < right)",
    Takes.CHOICE_OF_DIGITS: "(odd)",
    Takes.TEST_OF_ANY_TWO: "(left == 2 * right)",
}
LANGUAGES = resources.names_in(resources.TEXTS)


def rule_with(name):
    """Returns a rule that uses the word, and that some codes pass and some fail."""
    word = VOCABULARY[name]
    used = name + ARGUMENTS[word.takes]
    if word.is_test:
        return used
    return f"{used} == {111 if name == 'code' else 3 - (word.takes is Takes.TEST_OF_A_PAIR)}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_prints_on_a_card(language, write, tmp_path):
    rules = [rule_with(name) for name in VOCABULARY]
    cards = [{"number": 101 + at, "title": "T", "options": [rule, f"not ({rule})"]} for at, rule in enumerate(rules)]
    deck = write(json.dumps({"cards": cards}), "deck.yaml")
    settings = [*SMALL, f"language={language}", f"decks={deck}"]
    kit = Kit(printkit.build(output=tmp_path / "kit", only=["criteria"], settings=settings).folder)
    assert len(kit.parts("criteria")) == len(VOCABULARY)
    assert "{" not in kit.text("print/criteria-cards.pdf")


@pytest.mark.parametrize("name", VOCABULARY)
def test_every_word_has_a_topic_its_words_and_a_place_in_the_manual(name):
    word = VOCABULARY[name]
    assert word.topic in get_args(Topic)
    assert not isinstance(word.formula, Said) or f"formula_{word.formula.key}" in ENGLISH.words
    assert re.search(rf"`[^`]*\b{name}\b[^`]*`", (ROOT / "docs/reference/rules.md").read_text("utf-8"))
