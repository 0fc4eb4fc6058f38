"""Reading a deck from YAML, a spreadsheet or a pack, which is a zip of a deck's file and its pictures."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath

from pydantic import JsonValue

from printkit import limits, resources
from printkit.config.files import decode, is_a_zip, is_file, locate, read_bytes, unpacked
from printkit.config.settings import Chapter
from printkit.config.shaping import KeyPath, Shaper, SourceMap
from printkit.config.trees import DeckArchive, Reading, SealedReading, Tree, tree_of
from printkit.decks.art import COVER_PIXELS, is_no_picture, read_art
from printkit.decks.captions import ICON_NAMES, check_placeholders, key_of
from printkit.decks.cells import csv_readings
from printkit.decks.format import (
    CardEntry,
    Deck,
    DeckFile,
    DraftCard,
    DraftChapter,
    DraftOption,
    Example,
    Face,
    FixedEntry,
    OptionEntry,
)
from printkit.decks.spreadsheets import table_tree
from printkit.errors import Location, Phrase, Problems, located, refuse
from printkit.game.cards import Art, DeckMarks, VerificationCard, overlap
from printkit.game.codes import EVERY_CODE, Table, code_name
from printkit.game.parser import Names
from printkit.game.rules import (
    Rule,
    is_otherwise,
    otherwise,
    parse_compare,
    parse_each,
    parse_named,
    parse_rule,
    with_otherwise_settled,
)
from printkit.game.syntax import Node
from printkit.spelling import counted, folded, match
from printkit.text import language_code

DeckSource = str | Path | Mapping[str, object] | DeckArchive
_DECK_ENDINGS = (".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".ods")


def load_deck(source: DeckSource, reading: Reading, named_at: Location | None = None) -> Deck:
    if isinstance(source, Mapping):
        return read_deck(tree_of(source, "deck"), "deck", reading)
    if isinstance(source, DeckArchive):
        sealed = SealedReading(warnings=reading.warnings, given=source.files)
        name = Path(source.deck)
        if is_a_zip(name):
            return load_deck(_opened_pack(source.files[source.deck], name), reading)
        return read_deck(deck_file_tree(name, sealed), name.stem, sealed)
    path = locate(source, resources.DECKS, "deck", named_at)
    if is_a_zip(path):
        reading.files.append(path)
        return load_deck(_opened_pack(reading.bytes_of(path, named_at, limits.ZIP_BYTES), path), reading)
    tree = deck_file_tree(path, reading, named_at)
    return _bundled_deck(tree, path.stem) if tree.place.bundled else read_deck(tree, path.stem, reading)


def deck_file_tree(path: Path, reading: Reading, named_at: Location | None = None) -> Tree:
    suffix = path.suffix.lower()
    origin = Location(str(path), folder=path.parent)
    if suffix in (".xls", ".numbers"):
        raise refuse("This kind of workbook can't be read.", "Save it as XLSX, ODS or CSV.", origin)
    if suffix in (".xlsx", ".xlsm", ".ods"):
        from printkit.decks.workbooks import workbook_tree  # its libraries take half a second to import

        reading.files.append(path)
        return workbook_tree(reading.bytes_of(path, named_at, limits.WORKBOOK_BYTES), suffix, origin, reading.warnings)
    if suffix in (".csv", ".tsv"):
        reading.files.append(path)
        text = decode(reading.bytes_of(path, named_at), origin)
        return table_tree(csv_readings(text, origin), origin, reading.warnings)
    return reading.tree(path, named_at)


def is_a_deck(source: str | Path | Mapping[str, object]) -> bool:
    """Tells a deck from a layout. A name that both have built in, such as night-shift, means the layout."""
    if isinstance(source, Mapping):
        return any(folded(str(key)) == "cards" for key in source)
    if isinstance(source, str) and not is_file(source):
        if match(source, resources.names_in(resources.LAYOUTS)):
            return False
        if match(source, resources.names_in(resources.DECKS)):
            return True
    path = locate(source, resources.LAYOUTS, "layout")
    if is_a_zip(path):
        return not _holds_a_kit(Reading().bytes_of(path, None, limits.ZIP_BYTES), path)
    tree = deck_file_tree(path, Reading())
    return any(folded(key.text) == "cards" for key, _ in tree.pairs or [])


@lru_cache(maxsize=8)  # the preview loads its layout again after every save
def _bundled_deck(tree: Tree, name: str) -> Deck:
    return read_deck(tree, name, Reading())


def read_deck(tree: Tree, name: str, reading: Reading) -> Deck:
    shaper = Shaper(DeckFile, Problems(), reading)
    data = shaper.shape(tree)
    file = shaper.validate(DeckFile, data)
    if file is None and not data.get("names"):
        _check_rules_anyway(data.get("cards"), shaper)
    if file is None:
        shaper.problems.raise_any()
    assert file is not None
    deck = _drafted(file, name, shaper)
    if deck.marks and not deck.marks.title:  # the other marks need a name beside them
        return replace(deck, marks=replace(deck.marks, title=Phrase(re.sub("[-_]", " ", name).title())))
    return deck


def _check_rules_anyway(cards: JsonValue, shaper: Shaper) -> None:
    """Parses the rules of a deck with bad keys, so that one run reports both kinds of mistake."""
    for card, options in enumerate(_values_of(cards, "options", limits.CARD_NUMBER)):
        for option, rule in enumerate(_values_of(options, "rule", limits.OPTIONS)):
            place = shaper.places.of_value("cards", card, "options", option, "rule")
            with shaper.problems.gathering(), located(place):
                if isinstance(rule, str) and not is_otherwise(rule):
                    parse_rule(rule)


def _values_of(items: JsonValue, key: str, most: int) -> list[JsonValue]:
    return [item.get(key) for item in items[:most] if isinstance(item, dict)] if isinstance(items, list) else []


def _drafted(file: DeckFile, name: str, shaper: Shaper) -> Deck:
    places = shaper.places
    _check_counts(file, places)
    drafter = _Drafter(places, _names(file, places), shaper.reading, has_stock_pictures=not file.picture)
    cards = []
    for index, entry in enumerate(file.cards):
        with shaper.problems.gathering():
            cards.append(drafter.card(entry, ("cards", index)))
    fixed = []
    for index, each in enumerate(file.verification_cards):
        with shaper.problems.gathering():
            fixed.append(drafter.fixed_card(each, ("verification_cards", index)))
    marks = _marks(file, shaper)
    for number, count in Counter(card.number for card in cards).items():
        if count > 1:
            first, second, *_ = (card.place for card in cards if card.number == number)
            shaper.problems.add(
                f"Criteria card {number} exists already, in {first}.", "Give it another number.", second
            )
    pictures = [each for card in cards for each in (card.picture, *(option.picture for option in card.options))]
    if sum(len(each.data) for each in pictures if each) > limits.DECK_PICTURE_BYTES:
        message = f"The deck's pictures come to more than {limits.DECK_PICTURE_BYTES // 2**20} MB."
        shaper.problems.add(message, "Use fewer, or save photographs as JPEG.", places.of_key("cards"))
    shaper.problems.raise_any()
    chapters = tuple(_chapter(each, places, ("chapters", index)) for index, each in enumerate(file.chapters))
    translations = {language_code(each): _translations(file, each, places) for each in file.translations}
    language = language_code(file.language)
    return Deck(file.name or name, tuple(cards), tuple(fixed), marks, chapters, language, translations)


def _marks(file: DeckFile, shaper: Shaper) -> DeckMarks:
    places = shaper.places
    emblem = None
    cover = None
    with shaper.problems.gathering():
        emblem = read_art(file.emblem, places.of_value("emblem"), shaper.reading)
    with shaper.problems.gathering():
        cover = read_art(file.cover, places.of_value("cover"), shaper.reading, COVER_PIXELS)
    return DeckMarks(
        title=places.phrase(file.title, "title") or places.phrase(file.name, "name"),
        color=places.phrase(file.color, "color"),
        emblem=emblem,
        author=places.phrase(file.author, "author"),
        version=places.phrase(file.version, "version"),
        introduction=places.phrase(file.introduction, "introduction"),
        cover=cover,
    )


def _translations(file: DeckFile, language: str, places: SourceMap) -> dict[str, Phrase]:
    texts = file.translations[language]
    return {key_of(key): places.phrase(text, "translations", language, key) for key, text in texts.items()}


def _chapter(chapter: Chapter, places: SourceMap, key: KeyPath) -> DraftChapter:
    entries = list(enumerate(chapter.puzzles))
    return DraftChapter(
        name=places.phrase(chapter.name, *key, "name"),
        story=places.phrase(chapter.story, *key, "story"),
        puzzles=tuple(places.phrase(each.puzzle, *key, "puzzles", index) for index, each in entries),
        stories=tuple(places.phrase(each.story, *key, "puzzles", index) for index, each in entries),
    )


def _check_counts(file: DeckFile, places: SourceMap) -> None:
    place = places.of_key("cards")
    if not file.cards:
        raise refuse("The deck has no cards.", "List them under 'cards'. 'printkit criteria new' shows how.", place)
    for cards, noun, most in (
        (file.cards, "criteria cards", limits.CARD_NUMBER),
        (file.verification_cards, "Verification cards", limits.VERIFICATION_CARDS),
    ):
        if len(cards) > most:
            raise refuse(f"The deck has {len(cards)} {noun}, and the limit is {most}.", "Make two decks of it.", place)


def _names(file: DeckFile, places: SourceMap) -> Names:
    """Parses the deck's named expressions. Each may use those above it."""
    if len(file.names) > limits.NAMES:
        raise refuse(f"A deck may name {limits.NAMES} expressions.", "Use fewer.", places.of_key("names"))
    names: dict[str, Node] = {}
    for name, typed in file.names.items():
        with located(places.of_value("names", name)):
            names[name] = parse_named(name, typed, names)
    return names


@dataclass(frozen=True)
class _Drafter:
    """Drafts the entries of one deck. Each `key` is the path of an entry in the file."""

    places: SourceMap
    names: Names
    reading: Reading
    has_stock_pictures: bool

    def picture(self, typed: str, key: KeyPath) -> Art | None:
        return read_art(typed, self.places.of_value(*key), self.reading)

    def fixed_card(self, entry: FixedEntry, key: KeyPath) -> VerificationCard:
        place = self.places.of_value(*key, "rule")
        if not is_otherwise(entry.rule):
            with located(place):
                return VerificationCard(entry.numbers, parse_rule(entry.rule, self.names), place)
        if not re.fullmatch("[0-9a-f]{1,32}", entry.truth):
            remedy = "Add 'truth', with the table that 'criteria list --json' gives."
            raise refuse("Away from its card, 'otherwise' means nothing.", remedy, place)
        return VerificationCard(entry.numbers, otherwise(int(entry.truth, 16) & EVERY_CODE), place)

    def card(self, entry: CardEntry, key: KeyPath) -> DraftCard:
        problems = Problems()
        options: list[DraftOption] = []
        for index, option in enumerate(entry.options[: limits.OPTIONS + 1]):
            with problems.gathering():
                options += self._options(option, entry.show, (*key, "options", index))
        problems.raise_any()
        options = _with_otherwise(options)
        _check_examples(options)
        place = self.places.of_key(*key, "number")
        _check_options(entry.number, options, place)
        level = entry.level or ("hard" if overlap(each.rule.table for each in options) else "standard")
        title = self.places.phrase(entry.title, *key, "title")
        check_placeholders(title, ICON_NAMES)
        picture = self.picture(entry.picture, (*key, "picture"))
        is_plain = not picture and (is_no_picture(entry.picture) or not self.has_stock_pictures)
        return DraftCard(entry.number, title, level, tuple(options), place, picture, is_plain)

    def _rules(self, entry: OptionEntry, key: KeyPath) -> list[list[Rule]]:
        """Parses an entry into groups of rules: one for `rule` or `each`, and three for `compare`."""
        forms = {"rule": entry.rule, "each": entry.each, "compare": entry.compare}
        given = [form for form, typed in forms.items() if typed]
        if len(given) != 1:
            message = "An option needs exactly one of 'rule', 'each' and 'compare'."
            raise refuse(message, "Start each option with '- '.", self.places.of_key(*key))
        if is_otherwise(entry.rule):
            return [[otherwise(0)]]  # until the card's other options are known
        place = self.places.of_value(*key, given[0])
        with located(place):
            if entry.compare:
                groups = parse_compare(entry.compare, self.names)
            elif entry.each:
                groups = [parse_each(entry.each, self.names)]
            else:
                groups = [[parse_rule(entry.rule, self.names)]]
        return groups

    def _options(self, entry: OptionEntry, face: Face | None, key: KeyPath) -> list[DraftOption]:
        place = self.places.of_key(*key)
        groups = self._rules(entry, key)
        rules = [rule for group in groups for rule in group]
        shows_words = (entry.show or face) == "words"
        if shows_words and not entry.text:
            raise refuse(
                "This option is to show its words, and has none.", "Give it a 'text', or 'show: formula'.", place
            )
        picture = self.picture(entry.picture, (*key, "picture"))
        if len(entry.text) not in (0, 1, len(groups), len(rules)):
            message = f"This line makes {len(rules)} options and has {len(entry.text)} texts."
            raise refuse(message, "Give one text for each.", place)
        if entry.verification and len(rules) > 1:
            raise refuse(
                "One Verification card can't serve several options.", "Write each as a 'rule' of its own.", place
            )
        examples = tuple(
            Example(code, should_pass, self.places.of_key(*key, name))
            for name, should_pass, codes in (("passes", True, entry.passes), ("fails", False, entry.fails))
            for code in codes
        )
        if examples and len(rules) > 1:
            message = f"This line makes {len(rules)} options, and listed codes can speak of just one."
            raise refuse(message, "Write each as a 'rule' of its own.", examples[0].place)
        texts = [self.places.phrase(text, *key, "text", index) for index, text in enumerate(entry.text)] or [Phrase()]
        for text in texts:
            check_placeholders(text, (*ICON_NAMES, *(["digit"] if rules[0].digit else [])))
        rules_to_a_text = len(rules) // len(texts)
        return [
            DraftOption(
                rule, texts[index // rules_to_a_text], entry.verification, place, shows_words, picture, examples
            )
            for index, rule in enumerate(rules)
        ]


def _with_otherwise(options: list[DraftOption]) -> list[DraftOption]:
    rules = with_otherwise_settled([each.rule for each in options])
    settled = [replace(each, rule=rule) for each, rule in zip(options, rules)]
    rest = [each for each in settled if each.rule.is_otherwise]
    if len(rest) > 1:
        raise refuse("A card can have only one 'otherwise'.", "Remove this one.", rest[1].place)
    if rest and not rest[0].rule.table:
        raise refuse("The other options leave no code for 'otherwise'.", "Remove it.", rest[0].place)
    return settled


def _check_examples(options: list[DraftOption]) -> None:
    problems = Problems()
    for option in options:
        for code, should_pass, place in option.examples:
            if bool(option.rule.table >> code & 1) != should_pass:
                does, listed = ("fails", "passes") if should_pass else ("passes", "fails")
                message = f"{code_name(code)} {does} '{option.rule}', and is listed under '{listed}'."
                problems.add(message, "Mend the rule, or the list.", place)
    problems.raise_any()


def _check_options(number: int, options: list[DraftOption], place: Location | None) -> None:
    problems = Problems()
    if not 2 <= len(options) <= limits.OPTIONS:
        found = counted(len(options), "option") if len(options) < 2 else f"more than {limits.OPTIONS} options"
        problems.add(f"Card {number} has {found}.", f"A card has 2 to {limits.OPTIONS}.", place)
    first: dict[Table, DraftOption] = {}
    for draft in options:
        twin = first.setdefault(draft.rule.table, draft)
        if twin is not draft:
            problems.add(f"'{draft.rule}' passes the same codes as '{twin.rule}'.", "Keep one of them.", draft.place)
    problems.raise_any()


# Packs


def _holds_a_kit(data: bytes, name: Path) -> bool:
    return any(path.name == "manifest.json" for path in unpacked(data, Location(str(name))))


def _opened_pack(data: bytes, name: Path) -> DeckArchive:
    """Returns the deck in a zip. It may lie in a folder there, beside the hidden files that a Mac adds."""
    place = Location(str(name))
    if _holds_a_kit(data, name):
        raise refuse(
            "This zip holds a kit, where a deck belongs.", "'printkit criteria pack' writes a deck's zip.", place
        )
    files = {path: each for path, each in unpacked(data, place).items() if not path.name.startswith(".")}
    decks = [path for path in files if path.suffix.lower() in _DECK_ENDINGS]
    if len(decks) != 1:
        remedy = "Make the zip with 'printkit criteria pack', or unpack it and name the deck."
        raise refuse(f"{len(decks)} of the files in this zip could be a deck.", remedy, place)
    folder = PurePosixPath(name.name)  # so that a mistake's place names the zip too
    return DeckArchive(str(folder / decks[0]), {str(folder / path): each for path, each in files.items()})


def files_to_pack(deck: Path, pictures: Sequence[Path]) -> dict[str, bytes]:
    """Returns the files by their names in the pack. A picture from outside the deck's folder goes by its name alone."""
    name = deck.name if deck.suffix.lower() in _DECK_ENDINGS else f"{deck.name.split('.')[0]}.yaml"
    files = {name: read_bytes(deck, most=limits.WORKBOOK_BYTES)}
    for picture in pictures:
        path = Path(os.path.normpath(picture.absolute()))
        folder = Path(os.path.normpath(deck.absolute().parent))
        is_inside = path.is_relative_to(folder)
        data = read_bytes(picture, most=limits.PICTURE_BYTES)
        if files.setdefault(path.relative_to(folder).as_posix() if is_inside else path.name, data) != data:
            raise refuse(f"Two of the pictures are named {path.name}.", "Rename one.", Location(str(deck)))
    return files
