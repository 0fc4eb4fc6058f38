"""This module draws the topics of the rules: a heading, with its paragraphs below."""

from collections.abc import Sequence

from printkit.design.style.toolkit import Toolkit
from printkit.drawing.contour import Box
from printkit.drawing.items import Drawing
from printkit.drawing.pieces import Piece
from printkit.errors import Phrase
from printkit.game.codes import MODES, Mode

_NUMBERED = ("rules_setup", "round", "lookup", "rules_stuck")


def topic(tools: Toolkit, key: str, column: float) -> Piece:
    return _topic(tools, tools.words(key), tools.words.numbered(key), column, key in _NUMBERED)


def _rules_of(tools: Toolkit, modes: Sequence[Mode]) -> list[Phrase]:
    return [text for mode, text in zip(MODES, tools.words.numbered("rules_modes")) if mode in modes]


def modes_topic(tools: Toolkit, modes: Sequence[Mode], column: float) -> list[Piece]:
    """Draws the rules of these modes. The other rules are all that Classic needs."""
    if not set(modes) - {"classic"}:
        return []
    heading = tools.words("rules_modes" if len(modes) == len(MODES) else "rules_some_modes")
    return [_topic(tools, heading, _rules_of(tools, modes), column, is_numbered=False)]


def modes_note(tools: Toolkit, modes: Sequence[Mode], width: float) -> list[Piece]:
    """Draws a line on each of these modes but Classic, for pages that come without rules."""
    texts = _rules_of(tools, [mode for mode in modes if mode != "classic"])
    if not texts:
        return []
    steps, height = tools.motifs.steps(texts, Box(0, 0, width, 100), tools.look.caption, numbered=False)
    return [Piece(Drawing.of((width, height), steps), whole_row=True)]


def _topic(tools: Toolkit, heading: Phrase, texts: Sequence[Phrase], column: float, is_numbered: bool) -> Piece:
    head, body = Box(0, 0, column - 2, 500).split_top(7, gap=2.5)
    steps, height = tools.motifs.steps(texts, body, tools.look.body, is_numbered)
    return Piece(Drawing.of((column, body.y + height - 2), [*tools.motifs.heading(heading, head), *steps]))
