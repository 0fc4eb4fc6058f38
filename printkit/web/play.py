"""play.html: one file that deals, checks and plays, from the cards that an owner has."""

import base64
import io
import json
import re
import string
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from PIL import Image, ImageDraw, PngImagePlugin

from printkit import resources
from printkit.art.criteria_cards import CardFace, criteria_face
from printkit.art.formulas import deduction_in_words, option_in_words
from printkit.art.toolkit import Toolkit
from printkit.box.boxes import Box
from printkit.box.loader import load_project
from printkit.box.manifest import Manifest, Scope
from printkit.box.plan import Plan
from printkit.box.play_data import (
    PlayBooklet,
    PlayCard,
    PlayChapter,
    PlayData,
    PlayGrid,
    PlayLesson,
    PlayOption,
    PlayStep,
)
from printkit.box.project import Project
from printkit.config.settings import Chapter
from printkit.formats.svg import write_sprites
from printkit.game.cards import Catalog, CriteriaCard
from printkit.game.codes import DIGITS, LETTERS, OPTION_LETTERS, code_name
from printkit.game.labels import Kind
from printkit.parts.booklet.puzzles import volume_of
from printkit.puzzles.ids import encode
from printkit.puzzles.lesson import Lesson, lesson_for
from printkit.puzzles.puzzle import flattened
from printkit.text import AnyText, joined, said
from printkit.web.pages import web_page

_WORDS = re.compile(
    r"(play|level|mode|symbol|rules|round|puzzle|winning)_\w+|game|booklet|rules|puzzles|criteria_card|lesson(_round)?"
)
FRONT_PAGE = "play.html"
_ICON_SIDE = 512


@dataclass(frozen=True)
class CardArt:
    """Each criteria card as it is printed, and as the page's script knows it."""

    sprites: str
    cards: tuple[PlayCard, ...]


@dataclass(frozen=True)
class Site:
    """Where a page stands among those of a web site, which has one for each kit."""

    pages: Mapping[str, str]  # each file's name, by the label of its kit
    page: str
    is_front: bool  # a copy that the home screen opens, and that leads on to the kit which was chosen last
    front: str = FRONT_PAGE


def card_art(project: Project, owned: Catalog, tools: Toolkit) -> CardArt:
    box = project.box.before if project.scope is Scope.SPARES else project.box  # a built kit's own cards are its news
    size = project.layout.criteria.size
    earlier_size = box.settings_of(Kind.CRITERIA).criteria.size if box.kit else size
    drawings = {f"icon-{name}": icon for name, icon in tools.theme.icons.items()}
    cards = []
    for card in owned.cards:
        printed = project.catalog.card(card.number)  # the very object that the criteria part has drawn
        is_old = box.has(card)
        face = tools.once(criteria_face, earlier_size if is_old else size, printed)
        drawings[f"card-{card.number}"] = face.drawing
        cards.append(_card(card, face, tools, is_new=bool(box.cards.cards) and not is_old))
    return CardArt(write_sprites(drawings), tuple(cards))


def _card(card: CriteriaCard, face: CardFace, tools: Toolkit, is_new: bool) -> PlayCard:
    width, height = face.drawing.size
    options = (
        PlayOption(
            truth=f"{option.table:x}",
            verification=option.verification.number if option.verification else None,
            words=option_in_words(tools, option),
            box=tuple(round(100 * value / whole, 2) for value, whole in zip(panel, (width, height, width, height))),
        )
        for option, panel in zip(card.options, face.options)
    )
    return PlayCard(
        number=card.number,
        title=card.title.text,
        level=card.level,
        size=(width, height),
        is_new=is_new,
        options=tuple(options),
        mark=card.verification_look or "",
    )


def booklets_of(manifests: Sequence[Manifest], catalog: Catalog) -> list[PlayBooklet]:
    """Returns the kits' booklets, without the puzzles whose cards a later version of their deck has changed."""
    booklets = []
    for manifest in (each for each in manifests if each.puzzles):
        chapters = manifest.settings_of(manifest.puzzles[0].file).booklet.chapters
        changed = set(manifest.catalog.with_other_rules_in(catalog))
        ids = {each.number: "" if changed.intersection(flattened(each.cards)) else each.id for each in manifest.puzzles}
        booklets.append(PlayBooklet(name=manifest.puzzles[0].booklet, chapters=tuple(_chapters(chapters, ids))))
    return [each for each in booklets if each.chapters]


def _chapters(chosen: Sequence[Chapter], ids: Mapping[int, str]) -> Iterator[PlayChapter]:
    """Yields the chapters of puzzles that were chosen, and then those that were dealt, under no name."""
    rest = list(ids.items())
    for chapter in chosen:
        count = len(chapter.puzzles)
        stories = {number: each.story for (number, _), each in zip(rest, chapter.puzzles) if each.story}
        if puzzles := {number: id for number, id in rest[:count] if id}:
            yield PlayChapter(name=chapter.name, story=chapter.story, puzzles=puzzles, stories=stories)
        rest = rest[count:]
    if puzzles := {number: id for number, id in rest if id}:
        yield PlayChapter(name="", story="", puzzles=puzzles)


def own_booklet(plan: Plan, tools: Toolkit) -> list[PlayBooklet]:
    """Returns the booklet that a layout would have, if it has puzzles."""
    puzzles = plan.puzzles().ids
    if not puzzles:
        return []
    volume = volume_of(plan, tools.words)
    ids = dict(enumerate(puzzles, volume.first_number))
    return [PlayBooklet(name=volume.name, chapters=tuple(_chapters(plan.project.layout.booklet.chapters, ids)))]


# The guided game


def _lesson(project: Project, owned: Catalog) -> Lesson | None:
    """Returns the rulebook's, which came with a box's first kit, unless its cards have been changed since."""
    earliest = Box.of(project.box.kits[:1]).cards if project.box.kits else owned
    return lesson_for(owned if earliest.with_other_rules_in(owned) else earliest) or lesson_for(owned)


def _steps(lesson: Lesson, tools: Toolkit) -> Iterator[PlayStep]:
    struck: list[str] = []
    proposal = 0

    def step(*texts: AnyText, **fields: Any) -> PlayStep:
        text = tuple(map(tools.words.language.render, texts))
        return PlayStep(text=text, proposal=proposal, struck=tuple(struck), **fields)

    yield step(said("rules_goal_1"), said("rules_goal_2"))
    for number, played in enumerate(lesson.rounds):
        proposal = played.proposal
        code = code_name(proposal)
        yield step(said("lesson_next" if number else "lesson_first", code=code))
        for verifier, answer in played.answers.items():
            letter = LETTERS[verifier]
            yield step(said("play_lesson_ask", letter=letter, code=code), asks=verifier)
            struck += [f"{answer.card.number}{OPTION_LETTERS[at]}" for at in sorted(answer.before - answer.after)]
            shown = said("play_answered", letter=letter, code=code, answer=answer.mark)
            yield step(joined((shown, answer.reason), ". "), said("play_lesson_cross"), card=verifier)
        for deduction in played.deductions:
            struck += [f"{DIGITS[place]}{value}" for place, value in deduction.digits]
            yield step(deduction_in_words(tools, lesson, deduction).text, card=deduction.verifier, shows_digits=True)
        if played is not lesson.rounds[-1]:
            yield step(said("lesson_thumb_down"), shows_digits=True)
    yield step(lesson.conclusion, said("play_lesson_claim"), shows_digits=True)


# The page


def play_page_of(plan: Plan, tools: Toolkit, site: Site | None = None) -> bytes:
    """Writes the page of a layout that is not built, with the puzzles that its booklet would have."""
    project = plan.project
    booklets = booklets_of([each.manifest for each in project.box.kits], project.catalog)
    booklets += own_booklet(plan, tools)
    return play_page(project, plan.owned, card_art(project, plan.owned, tools), booklets, tools, site)


def play_page(
    project: Project,
    owned: Catalog,
    art: CardArt,
    booklets: Sequence[PlayBooklet],
    tools: Toolkit,
    site: Site | None = None,
) -> bytes:
    layout = project.layout
    words = {key: text for key, text in sorted(project.language.words.items()) if _WORDS.fullmatch(key)}
    grids = tuple(PlayGrid(numbers=card.numbers, truth=f"{card.rule.table:x}") for card in owned.verification_cards)
    lesson = _lesson(project, owned)
    guided = PlayLesson(id=encode(lesson.puzzle), steps=tuple(_steps(lesson, tools))) if lesson else None
    data = PlayData(words=words, cards=art.cards, grids=grids, booklets=tuple(booklets), lesson=guided)
    example = {
        "cards": [card.number for card in lesson.cards] if lesson else [],
        "numbers": list(lesson.puzzle.numbers) if lesson else [],
    }
    headings = [booklet.name for booklet in booklets]
    headings += [chapter.name for booklet in booklets for chapter in booklet.chapters]
    font = tools.theme.fonts["title"].subset("".join([*words.values(), *headings, string.printable]))
    return web_page(
        "play/page",
        project.language,
        words=words,
        colors=dict(layout.palette),
        title_font=base64.b64encode(font).decode(),
        sprites=art.sprites,
        data=data.model_dump(mode="json"),
        example=example,
        site=site,
    )


def files_for_a_home_screen() -> dict[str, bytes]:
    """Returns what a site's play pages need beside them, so that a phone can install them and play offline."""
    icon = {"src": "play-icon.png", "sizes": f"{_ICON_SIDE}x{_ICON_SIDE}", "type": "image/png"}
    app = {
        "name": said("game").english,
        "description": resources.STAMP,
        "start_url": FRONT_PAGE,
        "scope": "play",
        "display": "standalone",
        "icons": [icon],
    }
    worker = f"// {resources.STAMP}\n".encode() + (resources.TEMPLATES / "play/offline.js").read_bytes()
    return {"play.webmanifest": json.dumps(app).encode(), "play-offline.js": worker, icon["src"]: _icon()}


def _icon() -> bytes:
    colors = load_project().layout.palette
    picture = Image.new("RGB", (2 * _ICON_SIDE, 2 * _ICON_SIDE), colors.ink)
    draw = ImageDraw.Draw(picture)
    draw.regular_polygon((512, 390, 190), 3, fill=colors.triangle)
    draw.regular_polygon((345, 680, 185), 4, fill=colors.square)
    draw.ellipse((540, 540, 820, 820), fill=colors.circle)
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Software", resources.STAMP)
    file = io.BytesIO()
    picture.reduce(2).save(file, "PNG", pnginfo=notes)
    return file.getvalue()
