"""A jig is a frame that holds each printed sheet in one place, for a cutter that can't find marks."""

from printkit.drawing.contour import Box, Contour
from printkit.layout.kits.manifest import Trim
from printkit.layout.registration.targets import Targets, where_the_targets_are
from printkit.layout.registration.way import page_on_the_bed
from printkit.layout.settings.layout import Layout
from printkit.layout.steps import SCISSORS, Step

FRAME = 10.0  # of scrap, on every side of the opening
_ANCHOR = 1.5


class Jig(Targets):
    def reach(self, layout: Layout) -> Box:
        return page_on_the_bed(layout, max(2 * layout.cutter.margin, FRAME))

    def frame(self, layout: Layout) -> Box:
        return self.reach(layout)

    def jig_steps(self, layout: Layout) -> list[Step]:
        opening = self.frame(layout)
        width, height = layout.paper_size
        too_short = {"right": opening.width < width, "bottom": opening.height < height}
        in_the_way = " and ".join(side for side, is_short in too_short.items() if is_short)
        steps = [
            Step("The jig must not move until the last printed sheet is trimmed. Cut any boards before or after."),
            Step("Tape the scrap down along all its edges, in the corner of the bed or the mat.", ("tape",)),
            Step(self._placing()),
            Step("Cut it, and take out the middle."),
        ]
        if in_the_way:
            text = f"The paper is larger than the machine's reach, so snip away the frame at the {in_the_way}."
            steps.append(Step(text, (SCISSORS,)))
        return steps

    def _placing(self) -> str:
        return (
            f"Load the jig's file. Its rectangle lies in its page's corner: move that corner {FRAME:g} mm in from "
            "the top and from the left of the scrap, and note the position."
        )

    def _loading(self) -> str:
        return (
            "Load the sheet's cut file with its page just where the jig's page was. "
            "If you turned the jig to fit the bed, turn every file alike."
        )

    def steps(self, layout: Layout, trim: Trim) -> list[str]:
        return [
            self._loading(),
            "Push the sheet into the top left corner of the jig, with its two printed targets up.",
            "A printer can place its image a millimeter off, so point the machine at the targets before the first "
            f"cut. {where_the_targets_are(trim)} If it misses them, shift every job by that much.",
        ]


class AnchoredJig(Jig):
    """Inkcut ignores the page, and places a job by its bounds. So every file gets the bounds of the jig."""

    def anchors(self, layout: Layout) -> tuple[Contour, ...]:
        right, bottom = self.frame(layout).size
        return (
            Contour.through(((0, 0), (_ANCHOR, 0), (0, _ANCHOR))),
            Contour.through(((right, bottom), (right - _ANCHOR, bottom), (right, bottom - _ANCHOR))),
        )

    def _placing(self) -> str:
        return (
            f"Open the jig's file. Under Material, set the Plot Margins to {FRAME:g} mm, leave “Shift to origin” on, "
            "and leave both “Align center” boxes off."
        )

    def _loading(self) -> str:
        return (
            "Open the sheet's cut file with the jig's settings and origin. Keep its two tiny corner cuts: "
            "they make it land where the jig did."
        )
