"""This module settles which cards the criteria and puzzle functions go by: a layout's, or those that a kit holds."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from printkit.errors import InputError, Problem, refuse
from printkit.game.cards import Catalog
from printkit.layout.catalogs import load_cards, load_kit
from printkit.layout.decks.deck_files import DeckSource
from printkit.layout.kinds.holdings import Holdings
from printkit.layout.kinds.kind import OwnedKit
from printkit.layout.kits.stored import KitName, is_a_kit, path_of_kit
from printkit.lineup import Lineup
from printkit.puzzles import ids
from printkit.puzzles.puzzle import FaceUp, Puzzle
from printkit.spelling import counted, plain

Warn = Callable[[Problem], None] | None
_CARDS_NAMED = 6


class CardsInPlay:
    """A `kit` limits play to the cards that its owner has. Without one, `warn` hears what the kit at hand lacks."""

    def __init__(self, layout: DeckSource, kit: KitName, warn: Warn = None) -> None:
        if kit is not None and layout != "default":
            raise refuse("Both a layout and a kit are named, and each has its own cards.", "Keep one of the two.")
        self.source = load_cards(layout) if kit is None else load_kit(kit)
        self._limit = self.source if kit is not None and isinstance(self.source, OwnedKit) else None
        self._warn = warn

    @property
    def known(self) -> Catalog:
        """Returns every card that has a number, printed or not."""
        return self.source.stored.manifest.catalog if isinstance(self.source, OwnedKit) else self.source.catalog

    @property
    def listed(self) -> Catalog:
        return self._limit.holdings.cards if self._limit else self.known

    @property
    def holdings(self) -> Holdings:
        """Returns what there is to deal from, and the puzzles that the players have already."""
        if isinstance(self.source, OwnedKit):
            return self.source.holdings
        cards = Lineup(self.source).owned if self.source.layout.booklet.only_its_cards else self.source.catalog
        return Holdings(self.source.catalog, cards)

    def puzzle(self, typed: str | int) -> Puzzle:
        """Returns the puzzle that has this id, or this number in a kit's booklets."""
        number = re.fullmatch(r" *#? *([0-9]{1,4})\.? *", plain(str(typed)))
        if not number:
            return ids.decode(str(typed), self.known)
        kit = self.source if isinstance(self.source, OwnedKit) else load_kit(None)
        return ids.decode(self._id_in(kit, int(number[1])), kit.holdings.known)

    def _id_in(self, kit: OwnedKit, number: int) -> str:
        found = [each for each in kit.holdings.puzzles if each.number == number]
        if not found:
            last = kit.holdings.last_puzzle
            remedy = f"Give a number from 1 to {last}, or the puzzle's id." if last else "Give the puzzle's id."
            raise refuse(f"No booklet of {kit.stored} has a puzzle {number}.", remedy)
        if len(found) > 1:
            remedy = f"Give its id: {found[0].id} in the earlier booklet, or {found[-1].id} in the later one."
            raise refuse(f"Two of your booklets have a puzzle {number}.", remedy)
        return found[0].id

    def check(self, puzzles: Iterable[FaceUp], numbers: Iterable[int]) -> None:
        """Refuses cards that the named kit lacks. With no kit named, it only warns of those that the kit at hand lacks.

        `numbers` are those of the Verification cards.
        """
        criteria = {card.number for face_up in puzzles for cards in face_up for card in cards}
        if self._limit and (lacking := _lacking(self._limit.holdings.cards, criteria, numbers)):
            remedy = "'printkit build top-up' makes all that a kit lacks, and 'printkit reprint' single cards."
            raise refuse(f"This can't be played with {self._limit.stored}, which lacks {lacking}.", remedy)
        if self._limit or not self._warn:
            return
        with suppress(InputError):  # a kit that the user hasn't named is no reason to stop
            kit = self.source if isinstance(self.source, OwnedKit) else _kit_at_hand()
            if kit and (lacking := _lacking(kit.holdings.cards, criteria, numbers)):
                remedy = f'To go by the cards that it has, add --kit "{kit.stored.home}".'
                self._warn(Problem(f"This goes beyond {kit.stored}, which lacks {lacking}.", remedy))


def _kit_at_hand() -> OwnedKit | None:
    return load_kit(None) if is_a_kit(path_of_kit(None)) else None


def _lacking(owned: Catalog, criteria: Iterable[int], numbers: Iterable[int]) -> str:
    lacking = {
        "criteria card": sorted(set(criteria) - owned.by_number.keys()),
        "Verification card": sorted(set(numbers) - owned.by_verification_number.keys()),
    }
    return " and ".join(_named(noun, cards) for noun, cards in lacking.items() if cards)


def _named(noun: str, cards: list[int]) -> str:
    more = ", ..." if len(cards) > _CARDS_NAMED else ""
    return f"{counted(len(cards), noun)} ({', '.join(map(str, cards[:_CARDS_NAMED]))}{more})"
