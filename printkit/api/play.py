"""Writing and serving the page that deals, checks and plays."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Self

from printkit.api.boxes import open_cards
from printkit.art.toolkit import Toolkit
from printkit.box.boxes import Box, path_of_kit
from printkit.box.kits import is_a_kit
from printkit.box.loader import deck_to_look_at, load_to_match
from printkit.box.plan import plan_for
from printkit.box.project import Project
from printkit.config.trees import Reading
from printkit.decks.reading import DeckSource, load_deck
from printkit.errors import refuse
from printkit.kit.checks import check_layout
from printkit.kit.saving import save
from printkit.web.play import booklets_of, card_art, own_booklet, play_page, play_page_of
from printkit.web.server import LocalServer, guarded_app, local_addresses


def write_play_page(source: DeckSource | None = None, output: str | Path = "play.html") -> Path:
    """Writes the page for a kit, a layout or a deck. With none, it is for the kit at hand, or else the default box."""
    path = Path(output)
    if path.suffix.lower() not in (".html", ".htm"):
        raise refuse(f"{path} is no name for a web page.", "End it in .html.")
    return save(path, _page(source))


class PlayServer(LocalServer):
    """It has the page while it is entered as a context manager. Port 0 picks a free one.

    With `share`, it also answers at `shared_urls`, on each private network that this computer is part of.
    """

    def __init__(self, source: DeckSource | None = None, port: int = 0, *, share: bool = False) -> None:
        addresses = local_addresses() if share else []
        if share and not addresses:
            remedy = "Join the phone's Wi-Fi, or write the page with -o and put it on any web host."
            raise refuse("This computer is on no private network, so there is none to share the page with.", remedy)
        page = _page(source)
        app = guarded_app()
        app.add_url_rule("/", "page", lambda: page)
        super().__init__(app, port)
        self._shared = [LocalServer(app, self.port, address) for address in addresses]
        self._running = ExitStack()
        self.shared_urls = [each.url for each in self._shared]

    def __enter__(self) -> Self:
        for each in self._shared:
            self._running.enter_context(each)
        return super().__enter__()

    def __exit__(self, *details: object) -> None:
        self._running.close()
        super().__exit__(*details)


def _page(source: DeckSource | None) -> bytes:
    if source is None:
        at_hand = path_of_kit(None)
        source = at_hand if is_a_kit(at_hand) else "default"
    loaded = open_cards(source)
    if isinstance(loaded, Box):
        return _page_of_a_kit(loaded)
    if deck := deck_to_look_at(source):
        return _page_of_a_deck(loaded, deck)
    check_layout(loaded)
    return play_page_of(plan_for(loaded), Toolkit(loaded))


def _page_of_a_kit(box: Box) -> bytes:
    """Writes the page anew from the manifest, so that no stranger's page is served."""
    project = load_to_match(box)
    tools = Toolkit(project)
    owned = box.cards
    booklets = booklets_of([each.manifest for each in box.kits], project.catalog)
    return play_page(project, owned, card_art(project, owned, tools), booklets, tools)


def _page_of_a_deck(project: Project, deck: DeckSource) -> bytes:
    """Writes a page with the deck beside the standard one. It has the deck's chapters, and deals around its cards."""
    tools = Toolkit(project)
    undealt = replace(plan_for(project), order=None)
    title = load_deck(deck, Reading()).marks.title.text or tools.words("puzzles").text
    booklets = [each.model_copy(update={"name": title}) for each in own_booklet(undealt, tools)]
    art = card_art(project, project.catalog, tools)
    new = {card.number for card in load_deck(deck, Reading()).cards}
    cards = tuple(card.model_copy(update={"is_new": card.number in new}) for card in art.cards)
    return play_page(project, project.catalog, replace(art, cards=cards), booklets, tools)
