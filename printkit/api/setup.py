"""This module serves the setup page: a few questions, and the proven kit or addition that follows from them."""

import json
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from urllib.parse import urlencode

from printkit import limits, resources
from printkit.api.making import kit_of_no_files, proven_zip
from printkit.api.reprint import steps_for
from printkit.api.spares import Spares, make_spares, prove_spares, wanted_cards
from printkit.errors import Cause, InputError, Place, Problem
from printkit.formats.archives import zipped
from printkit.layout.kinds.choice import owned
from printkit.layout.kinds.kind import OwnedKit
from printkit.layout.kits.stored import KitName, StoredKit, is_a_kit, kit_in_zip, open_kit
from printkit.layout.project import Project
from printkit.lineup.revision import revision_notes
from printkit.messages import Language, bundled_language, said
from printkit.output.files import PDF_LIBRARIES
from printkit.web.draft import Draft
from printkit.web.notices import about_the_kit, notices_for_an_owner, notices_of_sheets, notices_of_size
from printkit.web.pages import web_page
from printkit.web.questions import Answers, checked_answers, languages_on_offer, prompts
from printkit.web.recipes import NewKit, bought_box, changes_for, more_for
from printkit.web.server import BROWSERS_LANGUAGES, LocalServer, Query, Reply
from printkit.web.uploads import Uploads

_AT_HAND = "at-hand"  # in place of an upload's token
_Key = tuple[tuple[str, str], ...]  # answers, in a form that a cache can hold


class SetupServer(LocalServer):
    """This server runs while it is entered as a context manager, and writes no file. Port 0 picks a free one.

    The page offers `kit`, or else the kit at hand, to add to.
    """

    def __init__(self, port: int = 0, *, kit: KitName = None) -> None:
        self._at_hand = _kit_to_offer(kit)
        self._is_for_an_owner = self._at_hand is not None and (kit is not None or is_a_kit(Path()))
        super().__init__(port)
        self._uploads = Uploads()
        self._drawing = threading.Lock()
        self._last: Draft | None = None
        self._progress = ("", 0, 1)
        # Each of a plan's pictures is a request of its own, and drawing a kit takes a second.
        self._drafts = lru_cache(maxsize=6)(self._drawn)

    def _receive(self, path: str, query: Query, read_body: Callable[[], bytes]) -> Reply | None:
        if path != "/upload":
            return None
        return Reply(self._uploads.add(query.get("name", ""), read_body()).encode(), ".txt")

    def _answer(self, path: str, query: Query) -> Reply | None:
        language = _language_of(query)
        if path == "/":
            return Reply(self._page(language), ".html")
        if path == "/progress":
            stage, done, total = self._progress
            return Reply(json.dumps([language.render(stage), done, total]).encode(), ".json")
        if path not in ("/plan", "/kit.zip") and not path.startswith("/pictures/"):
            return None
        try:
            return self._for_the_answers(path, checked_answers(query), language)
        except InputError as error:  # the reader has typed no --set, and needn't hear of one
            problems = (each if _names_a_file(each.place) else replace(each, place=None) for each in error.problems)
            raise InputError(*(_translated(each, language) for each in problems)) from None

    def _page(self, language: Language) -> bytes:
        start = {"language": language.code} | ({"have": "kit"} if self._is_for_an_owner else {})
        files = {}
        if self._at_hand:
            start["kit"] = _AT_HAND
            files["kit"] = language.render(said("setup_at_hand", folder=self._at_hand.home.resolve().name))
        return web_page(
            "setup",
            language,
            title=said("setup_title"),
            prompts=prompts(),
            languages=languages_on_offer(),
            given={"answers": start, "files": files},
            most_bytes=limits.ZIP_BYTES,
        )

    def _for_the_answers(self, path: str, answers: Answers, language: Language) -> Reply | None:
        are_spares = answers.get("job") == "spares"
        if path == "/plan":
            plan = self._plan_of_spares if are_spares else self._plan
            return Reply(plan(answers, language), ".html")
        if path == "/kit.zip":
            self._report("", 0, 1)
            return Reply(self._zip_of_spares(answers, language) if are_spares else self._zip(answers), ".zip")
        name = path.removeprefix("/pictures/")
        if are_spares:
            picture = self._spares(answers).contents.files.get(f"pictures/{name}")
        else:
            picture = self._draft(answers).picture(name)
        return Reply(picture, PurePosixPath(path).suffix) if picture else None

    def _report(self, stage: str, done: int, total: int) -> None:
        self._progress = (stage, done, total)

    def _kit(self, answers: Answers) -> OwnedKit:
        if answers["have"] == "bought":
            return owned(kit_of_no_files(bought_box(answers), Path("the bought box")))
        if answers["kit"] == _AT_HAND and self._at_hand:
            return owned(self._at_hand)
        name, data = self._uploads.get(answers["kit"])
        return owned(kit_in_zip(data, Path(name)))

    def _project(self, answers: Answers) -> Project:
        if answers["have"] == "nothing":
            return NewKit.of(answers).project()
        deck = self._uploads.deck(answers["files"]) if "files" in answers else answers.get("deck", "")
        return more_for(self._kit(answers), answers, deck)

    def _drawn(self, key: _Key) -> Draft:
        draft = Draft(self._project(dict(key)), self._last)
        self._last = draft
        draft.add_slow_parts()
        return draft

    def _draft(self, answers: Answers) -> Draft:
        with self._drawing:
            return self._drafts(tuple(answers.items()))

    def _sheets(self, answers: Answers) -> int:
        route = self._draft(checked_answers(answers)).routes()[-1]
        return route.needed.sheets + route.optional.sheets

    def _plan(self, answers: Answers, language: Language) -> bytes:
        draft = self._draft(answers)
        if not draft.routes():
            raise InputError(*draft.warnings or [Problem(said("error_nothing"))])
        route = draft.routes()[-1]
        stems = {PurePosixPath(file).stem for file in route.files}
        pictures = {
            section.title: next((each for each in section.pictures if each.file in stems), None)
            for section in draft.sections.values()
        }
        notices = [
            *notices_of_sheets(answers, self._sheets),
            *dict.fromkeys(_notice_of(each, language) for each in draft.warnings),
        ]
        values = {"route": route, "pictures": pictures, "query": urlencode(answers)}
        if answers["have"] == "nothing":
            notices += notices_of_size(draft.project.layout)
            return web_page(
                "plan", language, **values, notices=notices, owned="", layout=NewKit.of(answers).layout_file()
            )
        kit = self._kit(answers)
        notices += [*notices_for_an_owner(answers, kit), *revision_notes(draft.project)]
        return web_page("plan", language, **values, notices=notices, owned=about_the_kit(kit), layout="")

    def _zip(self, answers: Answers) -> bytes:
        is_new = answers["have"] == "nothing"
        beside = {"layout.yaml": NewKit.of(answers).layout_file().encode()} if is_new else {}
        return proven_zip(self._project(answers), beside, self._report)

    def _spares(self, answers: Answers) -> Spares:
        kit = self._kit(answers)
        with PDF_LIBRARIES:
            return make_spares(kit, wanted_cards(kit, [answers["cards"]]), changes_for(kit, answers))

    def _plan_of_spares(self, answers: Answers, language: Language) -> bytes:
        kit = self._kit(answers)
        spares = self._spares(answers)
        pictures = [PurePosixPath(file).name for file in spares.contents.files if file.startswith("pictures/")]
        return web_page(
            "spares",
            language,
            owned=about_the_kit(kit),
            notices=list(notices_for_an_owner(answers, kit)),
            steps=list(steps_for(spares, _names_of(spares))),
            pictures=pictures,
            query=urlencode(answers),
        )

    def _zip_of_spares(self, answers: Answers, language: Language) -> bytes:
        kit = self._kit(answers)
        spares = self._spares(answers)
        with PDF_LIBRARIES:
            verdict = prove_spares(kit, spares, self._report)
        names = _names_of(spares)
        files = {name: spares.contents.files[file] for file, name in names.items()}
        lines = map(language.render, [*steps_for(spares, names), verdict, ""])
        return zipped(files | {"read-me.txt": "\r\n".join(lines).encode()})


def _language_of(query: Query) -> Language:
    """Returns the language that the page asks for, or else the first of the browser's that is bundled."""
    wishes = [query.get("page", ""), *re.findall(r"(?:^|,) *([a-z]+)", query[BROWSERS_LANGUAGES].lower())]
    return bundled_language(next((code for code in wishes if code in resources.names_in(resources.TEXTS)), "en"))


def _translated(problem: Problem, language: Language) -> Problem:
    return replace(problem, message=language.render(problem.message), remedy=language.render(problem.remedy))


def _notice_of(warning: Problem, language: Language) -> str:
    if warning.code is Cause.UNTRANSLATED:  # its own words are for the designer, who can mend it
        return said("notice_untranslated")
    return str(_translated(warning, language))


def _kit_to_offer(name: KitName) -> StoredKit | None:
    """Opens a kit as if it were an upload, so that what is added to it names no folder of this computer."""
    if name is not None:
        return replace(open_kit(name), is_packed=True)
    with suppress(InputError):
        return replace(open_kit(None), is_packed=True)
    return None


def _names_a_file(place: Place | None) -> bool:
    return place is not None and not place.bundled and not place.file.startswith("--")


def _names_of(spares: Spares) -> dict[str, str]:
    return {file: PurePosixPath(file).name for file in spares.contents.documents}
