"""A start is what a build takes over from kits that exist, before the user's own keys apply."""

from collections.abc import Sequence
from dataclasses import dataclass

from printkit import resources
from printkit.layout.decks.deck_files import load_deck
from printkit.layout.decks.drafts import Deck
from printkit.layout.decks.recorded import restore_deck
from printkit.layout.kinds.choice import kind_of
from printkit.layout.kinds.inheritance import WORDS, inherited_settings
from printkit.layout.kinds.kind import KitKind
from printkit.layout.kits.stored import StoredKit
from printkit.layout.reading.shaper import PlainData
from printkit.layout.reading.source import Reading
from printkit.layout.settings.layout import Layout


@dataclass(frozen=True)
class Start:
    kind: KitKind
    settings: PlainData
    kits: Sequence[StoredKit]  # which hold the fonts that the settings name
    decks: Sequence[Deck] = ()
    unwanted: frozenset[int] = frozenset()  # criteria cards of those decks that the kit doesn't print


def start_again(kit: StoredKit, typed: PlainData) -> Start:
    """Returns all that a kit has recorded, but for the words or the decks if the user has typed others."""
    manifest = kit.manifest
    kind = kind_of(kit)
    has_new_words = "language" in typed
    names = [name for name in Layout.model_fields if not (has_new_words and name in WORDS)]
    settings = inherited_settings(manifest.layout, names)
    if "decks" in typed:
        return Start(kind, settings, [kit])
    decks = [restore_deck(each) for each in manifest.layout.decks]
    if has_new_words:
        decks = [_untranslated(deck) for deck in decks]
    unwanted = kind.holdings.known.by_number.keys() - manifest.printed.by_number.keys()
    return Start(kind, settings, [kit], decks, frozenset(unwanted | kind.borrowed(manifest)))


def _untranslated(recorded: Deck) -> Deck:
    """Returns the built-in deck that has these very cards, if any. A kit records its cards in its own language."""
    decks = (load_deck(resources.DECKS / f"{name}.yaml", Reading()) for name in resources.names_in(resources.DECKS))
    return next((deck for deck in decks if _meanings(deck) == _meanings(recorded)), recorded)


def _meanings(deck: Deck) -> object:
    return deck.name, [(card.number, [option.rule.table for option in card.options]) for card in deck.cards]
