"""What the kit's containers must hold, counted from the cards that it really has."""

from collections import Counter
from dataclasses import dataclass

from printkit.game.codes import DIGITS
from printkit.game.labels import Kind
from printkit.layout.kits.manifest import Placement
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.punch_cards import Family
from printkit.verify.lookup.stacks import Stack


@dataclass(frozen=True)
class Loads:
    kit: KitFiles
    base: KitFiles
    card: tuple[float, float]
    families: list[Family]
    stacks: list[Stack]

    def _punch_cards(self, holder: Placement) -> list[tuple[int, float]]:
        """For each way of making them, the most cards of one value, and their thickness.

        A container from the cutter holds cards from the cutter, if there are any.
        """
        found = {}
        for sets in (family.sets for family in self.families if family.sets):
            made_with = sets[0].made_with
            is_printed = self.kit.is_printed(sets[0].part.file)
            thickness = made_with.card_box.paper if is_printed else made_with.punch_stock.thickness
            found[is_printed] = max(Counter(plate.part.value for plate in sets).values()), thickness
        return [found[False]] if False in found and not self.kit.is_printed(holder.file) else list(found.values())

    def pile(self, holder: Placement) -> float:
        """Of all the punch cards of one value."""
        return max((count * thickness for count, thickness in self._punch_cards(holder)), default=0)

    def stack(self, holder: Placement) -> float:
        return len(DIGITS) * max((thickness for _, thickness in self._punch_cards(holder)), default=0)

    @property
    def verification_cards(self) -> float:
        """With their dividers."""
        kits = dict.fromkeys((self.base, self.kit))
        grids = ((kit, part) for kit in kits for part in kit.parts(Kind.VERIFICATION) if part.side == "grid")
        cards = [kit.manifest.settings_of(part.file) for kit, part in grids]
        inserts = (part for part in self.kit.parts(Kind.CARD_BOX) if part.piece == "divider")
        dividers = [self.kit.manifest.settings_of(part.file) for part in inserts]
        folded = [each for each in cards if each.printer.sides == "fold"]
        return sum(each.card_box.paper for each in (*cards, *folded, *dividers))

    @property
    def criteria_cards(self) -> tuple[float, tuple[float, float]]:
        """Their pile, and the size that holds any of them."""
        cards = [(kit, part) for kit in dict.fromkeys((self.base, self.kit)) for part in kit.parts(Kind.CRITERIA)]
        widths, heights = zip((0.0, 0.0), *(kit.frame_of(part).size for kit, part in cards))
        pile = sum(kit.manifest.settings_of(part.file).card_box.paper for kit, part in cards)
        return pile, (max(widths), max(heights))
