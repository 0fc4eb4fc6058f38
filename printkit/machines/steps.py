"""One thing that a kit's maker does. It names what it takes, so that the shopping list follows from it."""

from dataclasses import dataclass

from printkit.text import AnyText, said

GLUE = said("tool_glue")
SCISSORS = said("tool_scissors")
SCORING_TOOL = said("tool_scoring")
STAPLER = said("tool_stapler")
STEEL_RULE = said("tool_rule")


@dataclass(frozen=True)
class Step:
    text: AnyText
    needs: tuple[AnyText, ...] = ()
