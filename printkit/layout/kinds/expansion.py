"""An expansion adds the cards of some decks to a kit that is built already."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from printkit.game.labels import Kind
from printkit.layout.kinds.holdings import Holdings
from printkit.layout.kinds.inheritance import WORDS, inherited_settings
from printkit.layout.kinds.kind import Additions, GridName, KitKind, OwnedKit, Purpose
from printkit.layout.kits.manifest import BASE_COPY
from printkit.layout.language_codes import built_in_language
from printkit.layout.reading.shaper import PlainData
from printkit.layout.settings.layout import GEOMETRY, Layout, Objection
from printkit.messages import said

FOR_CUTTING = ("cutter", "materials", "profiles")
_FOR_CARDS = ("paper", "printer", "card", "grid", "punch", "retail", "colors", "mono_colors", "fonts", "look")


@dataclass(frozen=True)
class Expansion(KitKind):
    open_base: Callable[[], OwnedKit]  # called only when needed, since a reprint works without the base
    base_grid: GridName

    @property
    def grid(self) -> GridName:
        return self.base_grid

    @cached_property
    def base(self) -> OwnedKit:
        return self.open_base()

    @property
    def holdings(self) -> Holdings:
        return self.base.holdings

    def has_part(self, name: str, purpose: Purpose, is_lacking: bool) -> bool:
        return purpose is Purpose.CARDS or (purpose is Purpose.PREPARATION and self.grid == "retail")

    def inherited(self, keeps_language: bool) -> PlainData:
        cards = self.base.settings_of(Kind.VERIFICATION)
        names = [*_FOR_CARDS, "language"]
        if cards.cutter.print_then_cut:
            names += FOR_CUTTING
        if keeps_language and not built_in_language(cards.language):  # its file is not in the kit, but its words are
            names += WORDS
        criteria = self.base.settings_of(Kind.CRITERIA).criteria
        return inherited_settings(cards, names) | {"criteria": criteria.model_dump(mode="json")}

    def recorded(self, home: Path) -> dict[str, object]:
        if self.base.stored.is_packed:
            return {"expansion_of": BASE_COPY}
        target = self.base.stored.home.resolve()
        try:
            way = Path(os.path.relpath(target, home.resolve()))
        except ValueError:  # it is on another drive
            way = target
        return {"expansion_of": way.as_posix()}

    def objections(self, layout: Layout, additions: Additions) -> Iterator[Objection]:
        punched_with = self.base.settings_of(Kind.PUNCH)
        for name in GEOMETRY:
            if layout.value_of(name) != punched_with.value_of(name):
                message = f"{name} differs from the base kit's, so the cards wouldn't stack."
                yield Objection(message, "Remove this setting.", (name, "expansion_of"))
        yield from self._if_needless(layout, additions)

    def _if_needless(self, layout: Layout, additions: Additions) -> Iterator[Objection]:
        if not additions.criteria and not additions.other_news:
            yield Objection(said("error_no_news"), said("error_name_deck"), ("decks", "expansion_of"))
