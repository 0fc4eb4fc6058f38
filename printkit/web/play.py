"""play.html: one file that deals, checks and plays, from the cards that an owner has."""

import base64
import re
import string
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from printkit.art.criteria_cards import CardFace, criteria_face
from printkit.art.formulas import option_in_words
from printkit.art.toolkit import Toolkit
from printkit.box.manifest import Manifest, PlayBooklet, PlayCard, PlayChapter, PlayData, PlayGrid, PlayOption, Scope
from printkit.box.plan import Plan
from printkit.box.project import Project
from printkit.config.settings import Chapter
from printkit.formats.svg import write_sprites
from printkit.game.cards import Catalog, CriteriaCard
from printkit.game.labels import Kind
from printkit.parts.booklet.puzzles import volume_of
from printkit.puzzles.puzzle import flattened
from printkit.web.pages import web_page

_WORDS = re.compile(r"(play|level|mode|symbol|rules|round|puzzle)_\w+|game|booklet|rules|puzzles|criteria_card")


@dataclass(frozen=True)
class CardArt:
    """Each criteria card as it is printed, and as the page's script knows it."""

    sprites: str
    cards: tuple[PlayCard, ...]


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


def play_page_of(plan: Plan, tools: Toolkit) -> bytes:
    """Writes the page of a layout that is not built, with the puzzles that its booklet would have."""
    project = plan.project
    booklets = booklets_of([each.manifest for each in project.box.kits], project.catalog)
    booklets += own_booklet(plan, tools)
    return play_page(project, plan.owned, card_art(project, plan.owned, tools), booklets, tools)


def play_page(project: Project, owned: Catalog, art: CardArt, booklets: Sequence[PlayBooklet], tools: Toolkit) -> bytes:
    layout = project.layout
    words = {key: text for key, text in sorted(project.language.words.items()) if _WORDS.fullmatch(key)}
    grids = tuple(PlayGrid(numbers=card.numbers, truth=f"{card.rule.table:x}") for card in owned.verification_cards)
    data = PlayData(words=words, cards=art.cards, grids=grids, booklets=tuple(booklets))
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
    )
