"""A retail expansion adds cards to a bought box, which has the standard deck and no files."""

from dataclasses import dataclass
from pathlib import Path

from printkit.game.cards import Catalog
from printkit.layout.kinds.holdings import Holdings
from printkit.layout.kinds.kind import GridName, KitKind, Purpose
from printkit.layout.reading.shaper import PlainData
from printkit.messages import said

RETAIL = "retail"
MODEL_NOTE = said("fact_model")


@dataclass(frozen=True)
class RetailExpansion(KitKind):
    bought: Catalog

    @property
    def grid(self) -> GridName:
        return "retail"

    @property
    def holdings(self) -> Holdings:
        return Holdings(known=self.bought, cards=self.bought)

    def has_part(self, name: str, purpose: Purpose, is_lacking: bool) -> bool:
        return purpose is not Purpose.EQUIPMENT

    def inherited(self, keeps_language: bool) -> PlainData:
        return {"criteria": {"size": ["88mm", "57mm"]}}

    def recorded(self, home: Path) -> dict[str, object]:
        return {"expansion_of": RETAIL}
