"""The search and the ratings, beside plain brute force and the published figures."""

import itertools
import json
import random
import re
import statistics
from collections import Counter

import pytest
import reference
from kits import ROOT, SHARED, needs_shared, refusal

import printkit
from printkit.box.loader import load_project
from printkit.chance import Chance
from printkit.game.cards import Catalog
from printkit.game.codes import code_name
from printkit.puzzles import ids, rating
from printkit.puzzles.census import Census
from printkit.puzzles.dealer import Dealer, Request
from printkit.puzzles.rating import Rating, estimated_luck
from printkit.puzzles.typed import face_up_cards, published_puzzle


def data(name):
    return json.loads((SHARED / "data" / name).read_text())


def deal(catalog, count, **request):
    dealer = Dealer(catalog, Request(**request), Chance(5))
    return [dealer.deal() for _ in range(count)]


def options_of(face_up):
    return [[table for card in cards for table in card.tables] for cards in face_up]


def face_up_of(catalog, entry):
    return face_up_cards(
        catalog, [each if isinstance(each, list) else [each] for each in entry["cards"]], entry.get("mode", "classic")
    )


@pytest.mark.parametrize(
    "numbers", [(2, 3, 7, 9, 11, 16, 19, 22), (1, 6, 12, 26, 28, 33, 39), (4, 5, 13, 18, 20, 21, 31, 34)]
)
def test_counting_agrees_with_brute_force(catalog, numbers):
    cards = [catalog.card(number) for number in numbers]
    census = Census(cards)
    uses = Counter()
    for verifiers, count in census.count().items():
        puzzles = list(reference.puzzles([card.tables for card in cards], verifiers))
        assert count.puzzles == len(puzzles)
        uses.update(choice for puzzle in puzzles for choice in puzzle)
    assert sum(uses.values()) > 100
    assert all(
        census.uses(card, table) == uses[i, j] for i, card in enumerate(cards) for j, table in enumerate(card.tables)
    )


def test_the_standard_deck_has_the_known_number_of_puzzles():
    counts = {verifiers: (each.tables, each.puzzles) for verifiers, each in printkit.count_puzzles().items()}
    assert counts == {4: (93_716, 1_033_950), 5: (350_598, 6_814_112), 6: (372_177, 12_984_829)}


@pytest.mark.parametrize(
    ("mode", "level", "most"), [("classic", "standard", 14), ("classic", "hard", 14), ("extreme", "easy", 14)]
)
def test_ratings_agree_with_brute_force(catalog, mode, level, most):
    small = [
        each
        for each in deal(catalog, 150 if mode == "extreme" else 25, mode=mode, level=level)
        if each[1].setups.count <= most
    ][:10]
    assert len(small) >= 3
    for puzzle, rated in small:
        game = reference.Game(options_of(puzzle.face_up))
        assert (rated.setups.count, rated.setups.code_count) == (
            len(game.setups),
            len({code for _, code in game.setups}),
        )
        assert (rated.difficulty.least, rated.difficulty.most) == (game.difficulty(),) * 2
        assert (rated.rounds.least, rated.rounds.most) == (game.rounds(),) * 2
        assert rated.luck(puzzle.tables) == (pytest.approx(game.luck(puzzle.tables), abs=1e-4), True)
        line = rated.line(puzzle.tables)
        assert 0 < len(line) <= rated.difficulty.most
        left = [
            code
            for criteria, code in game.setups
            if all((step.proposal in criteria[step.verifier]) == step.passes for step in line)
        ]
        assert set(left) == {puzzle.code}


def test_the_search_finds_just_the_codes_that_brute_force_does(catalog):
    cards = tuple(catalog.card(number) for number in (2, 3, 7, 9, 11, 14, 16, 17))
    reachable = set()
    for chosen in itertools.combinations(cards, 4):
        codes = {code for _, code in reference.setups([card.tables for card in chosen])}
        reachable |= codes if len(codes) > 1 else set()
    assert 20 < len(reachable) < 125
    for code in range(125):
        dealer = Dealer(Catalog(cards, ()), Request(4, "easy", code=code), Chance(1))
        assert dealer.deal()[0].code == code if code in reachable else "There is no" in refusal(dealer.deal)


@pytest.mark.slow
@needs_shared
def test_the_reference_ratings_agree(catalog):
    for entry in data("ratings.json"):
        found = printkit.rate_puzzle(entry["cards"], entry.get("numbers"), mode=entry["mode"])
        keys = entry.keys() & {"setups", "codes", "difficulty", "rounds", "luck"}
        assert {key: getattr(found, key) for key in keys} == {key: entry[key] for key in keys}
        assert found.exact
        assert found.luck_exact is (True if "luck" in entry else None)


@needs_shared
def test_par_is_within_a_question_of_the_publishers(catalog):
    assert (
        statistics.mean(
            abs(Rating(face_up_of(catalog, each), "classic").par - each["par"]) for each in data("published-par.json")
        )
        < 0.8
    )


@needs_shared
def test_every_published_puzzle_is_checked_and_classic_ones_rate_exactly(catalog):
    for entry in data("published-problems.json"):
        puzzle = published_puzzle(catalog, face_up_of(catalog, entry), entry["numbers"], entry["mode"])
        assert code_name(ids.decode(ids.encode(puzzle), catalog).code) == code_name(puzzle.code) == entry["code"]
        assert puzzle.numbers == entry["numbers"]
        assert entry["mode"] != "classic" or Rating(puzzle.face_up, "classic").difficulty.exact


def test_a_budget_gives_true_bounds_and_says_so(catalog, monkeypatch):
    cards = "3,7,10,14"
    numbers = "564,355,635,720"
    exact = printkit.rate_puzzle(cards, numbers, mode="nightmare")
    monkeypatch.setattr(rating, "QUESTION_STEPS", 20_000)
    monkeypatch.setattr(rating, "ROUND_STEPS", 2_000)
    short = printkit.rate_puzzle(cards, numbers, mode="nightmare", reveal=True)
    assert (exact.exact, short.exact, short.luck_exact, short.luck) == (True, False, False, exact.luck)
    assert short.difficulty_bounds[0] <= exact.difficulty <= short.difficulty_bounds[1]
    assert short.rounds_bounds[0] <= exact.rounds <= short.rounds_bounds[1]
    assert short.line[-1].codes == 1


def test_halving_bounds_every_game_of_a_large_puzzle(catalog, monkeypatch):
    monkeypatch.setattr(rating, "QUESTION_STEPS", 0)
    rated = Rating([(catalog.card(number),) for number in (3, 7, 10, 14)], "nightmare")
    lines = [rated.line([rated.setups.tables[index] for index in row]) for row in rated.setups.rows[0]]
    assert 6 <= max(map(len, lines)) == rated.difficulty.most <= 10


def test_estimates_of_luck_are_near_the_exact_value(catalog, monkeypatch):
    puzzle, rated = max(deal(catalog, 10, level="hard"), key=lambda each: each[1].setups.count)
    luck, is_exact = rated.luck(puzzle.tables)
    assert is_exact
    assert estimated_luck(rated.setups, puzzle.tables) == pytest.approx(luck, rel=0.15)
    monkeypatch.setattr(type(rated.setups), "is_searchable", False)
    assert estimated_luck(rated.setups, puzzle.tables) == pytest.approx(luck, rel=0.15)


@pytest.mark.parametrize(
    ("mode", "level", "verifiers"),
    list(itertools.product(("classic", "extreme", "nightmare"), ("easy", "standard", "hard"), (4, 5, 6))),
)
def test_dealt_puzzles_are_valid_and_at_their_level(catalog, mode, level, verifiers):
    for puzzle, rated in deal(catalog, 4, mode=mode, level=level, verifiers=verifiers):
        assert reference.code_of([reference.as_set(table) for table in puzzle.tables]) == puzzle.code
        cards = [[card.number for card in each] for each in puzzle.face_up]
        assert len({number for each in cards for number in each}) == verifiers * (2 if mode == "extreme" else 1)
        assert cards == sorted(map(sorted, cards))
        hardest = sorted(map(max, cards))
        assert {"easy": hardest[-1] <= 17, "standard": 18 <= hardest[-1] <= 22, "hard": hardest[2] >= 23}[level]
        assert rated.setups.code_count > 1
        assert ids.decode(ids.encode(puzzle), catalog) == puzzle


@pytest.mark.slow
def test_codes_are_spread_evenly(catalog):
    counts = Counter(puzzle.code for puzzle, _ in deal(catalog, 1250, level="standard"))
    assert sum((counts[code] - 10) ** 2 / 10 for code in range(125)) < 179  # chi-squared at 0.1%


def test_criteria_are_more_informative_than_in_puzzles_taken_at_random(catalog):
    cards = catalog.cards[:17]
    chance = random.Random(1)
    plain = [
        [cards[card].tables[pick] for card, pick in puzzle]
        for puzzle in reference.puzzles([card.tables for card in cards], 4)
    ]

    def lopsidedness(puzzles):
        return statistics.mean(abs(table.bit_count() / 125 - 0.5) for tables in puzzles for table in tables)

    assert lopsidedness([puzzle.tables for puzzle, _ in deal(catalog, 300, level="easy")]) < lopsidedness(
        chance.sample(plain, 3000)
    )


def test_the_order_of_cards_tells_nothing(catalog):
    extreme = [puzzle for puzzle, _ in deal(catalog, 80, mode="extreme", level="easy", with_cards=(9,))]
    assert (
        0.4
        < statistics.mean(each.option in each.cards[0].options for puzzle in extreme for each in puzzle.verifiers)
        < 0.6
    )
    assert (
        0.3
        < statistics.mean(
            any(each.option in catalog.card(9).options for each in puzzle.verifiers) for puzzle in extreme
        )
        < 0.7
    )
    nightmare = deal(catalog, 80, mode="nightmare", level="easy")
    assert 0.1 < statistics.mean(puzzle.verifiers[0].cards == puzzle.face_up[0] for puzzle, _ in nightmare) < 0.4


def test_the_length_of_a_number_tells_nothing():
    catalog = load_project(deck="night-shift").catalog
    for puzzle, _ in deal(catalog, 15, mode="extreme", with_cards=(101,)):
        assert all(len({card.number > 100 for card in cards}) == 1 for cards in puzzle.face_up)
    for puzzle, _ in deal(catalog, 15, mode="nightmare"):
        assert len({len(str(number)) for number in puzzle.numbers}) == 1


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ({"level": "easy", "with_card": 40}, "card 40 is a hard card"),
        ({"level": "easy", "verifiers": 6, "code": "333"}, "no choice of the cards"),
        ({"with_card": 101, "mode": "nightmare", "layout": ROOT / "tests/format-1/deck.yaml"}, "would give it away"),
        ({"with_card": 77}, "no criteria card 77"),
        ({"code": "246"}, "is not a code"),
        ({"verifiers": 7}, "4, 5 or 6"),
    ],
)
def test_an_impossible_request_gives_its_reason(request_, reason):
    assert reason in refusal(printkit.new_puzzles, **request_)


def test_ids_catch_every_single_typing_mistake(catalog):
    text = ids.encode(deal(catalog, 1, verifiers=6, level="hard")[0][0]).replace("-", "")
    assert len(text) <= 17
    typos = {
        text[:at] + char + text[at + 1 :] for at in range(len(text)) for char in "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
    }
    typos |= {text[:at] + text[at + 1] + text[at] + text[at + 2 :] for at in range(len(text) - 1)}
    assert all("typing mistake" in refusal(ids.decode, typo, catalog) for typo in typos - {text})
    assert all(refusal(ids.decode, text[:at] + text[at + 1 :], catalog) for at in range(len(text)))
    assert ids.decode(" ".join(text.lower().replace("1", "l").replace("0", "o")), catalog) == ids.decode(text, catalog)


def test_an_id_survives_new_decks_and_refuses_edited_cards(write):
    (puzzle,) = printkit.new_puzzles(seed=3, with_card=36, reveal=True)
    assert printkit.show_puzzle(puzzle.id, reveal=True, layout=ROOT / "layouts/decks/night-shift.yaml") == puzzle
    deck = (ROOT / "layouts/decks/standard.yaml").read_text("utf-8")
    write(deck.replace("sum % 5 == 0", "sum % 6 == 0"), "edited.yaml")
    assert "has been edited" in refusal(printkit.show_puzzle, puzzle.id, layout=write("decks: edited.yaml"))


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ("564,355,636,720", "Verifier C: the number 636 doesn't fit card 10"),
        ("564,999,635,720", "Verifier B: no Verification card has the number 999"),
        ("564,355,635,293", "Verifier D: 293 is a lozenge number"),
        ("564,355,469,720", "doesn't fit the others"),
        ("564,355,635", "4 verifiers and 3 numbers"),
    ],
)
def test_a_mistyped_number_names_its_verifier(numbers, expected):
    assert expected in refusal(printkit.check_guess, "435", cards="3,7,10,14", numbers=numbers)


def test_the_booklet_runs_from_easy_to_hard_and_keeps_its_codes_to_itself(kit):
    puzzles = kit.manifest["puzzles"]
    assert [each["level"] for each in puzzles] == ["easy"] * 20 + ["standard"] * 20 + ["hard"] * 20
    assert len({each["id"] for each in puzzles}) == 60
    shown = printkit.show_puzzle(puzzles[-1]["id"], layout=kit.folder)
    assert f"Difficulty {shown.difficulty} · Par {shown.par}" in kit.text(puzzles[-1]["file"], puzzles[-1]["page"])
    answers = " ".join(kit.text(each["file"], each["page"], each["fields"]["answer"]) for each in puzzles)
    assert len(set(re.findall(r"[A-V]\d{4}", answers))) == 180


@pytest.mark.slow
def test_the_booklet_in_every_mode(built):
    kit = built("default", "booklet.modes=[classic, extreme, nightmare]", "booklet.easy=3", "booklet.verifiers=[4]")
    assert sorted(each["mode"] for each in kit.manifest["puzzles"][:3]) == ["classic", "extreme", "nightmare"]
    assert kit.report.puzzles == 5
