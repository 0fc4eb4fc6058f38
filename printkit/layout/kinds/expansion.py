"""An expansion adds the cards of some decks to a kit that is built already. A top-up adds all that the kit lacks."""

import os
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from printkit import resources
from printkit.game.cards import Catalog, CriteriaCard, VerificationCard
from printkit.game.labels import Kind
from printkit.layout.kinds.kind import Additions, Holdings, KitKind, Purpose
from printkit.layout.kinds.whole_box import WholeBox
from printkit.layout.kits.manifest import Manifest, record_layout
from printkit.layout.kits.stored import StoredKit, font_files_of
from printkit.layout.languages import built_in_language
from printkit.layout.reading.shaper import PlainData
from printkit.layout.settings.layout import GEOMETRY, Layout, Objection

_FOR_CARDS = ("paper", "printer", "card", "grid", "punch", "colors", "mono_colors", "look")
_FOR_CUTTING = ("cutter", "materials", "profiles")
_FOR_EQUIPMENT = ("punch", *_FOR_CUTTING, "tile", "tray", "cradle", "card_box", "aid", "markers")


# A kit records its profiles. Older ones have these, whose registration put the cuts in the wrong place.
_WRONG_REGISTRATIONS = {"inkcut": "jig", "inkscape-silhouette": "corners", "ponoko": "jig"}


def _settings(layout: Layout, *names: str) -> PlainData:
    profiles = {
        name: profile
        for name, profile in layout.profiles.items()
        if _WRONG_REGISTRATIONS.get(name) != profile.registration
    }
    recorded = record_layout(layout.model_copy(update={"profiles": profiles}))
    return {name: recorded[name] for name in names}


@dataclass(frozen=True)
class Expansion(KitKind):
    open_base: Callable[[], StoredKit]  # called only when needed, since a reprint works without the base

    @cached_property
    def base(self) -> StoredKit:
        return self.open_base()

    @cached_property
    def holdings(self) -> Holdings:
        manifest = self.base.manifest
        return Holdings(
            known=manifest.catalog,
            cards=WholeBox().playable(manifest),
            puzzles=tuple(puzzle.numbers for puzzle in manifest.puzzles),
            parts=frozenset(document.job for document in manifest.documents.values()),
            punch_sets=manifest.settings_of_cards(Kind.PUNCH).punch.sets,
        )

    def has_part(self, purpose: Purpose, is_lacking: bool) -> bool:
        return purpose is Purpose.CARDS

    def inherited(self, keeps_language: bool) -> PlainData:
        cards = self.base.manifest.settings_of_cards(Kind.VERIFICATION)
        data = _settings(cards, *_FOR_CARDS)
        data |= _settings(self.base.manifest.settings_of_cards(Kind.CRITERIA), "criteria")
        data["fonts"] = {
            role: path.name if path.parent == resources.FONTS else f"{path.absolute()}{cards.fonts.which(role)}"
            for role, path in font_files_of(cards, self.base.home).items()
        }
        if cards.cutter.print_then_cut:
            data |= _settings(cards, *_FOR_CUTTING)
        if built_in_language(cards.language):
            data |= _settings(cards, "language")
        elif keeps_language:  # its file is not in the kit, but its words are
            data |= _settings(cards, "text", "captions")
        return data

    def recorded(self, home: Path) -> dict[str, object]:
        target = self.base.home.resolve()
        try:
            way = Path(os.path.relpath(target, home.resolve()))
        except ValueError:  # it is on another drive
            way = target
        return {"expansion_of": way.as_posix()}

    def objections(self, layout: Layout, additions: Additions) -> Iterator[Objection]:
        punched_with = self.base.manifest.settings_of_cards(Kind.PUNCH)
        for name in GEOMETRY:
            if layout.value_of(name) != punched_with.value_of(name):
                message = f"{name} differs from the base kit's, so the cards wouldn't stack."
                yield Objection(message, "Remove this setting.", (name, "expansion_of"))
        yield from self._if_needless(additions)

    def _if_needless(self, additions: Additions) -> Iterator[Objection]:
        if not additions.criteria:
            message = "The decks hold no card that the base kit lacks."
            yield Objection(message, "Name your deck: decks: [my-deck.yaml].", ("decks", "expansion_of"))

    def promised(self, manifest: Manifest) -> Iterable[VerificationCard]:
        if manifest.layout.booklet.only_its_cards or not self.base.manifest.layout.booklet.only_its_cards:
            return super().promised(manifest)
        cards = (manifest.catalog.by_number[card.number] for card in manifest.printed.cards)
        return dict.fromkeys(option.verification for card in cards for option in card.options if option.verification)


class TopUp(Expansion):
    needs_decks = False

    def has_part(self, purpose: Purpose, is_lacking: bool) -> bool:
        return purpose is Purpose.CARDS or is_lacking

    def inherited(self, keeps_language: bool) -> PlainData:
        """Adds the settings of the punch cards, since new parts must suit the same machines and hold the same cards."""
        punched_with = self.base.manifest.settings_of_cards(Kind.PUNCH)
        return super().inherited(keeps_language) | _settings(punched_with, *_FOR_EQUIPMENT)

    def recorded(self, home: Path) -> dict[str, object]:
        return super().recorded(home) | {"top_up": True}

    def _if_needless(self, additions: Additions) -> Iterator[Objection]:
        if not any(additions):
            message = f"The kit in {self.base.home} lacks nothing."
            yield Objection(message, "For more puzzles, run 'printkit puzzle new'.", ("expansion_of",))

    def new_criteria(self, catalog: Catalog, asked_for: Container[int]) -> list[CriteriaCard]:
        return super().new_criteria(catalog, asked_for=catalog.by_number)

    def new_verification(self, catalog: Catalog, criteria: Iterable[CriteriaCard]) -> list[VerificationCard]:
        return self._lacking(catalog)

    def promised(self, manifest: Manifest) -> Iterable[VerificationCard]:
        return KitKind.promised(self, manifest)
