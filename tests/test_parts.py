"""A part, a format and a name are each declared once, and the declarations are true."""

import json
import shutil

import pytest
from kits import LEAN, SMALL, SMALL_DECK, TINY_DECK

from printkit.art.toolkit import Toolkit
from printkit.box.loader import load_project
from printkit.box.plan import plan_for
from printkit.config.layout import Layout
from printkit.config.settings import CUT_FORMATS
from printkit.config.values import Section
from printkit.kit.drawing import draw_parts
from printkit.parts import DECKS, all_parts, kit_parts
from printkit.verify.proof import PART_PROOFS
from printkit.verify.readers.cut_files import READERS
from printkit.web.draft import Draft


@pytest.mark.parametrize("part", kit_parts(), ids=lambda part: part.name)
def test_a_part_reads_only_the_settings_that_it_declares(part, monkeypatch):
    project = load_project(settings=SMALL)
    read = set()
    tools = Toolkit(project)
    plan = plan_for(project)
    layout = project.layout
    names = {id(value): f"{name}." for name, value in layout if isinstance(value, Section)} | {id(layout): ""}

    def noting(section, name):
        value = object.__getattribute__(section, name)
        if id(section) in names and name in type(section).model_fields and id(value) not in names:
            read.add(names[id(section)] + name)
        return value

    monkeypatch.setattr(Section, "__getattribute__", noting)
    draw_parts([part], plan, tools)
    monkeypatch.undo()
    assert read
    assert {name for name in read if not {name, name.partition(".")[0]} & set(part.depends_on)} == set()
    assert all(name == DECKS or layout.value_of(name) is not None for name in part.depends_on)
    assert {name.partition(".")[0] for name in part.depends_on} <= {*Layout.model_fields, DECKS}


def test_the_preview_draws_again_only_what_a_change_touches():
    first = Draft(load_project(settings=SMALL))
    first.add_slow_parts()

    def redrawn(setting):
        draft = Draft(load_project(settings=[*SMALL, setting]), first)
        return {name for name, artwork in first.drawn.items() if draft.drawn.get(name) is not artwork}

    assert redrawn("notes.rounds=8") == {"note-sheet", "card-box", "booklet"}  # whose line has every setting
    assert redrawn("decks=standard") == {"verification", "criteria", "booklet", "card-box"}
    assert redrawn("colors.accent=navy") == {part.name for part in kit_parts()}


def test_every_format_has_a_reader_and_every_proof_a_part():
    assert {f".{suffix}" for suffix in CUT_FORMATS} == {*READERS, ".pdf", ".3mf"}
    assert set(PART_PROOFS) <= set(all_parts())


def test_the_proof_does_not_take_an_unknown_format_for_svg(own_kit):
    shutil.move(own_kit / "cut/punch-cards-1.svg", own_kit / "cut/punch-cards-1.eps")
    own_kit.rewrite("manifest.json", lambda text: text.replace("cut/punch-cards-1.svg", "cut/punch-cards-1.eps"))
    assert "cut/punch-cards-1.eps" in json.loads((own_kit / "manifest.json").read_text())["files"]
    assert "cut/punch-cards-1.eps: the proof has no reader for this format" in own_kit.failures()


def test_the_preview_counts_the_edited_card_first_even_if_it_is_saved_twice(write):
    layout = write(f"decks: [{SMALL_DECK}, deck.yaml]")
    draft = None
    for deck in (TINY_DECK, *[TINY_DECK.replace("with 6", "with 7")] * 2):
        write(deck, "deck.yaml")
        draft = Draft(load_project(layout, LEAN), draft)
    assert draft.judge.quick_reports()[102].options[0].puzzles < 0
    (first,), _ = draft.judge.queue()
    assert first.number == 102
    draft.judge.report(first, lambda *_: None)
    assert draft.judge.queue()[0] == []
