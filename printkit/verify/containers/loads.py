"""This module counts what a kit's containers must hold, from the cards that it really has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from printkit.game.codes import DIGITS
from printkit.game.labels import Kind
from printkit.layout.kits.manifest import Placement
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.punched import PunchCards
from printkit.verify.lookup.stacks import Stack


class Pile(NamedTuple):
    """A pile holds the most punch cards that there are of one value."""

    cards: int
    thickness: float  # of one card


@dataclass(frozen=True)
class Loads:
    kit: KitFiles
    owned: Sequence[KitFiles]  # this kit, and those that it adds to
    punch_cards: PunchCards

    @property
    def card(self) -> tuple[float, float]:
        return self.punch_cards.viewer.size or self.kit.manifest.layout.card.size

    @property
    def stacks(self) -> list[Stack]:
        return self.punch_cards.stacks

    def _piles(self, holder: Placement) -> list[Pile]:
        """Returns a pile for each way of making punch cards. A container from the cutter holds the cutter's, if any."""
        by_hand = []
        by_machine = []
        for family in self.punch_cards.families:
            if not family.sets:
                continue
            count = max(Counter(plate.part.value for plate in family.sets).values())
            sample = family.sets[0]
            if sample.is_film:
                by_hand = [Pile(count, sample.made_with.punch_thickness)]
            elif sample.is_printed:
                by_hand = [Pile(count, sample.made_with.card_box.paper)]
            else:
                by_machine = [Pile(count, sample.made_with.punch_stock.thickness)]
        if by_machine and not self.kit.is_printed(holder.file):
            return by_machine
        return by_hand + by_machine

    def pile(self, holder: Placement) -> float:
        """Returns the thickness of all the punch cards of one value."""
        return max((count * thickness for count, thickness in self._piles(holder)), default=0)

    def stack(self, holder: Placement) -> float:
        return len(DIGITS) * max((thickness for _, thickness in self._piles(holder)), default=0)

    @property
    def verification_cards(self) -> float:
        """Returns the thickness of the Verification cards, with their dividers."""
        grids = ((kit, part) for kit in self.owned for part in kit.parts(Kind.VERIFICATION) if part.side == "grid")
        cards = [kit.manifest.settings_of(part.file) for kit, part in grids]
        inserts = (part for part in self.kit.parts(Kind.CARD_BOX) if part.piece == "divider")
        dividers = [self.kit.manifest.settings_of(part.file) for part in inserts]
        folded = [each for each in cards if each.printer.sides == "fold"]
        return sum(each.card_box.paper for each in (*cards, *folded, *dividers))

    @property
    def criteria_cards(self) -> tuple[float, tuple[float, float]]:
        """Returns the thickness of the criteria cards, and the size that holds any of them."""
        cards = [(kit, part) for kit in self.owned for part in kit.parts(Kind.CRITERIA)]
        widths, heights = zip((0.0, 0.0), *(kit.frame_of(part).size for kit, part in cards))
        pile = sum(kit.manifest.settings_of(part.file).card_box.paper for kit, part in cards)
        return pile, (max(widths), max(heights))
