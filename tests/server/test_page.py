"""The web page, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import SLOT_MACHINE, require, serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def site(built):
    program = require(
        shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome"),
        "Chromium",
    )
    with serving(built) as client, sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program), str(client.base_url)


@pytest.fixture
def visit(site):
    """Open a section at a phone's width. No script may fail, nothing may load from elsewhere or overflow."""
    browser, address = site
    page, problems = browser.new_page(viewport={"width": 360, "height": 740}), []
    page.on("pageerror", problems.append)
    page.on("request", lambda request: request.url.startswith(address) or problems.append(request.url))

    def open_section(name):
        page.goto(f"{address}#{name}")
        return page.locator(f"#{name}-panel")

    yield open_section
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert problems == []
    page.close()


def submit(panel, label, text, key="Enter"):
    panel.get_by_label(label).fill(text)
    panel.get_by_label(label).press(key)


def test_a_game_is_won_by_keyboard_with_the_odds_shown(visit):
    panel = visit("blind")
    for slot, draw in enumerate("abcde", 1):
        expect(panel.locator(".filled")).to_have_count(slot - 1)
        expect(panel.locator(".tile")).not_to_be_empty()
        submit(panel, "Your own draw", draw)
        expect(panel).not_to_have_attribute("aria-busy", "true")
        expect(panel.locator(".tile")).to_have_text(draw)
        if slot == 1:
            expect(panel.get_by_label("Slot 1: 37.4%, best")).to_be_visible()
        panel.page.keyboard.press("Tab")
        panel.page.keyboard.press(str(slot))
    expect(panel.get_by_role("status")).to_have_text("You win!")
    expect(panel.locator("tbody tr")).to_have_count(5)


def test_a_bad_draw_is_shown_and_the_game_goes_on(visit):
    panel = visit("blind")
    panel.get_by_label("Game").select_option("twenty")
    expect(panel.locator(".slot")).to_have_count(20)
    submit(panel, "Your own draw", "<b>x</b>")
    expect(panel.get_by_role("alert")).to_contain_text("'<b>x</b>' is not a value")
    panel.locator(".best").first.press("Enter")
    expect(panel.locator(".filled")).to_have_count(1)
    expect(panel.get_by_role("alert")).to_be_hidden()


def test_words_are_searched_and_paged(visit):
    panel = visit("words")
    panel.get_by_text("Show more").click()
    expect(panel.locator("tbody tr")).to_have_count(100)
    submit(panel, "Wildcard", "fj??d")
    expect(panel.locator("tbody")).to_contain_text("fjord")


def test_sets_are_searched(visit):
    panel = visit("sets")
    expect(panel.locator("tbody")).to_contain_text("chunk fjord gymps vibex waltz")
    submit(panel, "Shape", "banana")
    expect(panel.get_by_role("alert")).to_contain_text("not a shape")
    expect(panel.locator("tbody")).to_have_count(0)


def test_ciphers_are_ranked_and_markup_stays_text(visit):
    panel = visit("cipher")
    expect(panel.get_by_label("Lexicon")).to_have_value("english")
    panel.get_by_role("button", name="Solve").click()
    expect(panel.locator("li").first).to_contain_text("There is no place like home")
    submit(panel, "Puzzle", SLOT_MACHINE.replace("club", "<img/src=x>"), "Control+Enter")
    expect(panel.get_by_role("status")).to_contain_text("2 solutions, and no other key fits")
    expect(panel.locator("li").first).to_contain_text("<img/src=x>=t")
    expect(panel.locator("img")).to_have_count(0)


def test_sql_runs_examples_beside_the_schema(visit):
    panel = visit("sql")
    expect(panel.get_by_label("Schema")).to_contain_text("blind_rank(board, draw, game, skips_left)")
    panel.get_by_label("Example").select_option(index=1)
    panel.get_by_role("button", name="Run").click()
    expect(panel.locator("tbody tr").first).to_be_visible()
    submit(panel, "Query", "SELECT '<i>a</i>' AS \"<b>\"", "Control+Enter")
    expect(panel.locator("table")).to_have_text("<b><i>a</i>")
    submit(panel, "Query", "SELEKT 1", "Control+Enter")
    expect(panel.get_by_role("alert")).to_contain_text("syntax error")
