"""Playing and following the blind game."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect


def dealt(server, seed, game="letters"):
    return server.get("/api/blind/deal", params={"seed": seed, "game": game}).json()["rows"]


def saying(tab):
    return tab.panel.locator(".drawn").get_by_role("status")


def expect_board(tab, *cells):
    expect(tab.panel.locator(".slot.filled b")).to_have_text(cells)


def enter(tab, draw):
    tab.field("Draw").fill(draw)
    tab.field("Draw").press("Enter")


def test_a_dealt_game_hides_its_odds_until_they_are_asked_for(tab, server):
    draw = dealt(server, "a")[0]["draw"]
    panel = tab.open("blind", seed="a")
    expect(saying(tab)).to_contain_text(f"Place {draw.upper()}.")
    expect(panel.locator(".table-top")).not_to_have_attribute("aria-busy", "true")
    assert "%" not in panel.inner_html()
    expect(panel.locator(".best")).to_have_count(0)
    tab.button("Show odds").click()
    [best] = server.get("/api/blind/best", params={"board": "_____", "draw": draw}).json()["rows"]
    expect(tab.button(f"Slot {best['best_slot']}: {best['win_probability']:.1%}, best")).to_be_visible()


def test_the_address_keeps_a_game_through_undo_redo_back_and_reload(tab, server):
    first, second = (row["draw"] for row in dealt(server, "a")[:2])
    tab.open("blind", seed="a")
    tab.button("Slot 2: empty").click()
    tab.button("Slot 5: empty").click()
    expect_board(tab, first, second)
    tab.button("Undo").click()
    tab.page.reload()
    expect_board(tab, first)
    tab.button("Redo").click()
    expect_board(tab, first, second)
    tab.page.go_back()
    expect_board(tab, first)


def test_the_daily_game_is_the_players_own_and_its_result_spoils_nothing(tab, server):
    first, second = (row["draw"] for row in dealt(server, "2027-03-02")[:2])
    tab.page.clock.set_fixed_time(datetime(2027, 3, 1, 20, tzinfo=UTC))
    panel = tab.open("blind")
    expect(tab.page).to_have_url(re.compile(r"seed=\w+"))
    tab.button("Daily game").click()
    expect(panel.get_by_role("heading")).to_have_text("The daily game 2027-03-02")
    tab.open("blind", seed="2027-03-02", moves="1,2")
    expect(panel.locator(".tile")).to_have_text(first)
    tab.button("Slot 3: empty").click()
    tab.button("New game").click()
    expect_board(tab)
    tab.page.reload()
    tab.button("Daily game").click()
    expect_board(tab, first)
    # The second draw goes on the wrong side of the first.
    wrong = "2" if second > first else "4"
    tab.page.keyboard.press(wrong)
    link = f"{tab.origin.rstrip('/')}/#blind?game=letters&seed=2027-03-02"
    expect(panel.locator(".result pre")).to_have_text(re.compile(r"placed 1 of 5\s[🟩🟨]+\shttp"))
    tab.page.keyboard.type(f"uo{wrong}")
    expect(panel.locator(".result")).to_contain_text("with undo and the odds")
    heading, _, address = tab.copied_by("Copy result").split("\n")
    assert (heading, address) == (
        "letterbase 2027-03-02, letters: placed 1 of 5, with undo and the odds",
        link,
    )
    assert tab.page.url.endswith("#blind?seed=2027-03-02")


def test_quick_clicks_are_each_played_on_the_new_position(tab, server):
    first, second = (row["draw"] for row in dealt(server, "a")[:2])
    release = tab.hold("blind/rank*")
    panel = tab.open("blind", seed="a", odds="shown")
    expect(panel.locator(".tile")).to_have_text(first)
    panel.locator(".board").evaluate("board => [1, 4].forEach((slot) => board.children[slot].click())")
    expect_board(tab, first, second)
    expect(panel.locator(".board")).not_to_contain_text("%")
    release()
    expect(tab.column(3)).to_have_text(["2", "5"])


def test_clicks_after_the_move_that_lost_are_taken_back(tab):
    release = tab.hold("blind/review*")
    tab.open("blind", seed="b")
    for slot in (1, 2, 3):
        tab.button(f"Slot {slot}: empty").click()
    release()
    expect(saying(tab)).to_contain_text("Game over")
    expect_board(tab, "z")


def test_a_followed_game_is_dealt_nothing_and_is_won_by_keyboard(tab):
    panel = tab.open("blind", mode="follow")
    expect(saying(tab)).to_have_text("Enter the next draw. From here, best play wins 25.4%.")
    for draw in "abcde":
        tab.page.keyboard.type(f"{draw}\n")
        expect(panel.locator(".best")).to_be_visible()
        tab.page.keyboard.press("Enter")
    expect(saying(tab)).to_contain_text("You win!")
    expect(tab.column(6)).to_have_text(["best"] * 5)
    tab.page.keyboard.press(",")
    expect_board(tab, *"abcd")
    tab.page.keyboard.press("5")
    expect_board(tab, *"abcde")


def test_typing_corrects_a_draw_and_loses_no_key_while_the_odds_are_awaited(tab):
    for game, keys, moves in [
        ("letters", "m\nu\n\nr\n2", "u:4,r:2"),
        ("letters", "c\n\na\n\nx\n\n", "c:1,a"),
        ("twenty", "5\n1\n\n1000\n\n", "1:1,1000:20"),
        ("tiles", "1\n4\ns", "4:0"),
    ]:
        release = tab.hold("blind/rank*")
        tab.open("blind", mode="follow", game=game)
        expect(saying(tab)).to_contain_text("Enter the next draw. From here")
        tab.page.keyboard.type(keys)
        release()
        expect(tab.page).to_have_url(re.compile(f"moves={moves}$"))
        expect(tab.panel.locator(".table-top")).not_to_have_attribute("aria-busy", "true")
        assert tab.page.url.endswith(f"moves={moves}")


def test_a_correction_keeps_the_later_draws_and_says_what_it_replaced(tab):
    said = tab.open("blind", mode="follow", moves="e:1,t:4,m:3,x", undone=6).locator(".corrections")
    tab.panel.locator(".slot").nth(1).click()
    expect(said).to_have_text("Later draws are kept for Redo: T, M, X.")
    enter(tab, "s")
    expect(said).to_contain_text("S took the place of T.")
    tab.page.keyboard.type("....")
    expect_board(tab, *"ems")
    enter(tab, "y")
    tab.button("Put X back").click()
    expect(tab.page).to_have_url(re.compile("moves=e:2,s:4,m:3,x$"))


def test_nothing_is_played_or_lost_unseen(tab):
    panel = tab.open("blind", game="tiles", seed="x")
    expect(saying(tab)).to_contain_text("2 skips left")
    tab.button("Skip, 2 left").dblclick()
    expect(tab.page).to_have_url(re.compile("moves=0$"))
    menu = panel.get_by_role("combobox", name="Game")
    menu.press("l")
    expect(menu).to_have_value("tiles")
    for game in ("letters", "tiles"):
        menu.select_option(game)
    expect(tab.button("Skip, 1 left")).to_be_visible()
    tab.open("blind", mode="follow")
    tab.field("Draw").fill("e")
    tab.button("Enter").dblclick()
    expect(saying(tab)).to_contain_text("Place E. The best choice wins")
    assert tab.page.url.endswith("moves=e")


def test_a_mistyped_draw_that_loses_is_corrected_and_each_mode_keeps_its_game(tab):
    panel = tab.open("blind", mode="follow", moves="c:1,a")
    expect(saying(tab)).to_contain_text("Game over")
    enter(tab, "s")
    panel.get_by_role("link", name="Play", exact=True).click()
    expect(saying(tab)).to_contain_text("Choose a slot")
    for key in ("ArrowRight", "Enter"):
        tab.page.keyboard.press(key)
    expect(tab.page).to_have_url(re.compile("moves=1$"))
    panel.get_by_role("link", name="Follow a game").click()
    expect(saying(tab)).to_contain_text("Place S.")


def test_the_review_has_the_draw_that_lost_and_its_factors_multiply_to_the_odds(tab, server):
    panel = tab.open("blind", mode="follow", moves="e:1,t:4,f:3,g")
    expect(saying(tab)).to_contain_text("Game over")
    expect_board(tab, "e", "f", "t")
    tab.open("blind", mode="follow", moves="e:2,t:5,f:3,g:4,h")
    expect(tab.column(2)).to_have_text([*"ETFGH"])
    expect(panel.locator(".bar.luck.fatal")).to_have_count(1)
    expect(panel).to_contain_text("Luck is what a draw multiplied your odds by")
    moves = tab.download("JSON")
    served = server.get("/api/blind/review?moves=e:2,t:5,f:3,g:4").json()["rows"]
    assert [move["before"] * move["luck"] * move["choice"] for move in moves[:-1]] == pytest.approx(
        [row["odds_after"] for row in served]
    )
    assert (moves[-1]["slot"], moves[-1]["luck"]) == (None, 0)


def test_a_lost_game_can_be_played_on_for_as_many_as_fit(tab):
    tab.open("blind", seed="b", moves="1").get_by_role("button", name="Play on").click()
    expect(tab.panel.get_by_role("combobox", name="Game")).to_have_value("longest")
    expect_board(tab, "z")


def test_long_odds_read_as_one_in_so_many(tab):
    tab.open("blind", mode="follow", game="twenty")
    expect(saying(tab)).to_contain_text("wins 1 in 7,500.")
    enter(tab, "<b>x</b>")
    expect(tab.panel.get_by_role("alert")).to_contain_text("'<b>x</b>' is not in this game")
    enter(tab, "500")
    expect(tab.panel.locator(".best").first).to_contain_text(re.compile(r"1\sin\s\d,\d00"))
    tab.panel.get_by_role("combobox", name="Game").select_option("twenty-repeats")
    expect(saying(tab)).to_contain_text("at least 1 in 7,600, and at most 1 in 7,000")


def test_no_number_or_name_is_broken_or_cut_in_a_narrow_slot(tab):
    misfits = """all => all.filter((b) => {
        const lines = Math.round(b.offsetHeight / parseFloat(getComputedStyle(b).lineHeight));
        return b.offsetWidth > b.parentNode.clientWidth || lines > b.textContent.split(/\\s/).length;
    }).map((b) => b.textContent)"""
    for game, draw in (("letters", "m"), ("twenty", "500")):
        panel = tab.open("blind", mode="follow", game=game, moves=draw)
        expect(saying(tab)).to_contain_text(f"Place {draw.upper()}. The best choice wins")
        for width in (320, 740, 768):
            tab.page.set_viewport_size({"width": width, "height": 700})
            assert panel.locator(".slot b").evaluate_all(misfits) == [], (game, width)
    tab.page.set_viewport_size({"width": 320, "height": 700})
    tab.open("blind", mode="follow", values="red,green,orange,blue,gold", slots=5, moves="green:2,orange")
    expect(saying(tab)).to_contain_text("Place ORANGE. The best choice wins")
    assert panel.locator(".slot b, .tile").evaluate_all(misfits) == []


def test_a_board_is_typed_or_pasted(tab):
    tab.open("blind").get_by_text("Start from a board").click()
    for board in ["___UX", "_ _ _ u x", ",,,u,x", "1.\n2.\n3.\n4. U\n5. X", "\t\t\tu\tx", "\n\n\nu\nx\n"]:
        tab.submit("Slots, left to right", board)
        expect(tab.page).to_have_url(re.compile("board=___ux&mode=follow$"))
        enter(tab, "E")
        expect(tab.button("Slot 1: 31.8%, best")).to_be_visible()
    tab.submit("Slots, left to right", "_ux")
    expect(tab.error_of("Slots, left to right")).to_contain_text("That has 3 slots, and this game has 5")


def test_a_link_with_a_bad_move_or_a_full_stop_keeps_its_game(tab):
    panel = tab.open("blind", mode="follow", moves="e:2,t:2,x:5")
    expect(panel.locator(".corrections")).to_contain_text("Move 2 does not fit. Slot 2 is not free.")
    panel.locator(".slot").nth(3).click()
    expect(tab.page).to_have_url(re.compile("moves=e:2,t:4,x:5&undone=2$"))
    tab.page.goto(f"{tab.origin}#blind?mode=follow&moves=a:1,b:2.")
    expect_board(tab, "a", "b")
    expect(panel.locator(".corrections")).to_be_empty()


def test_skips_are_spent_and_a_skipped_tile_may_come_again(tab, server):
    first, second, *later = dealt(server, "x", "tiles")
    third = next(row for row in later if row["tile"] != second["tile"])
    tab.open("blind", game="tiles", seed="x")
    tab.button("Skip, 2 left").click()
    tab.button("Slot 2: empty").click()
    expect(tab.button("Skip, 1 left")).to_be_visible()
    expect(tab.panel.locator(".tile")).to_have_text(third["draw"])
    tab.button("Show odds").click()
    expect(tab.column(2)).to_have_text([first["draw"], second["draw"]])
    expect(tab.column(3)).to_have_text(["skip", "2"])


@pytest.mark.thorough
def test_home_rules_are_set_on_the_page_and_carried_by_the_link(visitor):
    tab, panel = visitor, visitor.open("blind", mode="follow")
    rules, prospect = panel.locator(".lead").first, panel.locator(".prospect")
    expect(rules).to_contain_text("no value repeats")
    panel.get_by_text("Home rules:").click()
    for preset, odds in [("Cards", "30.9%"), ("Two dice", "36.0%"), ("A die", "44.2%")]:
        panel.get_by_role("link", name=preset).click()
        expect(prospect).to_contain_text(odds)
    tab.submit("Weights", "1,2")
    expect(tab.error_of("Weights")).to_contain_text("6 values but 2 weights")
    tab.field("Weights").fill("")
    tab.submit("Skips", "1")
    expect(saying(tab)).to_contain_text("68.9%")
    tab.page.reload()
    expect(rules).to_contain_text(re.compile("values can repeat.*1 skip"))
    expect(prospect).to_contain_text("68.9%")
    for draw, slot in [("6", 1), ("6", 2)]:
        enter(tab, draw)
        panel.get_by_role("button", name=f"Slot {slot}").click()
    expect(tab.column(2)).to_have_text(["6", "6"])

    # With as many slots as values, any slot but its own loses.
    tab.open("blind", values="1-3", slots=3, seed="2027-03-02")
    first = int(panel.locator(".tile").filter(has_text=re.compile(r"\d")).text_content())
    tab.button(f"Slot {first % 3 + 1}: empty").click()
    expect(panel.locator(".result")).to_contain_text("#blind?values=1-3&slots=3&seed=2027-03-02")
    tab.button("Play on, for as many as you can").click()
    expect(rules).to_contain_text("each placed draw scores")
    expect_board(tab, f"{first}")
