"""A top-up adds all the cards and parts that a kit lacks. A refill adds more of one thing that it has."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from printkit.game.cards import Catalog, CriteriaCard, VerificationCard
from printkit.game.labels import Kind
from printkit.layout.kinds.expansion import FOR_CUTTING, Expansion
from printkit.layout.kinds.inheritance import inherited_settings
from printkit.layout.kinds.kind import Additions, Purpose
from printkit.layout.reading.shaper import PlainData, merge
from printkit.layout.settings.layout import Consumable, Layout, Objection
from printkit.messages import said

_FOR_EQUIPMENT = ("punch", *FOR_CUTTING, "tile", "tray", "cradle", "card_box", "aid", "markers")
_PARTS: dict[Consumable, tuple[str, ...]] = {
    "puzzles": ("booklet",),
    "punch-cards": ("punch", "jig"),
    "note-sheets": ("note-sheet",),
}


class _WithEquipment(Expansion):
    needs_decks = False

    def inherited(self, keeps_language: bool) -> PlainData:
        """Adds the settings of the punch cards, since new parts must suit the same machines and hold the same cards."""
        punched_with = self.base.settings_of(Kind.PUNCH)
        return super().inherited(keeps_language) | inherited_settings(punched_with, _FOR_EQUIPMENT)


class TopUp(_WithEquipment):
    @property
    def noun(self) -> str:
        return said("your_top_up")

    def booklet_name(self, layout: Layout) -> str:
        return "name_top_up"

    def has_part(self, name: str, purpose: Purpose, is_lacking: bool) -> bool:
        return purpose is Purpose.CARDS or (is_lacking and self.grid == "own")

    def recorded(self, home: Path) -> dict[str, object]:
        return super().recorded(home) | {"top_up": True}

    def _if_needless(self, layout: Layout, additions: Additions) -> Iterator[Objection]:
        if not any(additions):
            message = said("error_complete", kit=self.base.stored.home.resolve().name)
            yield Objection(message, said("error_more"), ("top_up",))

    def new_criteria(self, catalog: Catalog, asked_for: Container[int]) -> list[CriteriaCard]:
        return super().new_criteria(catalog, asked_for=catalog.by_number)

    def new_verification(self, catalog: Catalog, criteria: Iterable[CriteriaCard]) -> list[VerificationCard]:
        return self._lacking(catalog)


@dataclass(frozen=True)
class Refill(_WithEquipment):
    more: Consumable

    @property
    def noun(self) -> str:
        return said(f"your_{self.more.replace('-', '_')}")

    def booklet_name(self, layout: Layout) -> str:
        return "name_more"

    def has_part(self, name: str, purpose: Purpose, is_lacking: bool) -> bool:
        return name in _PARTS[self.more]

    def inherited(self, keeps_language: bool) -> PlainData:
        """Raises `punch.sets` by one if punch cards are wanted. That setting counts the owner's sets too."""
        sets = self.holdings.punch_sets + (self.more == "punch-cards")
        notes = inherited_settings(self.base.settings_of("note-sheet"), ["notes"])
        return merge(super().inherited(keeps_language) | notes, {"punch": {"sets": max(sets, 1)}})

    def recorded(self, home: Path) -> dict[str, object]:
        return super().recorded(home) | {"more": self.more}

    def _if_needless(self, layout: Layout, additions: Additions) -> Iterator[Objection]:
        if self.more != "punch-cards":
            return
        had = self.holdings.punch_sets
        if self.grid == "retail":
            message = "printkit makes no punch cards for a bought box, since it has only a model of them."
            yield Objection(message, "Ask the publisher for spares.", ("more",))
        elif layout.punch.sets <= had:
            message = f"punch.sets counts the sets that you have too, and you have {had}."
            yield Objection(message, f"For one more, write {had + 1}.", ("punch.sets",))

    def new_criteria(self, catalog: Catalog, asked_for: Container[int]) -> list[CriteriaCard]:
        return []

    def new_verification(self, catalog: Catalog, criteria: Iterable[CriteriaCard]) -> list[VerificationCard]:
        return []
