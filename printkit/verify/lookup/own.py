"""This module stacks a kit's own punch cards, as its files would make them."""

from collections.abc import Mapping
from functools import reduce

from printkit.game.codes import CODE_COUNT
from printkit.layout.kits.manifest import MANIFEST
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.grids import Grids
from printkit.verify.lookup.margins import check_margins
from printkit.verify.lookup.numerals import check_numerals
from printkit.verify.lookup.punch_cards import Family, check_sets, families_of, joined
from printkit.verify.lookup.punched import PunchCards
from printkit.verify.lookup.stacks import Lattice, find_lattice, stack_all
from printkit.verify.lookup.viewers import MOST_OF_A_MARK, OwnViewer
from printkit.verify.plates import Plate
from printkit.verify.report import Defense, Report


class OwnPunchCards(PunchCards):
    """These are the punch cards that a kit makes. `plates` has those of each kit, with the whole box's first."""

    def __init__(self, plates: Mapping[KitFiles, list[Plate]]) -> None:
        self._box = next(iter(plates))
        own = {kit: families_of(kit, each) for kit, each in plates.items()}
        self.families = reduce(joined, own.values())
        check_sets(self._box, self.families)
        self.stacks = stack_all(self._box, self.families)
        self.holes = [(stack.code, stack.box) for stack in self.stacks]
        lattice = find_lattice(self._box, self.stacks)
        self._check_every_proposal(lattice)
        if lattice:
            self._check_numerals(own, grid_top=lattice.rows[0] - lattice.hole[1] / 2)
        if self.stacks:
            self.viewer = OwnViewer(lattice, self.stacks[0].size, self.stacks[0].silhouette)
        else:
            self.viewer = OwnViewer(lattice=None, size=None, silhouette=None)

    def _check_every_proposal(self, lattice: Lattice | None) -> None:
        box = self._box
        if "punch" in box.manifest.left_out:
            box.report.note("This folder has no full set of punch cards yet, so no grid was looked up.")
        elif lattice is None or len({stack.code for stack in self.stacks}) < CODE_COUNT:
            box.report.fail("some proposals can't be stacked at all.", box.prefix + MANIFEST)

    def _check_numerals(self, own: Mapping[KitFiles, list[Family]], grid_top: float) -> None:
        for kit, families in own.items():
            for family in (each for each in families if each.copies):
                stacked_with = next(whole for whole in self.families if family.copies[0] in whole.copies)
                check_numerals(kit, family, stacked_with, grid_top)

    def finish(self, grids: Grids) -> None:
        check_margins(self._box, self.stacks, grids)
        _record_defenses(self._box.report, grids)


def _record_defenses(report: Report, grids: Grids) -> None:
    """Lists what gives away a mirrored stack, which shows a clean mark of another proposal on a centered grid."""
    if report.mirrored is None:
        return
    holds: dict[Defense, bool] = {"stop-signs": not grids.unsigned, "offset": report.mirrored <= MOST_OF_A_MARK}
    on_the_cards = [name for name in holds if holds[name]]
    report.defenses = on_the_cards + report.defenses
    if not on_the_cards:
        report.note(
            f"{grids.unsigned} Verification cards have no stop signs, as in the first release, so a stack that lies "
            "face up under a face-down card shows a wrong mark. Always put the clipped corner on the colored one. "
            "Cards that are built or reprinted now have the signs, and fit the same punch cards."
        )
