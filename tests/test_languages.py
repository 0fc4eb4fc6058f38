"""All that a maker or a player reads is in their language, whether it is bundled or their own."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
import yaml
from babel import Locale
from kits import ROOT, SMALL, TINY_DECK, TRANSLATIONS, TRIMMED, Kit, cli, set_options
from pages import assert_fits_a_phone, english_in, expect, shown_on

import printkit
from printkit.box.loader import load_project
from printkit.text import Language, measured, said

TEXTS = ROOT / "layouts/text"
PROFILES = list(load_project().layout.profiles)
RELEASED_FILES = [
    Path(__file__).parent / release / "language.yaml" for release in ("format-1", "release-2581225", "release-eb01585")
]


def entries_of(language):
    return yaml.load((TEXTS / f"{language}.yaml").read_bytes(), yaml.BaseLoader)


def placeholders(text):
    return {frozenset(re.findall(r"{\w+}", form)) for form in text.split(" | ")}


def index_of(folder):
    return shown_on((folder / "index.html").read_text("utf-8"))


def printed_in(kit):
    return " ".join(kit.text(name) for name in kit.manifest["files"] if name.endswith(".pdf"))


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_bundled_language_is_complete_and_says_that_it_is_model_made(language):
    english = entries_of("en")["text"]
    file = entries_of(language)
    assert "model-made" in file["about"]
    assert {key: placeholders(text) for key, text in file["text"].items()} == {
        key: placeholders(english[key]) for key in file["text"]
    }
    assert len(file["text"]) > 0.98 * len(english)  # a new word is English until it is translated
    forms = len({*Locale.parse(language).plural_form.tags, "other"})
    for key, text in file["text"].items():
        assert len(text.split(" | ")) <= (forms if " | " in english[key] else 1), key
    for caption, text in file["captions"].items():
        assert sorted(re.findall(r"[▲■●]|{\w+}", text)) == sorted(re.findall(r"[▲■●]|{\w+}", caption)), caption
    assert load_project(settings={"language": language, "decks": ["standard", "night-shift"]}).warnings == ()


def test_every_cutters_advice_and_every_usable_material_has_an_entry():
    layout = load_project().layout
    english = entries_of("en")["text"]
    assert {profile.advice for profile in layout.profiles.values() if " " not in profile.advice} <= english.keys()
    usable = {name.replace("-", "_") for name, material in layout.materials.items() if not material.never_laser}
    assert {f"stock_{name}" for name in usable - {"pla"}} <= english.keys()


def test_a_text_is_no_string_so_that_its_translations_cannot_be_dropped():
    with pytest.raises(TypeError, match="would lose its translations"):
        f"{said('game')}"


def test_a_word_that_a_language_lacks_is_english_with_english_plurals():
    latvian = Language("lv", {"game": "Tjūringa mašīna"})
    assert latvian.render(said("game")) == "Tjūringa mašīna"
    assert [latvian.render(said("count_sheets", count=count)) for count in (1, 10)] == ["1 sheet", "10 sheets"]


def test_a_kit_records_only_the_users_own_words(small):
    layout = small("default", "language=de", "text.glue=Leim").manifest["layout"]
    assert (layout["text"], layout["captions"]) == ({"glue": "Leim"}, {})


def test_plurals_numbers_and_units_follow_the_language():
    polish = Language("pl")
    sheets = [polish.render(said("count_sheets", count=count)) for count in (1, 2, 5, 12, 22)]
    assert sheets == ["1 arkusz", "2 arkusze", "5 arkuszy", "12 arkuszy", "22 arkusze"]
    assert Language("de").render(said("count_puzzles", count=1200)) == "1.200 Aufgaben"
    assert (measured(0.57).english, polish.render(measured(0.57))) == ("0.57 mm", "0,57 mm")


@pytest.mark.parametrize("name", ["Español", "spanish", "ES"])
def test_a_language_may_be_named_in_itself_or_in_english(name):
    assert load_project(settings={"language": name}).language.words["start_here"] == "Empieza aquí"


@pytest.mark.parametrize("name", ["pt-BR.yaml", "pt_br.yaml", "pt-BR"])
def test_a_regional_code_has_its_languages_plurals_and_words(write, name):
    write(
        "text: {count_sheets: '{count} só | {count} milhões | {count} muitas'}", name if "." in name else "other.yaml"
    )
    project = load_project(write(f"language: {name}\ndecks: [standard, night-shift]"))
    assert (project.language.code, project.warnings) == ("pt-BR", ())
    assert project.language.render(said("count_sheets", count=0)) == ("0 só" if "." in name else "0 folha")
    assert project.language.words["rules"] == entries_of("pt")["text"]["rules"]


def test_a_files_name_that_only_looks_like_a_regional_code_is_none():
    assert [Language.named(name, {}).code for name in ("my-fr.yaml", "zh_hant.yaml", "es-419.yaml")] == [
        "en",
        "zh-Hant",
        "es-419",
    ]


def test_the_index_is_german_and_names_the_parts_as_they_do_but_the_terminal_is_english(tmp_path):
    result = cli("build", "-o", tmp_path, *set_options([*SMALL, "language=de"]))
    assert "Proven from its files" in result.stdout
    assert '<html lang="de"' in (tmp_path / "index.html").read_text("utf-8")
    assert "Probekarte" in index_of(tmp_path) and "Probekarte" in Kit(tmp_path).text("print/start-here.pdf")
    assert "0,5 mm" in index_of(tmp_path)
    rules = re.findall(r'"rule":("[^"]*")', (tmp_path / "index.html").read_text("utf-8"))
    assert "▲ + ■ + ● gerade" in map(json.loads, rules)
    assert not english_in(index_of(tmp_path))


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["default", "home"])
@pytest.mark.parametrize("language", TRANSLATIONS)
def test_every_page_fits_with_no_english_left(built, language, layout, tmp_path):
    kit = built(layout, f"language={language}", "paper=letter")
    assert layout == "default" or kit.report.proven
    assert entries_of(language)["text"]["proof_card"] in printed_in(kit)
    assert not english_in(printed_in(kit))
    assert language == "nl" or not re.findall(r"\b(?:print|even)\b", printed_in(kit))  # which are Dutch words too
    assert not english_in(index_of(kit.folder))
    sheet, *_ = printkit.calibrate(layout, tmp_path, settings={"language": language, "paper": "letter"})
    assert entries_of(language)["text"]["calibration"] in Kit.text_of(sheet)


@pytest.mark.slow
@pytest.mark.parametrize("language", TRANSLATIONS)
def test_film_fits_and_so_do_six_long_numbers_for_a_bought_box(language, tmp_path):
    film = printkit.build(
        "starter", tmp_path / "film", settings={"language": language, "punch.film": True}, verify=False
    )
    layout = {
        "expansion_of": "retail",
        "retail": {"side": 80},
        "decks": ["night-shift"],
        "language": language,
        "printer": {"margin": 17},
        "booklet": {"verifiers": [6], "easy": 0, "standard": 2, "hard": 8, "modes": ["classic", "extreme"]},
    }
    for result in (film, printkit.build(layout, tmp_path / "retail")):
        assert not result.warnings
        assert not english_in(f"{index_of(result.folder)} {printed_in(Kit(result.folder))}")


@pytest.mark.slow
@pytest.mark.parametrize("profile", PROFILES)
def test_no_machines_steps_are_left_in_english(profile, tmp_path):
    trimming = [] if profile == "3d-printer" else [TRIMMED]
    settings = [*SMALL, "language=pl", f"cutter.profile={profile}", *trimming]
    printkit.build(output=tmp_path, settings=settings, verify=False)
    assert not english_in(re.sub(r"Print (and|Then) Cut", "", index_of(tmp_path)))


def test_what_a_users_language_lacks_is_in_english_with_one_warning(write, tmp_path):
    french = (TEXTS / "fr.yaml").read_text("utf-8")
    write(re.sub(r'(?m)^  (criteria_one|"three 4s"): .*\n', "", french), "mine.yaml")
    result = printkit.build(write("language: mine.yaml"), tmp_path / "kit", only=["criteria"])
    (warning,) = map(str, result.warnings)
    assert "mine.yaml: These entries are missing, so they are in English: 'three 4s', text.criteria_one." in warning
    text = Kit(result.folder).text("print/criteria-cards.pdf")
    assert all(words in text for words in ("The verifier tests just one", "three 4s", "exactement 3"))


@pytest.mark.parametrize("released", RELEASED_FILES, ids=lambda path: path.parent.name)
def test_a_released_language_file_still_wins_over_a_bundled_one_of_its_name(released, write, tmp_path):
    """Each is that release's French file, which a user would have copied, here under a name that is bundled now."""
    shutil.copy(released, tmp_path / "es.yaml")
    result = printkit.build(write("language: es"), tmp_path / "kit", settings=SMALL)
    assert [each for each in result.warnings if "es.yaml" in str(each)] == []  # ours has what it lacks
    theirs = yaml.safe_load(released.read_bytes())["text"]
    assert theirs["proof_card"] in printed_in(Kit(result.folder))
    assert theirs["punch_cards"] in index_of(result.folder)
    (tmp_path / "es.yaml").unlink()
    spare = printkit.reprint(["triangle-1"], tmp_path / "spare.pdf", kit=result.folder)
    assert theirs["reprint"] in Kit.text_of(spare)


def test_spares_may_be_named_as_the_setup_page_says_in_each_language(small, tmp_path):
    examples = [re.search(r"447, (.*? 3)", entries_of(each)["text"]["hint_cards"])[1] for each in TRANSLATIONS]
    english = ["triangle-1", "square-2", "circle-3"] * len(TRANSLATIONS)
    ours = printkit.reprint(examples, tmp_path / "ours.pdf", kit=small().folder)
    assert ours.read_bytes() == printkit.reprint(english, tmp_path / "english.pdf", kit=small().folder).read_bytes()


def test_a_layout_may_be_named_after_its_language(write):
    project = load_project(write("language: es\ntext: {glue: cola blanca}", "es.yaml"))
    assert (project.language.words["start_here"], project.warnings) == ("Empieza aquí", ())


def test_a_users_file_that_is_named_by_its_code_gets_that_languages_numbers(write, tmp_path):
    write('text: {count_sheets: "{count} list | {count} listy | {count} z listu | {count} listů"}', "cs.yaml")
    printkit.build(write("language: cs.yaml"), tmp_path / "kit", settings=SMALL, verify=False)
    assert re.search(r"\b[2-4] listy\b", index_of(tmp_path / "kit"))
    assert "0,5 mm" in index_of(tmp_path / "kit")


@pytest.mark.slow
def test_setup_starts_in_the_browsers_language_and_can_change_it(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = browser.new_page(extra_http_headers={"Accept-Language": "ja,pt-BR;q=0.9,en;q=0.8"})
    portuguese = entries_of("pt")["text"]
    polish = entries_of("pl")["text"]
    with printkit.SetupServer() as server:
        page.goto(server.url)
        expect(page.locator("h1")).to_have_text(portuguese["setup_title"])
        expect(page.locator("#plan pre")).to_contain_text("language: pt", timeout=60_000)
        page.get_by_label("Letter").check()
        page.select_option("#page-language", "pl")
        expect(page.locator("#plan pre")).to_contain_text("paper: letter\nlanguage: pl", timeout=60_000)
        assert not english_in(shown_on(page.content()))
        assert_fits_a_phone(page)
        with page.expect_download(timeout=120_000) as download, page.expect_request("**/progress?*") as progress:
            page.click("#download")
        expect(page.locator("#status")).to_have_text(polish["script_new_kit"].format(file="kit.zip"))
        assert page.request.get(progress.value.url).json()[0] == polish["progress_playing"]
        shutil.copy(download.value.path(), "kit.zip")
        Path("deck.yaml").write_text(TINY_DECK)
        for choice in ("offer_kit", "offer_deck", "offer_own"):
            page.get_by_label(polish[choice]).check()
        page.set_input_files("#kit", "kit.zip")
        page.set_input_files("#files", "deck.yaml")
        expect(page.locator("#status")).to_contain_text(polish["notice_untranslated"], timeout=60_000)
        assert not english_in(shown_on(page.content()))
        page.fill("#ruler", "10")
        page.keyboard.press("Tab")
        expect(page.locator("#status")).to_contain_text(polish["ask_ruler"])
        assert not english_in(page.inner_text("#status"))
    assert polish["index_shopping"] in zipfile.ZipFile(download.value.path()).read("index.html").decode()
    page.close()


@pytest.mark.slow
@pytest.mark.parametrize("language", TRANSLATIONS)
def test_the_play_page_and_the_index_fit_a_phone(built, page, language):
    kit = built("default", f"language={language}", "paper=letter")
    words = entries_of(language)["text"]
    page.goto((kit / "index.html").as_uri())
    assert_fits_a_phone(page)
    page.goto((kit / "play.html").as_uri())
    assert_fits_a_phone(page)
    page.get_by_role("button", name=words["play_new"], exact=True).click()
    for key in ("play_table", "play_sheet", "play_help"):
        page.get_by_role("button", name=words[key], exact=True).click()
        assert_fits_a_phone(page)
        assert not english_in(page.inner_text("body"))


@pytest.mark.parametrize(
    ("language", "terms", "not_theirs"),
    [
        (
            "de",
            {
                "criteria_cards": "Prüfkarten",
                "verification_cards": "Ergebniskarten",
                "notes_puzzle": "Aufgabe",
                "level_hard": "Schwierig",
            },
            "Kriterienkarte|Rätsel|Niveau",
        ),
        (
            "nl",
            {"verification_cards": "Controlekaarten", "play_verifiers": "Machines", "notes_puzzle": "Uitdaging"},
            "erifica|uzzel",
        ),
        ("es", {"level_standard": "Normal"}, "stándar"),
        ("it", {"level_standard": "Normale"}, "tandard"),
        ("pt", {"level_standard": "Médio"}, "Padrão"),
        ("pl", {"mode_nightmare": "Koszmarny"}, r"Koszmar\b"),
        ("fr", {"play_right": "Correct"}, r"juste (deux|\d)|Plus de pairs"),
    ],
)
def test_a_language_has_the_terms_of_the_bought_game(language, terms, not_theirs):
    entries = entries_of(language)
    assert terms.items() <= entries["text"].items()
    assert not re.search(not_theirs, " ".join([*entries["text"].values(), *entries["captions"].values()]))
