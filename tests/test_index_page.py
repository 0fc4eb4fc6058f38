"""A built kit's index, in real Chromium."""

import re

import pytest
from pages import DECK, MARKUP, assert_fits_a_phone, expect, work_the_table_by_keyboard

import printkit

pytestmark = pytest.mark.slow


def test_the_index_opens_from_disk_with_every_file_and_the_table(page, kit):
    page.goto((kit / "index.html").as_uri())
    links = page.eval_on_selector_all("figure a", "links => links.map(link => link.getAttribute('href'))")
    assert sorted(links) == sorted(kit.manifest["files"])
    assert (
        page.evaluate(
            "Promise.all([...document.images].map(i => (i.loading = 'eager', i.decode()))).then(all => all.length)"
        )
        == len(links) + 2
    )
    expect(page.locator("#verification")).to_contain_text("12 sheets (A4)")
    work_the_table_by_keyboard(page)
    cut = page.get_attribute("#stack-view [data-digit=square] path", "d")
    assert cut.count("M") == len(kit.cuts(kit.punch("square", 3)))
    assert_fits_a_phone(page)


def test_users_text_stays_text_in_the_index(page, tmp_path):
    printkit.build(
        output=tmp_path, only=["letter-marker"], settings={"text.game": MARKUP, "profiles.generic.advice": MARKUP}
    )
    page.goto((tmp_path / "index.html").as_uri())
    expect(page.locator("h1")).to_contain_text(MARKUP)


def visible_files(page):
    return {link.get_attribute("href") for link in page.locator("figcaption a:visible").all()}


def test_the_index_shows_one_way_of_making_at_a_time(page, kit):
    page.goto((kit / "index.html").as_uri())
    assert visible_files(page) == {name for name in kit.manifest["files"] if name.startswith("print/")}
    expect(page.locator("#shopping")).to_contain_text("255 knife openings", use_inner_text=True)
    expect(page.locator("#shopping")).not_to_contain_text("plywood", use_inner_text=True)
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    shown = visible_files(page)
    assert {"cut/punch-cards-1.svg", "print/start-here.pdf", "print/verification-cards.pdf"} <= shown
    assert not {"print/punch-cards.pdf", "print/tray.pdf"} & shown
    needed, optional = page.locator(".effort:visible").all_inner_texts()
    assert ("plywood" in needed, "plywood" in optional, "lb cover" in needed) == (False, True, True)


def test_the_stacking_table_after_back_and_after_a_slip(page, kit):
    page.goto((kit / "index.html").as_uri())
    page.select_option("#stack-square", "3")
    page.goto((kit / "pictures/tray-assembly.svg").as_uri())
    page.go_back()
    expect(page.locator("#stack-answer")).to_contain_text("231 on card 447 shows")
    page.select_option("#stack-card", "798")
    expect(page.locator("#stack-answer")).to_contain_text("231 on card 798 shows a cross")  # which is also 201
    page.get_by_role("slider", name="Misalignment").fill("2.5")
    expect(page.locator("#stack-answer")).to_contain_text("can't be read for sure")


def test_the_table_of_retail_cards_says_that_it_is_a_model(page, tmp_path, write):
    write(DECK, "deck.yaml")
    layout = "expansion_of: retail\nretail: {side: 80mm}\ndecks: [deck.yaml]\nbooklet: {easy: 0, standard: 0, hard: 0}"
    proven = printkit.build(write(layout), tmp_path / "kit").report.tolerance
    page.goto((tmp_path / "kit/index.html").as_uri())
    page.get_by_role("slider", name="Misalignment").fill("3")
    expect(page.locator("#table")).to_contain_text("model")
    allowed = float(re.search(r"further apart than the ([\d.]+) mm", page.inner_text("#stack-answer"))[1])
    assert proven - 0.2 < allowed <= proven
