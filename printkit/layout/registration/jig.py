"""A jig is a frame that holds each printed sheet in one place, for a cutter that can't find marks."""

from printkit.drawing.contour import Box, Contour
from printkit.layout.kits.manifest import Trim
from printkit.layout.registration.targets import Targets, where_the_targets_are
from printkit.layout.registration.way import page_on_the_bed
from printkit.layout.settings.layout import Layout
from printkit.layout.steps import SCISSORS, Step
from printkit.messages import all_of_these, measured, said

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
        too_short = {"jig_right": opening.width < width, "jig_bottom": opening.height < height}
        in_the_way = all_of_these(said(side) for side, is_short in too_short.items() if is_short)
        steps = [
            Step(said("jig_stays")),
            Step(said("jig_tape"), (said("tool_tape"),)),
            Step(self._placing()),
            Step(said("jig_cut")),
        ]
        if in_the_way:
            steps.append(Step(said("jig_snip", sides=in_the_way), (SCISSORS,)))
        return steps

    def _placing(self) -> str:
        return said("jig_place", frame=measured(FRAME))

    def _loading(self) -> str:
        return said("jig_load")

    def steps(self, layout: Layout, trim: Trim) -> list[str]:
        return [
            self._loading(),
            said("jig_push"),
            said("jig_point", where=where_the_targets_are(trim)),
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
        return said("inkcut_place", frame=measured(FRAME))

    def _loading(self) -> str:
        return said("inkcut_load")
