"""Solving and making ciphers."""

import json
import re
from urllib.parse import parse_qs

import pytest
from browsers import CRYPTOGRAM, PLAINTEXT
from playwright.sync_api import expect
from support import REFERENCE, SLOT_MACHINE, SLOT_MACHINE_ANSWERS, needs_reference, zipped

from letterbase.formats.lexicons.frequencies import languages
from letterbase.query.ciphers.word_sources import WITHOUT_AN_ALPHABET

GRID = "1,2,3,4\n5,0,0,6\n7,0,0,5\n6,8,9,10\n"


def letters_in(tab, selector):
    return "".join(
        tab.panel.locator(f"{selector} input").evaluate_all("all => all.map((each) => each.value)")
    )


def open_file(tab, name, content):
    tab.field("A puzzle's file").set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_a_saved_puzzle_marks_its_guess_and_a_changed_letter_becomes_a_given(tab):
    panel = tab.open("cipher")
    panel.get_by_role("link", name="slot-machine").click()
    expect(tab.column(2)).to_have_text(SLOT_MACHINE_ANSWERS)
    expect(panel.locator(".puzzle .guess")).to_have_text(["dollar"])
    assert letters_in(tab, ".puzzle") == SLOT_MACHINE_ANSWERS[0].replace(" ", "")
    panel.locator(".puzzle .guess input").press("N")
    expect(tab.field("Known letters")).to_have_value("dollar=n")
    expect(tab.column(2)).to_have_text(SLOT_MACHINE_ANSWERS[1:])
    panel.locator(".puzzle .given input").click()
    tab.page.keyboard.press("Delete")
    expect(tab.column(2)).to_have_text(SLOT_MACHINE_ANSWERS)


def test_while_a_puzzle_is_solved_again_only_its_givens_show(tab):
    panel = tab.open("cipher", text=CRYPTOGRAM)
    expect(tab.column(2).first).to_have_text(PLAINTEXT)
    release = tab.hold("cipher/solve")
    for symbol, letter in ("ot", "zh"):
        panel.locator(".key").get_by_label(f"Letter for {symbol}").press(letter)
    expect(tab.field("Known letters")).to_have_value("o=t, z=h")
    assert letters_in(tab, ".key") == "th"
    release()
    tab.page.reload()
    expect(tab.column(2).first).to_have_text(PLAINTEXT)


def test_letters_are_typed_in_a_run_and_join_those_that_were_not_sent(tab):
    panel = tab.open("cipher", text=CRYPTOGRAM)
    tab.field("Known letters").fill("v=p")
    panel.locator(".puzzle input").first.click()
    tab.page.keyboard.type("the")
    expect(tab.field("Known letters")).to_have_value("v=p, o=t, z=h, w=e")
    expect(tab.column(2).first).to_have_text(PLAINTEXT)


def test_a_hint_for_a_new_puzzle_forgets_how_the_last_was_read(tab):
    tab.open("cipher", saved="slot-machine")
    expect(tab.field("Read as")).to_have_value("rows")
    tab.field("Puzzle").fill(CRYPTOGRAM)
    tab.button("Hint").click()
    expect(tab.column(2).first).to_have_text(PLAINTEXT)


def test_known_letters_are_never_dropped_or_used_unseen(tab):
    panel = tab.open("cipher", text="Ab cd ef.", givens="a=o")
    tab.submit("Puzzle", f"{CRYPTOGRAM}\nClue: O equals T")
    expect(tab.field("Known letters")).to_have_value("o=T")
    expect(panel.locator(".key .given")).to_have_text(["o"])
    panel.locator(".key .given input").press("W")
    expect(tab.field("Known letters")).to_have_value("o=w")
    tab.submit("Puzzle", "Oz qx yk.")
    expect(tab.field("Known letters")).to_have_value("")
    tab.button("Bring it back").click()
    tab.field("Puzzle").fill("Foo bar.")
    tab.field("Known letters").fill("")
    tab.submit("Known letters", "o=w")
    expect(tab.page).to_have_url(re.compile("text=Foo.*givens=o%3Dw"))
    tab.submit("Known letters", "y=t")
    expect(tab.error_of("Known letters")).to_be_visible()
    expect(panel).not_to_contain_text("No solution.")


def test_a_hint_settles_a_puzzle_and_symbols_stay_text(tab):
    panel = tab.open("cipher")
    tab.field("Puzzle").fill(SLOT_MACHINE.replace("dollar", "<img/src/>"))
    tab.button("Hint").click()
    expect(panel.locator(".hint")).to_contain_text("1 letter must be given: <img/src/>=p")
    tab.button("Use the hint").click()
    expect(tab.column(2)).to_have_text(SLOT_MACHINE_ANSWERS[:1])
    expect(panel.locator("img")).to_have_count(0)


def test_a_language_and_a_crib_reach_the_solver(tab):
    spanish = "Ob ub fuvar jo fa Xabcha, jo cuye bexkro be quiore acerjarxo."
    tab.open("cipher", text=spanish, crib="mancha")
    tab.field("Language").select_option(label="Spanish")
    expect(tab.column(2).first).to_contain_text("En un lugar de la Mancha")
    offered = tab.field("Language").locator("option").evaluate_all("all => all.map((each) => each.value)")
    assert set(offered) - {""} == set(languages()) - {"en", *WITHOUT_AN_ALPHABET}


def test_a_zipped_grid_is_drawn_as_a_grid_and_a_bad_file_leaves_it(tab):
    panel = tab.open("cipher")
    open_file(tab, "grid.zip", zipped(**{"grid.csv": GRID}))
    expect(panel.locator(".squares > *")).to_have_count(16)
    expect(panel.locator(".squares .block")).to_have_count(4)
    open_file(tab, "large.txt", b"a " * 400_000)
    expect(panel.get_by_role("alert")).to_contain_text("'large.txt' is larger than the limit")
    tab.page.reload()
    expect(panel.locator(".squares .block")).to_have_count(4)


@needs_reference
def test_a_published_jpz_opens(tab):
    panel = tab.open("cipher")
    tab.field("A puzzle's file").set_input_files(REFERENCE / "ciphers" / "codewords" / "grid-kaidoku.jpz")
    expect(panel.locator(".squares > *")).to_have_count(13 * 13)
    assert "sasquatch" in letters_in(tab, ".squares")


@pytest.mark.thorough
def test_a_pupil_gets_the_sheet_and_nothing_that_solves_it(visitor):
    tab, panel = visitor, visitor.open("cipher", make="text")
    tab.field("Text").fill(f"{PLAINTEXT}\nLook before you leap.")
    tab.field("A puzzle for each line").check()
    tab.submit("Title", "<i>Friday</i>")
    tab.page.reload()
    headings = ["<i>Friday</i> 1", "<i>Friday</i> 2"]
    expect(panel.locator(".paper h2")).to_have_text(headings)
    expect(panel.locator(".paper .line").first).to_have_css("display", "flex")
    assert PLAINTEXT in tab.saved_by("Download with answers").read_text("utf-8")
    assert "no place" not in tab.saved_by("Download").read_text("utf-8")
    panel.get_by_text("Solution", exact=True).click()
    tab.page.emulate_media(media="print")
    expect(panel.locator(".paper")).to_be_visible()
    assert tab.page.locator("body").inner_text().strip() == ""
    tab.page.emulate_media(media="screen")

    link = tab.copied_by("Copy link")
    given = parse_qs(link.partition("?")[2])
    assert given.keys() == {"make", "sheet", "title"}
    for kind, ciphertext, givens in json.loads(given["sheet"][0]):
        assert (kind, "place" in ciphertext, 2 <= len(givens) < 10) == ("text", False, True)
    tab.page.evaluate("sessionStorage.clear()")
    tab.page.reload()
    expect(panel.locator(".paper h2")).to_have_text(headings)
    expect(tab.page.locator("form, nav:visible")).to_have_count(0)
    tab.page.goto(link[: link.index("sheet=") + 30])
    expect(panel.get_by_role("alert")).to_contain_text("cut short")


@pytest.mark.thorough
def test_made_rows_have_one_solution_and_a_grid_is_saved_for_other_programs(tab):
    panel = tab.open("cipher", make="rows")
    tab.button("Make a puzzle").click()
    panel.get_by_text("Solution", exact=True).click()
    solution = panel.locator(".made pre").text_content()
    panel.get_by_role("link", name="Open in the solver").click()
    expect(tab.column(2)).to_have_text([solution])
    panel.get_by_role("link", name="Make a grid").click()
    tab.submit("Grid", "7")
    expect(panel.locator(".paper td")).to_have_count(7 * 7)
    assert "solution" not in json.loads(tab.saved_by("Download ipuz").read_text("utf-8"))
