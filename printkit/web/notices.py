"""This module tells what the setup page's answers cost, where their reader wouldn't expect it."""

from collections.abc import Callable, Iterator

from printkit.design.lookup.grid import CardGrid
from printkit.layout.kinds.kind import OwnedKit
from printkit.layout.kinds.retail import MODEL_NOTE
from printkit.layout.loader import load_project
from printkit.layout.settings.layout import Layout
from printkit.spelling import counted
from printkit.web.questions import Answers

_MANY_MORE = 1.25
# Each answer that may take many more sheets, with the one to compare it with and the words for it.
_COSTLY = {
    ("sides", "fold"): ("manual", "Folding and gluing"),
    ("trim", "true"): ("false", "Trimming by this machine"),
}


def about_the_kit(kit: OwnedKit) -> str:
    holdings = kit.holdings
    cards = holdings.cards
    facts = [
        counted(len(cards.cards), "criteria card"),
        counted(len(cards.verification_cards), "Verification card"),
        *([f"{counted(holdings.punch_sets, 'set')} of punch cards"] if holdings.punch_sets else []),
        *([counted(len(holdings.puzzles), "puzzle")] if holdings.puzzles else []),
    ]
    key = f" Your cards bear the key {CardGrid(kit.stored.manifest.layout).key}." if kit.kind.grid == "own" else ""
    return f"You have {', '.join(facts)}.{key}"


def notices_for_an_owner(answers: Answers, kit: OwnedKit) -> Iterator[str]:
    if kit.kind.grid == "retail":
        yield MODEL_NOTE
    elif answers["ruler"] != "100" and answers["job"] in ("rest", "spares", "punch", "deck"):
        yield (
            f"The new cards will come out at their true size. If yours were printed with a {answers['ruler']} mm "
            "ruler too, the two won't stack: put 100 back to match them."
        )
    if answers["job"] == "rest" and answers["sets"] == "0":
        yield f"This has no punch cards, so you will still have {counted(kit.holdings.punch_sets, 'set')}."


def notices_of_size(layout: Layout) -> Iterator[str]:
    usual = load_project("starter").layout.card.size
    if layout.card.size != usual:
        yield (
            f"With a cutter, the whole box has cards of {_size(layout.card.size)}. Every other choice here has "
            f"{_size(usual)}, and the two sizes don't stack."
        )


def notices_of_sheets(answers: Answers, sheets_for: Callable[[Answers], int]) -> Iterator[str]:
    for (name, costly), (plain, doing) in _COSTLY.items():
        if answers.get(name) == costly:
            sheets = sheets_for(answers)
            otherwise = sheets_for({**answers, name: plain})
            if sheets >= otherwise * _MANY_MORE:
                yield f"{doing} takes {sheets} sheets instead of {otherwise}."


def _size(size: tuple[float, float]) -> str:
    return f"{size[0]:g} × {size[1]:g} mm"
