"""Writing and serving the page that deals, checks and plays."""

from collections.abc import Mapping
from contextlib import ExitStack, suppress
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
from printkit.errors import InputError, refuse
from printkit.kit.checks import check_layout
from printkit.kit.ownership import folder_name
from printkit.kit.saving import save, save_all
from printkit.web.play import (
    FRONT_PAGE,
    Site,
    booklets_of,
    card_art,
    files_for_a_home_screen,
    own_booklet,
    play_page,
    play_page_of,
)
from printkit.web.server import LocalServer, first_free_port, guarded_app, local_addresses

_USUAL_PORTS = range(8125, 8135)


def write_play_page(source: DeckSource | None = None, output: str | Path = "play.html") -> Path:
    """Writes the page for a kit, a layout or a deck. With none, it is for the kit at hand, or else the default box."""
    path = Path(output)
    if path.suffix.lower() not in (".html", ".htm"):
        raise refuse(f"{path} is not the name of a web page.", "End it in .html.")
    return save(path, _page(source))


def write_play_site(kits: Mapping[str, DeckSource], folder: str | Path) -> dict[str, Path]:
    """Writes a play page for each of some kits, for a static web host, and returns the pages by the kits' labels.

    A player picks a kit by its label. `play.html` opens the one that was picked last, or else the first. A phone can
    put it on its home screen, and then play offline.
    """
    pages = {label: f"play-{folder_name(label)}.html" for label in kits}
    if not kits or len(set(pages.values())) < len(kits):
        raise refuse("A site needs at least one kit, and labels that differ in their letters.", "Label each kit.")
    files = files_for_a_home_screen()
    for label, source in kits.items():
        files[pages[label]] = _page(source, Site(pages, pages[label], is_front=False))
    first = next(iter(kits))
    files[FRONT_PAGE] = _page(kits[first], Site(pages, pages[first], is_front=True))
    save_all({Path(folder, name): data for name, data in files.items()})
    return {label: Path(folder, name) for label, name in pages.items()}


class PlayServer(LocalServer):
    """Serves the play page at its `url`, while it is entered as a context manager.

    A browser keeps its games by the port, so the port is 8125 unless that is taken or you give one. Port 0 picks a free
    one. With `share`, the page is also at `shared_urls`, on each private network that this computer is part of.
    """

    def __init__(self, source: DeckSource | None = None, port: int | None = None, *, share: bool = False) -> None:
        page = _page(source)
        app = guarded_app()
        app.add_url_rule("/", "page", lambda: page)
        super().__init__(app, first_free_port(_USUAL_PORTS) if port is None else port)
        self._shared: list[LocalServer] = []
        for address in local_addresses() if share else ():
            with suppress(InputError):  # an adapter may have an address although it is unplugged
                self._shared.append(LocalServer(app, self.port, address))
        if share and not self._shared:
            self._server.server_close()
            remedy = "Join the phone's Wi-Fi, or write the page with -o and put it on any web host."
            raise refuse("This computer is on no private network that it can share the page with.", remedy)
        self._running = ExitStack()
        self.shared_urls = [each.url for each in self._shared]

    def __enter__(self) -> Self:
        for each in self._shared:
            self._running.enter_context(each)
        return super().__enter__()

    def __exit__(self, *details: object) -> None:
        self._running.close()
        super().__exit__(*details)


def _page(source: DeckSource | None, site: Site | None = None) -> bytes:
    if source is None:
        at_hand = path_of_kit(None)
        source = at_hand if is_a_kit(at_hand) else "default"
    loaded = open_cards(source)
    if isinstance(loaded, Box):
        return _page_of_a_kit(loaded, site)
    if deck := deck_to_look_at(source):
        return _page_of_a_deck(loaded, deck, site)
    check_layout(loaded)
    return play_page_of(plan_for(loaded), Toolkit(loaded), site)


def _page_of_a_kit(box: Box, site: Site | None) -> bytes:
    """Writes the page anew from the manifest, so that no stranger's page is served."""
    project = load_to_match(box)
    tools = Toolkit(project)
    owned = box.cards
    booklets = booklets_of([each.manifest for each in box.kits], project.catalog)
    return play_page(project, owned, card_art(project, owned, tools), booklets, tools, site)


def _page_of_a_deck(project: Project, deck: DeckSource, site: Site | None) -> bytes:
    """Writes a page with the deck beside the standard one. It has the deck's chapters, and deals around its cards."""
    tools = Toolkit(project)
    undealt = replace(plan_for(project), order=None)
    title = load_deck(deck, Reading()).marks.title.text or tools.words("puzzles").text
    booklets = [each.model_copy(update={"name": title}) for each in own_booklet(undealt, tools)]
    art = card_art(project, project.catalog, tools)
    new = {card.number for card in load_deck(deck, Reading()).cards}
    cards = tuple(card.model_copy(update={"is_new": card.number in new}) for card in art.cards)
    return play_page(project, project.catalog, replace(art, cards=cards), booklets, tools, site)
