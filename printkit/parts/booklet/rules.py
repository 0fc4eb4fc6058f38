"""The rulebook: a question in pictures, a whole small game, and then the rules."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from printkit.art.criteria_cards import face_of
from printkit.art.formulas import deduction_in_words
from printkit.art.grid import CardGrid
from printkit.art.note_sheets import Jottings, note_sheet
from printkit.art.pictures import SCREEN, corner_picture, machine_in, question_picture
from printkit.art.toolkit import Toolkit
from printkit.config.settings import Notes
from printkit.draw.geometry import Rect, line
from printkit.draw.items import Drawing, Item, Piece, stroked
from printkit.draw.lines import fit
from printkit.errors import Phrase, Printable
from printkit.game.cards import Catalog, CriteriaCard, Option, overlap, topic_of
from printkit.game.codes import CODE_COUNT, CODES, LETTERS, Mode, code_name
from printkit.parts.booklet.pages import modes_topic, paragraphs, title_block, topic
from printkit.parts.booklet.pictures import stack_on_a_card, table_picture, three_cards
from printkit.puzzles.lesson import Answer, Lesson, Options, lesson_for, letters_of
from printkit.text import joined

_OPTION_HEIGHT = 17.0
_CAPTION_HEIGHT = 5.5
_OPTIONS_IN_A_ROW = 3
_NOTES = (100.0, 104.0)
_LEAST_ROUNDS = 6  # on the pictured note sheet
_LEGEND_CELL = (21.0, 21.5)
_LEGEND_ZOOM = 0.7
_LEAST_TABLE = 108.0  # the width that its picture takes


def rulebook(tools: Toolkit, grid: CardGrid, cards: Catalog, modes: Sequence[Mode], area: Rect) -> list[Piece]:
    width = area.width
    lesson = lesson_for(cards)
    blocks = [_first_page(tools, grid, lesson, area), replace(topic(tools, "rules_goal", width), new_page=True)]
    if width >= _LEAST_TABLE:
        blocks.append(Piece(table_picture(tools, grid, width)))
    blocks.append(topic(tools, "rules_parts", width))
    if lesson:
        blocks += _first_game(tools, lesson, width)
    return [
        *blocks,
        title_block(tools, tools.words("rules"), width),
        topic(tools, "rules_setup", width),
        topic(tools, "round", width),
        replace(topic(tools, "lookup", width), keeps_next=True),
        Piece(corner_picture(tools, min(width, 90))),
        *(topic(tools, key, width) for key in ("winning", "rules_check", "rules_sharing", "rules_solo")),
        *_overlapping_cards(tools, cards, width),
        *modes_topic(tools, modes, width),
        replace(topic(tools, "rules_ratings", width), new_page=True),
        *_legend(tools, cards, width),
        topic(tools, "rules_stuck", width),
    ]


def _first_page(tools: Toolkit, grid: CardGrid, lesson: Lesson | None, area: Rect) -> Piece:
    """Pictures the first question of the game that follows."""
    look = tools.look
    words = tools.words
    first = next(iter(lesson.rounds[0].answers.values())) if lesson else None
    proposal = first.proposal if first else 0
    passes = first.passes if first else True
    captions = words.numbered("opening", code=code_name(proposal))

    def band(top: float, height: float) -> Rect:
        """Returns a band across the page, from measures in hundredths of its height."""
        return Rect(0, top * area.height / 100, area.width, height * area.height / 100)

    machine, head = band(top=0, height=17).split_left(area.width * 0.34, gap=4)
    name, tagline = head.split_top(head.height * 0.62)
    items = [
        machine_in(tools, machine),
        *tools.type.text(words("game"), name, look.display * 1.25, "title", down=1),
        *tools.type.text(words("tagline"), tagline, look.heading, "title", tools.colors.accent),
        *tools.motifs.heading(words("opening"), band(top=20, height=5), look.heading * 1.3),
        *three_cards(tools, grid, proposal, band(top=35, height=11)),
        *stack_on_a_card(tools, grid, proposal, passes, band(top=56, height=19)),
        *tools.motifs.tape(band(top=89.5, height=2.6), words("game")),
        *tools.type.centered(words("credits"), band(top=93.5, height=6.5), look.caption, color=tools.colors.muted),
    ]
    for number, (caption, box) in enumerate(zip(captions, (band(27, 7), band(48.5, 7), band(77, 10))), 1):
        figure, text = box.split_left(7)
        items += tools.type.text(str(number), figure, look.display * 0.8, "title", tools.colors.accent)
        items += tools.type.text(caption, text, look.body * 1.1)
    return Piece(Drawing.of(area.size, items), is_cover=True)


# A whole game


def _first_game(tools: Toolkit, lesson: Lesson, width: float) -> list[Piece]:
    puzzle = lesson.puzzle
    blocks = [title_block(tools, tools.words("lesson"), width), *_text(tools, tools.words("lesson_setup"), width)]
    for letter, card, number in zip(LETTERS, lesson.cards, puzzle.numbers):
        every = frozenset(range(len(card.options)))
        blocks.append(_card(tools, card, width, letter, f"{{{puzzle.symbol}}}\u00a0{number}", every, every))
    for number, played in enumerate(lesson.rounds, 1):
        code = code_name(played.proposal)
        blocks.append(title_block(tools, tools.words("lesson_round", number=number), width))
        blocks += _text(tools, tools.words("lesson_next" if number > 1 else "lesson_first", code=code), width)
        for verifier, answer in played.answers.items():
            blocks += _answer(tools, answer, width, verifier)
        blocks.append(replace(_notes(tools, lesson, number, width), new_page=True))
        reasons = [deduction_in_words(tools, lesson, each) for each in played.deductions]
        if number < len(lesson.rounds):
            reasons = [tools.words("lesson_notes"), *reasons, tools.words("lesson_thumb_down")]
        else:
            reasons += [tools.words.of(lesson.conclusion), tools.words("lesson_claim", questions=lesson.questions)]
        blocks += [block for reason in reasons for block in _text(tools, reason, width)]
    return blocks


def _text(tools: Toolkit, text: Phrase, width: float) -> list[Piece]:
    return [replace(each, keeps_next=False) for each in paragraphs(tools, text, width)]


def _answer(tools: Toolkit, answer: Answer, width: float, verifier: int | None = None) -> list[Piece]:
    shown = f"{code_name(answer.proposal)}\u00a0{answer.mark}"
    letter = "" if verifier is None else LETTERS[verifier]
    card = _card(tools, answer.card, width, letter, shown, answer.before, answer.after)
    told = joined(("" if verifier is None else answer.reading(verifier), answer.reason))
    return [replace(card, keeps_next=True), *_text(tools, tools.words.of(told), width)]


def _card(
    tools: Toolkit, card: CriteriaCard, width: float, letter: str, note: Printable, before: Options, after: Options
) -> Piece:
    """Draws a criteria card as a strip. Options that have just been ruled out are struck more boldly than the rest."""
    look = tools.look
    columns = 2 if len(card.options) == 4 else min(len(card.options), _OPTIONS_IN_A_ROW)
    rows = math.ceil(len(card.options) / columns)
    head, body = Rect(0, 1, width, 8 + rows * _OPTION_HEIGHT).split_top(7, gap=1.5)
    verifier, head = head.split_left(7 if letter else 0)
    badge, head = head.split_left(10, gap=2)
    title, corner = head.split_left(head.width - 20, gap=1)
    items: list[Item] = [
        *tools.type.text(letter, verifier, look.display * 0.8, "title", tools.colors.accent),
        *tools.motifs.badge(str(card.number), badge.inset(0, 0.6), look.heading),
        *tools.type.text(card.title, title.inset(0, -1), look.body * 1.1, "title"),
        *tools.type.text(note, corner, look.heading * 1.1, "number", across=1),
    ]
    for index, (option, cell) in enumerate(zip(card.options, body.inset(0.6, 0).cells(columns, rows, gap=1.5))):
        items += [tools.motifs.panel(cell, tools.colors.tint if index in after else None)]
        items += [*tools.motifs.option_letter(index, cell), *_option(tools, option, cell.inset(2, 0.8))]
        if index not in after:
            pen = (tools.colors.accent, look.bold_line) if index in before else (tools.colors.muted, look.line)
            items.append(stroked(*pen, line((cell.x + 3, cell.bottom - 1.5), (cell.right - 3, cell.y + 1.5))))
    return Piece(Drawing.of((width, body.bottom), items))


def _option(tools: Toolkit, option: Option, box: Rect) -> list[Item]:
    """Draws its formula, and its caption where that fits too."""
    above, below = box.split_top(box.height - _CAPTION_HEIGHT)
    caption = None if option.is_worded else fit(tools.type.spans(option.text), *below.size, tools.look.caption)
    place = above if caption and caption.lines else box
    face = fit(face_of(tools, option, is_cramped=True), *place.size, tools.look.formula * 0.65)
    return [
        *(face.draw(place, across=0.5, down=0.5) if face else []),
        *(caption.draw(below, 0.5, 0.5) if caption else []),
    ]


def _notes(tools: Toolkit, lesson: Lesson, rounds: int, width: float) -> Piece:
    """Draws the note sheet as it is after so many rounds."""
    played = lesson.rounds[:rounds]
    jottings = Jottings(
        [(each.proposal, {at: answer.passes for at, answer in each.answers.items()}) for each in played],
        [[at in left for at in range(len(card.options))] for card, left in zip(lesson.cards, played[-1].options)],
        played[-1].struck_digits,
        CODES[lesson.puzzle.code] if played == lesson.rounds else (),
    )
    notes = Notes.model_validate({"binding": 0, "rounds": max(len(lesson.rounds), _LEAST_ROUNDS)})
    sheet = note_sheet(tools, notes, (min(_NOTES[0], width), _NOTES[1]), jottings)
    heading = tools.motifs.heading(tools.words("lesson_sheet", number=rounds), Rect(0, 0, width, 6.5))
    frame = sheet.box.moved((width - sheet.width) / 2, 9)
    return Piece(Drawing.of((width, frame.bottom + 1), [*heading, tools.motifs.panel(frame), sheet.inside(frame)]))


# Cards whose options overlap, and the cards' pictures


def _ranges(numbers: Sequence[int]) -> str:
    runs = ([number for _, number in run] for _, run in itertools.groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def _overlapping_cards(tools: Toolkit, catalog: Catalog, width: float) -> list[Piece]:
    cards = [card for card in catalog.cards if overlap(card.tables)]
    if not cards:
        return []
    card = min(cards, key=lambda card: len(card.options))
    every = frozenset(range(len(card.options)))

    def worth(proposal: int) -> tuple[bool, bool, int]:
        met = Answer(card, proposal, True, every).met
        return met < every, len(met) > 1, len(set(CODES[proposal]))

    proposal = max(range(CODE_COUNT), key=worth)
    tick, cross = (Answer(card, proposal, passes, every) for passes in (True, False))
    values = {"cards": _ranges([each.number for each in cards]), "card": card.number, "met": letters_of(tick.met)}
    rule = topic(tools, "rules_overlap", width, code=code_name(proposal), **values)
    examples = [*_answer(tools, tick, width), *_answer(tools, cross, width)] if tick.is_telling else []
    *together, last = rule, *examples
    return [*(replace(each, keeps_next=True) for each in together), last]


def _legend(tools: Toolkit, cards: Catalog, width: float) -> list[Piece]:
    """Draws a legend of the pictures that these cards have."""
    questions = list(dict.fromkeys(topic_of(card) for card in cards.cards if not card.picture))
    columns = max(1, int(width // _LEGEND_CELL[0]))
    rows = math.ceil(len(questions) / columns)
    head, body = Rect(0, 0, width, 9 + rows * _LEGEND_CELL[1]).split_top(6.5, gap=2.5)
    items = tools.motifs.heading(tools.words("questions"), head)
    for question, cell in zip(questions, body.cells(columns, max(rows, 1))):
        screen, words = cell.split_top(SCREEN.height * _LEGEND_ZOOM, gap=1)
        left = cell.center[0] - SCREEN.width * _LEGEND_ZOOM / 2
        items.append(question_picture(tools, question).at(left, screen.y, _LEGEND_ZOOM))
        items += tools.type.text(
            tools.words(f"question_{question}"),
            words.inset(0.4, 0),
            tools.look.caption * 0.9,
            "strong",
            across=0.5,
            down=0,
        )
    return [Piece(Drawing.of((width, body.bottom), items))] if questions else []
