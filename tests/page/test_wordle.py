"""Advice on a game of Wordle."""

import re

import pytest
from playwright.sync_api import expect

SHARED = "Wordle 1,234 3/6*\n\n⬛️⬛️⬛️⬛️⬛️\n⬜🟦🟦🟦⬜🟩🟩🟩🟩🟩\nhttps://example.com/wordle"


def expect_rows(tab, *rows):
    expect(tab.panel.locator(".tiles")).to_have_text(rows)


def assert_side_by_side(left, right):
    assert left.bounding_box()["y"] == pytest.approx(right.bounding_box()["y"], abs=2)


@pytest.mark.thorough
def test_a_game_is_typed_coloured_corrected_pasted_and_reviewed(visitor):
    tab, panel = visitor, visitor.open("wordle")
    tab.submit("Guess 1", "slat")
    expect(tab.error_of("Guess 1")).to_contain_text("not a word of 5 letters")
    tab.submit("Guess 1", "Slate")
    tab.button("Letter 2, l: grey, not in the word").click()
    panel.locator(".tiles button").last.dblclick()
    expect_rows(tab, "S✕l↔a✕t✕e✓")
    expect(panel.locator(".advice")).to_contain_text(re.compile("bingo.*Proved the best. 25 words.*2.24"))
    expect(tab.column()).to_have_count(25)
    assert_side_by_side(panel.get_by_role("combobox", name="Game"), tab.button("New game"))
    assert_side_by_side(tab.field("Guess 2"), tab.button("Add"))
    assert_side_by_side(tab.column().nth(0), tab.column().nth(1))
    expect(tab.field("Guess 2")).to_have_attribute("autocorrect", "off")
    panel.get_by_role("link", name="Runners-up").click()
    expect(tab.column()).to_have_count(20)
    tab.button("Use this guess").click()
    tab.button("Edit guess 1").click()
    tab.submit("Guess 1", "zzzzz")
    expect(panel.get_by_role("alert")).to_contain_text("'zzzzz'")
    tab.page.reload()
    expect_rows(tab, "z✕z↔z✕z✕z✓", "b✕i✕n✕g✕o✕")

    tab.button("New game").click()
    tab.field("Guess 1").focus()
    tab.page.keyboard.insert_text(SHARED)
    tab.button("Add").click()
    expect_rows(tab, "?✕" * 5, "?✕?↔?↔?↔?✕", "?✓" * 5)
    tab.submit("Guess 1", "slate")
    tab.submit("Guess 2", "crony robin")
    expect(panel.locator(".advice")).to_have_text("Won in 3.")
    expect(tab.column(4)).to_have_text(["0.00", "-0.02", "-0.14"])
    expect(panel.get_by_role("textbox")).to_have_count(0)
    tab.button("Edit guess 3").click()
    expect(tab.field("Guess 3")).to_be_focused()


@pytest.mark.thorough
def test_a_game_has_its_own_length_alphabet_and_hard_mode(visitor):
    tab, panel = visitor, visitor.open("wordle", game="greek")
    expect(panel.locator(".lead").first).to_contain_text(re.compile("4 letters.*hard mode"))
    tab.submit("Guess 1", "ΓΑΛΑ ⬛🟩🟩🟩")
    expect(tab.column()).to_have_text(["καλα"])
    tab.submit("Guess 2", "νερο")
    expect(panel.get_by_role("alert")).to_contain_text(re.compile("hard mode", re.IGNORECASE))


def test_a_file_without_a_game_says_how_to_get_one(visitor):
    visitor.fail("wordle/games*", json={"rows": []})
    expect(visitor.open("wordle").get_by_text("letterbase wordle add mine --db FILE")).to_be_visible()
