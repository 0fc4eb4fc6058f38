"""A viewer knows where the punch cards leave their holes, and what a card must show besides its marks."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from printkit.game.codes import code_name
from printkit.layout.kits.manifest import Placement
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.marks import Marks
from printkit.verify.lookup.stacks import Lattice
from printkit.verify.lookup.stop_signs import unannounced
from printkit.verify.report import Report, most

MOST_OF_A_MARK = 0.25  # that a wrong way of stacking may show


@dataclass(frozen=True)
class Viewer(ABC):
    lattice: Lattice | None  # None if too few stacks work
    size: tuple[float, float] | None  # of a card

    @abstractmethod
    def check_face(self, kit: KitFiles, part: Placement, name: str, image: NDArray[np.uint8]) -> bool:
        """Checks what helps a player to lay the stack rightly, and tells whether the card has all of it."""

    @abstractmethod
    def check_wrong_ways(self, report: Report, marks: Marks, file: str, name: str) -> None:
        """Measures what a stack shows when it lies wrongly."""


@dataclass(frozen=True)
class OwnViewer(Viewer):
    """This viewer looks through the kit's own punch cards."""

    silhouette: Any  # of a stack, or None if there is none

    def check_face(self, kit: KitFiles, part: Placement, name: str, image: NDArray[np.uint8]) -> bool:
        missing = unannounced(image, self.silhouette, self.size) if self.size else []
        if missing and part.guard == "stop-signs":
            kit.report.fail(f"a stack that is {missing[0]} uncovers no stop sign on it.", kit.prefix + part.file, name)
        return not missing

    def check_wrong_ways(self, report: Report, marks: Marks, file: str, name: str) -> None:
        worst = int(marks.upside_down.argmax())
        shown = float(marks.upside_down[worst])
        report.mirrored = most(report.mirrored, float(marks.mirrored.max()))
        report.upside_down = most(report.upside_down, shown)
        if shown > MOST_OF_A_MARK:
            report.fail(f"upside down, it shows {shown:.0%} of this proposal's mark.", file, name, code_name(worst))
