"""A whole box needs nothing else to be played."""

from collections.abc import Iterator
from pathlib import Path

from printkit.game.cards import Catalog
from printkit.layout.kinds.holdings import Holdings
from printkit.layout.kinds.kind import Additions, KitKind, Purpose
from printkit.layout.kits.manifest import Manifest
from printkit.layout.reading.shaper import PlainData
from printkit.layout.settings.layout import Layout, Objection
from printkit.messages import said


class WholeBox(KitKind):
    stands_alone = True

    @property
    def noun(self) -> str:
        return said("your_kit")

    @property
    def holdings(self) -> Holdings:
        return Holdings()

    def booklet_name(self, layout: Layout) -> str:
        return "name_starter" if layout.booklet.only_its_cards else "name_box"

    def has_part(self, name: str, purpose: Purpose, is_lacking: bool) -> bool:
        return True

    def inherited(self, keeps_language: bool) -> PlainData:
        return {}

    def recorded(self, home: Path) -> dict[str, object]:
        return {}

    def objections(self, layout: Layout, additions: Additions) -> Iterator[Objection]:
        if layout.retail.side or layout.retail.columns:
            message = "'retail' is for cards that fit a bought box."
            yield Objection(message, "Add 'expansion_of: retail', or remove it.", ("retail.side", "retail.columns"))

    def cards_of(self, manifest: Manifest) -> Catalog:
        return manifest.printed if manifest.layout.booklet.only_its_cards else manifest.catalog
