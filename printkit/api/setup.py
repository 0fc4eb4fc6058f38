"""This module serves the setup page: a few questions, and the proven kit that follows from them."""

import threading
from functools import lru_cache
from pathlib import PurePosixPath
from urllib.parse import urlencode

from printkit.api.making import proven_zip
from printkit.web.draft import Draft
from printkit.web.pages import web_page
from printkit.web.questions import Recipe, prompts, recipe_for
from printkit.web.server import LocalServer, Query, Reply


class SetupServer(LocalServer):
    """This server runs while it is entered as a context manager, and writes no file. Port 0 picks a free one."""

    def __init__(self, port: int = 0) -> None:
        super().__init__(port)
        self._drawing = threading.Lock()
        self._last: Draft | None = None
        self._drafts = lru_cache(maxsize=4)(self._drawn)

    def _drawn(self, recipe: Recipe) -> Draft:
        draft = Draft(recipe.project(), self._last)
        self._last = draft
        draft.add_slow_parts()
        return draft

    def _draft(self, recipe: Recipe) -> Draft:
        with self._drawing:
            return self._drafts(recipe)

    def _answer(self, path: str, query: Query) -> Reply | None:
        if path == "/":
            return Reply(web_page("setup", title="Make your own Turing Machine", prompts=prompts()), ".html")
        recipe = recipe_for(query)
        if path == "/plan":
            return Reply(self._plan(recipe, query), ".html")
        if path == "/kit.zip":
            return Reply(proven_zip(recipe.project(), {"layout.yaml": recipe.layout_file().encode()}), ".zip")
        if path.startswith("/pictures/") and (picture := self._draft(recipe).picture(path.removeprefix("/pictures/"))):
            return Reply(picture, PurePosixPath(path).suffix)
        return None

    def _plan(self, recipe: Recipe, query: Query) -> bytes:
        draft = self._draft(recipe)
        route = draft.routes()[-1]
        stems = {PurePosixPath(file).stem for file in route.files}
        pictures = {
            section.title: next((each for each in section.pictures if each.file in stems), None)
            for section in draft.sections.values()
        }
        return web_page("plan", route=route, pictures=pictures, query=urlencode(query), layout=recipe.layout_file())
