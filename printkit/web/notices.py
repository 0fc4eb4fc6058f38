"""This module tells what the setup page's answers cost, where their reader wouldn't expect it."""

from collections.abc import Callable, Iterator

from printkit.design.lookup.grid import CardGrid
from printkit.layout.kinds.kind import OwnedKit
from printkit.layout.kinds.retail import MODEL_NOTE
from printkit.layout.loader import load_project
from printkit.layout.settings.layout import Layout
from printkit.messages import dimensions, joined, measured, said
from printkit.web.questions import Answers

_MANY_MORE = 1.25
# Each answer that may take many more sheets, with the one to compare it with and the words for it.
_COSTLY = {
    ("sides", "fold"): ("manual", "notice_folding"),
    ("trim", "true"): ("false", "notice_trimming"),
}


def about_the_kit(kit: OwnedKit) -> str:
    holdings = kit.holdings
    things = [
        said("count_criteria", count=len(holdings.cards.cards)),
        said("count_verification", count=len(holdings.cards.verification_cards)),
        said("count_sets", count=holdings.punch_sets) if holdings.punch_sets else "",
        said("count_puzzles", count=len(holdings.puzzles)) if holdings.puzzles else "",
    ]
    key = said("notice_key", key=CardGrid(kit.stored.manifest.layout).key) if kit.kind.grid == "own" else ""
    return joined((said("notice_owned", things=joined(things, ", ")), key))


def notices_for_an_owner(answers: Answers, kit: OwnedKit) -> Iterator[str]:
    if kit.kind.grid == "retail":
        yield MODEL_NOTE
    elif answers["ruler"] != "100" and answers["job"] in ("rest", "spares", "punch", "deck"):
        yield said("notice_ruler", length=measured(float(answers["ruler"])))
    if answers["job"] == "rest" and answers["sets"] == "0":
        yield said("notice_no_punch", sets=said("count_sets", count=kit.holdings.punch_sets))


def notices_of_size(layout: Layout) -> Iterator[str]:
    usual = load_project("starter").layout.card.size
    if layout.card.size != usual:
        yield said("notice_size", size=dimensions(layout.card.size), usual=dimensions(usual))


def notices_of_sheets(answers: Answers, sheets_for: Callable[[Answers], int]) -> Iterator[str]:
    for (name, costly), (plain, notice) in _COSTLY.items():
        if answers.get(name) == costly:
            sheets = sheets_for(answers)
            otherwise = sheets_for({**answers, name: plain})
            if sheets >= otherwise * _MANY_MORE:
                yield said(notice, sheets=said("count_sheets", count=sheets), otherwise=otherwise)
