"""Whole games on the play page, and all that it does for a player. The answers come from the Python side."""

import re

import pytest
from pages import DECK, MARKUP, assert_fits_a_phone, expect, pick, push
from phones import SCREEN, Chromium, firefox

import printkit

RULEBOOK = {"cards": "3,7,10,14", "numbers": "564,355,635,720"}  # its code is 435


@pytest.fixture(scope="module")
def puzzle():
    return printkit.rate_puzzle(**RULEBOOK, reveal=True)


@pytest.fixture
def address(kit, puzzle):
    return f"{(kit / 'play.html').as_uri()}#{puzzle.id}"


@pytest.fixture(params=["chromium", "firefox"])
def phone(request, tmp_path):
    if request.param == "firefox":
        with firefox(tmp_path / "profile") as phone:
            yield phone
    else:
        page = request.getfixturevalue("page")
        page.set_viewport_size(SCREEN)
        yield Chromium(page)


class Finger:
    def __init__(self, phone):
        self.phone = phone

    def push(self, name):
        self.phone.tap("button", name)

    def pick(self, code):
        """A list's choices are shown by the phone itself, where no page can be touched."""
        for digit, value in zip(("triangle", "square", "circle"), code):
            change = "node.dispatchEvent(new Event('change', {bubbles: true}))"
            self.phone.call("combobox", digit, f"(node) => {{ node.value = {value}; {change}; }}")


class Keyboard(Finger):
    def push(self, name):
        self.phone.tab_to("button", name)
        self.phone.press("Enter")

    def pick(self, code):
        for digit, value in zip(("triangle", "square", "circle"), code):
            self.phone.tab_to("combobox", digit)
            self.phone.press(value)


@pytest.mark.slow
@pytest.mark.parametrize("hand", [Finger, Keyboard])
def test_a_whole_game_with_no_cards(phone, hand, kit):
    player = hand(phone)
    phone.open((kit / "play.html").as_uri())
    player.push("Puzzle of the day")
    puzzle = printkit.show_puzzle(phone.text("id"), reveal=True)
    assert phone.evaluate("location.hash") == f"#{puzzle.id}"
    player.push("Play")
    for step in puzzle.line:
        player.pick(step.proposal)
        player.push(f"Ask {step.verifier} about {step.proposal}")
        assert phone.text("last-answer") == f"{step.verifier} on {step.proposal}: {'tick' if step.tick else 'cross'}"
        player.push("Next round")
    player.push("Digits")
    player.push("Cross off square 2")
    phone.reload()
    player.push("Digits")
    assert phone.call("button", "Cross off square 2", "(node) => node.ariaPressed") == "true"
    assert phone.evaluate("document.documentElement.scrollWidth") <= SCREEN["width"]
    player.push("Claim")
    player.pick(puzzle.code)
    player.push("Claim this code")
    shared = phone.wait_for("document.getElementById('shared').value")
    count = len(puzzle.line)
    last = puzzle.line[-1]
    assert phone.text("score").splitlines() == [
        f"You claimed {puzzle.code}.",
        f"Questions: {count}. Rounds: {count}.",
        f"Par: {puzzle.par}. Made it!",
        f"Best play needs at most {puzzle.difficulty}. Made it!",
        f"The code could have been known after question {count}: {last.verifier} on {last.proposal}.",
    ]
    assert puzzle.id in shared
    assert not re.search(r"\d{3}", shared.replace(puzzle.id, "")), "neither the code nor a proposal"
    player.push("Copy the result")
    assert phone.text("copied").startswith("Copied")


def test_a_round_has_three_questions_and_the_codes_left_are_off_until_asked_for(page, address, puzzle):
    page.goto(address)
    push(page, "Play")
    assert_fits_a_phone(page)
    expect(page.locator("#codes")).to_be_hidden()
    page.get_by_label("List the codes").check()
    setups = printkit.rate_puzzle(RULEBOOK["cards"], reveal=True).solutions
    expect(page.locator("#codes")).to_have_text(" ".join(sorted({each.code for each in setups})))
    pick(page, "proposal", "432")
    for letter in "ABC":
        push(page, f"Ask {letter}")
        truth = printkit.ask_verifier(letter, 432, puzzle.id)
        setups = [each for each in setups if printkit.ask_verifier(letter, 432, each.id) == truth]
        expect(page.locator("#codes")).to_have_text(" ".join(sorted({each.code for each in setups})))
    page.get_by_role("button", name="Ask D").click(force=True)
    expect(page.locator("#round")).to_have_text("Round 1: 3 of 3 asked")
    push(page, "Claim")
    pick(page, "code", "111")
    push(page, "Claim this code")
    expect(page.locator("#outcome")).to_have_text("Not solved.")
    expect(page.locator("#score")).to_contain_text("With help.")
    assert "435" not in page.locator("#result").inner_text()


def test_a_guess_is_checked_in_private_and_counts_as_help(page, address):
    page.clock.install()
    page.goto(address)
    stored = []
    for guess, verdict in (("434", "Wrong"), ("435", "Right")):
        push(page, "Check a guess")
        assert [each.input_value() for each in page.locator("#code select").all()] == ["", "", ""]
        pick(page, "code", guess)
        page.get_by_role("button", name="Check", exact=True).click()
        expect(page.locator("#verdict")).to_have_text(verdict)
        page.clock.run_for(3000)
        expect(page.locator("#verdict")).to_be_empty()
        stored.append(page.evaluate("JSON.stringify(localStorage)"))
    assert stored[0] == stored[1], "a guess leaves no trace"
    push(page, "Play", "Claim")
    pick(page, "code", "435")
    push(page, "Claim this code")
    expect(page.locator("#score")).to_contain_text("With help.")


def note(page, letter, mark):
    page.locator("#ask").get_by_role("button", name=re.compile(rf"\b{letter} (to|on)")).click()
    page.locator("#mark-dialog").get_by_role("button", name=mark).click()
    expect(page.locator("#mark-dialog")).to_be_hidden()


def test_real_cards_show_no_mark_that_was_not_noted_and_a_round_can_be_corrected(page, address):
    page.goto(address)
    push(page, "Play")
    page.get_by_label("My real cards").check()
    push(page, "Note the answer of A")
    page.keyboard.press("Escape")
    expect(page.locator("#round")).to_have_text("Round 1: 0 of 3 asked")
    note(page, "A", "tick")
    note(page, "B", "cross")
    note(page, "B", "I didn’t ask")
    page.locator("#rounds").get_by_role("button", name="111", exact=True).click()
    pick(page, "code", "435")
    push(page, "Save")
    expect(page.locator("#rounds th[scope=row]")).to_have_text(["435"])
    expect(page.locator("#round")).to_have_text("Round 1: 1 of 3 asked")
    page.once("dialog", lambda dialog: dialog.accept())
    push(page, "New puzzle")
    expect(page.get_by_label("This page")).to_be_checked()


def test_no_game_is_lost_to_a_new_puzzle_or_to_a_second_tab(browser, address, puzzle):
    with browser.new_context() as phone:
        page, other = phone.new_page(), phone.new_page()
        for each in (page, other):
            each.goto(address)
            push(each, "Play")
        push(page, "Ask A")
        expect(other.locator("#round")).to_have_text("Round 1: 1 of 3 asked")
        push(other, "Ask B")
        expect(page.locator("#round")).to_have_text("Round 1: 2 of 3 asked")
        with page.expect_event("dialog") as asked:
            page.evaluate("setTimeout(() => document.getElementById('another').click())")
        asked.value.dismiss()
        expect(page.locator("#id")).to_have_text(puzzle.id)
        page.on("dialog", lambda dialog: dialog.accept())
        for _ in range(4):
            before = page.locator("#id").inner_text()
            push(page, "New puzzle")
            expect(page.locator("#id")).not_to_have_text(before)
        page.get_by_role("link", name="Menu").click()
        page.get_by_role("link", name="3 7 10 14").click()
        expect(page.locator("#round")).to_have_text("Round 1: 2 of 3 asked")


@pytest.mark.parametrize("layout", ["starter", "default"])
def test_a_newcomer_is_led_through_the_rulebooks_game(page, built, kit, layout):
    kit = built(layout, lean=False) if layout == "starter" else kit
    rulebook = " ".join(kit.pages_of("rulebook"))
    page.goto((kit / "play.html").as_uri())
    assert_fits_a_phone(page)
    page.get_by_role("link", name="New to the game").click()
    puzzle = printkit.show_puzzle(page.locator("#id").inner_text(), reveal=True)
    assert all(str(number) in rulebook for number in puzzle.numbers)
    asked = 0
    while not page.get_by_role("button", name="Claim").is_visible():
        if question := re.search(r"Press (\w) below.* (\d{3})", page.locator("#lesson-text").inner_text()):
            letter, proposal = question.groups()
            expect(page.locator("#ask [aria-disabled=false]")).to_have_text([letter])
            push(page, f"Ask {letter} about {proposal}")
            mark = "tick" if printkit.ask_verifier(letter, proposal, puzzle.id) else "cross"
            expect(page.locator("#lesson-text").get_by_role("img").first).to_have_attribute("aria-label", mark)
            expect(page.locator("#lesson-text")).to_contain_text("so cross off (")
            assert f"You ask {letter} about {proposal}" in rulebook
            asked += 1
            page.reload()
        page.locator("#lesson-next").click()
    push(page, "Claim", "Claim this code")
    expect(page.locator("#outcome")).to_have_text("Solved!")
    expect(page.locator("#score")).to_contain_text(f"Questions: {asked}.")


def test_the_page_is_dark_when_the_phone_is(page, address):
    shades = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        page.goto(address)
        style = page.evaluate(
            "(({ color, backgroundColor }) => color + backgroundColor)(getComputedStyle(document.body))"
        )
        shades.append([int(each) > 128 for each in re.findall(r"\((\d+)", style)])
    assert shades == [[False, True], [True, False]]


def test_help_tells_no_more_than_is_asked(page, address, puzzle):
    page.goto(address)
    push(page, "Play")
    page.get_by_label("My real cards").check()
    pick(page, "proposal", "435")
    note(page, "A", "tick")
    note(page, "C", "cross")  # which is wrong
    push(page, "Help", "Which of my answers")
    expect(page.locator("#misread-answers p")).to_have_text(["Round 1: for 435, verifier C really shows "])
    expect(page.locator("#misread-answers").get_by_role("img", name="tick")).to_be_visible()
    push(page, "Hint 1")
    expect(page.locator("#misread-answers")).to_contain_text("Correct it first")
    expect(page.locator("#hints")).to_be_empty()
    push(page, "Play")
    note(page, "C", "tick")
    push(page, "Help", "Hint 1", "Hint 2", "Hint 3")
    _, ruled_out, told = page.locator("#hints p").all_inner_texts()
    solution = ["A tests 3b.", "B tests 7b.", "C tests 10b.", "D tests 14b."]
    assert told in solution
    assert ruled_out.startswith(f"{told[0]} doesn’t test")
    assert ruled_out.split()[-1] != told.split()[-1]
    expect(page.locator("#solution")).to_be_empty()
    page.get_by_text("I want to see it").click()
    push(page, "Show the solution")
    expect(page.locator("#solution p")).to_have_text(["The code is 435.", *solution])


def test_it_plays_where_storage_is_refused(page, address):
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused'); } })")
    page.goto(address)
    push(page, "Play", "Ask A")
    page.get_by_role("link", name="Menu").click()
    page.get_by_role("link", name="3 7 10 14").click()
    expect(page.locator("#round")).to_have_text("Round 1: 1 of 3 asked")


def test_a_decks_page_deals_its_cards_and_its_text_stays_text(page, write, tmp_path):
    deck = write(DECK.replace("- rule: median < 3", f'- {{rule: median < 3, text: "{MARKUP}"}}'), "deck.yaml")
    page.goto(printkit.write_play_page(deck, tmp_path / "deck.html").as_uri())
    push(page, "New puzzle")
    expect(page.locator("#table").get_by_role("img", name=f"101: {MARKUP}")).to_be_visible()
    assert 101 in printkit.show_puzzle(page.locator("#id").inner_text(), layout=deck).cards


def test_chapters_are_listed_with_their_stories_as_text(page, puzzle, write, tmp_path):
    chapter = f'{{name: "{MARKUP}", story: "{MARKUP}", puzzles: [{puzzle.id}]}}'
    layout = write(f"booklet: {{easy: 1, standard: 0, hard: 0, chapters: [{chapter}]}}")
    page.goto(printkit.write_play_page(layout, tmp_path / "page.html").as_uri())
    page.locator("#booklets summary").click()
    expect(page.locator("#booklets h3")).to_have_text([MARKUP, "Puzzles"])
    page.get_by_role("link", name="Puzzle 1").click()
    expect(page.locator("#id")).to_have_text(puzzle.id)
    expect(page.locator("#story p").last).to_have_text(MARKUP)
