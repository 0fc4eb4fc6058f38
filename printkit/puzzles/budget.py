"""This module deals a booklet that needs only so many cards."""

from collections import Counter
from contextlib import suppress

from printkit.chance import Chance
from printkit.game.cards import Catalog, CriteriaCard
from printkit.game.codes import LEVELS, Level
from printkit.progress import Progress
from printkit.puzzles.collection import Collection, OffCourse, Order, deal_collection

_HANDS = 30
_SHARES: dict[Level, float] = {"easy": 0.56, "standard": 0.13, "hard": 0.31}
_WHIM = 8  # Verification cards that a card may cost more than another, and still be picked first


def deal_within(catalog: Catalog, order: Order, criteria: int, verification: int, progress: Progress) -> Collection:
    """Tries one hand of cards after another, until one gives every difficulty and every answer that is wanted."""
    if len(catalog.cards) <= criteria and len(catalog.verification_cards) <= verification:
        return deal_collection(catalog, order, progress)
    # Most hands fail, at a cost. With the second name, the starter's own seed meets a good one early.
    chance = Chance("budget" if order.answers_per_card == 1 else "varied budget", order.seed)
    for _ in range(_HANDS * order.answers_per_card):
        with suppress(OffCourse):
            return deal_collection(_hand(catalog, order, criteria, verification, chance), order, progress, strict=True)
    # The nearest difficulties must do now. The answers need not give way, since about one hand in three has them.
    for _ in range(_HANDS if order.answers_per_card > 1 else 1):
        collection = deal_collection(_hand(catalog, order, criteria, verification, chance), order, progress)
        if not collection.shortfalls:
            break
    return collection


def _hand(catalog: Catalog, order: Order, criteria: int, verification: int, chance: Chance) -> Catalog:
    """Picks cards of each level that share their Verification cards, so that most of their options can be dealt."""
    top = max((index for index, level in enumerate(LEVELS) if order.counts[level]), default=0)
    spare = [card for card in catalog.cards if LEVELS.index(card.level) <= top or card.number in order.featured]
    hand: list[CriteriaCard] = []
    needed: Counter[int] = Counter()

    def cost(card: CriteriaCard) -> tuple[bool, float, float]:
        plenty = (sum(each.level == card.level for each in hand) + 0.5) / _SHARES[card.level]
        is_wanted = card.number in order.featured and 2 * len(hand) < criteria
        return not is_wanted, plenty, len(card.verification_numbers - needed.keys()) + _WHIM * chance.fraction()

    while spare and len(hand) < criteria:
        hand.append(min(spare, key=cost))
        spare.remove(hand[-1])
        needed.update(sorted(hand[-1].verification_numbers))
    most_shared = sorted(chance.shuffled(needed), key=lambda number: -needed[number])
    kept = set(most_shared[:verification])
    is_varied = order.answers_per_card > 1
    usable = [card for card in hand if not is_varied or len(card.verification_numbers & kept) >= order.answers_per_card]
    return catalog.limited_to({card.number for card in usable}, kept)
