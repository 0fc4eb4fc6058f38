"""The booklets' headings and paragraphs, the puzzles' cover, the pages of new cards and the owner's lines."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from printkit.art.criteria_cards import face_of
from printkit.art.note_sheets import note_sheet
from printkit.art.pictures import machine_in
from printkit.art.toolkit import Toolkit
from printkit.config.settings import Notes
from printkit.config.values import PARAGRAPH_BREAK
from printkit.draw.colors import Paint
from printkit.draw.geometry import Rect, line
from printkit.draw.items import Drawing, Item, Piece, stroked
from printkit.draw.lines import balanced, fit
from printkit.errors import Phrase, Printable
from printkit.game.cards import CriteriaCard, DeckMarks, Option
from printkit.game.codes import CODES, EVERY_CODE, MODES, Mode, Table, code_name, members

_TALLEST_PARAGRAPH = 100
_TIGHTER = 0.4  # than the gap between other blocks
_NUMBERED = ("rules_setup", "round", "lookup", "rules_stuck")
_PADDING = 2.2
_EXAMPLE_WIDTH = 10.0
_LEAST_ROW = 4.8
_LINE_SIZE = 2.4
_TITLE_SIZE = 0.8  # of the display size
_TEXT_SIZE = 1.06  # of the body size
_SPARE_NOTES = (95, 132)


def title_block(tools: Toolkit, text: Phrase, width: float, marks: DeckMarks | None = None) -> Piece:
    """Draws a title that starts a page."""
    return Piece(Drawing.of((width, 10), title_items(tools, text, width, marks=marks)), new_page=True)


def title_items(
    tools: Toolkit, text: Phrase, width: float, name: str = "", marks: DeckMarks | None = None
) -> list[Item]:
    """Draws a title with the booklet's name, and a deck's emblem or else the three shapes."""
    color = tools.art.color(marks) if marks else tools.colors.ink
    emblem = marks.emblem if marks else None
    words, sign = Rect(0, 0, width, 8.8).split_left(width - (9 if emblem else 20), gap=0)
    items: list[Item] = [stroked(color, tools.look.bold_line, line((0, 10), (width, 10)))]
    items += tools.art.picture(emblem, sign) if emblem else [tools.motifs.shapes().at(x=width - 9, y=5.4, scale=5.5)]
    if name:
        words, label = words.split_left(words.width * 0.58, gap=2)
        items += tools.type.text(name, label.inset(2, 0), tools.look.heading, "title", across=1, down=0.8)
    return [*items, *tools.type.text(text, words, tools.look.display * _TITLE_SIZE, "title", down=1)]


def paragraphs(tools: Toolkit, text: Phrase, width: float) -> list[Piece]:
    """Draws each paragraph as a block that stays with the next."""
    pieces = []
    for paragraph in filter(None, text.text.split(PARAGRAPH_BREAK)):
        space = Rect(0, 0, width, _TALLEST_PARAGRAPH)
        block = tools.type.block(replace(text, text=paragraph), space, tools.look.body * _TEXT_SIZE)
        drawing = Drawing.of((width, block.height - _TIGHTER), block.draw(space.moved(0, -_TIGHTER / 2)))
        pieces.append(Piece(drawing, keeps_next=True))
    return pieces


def topic(tools: Toolkit, key: str, width: float, **values: object) -> Piece:
    return _topic(tools, tools.words(key), tools.words.numbered(key, **values), width, key in _NUMBERED)


def _rules_of(tools: Toolkit, modes: Sequence[Mode]) -> list[Phrase]:
    return [text for mode, text in zip(MODES, tools.words.numbered("rules_modes")) if mode in modes]


def modes_topic(tools: Toolkit, modes: Sequence[Mode], width: float) -> list[Piece]:
    """Draws the rules of these modes. The other rules are all that Classic needs."""
    if not set(modes) - {"classic"}:
        return []
    heading = tools.words("rules_modes" if len(modes) == len(MODES) else "rules_some_modes")
    return [_topic(tools, heading, _rules_of(tools, modes), width, is_numbered=False)]


def modes_note(tools: Toolkit, modes: Sequence[Mode], width: float) -> list[Piece]:
    """Draws a line on each of these modes but Classic, for pages that come without rules."""
    texts = _rules_of(tools, [mode for mode in modes if mode != "classic"])
    if not texts:
        return []
    steps, height = tools.motifs.steps(texts, Rect(0, 0, width, 100), tools.look.caption, numbered=False)
    return [Piece(Drawing.of((width, height), steps))]


def _topic(tools: Toolkit, heading: Phrase, texts: Sequence[Phrase], width: float, is_numbered: bool) -> Piece:
    head, body = Rect(0, 0, width, 500).split_top(6.5, gap=2)
    steps, height = tools.motifs.steps(texts, body, tools.look.body * _TEXT_SIZE, is_numbered)
    return Piece(Drawing.of((width, body.y + height - 1.6), [*tools.motifs.heading(heading, head), *steps]))


# The cover


def _credits_of(tools: Toolkit, marks: DeckMarks) -> str:
    author = tools.words("deck_author", author=marks.author.text).text if marks.author else ""
    version = tools.words("deck_version", version=marks.version.text).text if marks.version else ""
    return " · ".join(filter(None, (author, version)))


def cover(tools: Toolkit, size: tuple[float, float], name: str, marks: DeckMarks | None) -> Piece:
    """Draws one large punched card. An expansion's has its deck's name, pictures and credits, and is always printed."""
    look = tools.look
    words = tools.words
    page = Rect(0, 0, *size)
    inner = page.inset(page.width * 0.06)
    unit = inner.height / 100

    def band(top: float, height: float) -> Rect:
        """Returns a band across the cover, from measures in hundredths of its height."""
        return Rect(inner.x, inner.y + top * unit, inner.width, height * unit)

    def line(text: Printable, box: Rect, size: float, color: Paint | None = None) -> list[Item]:
        return tools.type.centered(text, box, max(size, look.small), "title", color)

    own = marks or DeckMarks()
    color = tools.art.color(own)
    weight = look.bold_line * (1 if tools.theme.is_lean else 2)
    subtitle_size = (5.4 if own.title else 3.4) * unit
    subtitle_color = None if own else tools.colors.accent
    small_print = " · ".join(filter(None, (_credits_of(tools, own), words("players").text, words("unofficial").text)))
    pictures = tools.art.picture(own.cover, band(top=27, height=50)) or [
        *tools.art.picture(own.emblem, band(top=26, height=13)),
        machine_in(tools, band(top=41, height=37) if own.emblem else band(top=26, height=52)),
    ]
    items = [
        stroked(color, weight, page.inset(0.6).clipped(corner=page.width * 0.1, radius=4)),
        *line(words("game"), band(top=3, height=15), size=min(13 * unit, inner.width / 7.6)),
        *line(own.title or words("tagline"), band(top=17, height=8), subtitle_size, subtitle_color),
        *pictures,
        *line(words("puzzles"), band(top=79, height=5.5), size=4.8 * unit),
        *line(name, band(top=84.5, height=4), size=3.2 * unit, color=tools.colors.accent),
        *tools.motifs.tape(band(top=90, height=4.5), own.title or words("game")),
        *tools.type.centered(small_print, band(top=95, height=6), look.caption, color=tools.colors.muted),
    ]
    return Piece(Drawing.of(size, items), is_cover=True, is_spare=not own)


# New cards


def deck_pages(tools: Toolkit, cards: Sequence[CriteriaCard], area: Rect) -> list[Piece]:
    """Draws the pages of each deck among these cards that presents itself."""
    by_deck: dict[DeckMarks, list[CriteriaCard]] = {}
    for card in cards:
        if card.marks.has_front_matter:
            by_deck.setdefault(card.marks, []).append(card)
    blocks = []
    for marks, own in by_deck.items():
        blocks.append(title_block(tools, marks.title, area.width, marks))
        blocks += paragraphs(tools, marks.introduction, area.width)
        blocks.append(_heading(tools, marks, area.width))
        blocks += [_panel(tools, card, area.width) for card in own]
    return blocks


def _heading(tools: Toolkit, marks: DeckMarks, width: float) -> Piece:
    head, rest = Rect(0, 0, width, 40).split_top(7, gap=1.5)
    words, byline = head.split_left(width * 0.4)
    advice = tools.type.block(tools.words("new_cards_help"), rest, tools.look.caption)
    items = [
        *tools.motifs.heading(tools.words("new_cards"), words),
        tools.motifs.rule((0, head.bottom), (width, head.bottom), bold=True),
        *tools.type.text(_credits_of(tools, marks), byline, tools.look.caption, color=tools.colors.muted, across=1),
        *advice.draw(rest),
    ]
    return Piece(Drawing.of((width, rest.y + advice.height - 1.5), items), keeps_next=True)


def _panel(tools: Toolkit, card: CriteriaCard, width: float) -> Piece:
    look = tools.look
    head, rest = Rect(0, 0, width, 200).inset(_PADDING).split_top(6, gap=1.4)
    badge, head = head.split_left(10, gap=2)
    title, marks = head.split_left(head.width - 2 * _EXAMPLE_WIDTH)
    items: list[Item] = [
        *tools.motifs.badge(str(card.number), badge, look.heading, tools.art.color(card.marks)),
        *balanced(tools.type.block(card.title, title.inset(0, -1.2), look.body, "title")).draw(title, down=0.5),
    ]
    for mark, cell in zip(("{tick}", "{cross}"), marks.cells(2)):
        items += tools.type.centered(mark, cell, look.body)
    y = rest.y
    for index, option in enumerate(card.options):
        row, height = _row(tools, option, index, rest._replace(y=y))
        items += row
        y += height
    frame = Rect(0, 0, width, y + _PADDING / 2)
    return Piece(Drawing.of(frame.size, [tools.motifs.panel(frame), *items]))


def _row(tools: Toolkit, option: Option, index: int, space: Rect) -> tuple[list[Item], float]:
    """Draws an option at the top of the space, and returns its height too."""
    letter, rest = space.split_left(5)
    words, examples = rest.split_left(rest.width - 2 * _EXAMPLE_WIDTH)
    size = tools.look.body * (0.9 if option.is_worded else 1.25)  # a formula's words are smaller than its figures
    face = fit(face_of(tools, option, is_cramped=True), words.width, 40, size)
    if face is None:
        raise tools.type.too_long(str(option.rule), words, option.place)
    height = max(_LEAST_ROW, face.height + 1.4)
    items = [
        *tools.motifs.option_letter(index, letter.moved(0.8, height / 2 - 1)),
        *face.draw(words._replace(height=height), down=0.5),
    ]
    for code, cell in zip(_examples(option.table), examples._replace(height=height).cells(2)):
        items += tools.type.centered(code_name(code), cell, tools.look.body, "number")
    return items, height


def _examples(table: Table) -> tuple[int, int]:
    """Returns a code that passes and one that fails. They are as alike as can be, which shows where the line runs."""

    def unlikeness(pair: tuple[int, int]) -> tuple[int, int, int]:
        one, other = (CODES[code] for code in pair)
        gaps = [abs(first - second) for first, second in zip(one, other)]
        repeats = -len(set(one)) - len(set(other))  # a repeated digit would seem to be the point
        return sum(map(bool, gaps)), sum(gaps), repeats

    pairs = ((passing, failing) for passing in members(table) for failing in members(EVERY_CODE & ~table))
    return min(pairs, key=unlikeness)


# The last pages


def spare_page(tools: Toolkit, area: Rect) -> Piece:
    size = (min(area.width, _SPARE_NOTES[0]), min(area.height, _SPARE_NOTES[1]))
    return Piece(note_sheet(tools, Notes.model_validate({"binding": 0}), size))


def for_the_owner(tools: Toolkit, key: str, lines: Sequence[str], width: float) -> list[Piece]:
    """Draws in small print what the owner may have to type one day, under words that say what it is."""
    space = Rect(0, 2, width, 100)
    size = max(_LINE_SIZE, tools.look.small)
    letters = int(width / tools.theme.fonts["number"].width("M") / size)
    about = tools.type.block(tools.words(key), space, tools.look.caption * 0.9, color=tools.colors.muted)
    head = [tools.motifs.rule((0, 0), (width, 0)), *about.draw(space)]
    pieces = []
    y = space.y + about.height + 1
    for line_to_type in lines:
        for row in textwrap.wrap(line_to_type, letters):
            head += tools.type.text(row, Rect(0, y, width, size * 1.3), size, "number", tools.colors.muted)
            y += size * 1.3
        pieces.append(Piece(Drawing.of((width, y), head)))
        head = []
        y = 0
    return pieces
