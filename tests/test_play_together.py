"""Two to four players round one phone, with real cards and with none."""

import pytest
from pages import MARKUP, assert_fits_a_phone, expect, pick, push

import printkit

CODE = "435"


@pytest.fixture
def table(page, kit):
    def seat(*names, real_cards=False):
        page.goto(f"{(kit / 'play.html').as_uri()}#{printkit.rate_puzzle('3,7,10,14', '564,355,635,720').id}")
        assert_fits_a_phone(page)
        push(page, "Play")
        if real_cards:
            page.get_by_label("My real cards").check()
        page.get_by_text("Play with others").click()
        for number, name in enumerate(names, 1):
            page.get_by_label(f"Player {number}").fill(name)
        push(page, "Start the game")

    return seat


def thumbs_up(page, *names):
    for name in names:
        page.get_by_role("checkbox", name=name).check()
    page.locator("#referee").get_by_role("button", name="Next").click()


def claim(page, name, code, questions=None):
    push(page, f"I am {name}")
    if questions is None:
        push(page, "Claim")
    else:
        page.get_by_label("How many questions").fill(str(questions))
    pick(page, "code", code)
    push(page, "Claim this code")
    expect(page.locator("#verdict")).to_have_text("Right" if code == CODE else "Wrong")
    page.keyboard.press("Escape")


def turn(page, name, proposal, letters):
    push(page, f"I am {name}")
    pick(page, "proposal", proposal)
    push(page, *(f"Ask {letter}" for letter in letters), "End my turn")


def test_the_phone_goes_round_and_no_one_sees_anothers_notes(page, table):
    table("Ann", "Bo", "Cy")
    expect(page.get_by_role("button", name="Check a guess")).to_be_hidden()
    expect(page.get_by_role("button", name="Help")).to_be_hidden()
    push(page, "I am Ann")
    pick(page, "proposal", "321")
    push(page, "Ask A", "Ask B", "Cross off 3a")
    expect(page.locator("#proposal select").first).to_be_disabled()
    page.reload()
    expect(page.locator("#own-notes")).to_be_hidden()
    push(page, "I am Ann")
    expect(page.locator("#round")).to_have_text("Round 1: 2 of 3 asked")
    push(page, "End my turn")
    expect(page.locator("#own-notes")).to_be_hidden()
    push(page, "I am Bo")
    assert "321" not in page.locator("#own-notes").text_content()
    expect(page.locator(".strike[aria-pressed=true]")).to_have_count(0)
    push(page, "Ask C", "End my turn")
    turn(page, "Cy", "222", "")
    thumbs_up(page, "Cy")
    claim(page, "Cy", "111")
    expect(page.locator("#referee")).to_contain_text("Round 2Out, after a wrong claim: Cy.")
    turn(page, "Ann", "321", "C")
    turn(page, "Bo", "555", "ABD")
    expect(page.get_by_role("checkbox")).to_have_count(2)
    thumbs_up(page, "Ann", "Bo")
    claim(page, "Ann", CODE)
    assert not {"Right", "Ann", CODE} & set(page.locator("#sheet").inner_text().replace(".", "").split())
    claim(page, "Bo", CODE)
    page.reload()
    expect(page.locator("#referee h2")).to_have_text("Ann wins!")
    expect(page.locator("#referee li")).to_have_text(
        ["Cy was wrong.", "Ann was right. Questions: 3.", "Bo was right. Questions: 4.", "The code is 435."]
    )


@pytest.mark.parametrize(
    ("claims", "outcome"),
    [
        ({"Ann": (CODE, 5), "Bo": (CODE, 6), MARKUP[:12]: (CODE, 5)}, f"A shared win: Ann, {MARKUP[:12]}!"),
        ({"Ann": ("111", 2), "Bo": (CODE, 9)}, "Bo wins!"),
        ({"Ann": ("111", 2), MARKUP[:12]: ("112", 3)}, "Bo wins!"),
        ({"Ann": ("111", 2), "Bo": ("111", 2), MARKUP[:12]: ("112", 3)}, "Nobody wins."),
    ],
)
def test_with_real_cards_the_phone_is_the_referee(page, table, claims, outcome):
    table("Ann", "Bo", MARKUP[:12], real_cards=True)
    thumbs_up(page)
    expect(page.locator("#referee h2")).to_have_text("Round 2")
    thumbs_up(page, *claims)
    for name, (code, questions) in claims.items():
        expect(page.locator("#own-notes")).to_be_hidden()
        claim(page, name, code, questions)
    expect(page.locator("#referee h2")).to_have_text(outcome)
    push(page, "Start again")
    expect(page.get_by_text("Play with others")).to_be_visible()
