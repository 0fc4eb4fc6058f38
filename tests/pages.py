"""What the tests of the web pages share."""

import io
import re
from html import unescape

import numpy as np
import pytest
from kits import module
from PIL import Image

MARKUP = "<b>A & B</b> [red]x[/] </script>"
DECK = (
    f'cards:\n  - number: 101\n    title: "{MARKUP}"\n    options:\n      - rule: '
    "median < 3\n      - rule: median >= 3\n"
)


def expect(locator):
    return module("playwright.sync_api").expect(locator)


def push(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.click()


def pick(page, picker, code):
    for choices, digit in zip(page.locator(f"#{picker} select").all(), code):
        choices.select_option(digit)


def open_typed(page, text, is_nightmare=False):
    page.evaluate("location.hash = ''")
    page.locator("#typed").fill(text)
    page.locator("#is-nightmare").set_checked(is_nightmare)
    page.locator("#typed").press("Enter")


def ink_in_the_hole(page):
    return int((np.array(Image.open(io.BytesIO(page.locator("#stack-zoom").screenshot())).convert("L")) < 60).sum())


def work_the_table_by_keyboard(page):
    expect(page.locator("#stack-answer")).to_have_text("241 on card 447 shows a tick.")
    page.focus("#stack-triangle")
    for key in ("Tab", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator("#stack-answer")).to_have_text("231 on card 447 shows a cross.")
    whole = ink_in_the_hole(page)
    for key in ["Tab"] * 3 + ["ArrowRight"] * 10:
        page.keyboard.press(key)
    assert ink_in_the_hole(page) == pytest.approx(whole, rel=0.01)
    for key in ["ArrowRight"] * 20:
        page.keyboard.press(key)
    expect(page.locator("#stack-answer")).to_contain_text("further apart than the 0.5 mm")
    assert ink_in_the_hole(page) < 0.8 * whole


def assert_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


ENGLISH_WORDS = re.compile(r"\b(?:the|and|with|than|your|each|digit|sheets?|cards?|cut|odd|puzzles|paper)\b", re.I)


def english_in(text):
    """Leaves out what stays English on purpose: the names of files, commands, settings and a machine's menus."""
    text = re.sub(r"[„“«][^“”»]*[“”»]|\S+[-._]\S+|printkit \w+", " ", text)
    return ENGLISH_WORDS.findall(text)


def shown_on(page):
    """Returns the words of a page's source that a reader or a screen reader gets."""
    page = re.sub(r"(?s)<(script|style|code|pre)\b.*?</\1>", " ", page)
    spoken = re.findall(r'(?:alt|aria-label)="([^"]*)"', page)
    return unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *spoken]))
