"""This module is the proof's own reading of layouts/presets/retail.yaml.

The code that draws reads the same file in another way, so a slip in either reading makes the proof fail.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
import yaml

from printkit import resources
from printkit.game.codes import Code, Digit
from printkit.layout.settings.parts import Retail
from printkit.verify.readers.frames import Floats

Edges = tuple[float, float, float, float]  # left, top, right and bottom, in millimeters from the card's corner
_CELLS_ACROSS = 12


@dataclass(frozen=True)
class RetailModel:
    side: float
    lines: Floats  # the middle of each column, and of each row
    hole: float
    cell_of: dict[Code, tuple[int, int]]  # its row and its column
    windows: dict[Digit, Edges]
    targets: dict[Digit, Edges]

    def hole_of(self, code: Code) -> Any:
        row, column = self.cell_of[code]
        return shapely.Point(self.lines[column], self.lines[row]).buffer(self.hole / 2, cap_style="square")


def read_retail_model(measured: Retail) -> RetailModel:
    data = yaml.safe_load((resources.PRESETS / "retail.yaml").read_bytes())
    pitch = measured.side / data["side"]
    if measured.columns:  # from the outer edge of the first printed cell to that of the last
        pitch = measured.columns / (_CELLS_ACROSS - 1 + data["cell"])
    first = (measured.side - (_CELLS_ACROSS - 1) * pitch) / 2

    def bounds(x: float, y: float, width: float, height: float) -> Edges:
        return first + x * pitch, first + y * pitch, first + (x + width) * pitch, first + (y + height) * pitch

    cell_of: dict[Code, tuple[int, int]] = {}
    for row, text in enumerate(data["cells"]):
        for column, name in enumerate(text.split()):
            if name.isdecimal():
                cell_of[tuple(map(int, name))] = row, column
    return RetailModel(
        side=measured.side,
        lines=first + pitch * np.arange(_CELLS_ACROSS, dtype=float),
        hole=data["hole"] * pitch,
        cell_of=cell_of,
        windows={digit: bounds(*each["window"]) for digit, each in data["targets"].items()},
        targets={digit: bounds(*each["target"]) for digit, each in data["targets"].items()},
    )
