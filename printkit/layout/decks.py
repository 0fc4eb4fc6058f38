"""Deck files: their format, their short forms, and the way back to plain data for a manifest."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from printkit import limits
from printkit.errors import Phrase, Place, Problems, place_of, refuse
from printkit.game.cards import Catalog, CriteriaCard, VerificationCard, overlap
from printkit.game.codes import SYMBOLS, Level
from printkit.game.rules import Rule, parse_compare, parse_each, parse_rule
from printkit.labels import Record
from printkit.layout.section import FormatVersion, Section, Wording
from printkit.layout.shaper import KeyPath, Shaper
from printkit.layout.source import Reading, Tree
from printkit.layout.values import TEXT, choice, or_none, several, whole
from printkit.resources import FORMAT

NO_CARD = 0
_VERIFICATION_NUMBER = whole(limits.CARD_NUMBER + 1, 99_999)


class OptionEntry(Section):
    rule: Wording = ""
    each: Wording = ""
    compare: Wording = ""
    text: Annotated[tuple[str, ...], several(TEXT, 0, limits.OPTIONS, split=False)] = ()
    verification: Annotated[int | None, or_none(_VERIFICATION_NUMBER, NO_CARD)] = None


class CardEntry(Section):
    number: Annotated[int, whole(1, limits.CARD_NUMBER)]
    title: Wording
    level: Annotated[Level | None, choice(Level)] = None
    options: list[OptionEntry]


class FixedEntry(Section):
    rule: Wording
    numbers: Annotated[tuple[int, ...], several(_VERIFICATION_NUMBER, len(SYMBOLS), len(SYMBOLS))]


class DeckFile(Section):
    format: FormatVersion = FORMAT
    name: Wording = ""
    cards: list[CardEntry]
    verification_cards: list[FixedEntry] = Field(default_factory=list)


class RecordedOption(Record):
    rule: str
    verification: int | Literal["none"]
    text: str | None = None


class RecordedCard(Record):
    number: int
    title: str
    level: Level
    options: tuple[RecordedOption, ...]


class RecordedVerificationCard(Record):
    rule: str
    numbers: tuple[int, ...]


class RecordedDeck(Record):
    """A deck in a manifest: the deck format, with short forms spelled out and every number fixed."""

    name: str
    cards: tuple[RecordedCard, ...]
    verification_cards: tuple[RecordedVerificationCard, ...]


@dataclass(frozen=True)
class DraftOption:
    rule: Rule
    text: str
    wanted: int | None  # the Verification number that the deck asks for
    place: Place | None


@dataclass(frozen=True)
class DraftCard:
    number: int
    title: str
    level: Level
    options: tuple[DraftOption, ...]
    place: Place | None


@dataclass(frozen=True)
class Deck:
    """One deck's cards, before their Verification cards are settled."""

    name: str
    cards: tuple[DraftCard, ...]
    fixed: tuple[VerificationCard, ...]

    @property
    def is_built_in(self) -> bool:
        return all(card.place and card.place.bundled for card in self.cards)

    @property
    def phrases(self) -> list[str]:
        texts = [text for card in self.cards for text in (card.title, *(option.text for option in card.options))]
        return list(dict.fromkeys(filter(None, texts)))


def read_deck(tree: Tree, name: str, reading: Reading) -> Deck:
    problems = Problems()
    shaper = Shaper(DeckFile, problems, reading)
    data = shaper.shape(tree)
    file = shaper.validate(DeckFile, data)
    if file is None:
        _check_rules_anyway(data.get("cards"), problems)
        problems.raise_any()
    assert file is not None
    return _drafted(file, name, shaper)


def restore_deck(record: RecordedDeck) -> Deck:
    file = DeckFile.model_validate(record.model_dump(exclude_none=True))
    return _drafted(file, "", Shaper(DeckFile, Problems(), Reading()))


def _check_rules_anyway(cards: JsonValue, problems: Problems) -> None:
    """So that one run reports the mistakes in the rules along with those in the keys."""
    for options in _values_of(cards, "options", limits.CARD_NUMBER):
        for rule in _values_of(options, "rule", limits.OPTIONS):
            with problems.gathering():
                if isinstance(rule, str):
                    parse_rule(rule)


def _values_of(items: JsonValue, key: str, most: int) -> list[JsonValue]:
    return [item.get(key) for item in items[:most] if isinstance(item, dict)] if isinstance(items, list) else []


def _drafted(file: DeckFile, name: str, shaper: Shaper) -> Deck:
    if not 1 <= len(file.cards) <= limits.CARD_NUMBER or len(file.verification_cards) > limits.VERIFICATION_CARDS:
        message = (
            f"The deck has {len(file.cards)} criteria cards and {len(file.verification_cards)} Verification cards."
        )
        remedy = f"The limits are 1 to {limits.CARD_NUMBER}, and {limits.VERIFICATION_CARDS}."
        raise refuse(message, remedy, shaper.place(("cards",)))
    cards, fixed = [], []
    for index, entry in enumerate(file.cards):
        with shaper.problems.gathering():
            cards.append(_card(entry, ("cards", index), shaper))
    for each in file.verification_cards:
        with shaper.problems.gathering():
            fixed.append(VerificationCard(each.numbers, parse_rule(each.rule), place_of(each.rule)))
    shaper.problems.raise_any()
    return Deck(str(file.name or name), tuple(cards), tuple(fixed))


def _card(entry: CardEntry, key: KeyPath, shaper: Shaper) -> DraftCard:
    problems, place = Problems(), shaper.place((*key, "number"))
    options: list[DraftOption] = []
    for index, option in enumerate(entry.options[: limits.OPTIONS + 1]):
        with problems.gathering():
            options += _options(option, shaper.place((*key, "options", index)))
    problems.raise_any()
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
    return DraftCard(entry.number, entry.title, level, tuple(options), place)


def _options(entry: OptionEntry, place: Place | None) -> list[DraftOption]:
    if sum(map(bool, (entry.rule, entry.each, entry.compare))) != 1:
        raise refuse(
            "An option needs exactly one of 'rule', 'each' and 'compare'.", "Start each option with '- '.", place
        )
    if entry.compare:
        groups = parse_compare(entry.compare)
    else:
        groups = [parse_each(entry.each) if entry.each else [parse_rule(entry.rule)]]
    rules = [rule for group in groups for rule in group]
    if len(entry.text) not in (0, 1, len(groups), len(rules)):
        raise refuse(
            f"This line makes {len(rules)} options and has {len(entry.text)} texts.", "Give one text for each.", place
        )
    if entry.verification and len(rules) > 1:
        raise refuse("One Verification card can't serve several options.", "Write each as a 'rule' of its own.", place)
    texts = entry.text or ("",)
    return [
        DraftOption(rule, texts[index * len(texts) // len(rules)], entry.verification, place)
        for index, rule in enumerate(rules)
    ]


def worded(text: str, captions: dict[str, str], digit: str = "") -> str:
    """A title or caption in the layout's language, with a short form's digit filled in."""
    translated = captions.get(text, text)
    return Phrase.at(re.sub(r"\{digit\}", f"{{{digit}}}", translated), place_of(translated)) if digit else translated


def record_decks(catalog: Catalog) -> tuple[RecordedDeck, ...]:
    first = catalog.cards[0].deck  # published numbers belong to one deck
    users = {option.verification: card.deck for card in reversed(catalog.cards) for option in card.options}
    return tuple(
        RecordedDeck(
            name=name,
            cards=tuple(_record_card(card) for card in catalog.cards if card.deck == name),
            verification_cards=tuple(
                RecordedVerificationCard(rule=str(each.rule), numbers=each.numbers)
                for each in catalog.verification_cards
                if name == (first if each.is_short else users.get(each, first))
            ),
        )
        for name in dict.fromkeys(card.deck for card in catalog.cards)
    )


def _record_card(card: CriteriaCard) -> RecordedCard:
    options = tuple(
        RecordedOption(
            rule=str(option.rule),
            verification=option.verification.number if option.verification else "none",
            text=option.text or None,
        )
        for option in card.options
    )
    return RecordedCard(number=card.number, title=card.title, level=card.level, options=options)
