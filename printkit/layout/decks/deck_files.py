"""Deck files: their format and their short forms."""

import re
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from printkit import limits
from printkit.errors import Phrase, Place, Problems, place_of, refuse
from printkit.game.cards import Art, DeckMarks, VerificationCard, overlap
from printkit.game.codes import EVERY_CODE, SYMBOLS, Level
from printkit.game.parser import Names
from printkit.game.rules import (
    Rule,
    doubts,
    is_otherwise,
    otherwise,
    parse_compare,
    parse_each,
    parse_named,
    parse_rule,
)
from printkit.game.syntax import Node
from printkit.layout.decks.art import read_art
from printkit.layout.reading.section import Color, FormatVersion, Section, Wording
from printkit.layout.reading.shaper import KeyPath, Shaper
from printkit.layout.reading.source import Reading
from printkit.layout.reading.trees import Tree
from printkit.layout.reading.values import PICTURE, TEXT, choice, or_none, several, whole
from printkit.resources import FORMAT

NO_CARD = 0
_VERIFICATION_NUMBER = whole(limits.CARD_NUMBER + 1, 99_999)
Face = Literal["formula", "words"]
_Show = Annotated[Face | None, choice(Face, text="words", rule="formula")]
_PictureFile = Annotated[str, PICTURE]


class OptionEntry(Section):
    rule: Wording = ""
    each: Wording = ""
    compare: Wording = ""
    text: Annotated[tuple[str, ...], several(TEXT, 0, limits.OPTIONS, split=False)] = ()
    verification: Annotated[int | None, or_none(_VERIFICATION_NUMBER, NO_CARD)] = None
    show: _Show = None
    picture: _PictureFile = ""


class CardEntry(Section):
    number: Annotated[int, whole(1, limits.CARD_NUMBER)]
    title: Wording
    level: Annotated[Level | None, choice(Level)] = None
    options: list[OptionEntry]
    show: _Show = None
    picture: _PictureFile = ""


class FixedEntry(Section):
    rule: Wording
    numbers: Annotated[tuple[int, ...], several(_VERIFICATION_NUMBER, len(SYMBOLS), len(SYMBOLS))]
    truth: Wording = ""  # in hex, for the rule `otherwise`, which means nothing away from its card


class DeckFile(Section):
    format: FormatVersion = FORMAT
    name: Wording = ""
    title: Wording = ""  # what its cards print, if not its name
    color: Color = ""
    emblem: _PictureFile = ""
    names: dict[str, Wording] = Field(default_factory=dict)
    cards: list[CardEntry]
    verification_cards: list[FixedEntry] = Field(default_factory=list)


@dataclass(frozen=True)
class DraftOption:
    rule: Rule
    text: str
    wanted: int | None  # the Verification number that the deck asks for
    place: Place | None
    shows_words: bool
    picture: Art | None


@dataclass(frozen=True)
class DraftCard:
    number: int
    title: str
    level: Level
    options: tuple[DraftOption, ...]
    place: Place | None
    picture: Art | None


@dataclass(frozen=True)
class Deck:
    """One deck's cards, before their Verification cards are settled."""

    name: str
    cards: tuple[DraftCard, ...]
    fixed: tuple[VerificationCard, ...]
    marks: DeckMarks

    @property
    def is_built_in(self) -> bool:
        return all(card.place and card.place.bundled for card in self.cards)

    @property
    def phrases(self) -> list[str]:
        texts = [text for card in self.cards for text in (card.title, *(option.text for option in card.options))]
        return list(dict.fromkeys(clause for text in texts if text for clause in _clauses(text)))


def read_deck(tree: Tree, name: str, reading: Reading) -> Deck:
    problems = Problems()
    shaper = Shaper(DeckFile, problems, reading)
    data = shaper.shape(tree)
    file = shaper.validate(DeckFile, data)
    if file is None:
        _check_rules_anyway(None if data.get("names") else data.get("cards"), problems)
        problems.raise_any()
    assert file is not None
    return drafted(file, name, shaper)


def _check_rules_anyway(cards: JsonValue, problems: Problems) -> None:
    """So that one run reports the mistakes in the rules along with those in the keys."""
    for options in _values_of(cards, "options", limits.CARD_NUMBER):
        for rule in _values_of(options, "rule", limits.OPTIONS):
            with problems.gathering():
                if isinstance(rule, str) and not is_otherwise(rule):
                    parse_rule(rule)


def _values_of(items: JsonValue, key: str, most: int) -> list[JsonValue]:
    return [item.get(key) for item in items[:most] if isinstance(item, dict)] if isinstance(items, list) else []


def drafted(file: DeckFile, name: str, shaper: Shaper, is_recorded: bool = False) -> Deck:
    if not 1 <= len(file.cards) <= limits.CARD_NUMBER or len(file.verification_cards) > limits.VERIFICATION_CARDS:
        message = (
            f"The deck has {len(file.cards)} criteria cards and {len(file.verification_cards)} Verification cards."
        )
        remedy = f"The limits are 1 to {limits.CARD_NUMBER}, and {limits.VERIFICATION_CARDS}."
        raise refuse(message, remedy, shaper.place(("cards",)))
    names = _names(file, shaper)
    cards = []
    fixed = []
    emblem = None
    for index, entry in enumerate(file.cards):
        with shaper.problems.gathering():
            cards.append(_card(entry, ("cards", index), shaper, names))
    for each in file.verification_cards:
        with shaper.problems.gathering():
            fixed.append(VerificationCard(each.numbers, _fixed_rule(each, names), place_of(each.rule)))
    with shaper.problems.gathering():
        emblem = read_art(file.emblem, shaper.reading)
    pictures = [each for card in cards for each in (card.picture, *(option.picture for option in card.options))]
    if sum(len(each.data) for each in pictures if each) > limits.DECK_PICTURE_BYTES:
        message = f"The deck's pictures come to more than {limits.DECK_PICTURE_BYTES // 2**20} MB."
        shaper.problems.add(message, "Use fewer, or save photographs as JPEG.", shaper.place(("cards",)))
    shaper.problems.raise_any()
    is_named_by_its_file = (file.color or emblem) and not is_recorded
    title = file.title or file.name or (re.sub("[-_]", " ", name).title() if is_named_by_its_file else "")
    return Deck(str(file.name or name), tuple(cards), tuple(fixed), DeckMarks(title, file.color, emblem))


def _names(file: DeckFile, shaper: Shaper) -> Names:
    """Each may use those above it."""
    if len(file.names) > limits.NAMES:
        raise refuse(f"A deck may name {limits.NAMES} expressions.", "Use fewer.", shaper.place(("names",)))
    names: dict[str, Node] = {}
    for name, typed in file.names.items():
        names[name] = parse_named(name, typed, names)
    return names


def _fixed_rule(entry: FixedEntry, names: Names) -> Rule:
    if not is_otherwise(entry.rule):
        return parse_rule(entry.rule, names)
    if not re.fullmatch("[0-9a-f]{1,32}", entry.truth):
        remedy = "Add 'truth', with the table that 'criteria list --json' gives."
        raise refuse("Away from its card, 'otherwise' means nothing.", remedy, place_of(entry.rule))
    return otherwise(int(entry.truth, 16) & EVERY_CODE)


def _with_otherwise(options: list[DraftOption]) -> list[DraftOption]:
    rest = EVERY_CODE & ~reduce(or_, (each.rule.table for each in options), 0)
    waiting = [each for each in options if each.rule.tree.kind == "otherwise"]
    if len(waiting) > 1:
        raise refuse("A card can have only one 'otherwise'.", "Remove this one.", waiting[1].place)
    if waiting and not rest:
        raise refuse("The other options leave no code for 'otherwise'.", "Remove it.", waiting[0].place)
    return [replace(each, rule=otherwise(rest)) if each in waiting else each for each in options]


def _card(entry: CardEntry, key: KeyPath, shaper: Shaper, names: Names) -> DraftCard:
    problems = Problems()
    place = shaper.place((*key, "number"))
    options: list[DraftOption] = []
    for index, option in enumerate(entry.options[: limits.OPTIONS + 1]):
        with problems.gathering():
            options += _options(option, entry.show, shaper.place((*key, "options", index)), names, shaper.reading)
    problems.raise_any()
    options = _with_otherwise(options)
    if not 2 <= len(options) <= limits.OPTIONS:
        found = f"more than {limits.OPTIONS}" if len(options) > limits.OPTIONS else len(options)
        problems.add(
            f"Card {entry.number} has {found} option{'' if found == 1 else 's'}.",
            f"A card has 2 to {limits.OPTIONS}.",
            place,
        )
    first: dict[int, DraftOption] = {}
    for draft in options:
        twin = first.setdefault(draft.rule.table, draft)
        if twin is not draft:
            problems.add(f"'{draft.rule}' passes the same codes as '{twin.rule}'.", "Keep one of them.", draft.place)
    problems.raise_any()
    level = entry.level or ("hard" if overlap(first) else "standard")
    return DraftCard(entry.number, entry.title, level, tuple(options), place, read_art(entry.picture, shaper.reading))


def _options(
    entry: OptionEntry, face: Face | None, place: Place | None, names: Names, reading: Reading
) -> list[DraftOption]:
    if sum(map(bool, (entry.rule, entry.each, entry.compare))) != 1:
        raise refuse(
            "An option needs exactly one of 'rule', 'each' and 'compare'.", "Start each option with '- '.", place
        )
    if entry.compare:
        groups = parse_compare(entry.compare, names)
    elif is_otherwise(entry.rule):
        groups = [[otherwise(0)]]  # until the card's other options are known
    else:
        groups = [parse_each(entry.each, names) if entry.each else [parse_rule(entry.rule, names)]]
    rules = [rule for group in groups for rule in group]
    reading.warnings += doubts(entry.rule or entry.each or entry.compare, names, rules[0])
    if (shows_words := (entry.show or face) == "words") and not entry.text:
        raise refuse("This option is to show its words, and has none.", "Give it a 'text', or 'show: formula'.", place)
    picture = read_art(entry.picture, reading)
    if len(entry.text) not in (0, 1, len(groups), len(rules)):
        raise refuse(
            f"This line makes {len(rules)} options and has {len(entry.text)} texts.", "Give one text for each.", place
        )
    if entry.verification and len(rules) > 1:
        raise refuse("One Verification card can't serve several options.", "Write each as a 'rule' of its own.", place)
    texts = entry.text or ("",)
    return [
        DraftOption(rule, texts[index * len(texts) // len(rules)], entry.verification, place, shows_words, picture)
        for index, rule in enumerate(rules)
    ]


def _clauses(text: str) -> list[str]:
    """A caption such as 'Yes: two the same' is translated on each side of its colon."""
    return text.split(": ")


def worded(text: str, captions: dict[str, str], digit: str = "") -> str:
    """A title or caption in the layout's language, with a short form's digit filled in."""
    translated = captions.get(text, text)
    if text not in captions and any(each in captions for each in _clauses(text)):
        whole = ": ".join(captions.get(each, each) for each in _clauses(text))
        translated = Phrase.at(whole, place_of(captions.get(_clauses(text)[-1], text)))
    return Phrase.at(re.sub(r"\{digit\}", f"{{{digit}}}", translated), place_of(translated)) if digit else translated
