"""What to do at the machine to trim printed sheets, with the values to type in."""

from collections.abc import Sequence

from printkit.layout.kits.manifest import Trim
from printkit.layout.reading.papers import CORNER_ARM, CORNER_LINE, title_of
from printkit.layout.settings.layout import Layout


def both_units(length: float) -> str:
    return f"{length:.2f} mm ({length / 25.4:.3f} in)"


def setup_steps(layout: Layout, trim: Trim) -> list[str]:
    """For every sheet alike."""
    paper = title_of(layout.paper)
    width, height = layout.paper_size
    match layout.profile.registration:
        case "corners":
            inset = trim.marks[0][0]
            return [
                f"Set the page size to {paper}, and turn on registration marks, "
                "of the type with one square and two corners.",
                f"Type in: length {both_units(CORNER_ARM)}, thickness {both_units(CORNER_LINE)}, "
                f"and on all four sides an inset of {both_units(inset)}.",
                f"From Inkscape, the marks start at {inset:g} mm from the left and the top, "
                f"and are {width - 2 * inset:g} mm apart across and {height - 2 * inset:g} mm down.",
                "Import the cut file at its own size, and check its position and size against those given with it. "
                "Don't print from that program: the PDF has the marks.",
                "Put the sheet on the mat with its marks up, and the square at the top left.",
            ]
        case "image":
            return [
                "Upload each PNG to Design Space as a Print Then Cut image, and erase nothing.",
                f"Set the page size to {paper}, and type in the width that is given with the image. Check the height.",
                "Print from Design Space at 100%, with bleed on. It adds its own marks. "
                "Don't print the PDFs of these parts.",
                "Fold by hand on the dashed lines: an image has no scores.",
            ]
        case "targets":
            places = " and ".join(f"({x:g}, {y:g})" for x, y in trim.marks)
            return [
                "Import the cut file, start from Absolute Coords, and turn off Output for the magenta targets.",
                f"Lay the sheet on the bed with its two targets up. They are at {places} mm from its top left corner.",
                "In Print and Cut, select each target, jog the laser to the printed one, "
                "and set it as the first or second.",
                "Align the output to the targets without scaling, and cut.",
            ]
        case _:
            return [
                "Cut the jig first. Load every cut file in the same place as the jig's: keep the page's origin, "
                "and if you turn one to fit the bed, turn all alike.",
                "Push each sheet into the top left corner of the jig, with its two targets up.",
                "A printer can place its image a millimeter off. On the first sheet, "
                "see that the machine points at the "
                "printed targets (magenta in a cut file, and not to be cut), and shift the job until it does.",
            ]


def _numbers(pages: Sequence[int]) -> str:
    if len(pages) > 2 and pages[-1] - pages[0] == len(pages) - 1:
        return f"{pages[0]} to {pages[-1]}"
    return ", ".join(map(str, pages))


def caption(trims: Sequence[Trim], pages_per_sheet: int) -> str:
    """Of one cut file."""
    sheets = sorted({(each.page - 1) // pages_per_sheet + 1 for each in trims})
    x, y, width, height = trims[0].box
    size = f"{both_units(width)} wide and {both_units(height)} high"
    if trims[0].image:
        return f"Each is {size}."
    serves = f"This one file cuts sheets {_numbers(sheets)}" if len(sheets) > 1 else f"It cuts sheet {sheets[0]}"
    return f"{serves}. Its cuts are {size}, at {both_units(x)} from the left and {both_units(y)} from the top."
