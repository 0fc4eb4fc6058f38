"""A step is one thing that a kit's maker does. It names what it takes, so that the shopping list follows from it."""

from dataclasses import dataclass

GLUE = "glue"
SCISSORS = "scissors or a paper trimmer"
SCORING_TOOL = "a scoring tool (an empty ballpoint will do)"
STAPLER = "a stapler"
STEEL_RULE = "a steel rule"


@dataclass(frozen=True)
class Step:
    text: str
    needs: tuple[str, ...] = ()
