"""The web page's blind panel under house rules."""

import shutil

from playwright.sync_api import expect, sync_playwright
from support import require, serving


def test_the_panel_skips_and_counts_placed_draws(house):
    names = ("chromium", "chromium-browser", "google-chrome")
    program = require(next(filter(None, map(shutil.which, names)), None), "Chromium")
    with serving(house) as client, sync_playwright() as playwright:
        page, problems = playwright.chromium.launch(executable_path=program).new_page(), []
        page.on("pageerror", problems.append)
        page.goto(f"{client.base_url}#blind")
        panel = page.locator("#blind-panel")

        def play(draw, slot):
            expect(panel).not_to_have_attribute("aria-busy", "true")
            panel.get_by_label("Your own draw").fill(draw)
            panel.get_by_label("Your own draw").press("Enter")
            expect(panel).not_to_have_attribute("aria-busy", "true")
            expect(panel.locator(".tile")).to_have_text(draw)
            panel.get_by_label(f"{slot}:").click()

        for game, said in (("bounded", "too large to solve exactly"), ("cards", "a bag of 52 tiles")):
            panel.get_by_label("Game").select_option(game)
            expect(panel.get_by_role("status")).to_contain_text(said)
        panel.get_by_label("Game").select_option("allow bag 2 placed")
        expect(panel.get_by_role("status")).to_contain_text("on average")
        play("3", "Slot 2")
        play("1", "Skip")
        play("1", "Slot 3")
        expect(panel.get_by_role("status")).to_contain_text("You placed 1.")
        expect(panel.locator("tbody tr").last).to_contain_text("out of order")
    assert problems == []
