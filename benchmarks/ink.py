"""How much ink a kit takes. Give it the folders of built kits."""

import sys
from pathlib import Path

import numpy as np
import pypdfium2

_A4 = 210 * 297
_PER_MM = 6


def coverage(pdf):
    """In A4 pages of one solid ink: the sum of cyan, magenta, yellow and black, with gray printed as black."""
    total = 0.0
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            red, green, blue = np.moveaxis(255 - page.render(scale=_PER_MM * 25.4 / 72).to_numpy()[..., :3], 2, 0)
            black = np.minimum(np.minimum(red, green), blue)
            total += sum(int(each.sum(dtype=np.int64)) for each in (red - black, green - black, blue - black, black))
    return total / 255 / _PER_MM**2 / _A4


def coverage_by_file(kit):
    return {path.name: coverage(path) for path in sorted(Path(kit, "print").glob("*.pdf"))}


if __name__ == "__main__":
    for folder in sys.argv[1:]:
        found = coverage_by_file(folder)
        print(
            f"{folder}: {sum(found.values()):.2f} pages",
            *(f"  {each:.2f} {name}" for name, each in found.items()),
            sep="\n",
        )
