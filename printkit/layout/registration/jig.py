"""A jig is a frame that holds each printed sheet in one place, for a cutter that can't find marks."""

from printkit.drawing.contour import Box
from printkit.layout.kits.manifest import Trim
from printkit.layout.registration.targets import Targets
from printkit.layout.registration.way import reach
from printkit.layout.settings.layout import Layout


class Jig(Targets):
    def frame(self, layout: Layout) -> Box:
        return reach(layout)

    def steps(self, layout: Layout, trim: Trim) -> list[str]:
        return [
            "Cut the jig first. Load every cut file in the same place as the jig's: keep the page's origin, "
            "and if you turn one to fit the bed, turn all alike.",
            "Push each sheet into the top left corner of the jig, with its two targets up.",
            "A printer can place its image a millimeter off. On the first sheet, see that the machine points at the "
            "printed targets (magenta in a cut file, and not to be cut), and shift the job until it does.",
        ]
