"""The data that the play page's script works from, and that the proof reads back."""

import json
import re

from pydantic import Field

from printkit.game.codes import Level
from printkit.game.labels import Record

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


class PlayStep(Record):
    """One step of the guided game. It waits for a question if it `asks` a verifier, and else for the word to go on."""

    text: tuple[str, ...]
    proposal: int
    struck: tuple[str, ...]  # the options and digits that are crossed off after it
    asks: int | None = None
    card: int | None = None  # the verifier whose card it is about
    shows_digits: bool = False


class PlayLesson(Record):
    id: str
    steps: tuple[PlayStep, ...]


class PlayData(Record):
    words: dict[str, str]
    cards: tuple[PlayCard, ...]
    grids: tuple[PlayGrid, ...]
    booklets: tuple[PlayBooklet, ...]
    lesson: PlayLesson | None = None


def read_play_data(page: bytes) -> PlayData:
    """Returns the data of a page, and raises ValueError if it has none that is sound."""
    (text,) = _ELEMENT.findall(page)
    return PlayData.model_validate(json.loads(text))
