"""The setup page: a few questions, and the proven kit or addition that follows from them."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from urllib.parse import urlencode

from flask import Response, request

from printkit import limits, resources
from printkit.api.boxes import open_box, remade_box
from printkit.api.spares import make_spares, prove_spares, steps_for, wanted_cards
from printkit.box.boxes import Box, KitName, box_in_zip, free_name
from printkit.box.kits import is_a_kit
from printkit.box.plan import Plan
from printkit.box.project import Project
from printkit.config.files import zipped
from printkit.config.trees import as_texts
from printkit.errors import Cause, InputError, Location, Problem
from printkit.kit.checks import check_layout
from printkit.kit.ownership import folder_name
from printkit.kit.writing import PDF_LIBRARIES
from printkit.pipeline import Made, made_again, make, proven_zip, seal, sealed_alone, sealed_into_its_box
from printkit.text import AnyText, Language, said
from printkit.web.answers import (
    ADDITIONS,
    NewKit,
    Uploads,
    bought_box,
    changes_for,
    corrections,
    more_for,
    notices_for_an_owner,
    notices_of_a_new_kit,
    notices_of_sheets,
    printing,
)
from printkit.web.draft import Draft
from printkit.web.index import about_the_box
from printkit.web.pages import web_page
from printkit.web.questions import Answers, checked_answers, languages_on_offer, prompts
from printkit.web.server import LocalServer, guarded_app, picture_response, plain_text

_AT_HAND = "at-hand"  # in place of an upload's token
_LAYOUT = "layout.yaml"
_Key = tuple[tuple[str, str], ...]  # answers, in a form that a cache can hold


class SetupServer(LocalServer):
    """Serves the setup page at its `url`, while it is entered as a context manager. Port 0 picks a free one.

    The page offers to add to `kit`, or else to the kit at hand. It writes no file.
    """

    def __init__(self, port: int = 0, *, kit: KitName = None) -> None:
        self._at_hand = _kit_to_offer(kit)
        self._is_for_an_owner = self._at_hand is not None and (kit is not None or is_a_kit(Path()))
        self._uploads = Uploads()
        self._drawing = threading.Lock()
        self._last: Draft | None = None
        self._progress: tuple[AnyText, int, int] = ("", 0, 1)
        # Each of a plan's pictures is a request of its own, and drawing a kit takes a second.
        self._drafts = lru_cache(maxsize=6)(self._drawn)
        self._remade = lru_cache(maxsize=2)(_remade)
        app = guarded_app()
        app.add_url_rule("/", view_func=self._page)
        app.add_url_rule("/upload", view_func=self._upload, methods=["POST"])
        app.add_url_rule("/progress", view_func=self._stage)
        app.add_url_rule("/plan", view_func=self._plan)
        app.add_url_rule("/kit.zip", view_func=self._zip)
        app.add_url_rule("/pictures/<name>", view_func=self._picture)
        app.register_error_handler(InputError, _for_the_reader)
        super().__init__(app, port)

    def _page(self) -> bytes:
        language = _readers_language()
        start = {"language": language.code} | ({"have": "kit"} if self._is_for_an_owner else {})
        files = {}
        if self._at_hand:
            start["kit"] = _AT_HAND
            files["kit"] = self._at_hand.first.home.resolve().name
        return web_page(
            "setup",
            language,
            title=said("setup_title"),
            prompts=prompts(),
            languages=languages_on_offer(),
            given={"answers": start, "files": files},
            most_bytes=limits.ZIP_BYTES,
        )

    def _upload(self) -> Response:
        return plain_text(self._uploads.add(request.args.get("name", ""), request.get_data()))

    def _stage(self) -> list[object]:
        stage, done, total = self._progress
        return [_readers_language().render(stage), done, total]

    def _plan(self) -> bytes:
        answers = checked_answers(request.args)
        plan = self._plan_of_spares if _are_for_spares(answers) else self._plan_of_a_kit
        return plan(answers, _readers_language())

    def _zip(self) -> Response:
        answers = checked_answers(request.args)
        self._report("", 0, 1)
        data = self._zip_of_spares(answers) if _are_for_spares(answers) else self._zip_of_a_kit(answers)
        return Response(data, mimetype="application/zip")

    def _picture(self, name: str) -> Response:
        answers = checked_answers(request.args)
        if _are_for_spares(answers):
            return picture_response(name, self._spares(answers).contents.files.get(f"pictures/{name}"))
        return picture_response(name, self._draft(answers).picture(name))

    def _report(self, stage: AnyText, done: int, total: int) -> None:
        self._progress = (stage, done, total)

    def _kit(self, answers: Answers) -> Box:
        if answers["have"] == "bought":
            bought = bought_box(answers)
            check_layout(bought)
            return Box(seal(make(Plan(bought), []), Path("the bought box")))
        if answers["have"] == "cards":
            return self._remade(answers["key"], tuple(as_texts(printing(answers))))
        if answers["kit"] == _AT_HAND and self._at_hand:
            return self._at_hand
        name, data = self._uploads.get(answers["kit"])
        return box_in_zip(data, Path(name))

    def _project(self, answers: Answers) -> Project:
        if answers["have"] == "nothing":
            return NewKit.of(answers).project()
        deck = self._uploads.deck(answers["files"]) if "files" in answers else answers.get("deck", "")
        return more_for(self._kit(answers), answers, deck)

    def _drawn(self, key: _Key) -> Draft:
        answers = dict(key)
        draft = Draft(
            self._project(answers), self._last, self._kit(answers).first if answers.get("job") == "again" else None
        )
        self._last = draft
        draft.add_slow_parts()
        return draft

    def _draft(self, answers: Answers) -> Draft:
        with self._drawing:
            return self._drafts(tuple(answers.items()))

    def _sheets(self, answers: Answers) -> int:
        route = self._draft(checked_answers(answers)).routes()[-1]
        return route.needed.sheets + route.optional.sheets

    def _plan_of_a_kit(self, answers: Answers, language: Language) -> bytes:
        draft = self._draft(answers)
        if not draft.routes():
            raise InputError(*draft.warnings or [Problem.of(said("error_nothing"))])
        route = draft.routes()[-1]
        stems = {PurePosixPath(file).stem for file in route.files}
        pictures = {
            section.title: next((each for each in section.pictures if each.file in stems), None)
            for section in draft.sections.values()
        }
        notices: list[AnyText] = [
            *notices_of_sheets(answers, self._sheets),
            *dict.fromkeys(_notice_of(each, language) for each in draft.warnings),
        ]
        values = {"route": route, "pictures": pictures, "query": urlencode(answers)}
        if answers["have"] == "nothing":
            notices += notices_of_a_new_kit(answers, draft.project.layout)
            return web_page(
                "plan", language, **values, notices=notices, owned="", layout=NewKit.of(answers).layout_file()
            )
        kit = self._kit(answers)
        notices += [*notices_for_an_owner(answers, kit), *draft.project.revision_notes()]
        return web_page("plan", language, **values, notices=notices, owned=about_the_box(kit), layout="")

    def _zip_of_a_kit(self, answers: Answers) -> bytes:
        """Returns the whole box, with what is new in it."""
        plan = self._draft(answers).plan
        box = self._kit(answers) if answers.get("job") == "again" else plan.project.box
        beside = {}
        with PDF_LIBRARIES:
            if answers.get("job") == "again":
                sealed = made_again(box, corrections(answers), progress=self._report)
            elif answers["have"] in ("kit", "cards"):
                wish = folder_name(ADDITIONS.get(answers["job"]) or _name_of_the_deck(plan))
                sealed = sealed_into_its_box(plan, free_name(wish, {kit.name for kit in box.own_kits}), self._report)
                with suppress(OSError, KeyError):
                    beside = {_LAYOUT: box.first.read(_LAYOUT)}
            else:
                sealed = sealed_alone(plan, self._report)
                beside = {_LAYOUT: NewKit.of(answers).layout_file().encode()} if answers["have"] == "nothing" else {}
            data = proven_zip(sealed, beside, self._report)
        if answers.get("job") == "puzzles":  # so that the next download has others
            self._drafts.cache_clear()
        return data

    def _spares(self, answers: Answers) -> Made:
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
            owned=about_the_box(kit),
            notices=list(notices_for_an_owner(answers, kit)),
            steps=list(steps_for(spares, _names_of(spares))),
            pictures=pictures,
            query=urlencode(answers),
        )

    def _zip_of_spares(self, answers: Answers) -> bytes:
        spares = self._spares(answers)
        with PDF_LIBRARIES:
            verdict = prove_spares(spares, self._report)
        names = _names_of(spares)
        files = {name: spares.contents.files[file] for file, name in names.items()}
        lines = map(_readers_language().render, [*steps_for(spares, names), verdict, ""])
        return zipped(files | {"read-me.txt": "\r\n".join(lines).encode()})


def _remade(key: str, changes: tuple[str, ...]) -> Box:
    with PDF_LIBRARIES:
        return remade_box(key, changes)


def _name_of_the_deck(plan: Plan) -> str:
    return next((card.deck for card in plan.project.catalog.cards if card.number in plan.project.asked_for), "")


def _are_for_spares(answers: Answers) -> bool:
    return answers.get("job") == "spares"


def _readers_language() -> Language:
    """Returns the language that the page asks for, or else the first of the browser's that is bundled."""
    wishes = [
        request.args.get("page", ""),
        *(tag.lower().partition("-")[0] for tag in request.accept_languages.values()),
    ]
    return Language(next((code for code in wishes if code in resources.names_in(resources.TEXTS)), "en"))


def _for_the_reader(error: InputError) -> Response:
    return plain_text(_in_the_readers_words(error.problems, _readers_language()), HTTPStatus.CONFLICT)


def _in_the_readers_words(problems: Sequence[Problem], language: Language) -> str:
    """The reader has typed no --set, and needn't hear of one. Only the mistakes in a deck have no translation."""
    shown = (each if _names_a_file(each.place) else replace(each, place=None) for each in problems)
    text = str(InputError(*(each.within(language) for each in shown)))
    is_translated = language.code == "en" or all(each.texts for each in problems)
    return text if is_translated else f"{language.render(said('error_in_the_deck'))}\n{text}"


def _notice_of(warning: Problem, language: Language) -> AnyText:
    if warning.code is Cause.UNTRANSLATED:  # its own words are for the designer, who can mend it
        return said("notice_untranslated")
    return _in_the_readers_words([warning], language)


def _kit_to_offer(name: KitName) -> Box | None:
    """Opens a box as if it were an upload, so that what is made of it names no folder of this computer."""
    try:
        return Box.of(replace(kit, is_packed=True) for kit in open_box(name).own_kits)
    except InputError:
        if name is not None:
            raise
        return None


def _names_a_file(place: Location | None) -> bool:
    return place is not None and not place.bundled and not place.file.startswith("--")


def _names_of(spares: Made) -> dict[str, str]:
    return {file: PurePosixPath(file).name for file in spares.contents.documents}
