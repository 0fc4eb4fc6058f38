"""This module declares the data in a kit's play.html. The page's script works from it, and the proof reads it back."""

import json
import re

from pydantic import Field

from printkit.game.codes import Level
from printkit.game.labels import Record

PLAY = "play.html"
_ELEMENT = re.compile(rb'<script type="application/json" id="kit">(.*?)</script>', re.DOTALL)


class PlayOption(Record):
    truth: str  # its table, in hex
    verification: int | None  # the first number of its card, if the owner has that
    words: str  # for those who can't see the card
    box: tuple[float, ...]  # of its panel, in percent of the card


class PlayCard(Record):
    number: int
    title: str
    level: Level
    size: tuple[float, float]
    is_new: bool  # in this kit, which adds to others
    options: tuple[PlayOption, ...]
    mark: str = ""  # on the backs of its Verification cards


class PlayGrid(Record):
    numbers: tuple[int, ...]
    truth: str


class PlayChapter(Record):
    name: str
    story: str
    puzzles: dict[int, str]  # each id by its number
    stories: dict[int, str] = Field(default_factory=dict)  # of single puzzles


class PlayBooklet(Record):
    name: str
    chapters: tuple[PlayChapter, ...]


class PlayData(Record):
    words: dict[str, str]
    cards: tuple[PlayCard, ...]
    grids: tuple[PlayGrid, ...]
    booklets: tuple[PlayBooklet, ...]


def read_play_data(page: bytes) -> PlayData:
    """Returns the data of a page, and raises ValueError if it has none that is sound."""
    (text,) = _ELEMENT.findall(page)
    return PlayData.model_validate(json.loads(text))
