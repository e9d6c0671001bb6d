"""Requests that are slow or fail."""

from browsers import CRYPTOGRAM
from playwright.sync_api import expect


def test_an_old_answer_goes_at_once_and_a_late_one_is_never_shown(tab):
    tab.open("words", wildcard="waltz")
    expect(tab.column()).to_have_text(["waltz"])
    release = tab.hold("words?wildcard=chunk*")
    tab.submit("Looks like", "chunk")
    expect(tab.column()).to_have_count(0)
    tab.submit("Looks like", "fjord")
    expect(tab.column()).to_have_text(["fjord"])
    release()
    tab.page.wait_for_load_state("networkidle")
    expect(tab.column()).to_have_text(["fjord"])


def test_quick_clicks_on_the_pager_all_count(tab):
    tab.open("words", length=5)
    expect(tab.column()).to_have_count(50)
    release = tab.hold("words?*")
    for _ in range(3):
        tab.button("Next page").click()
    release()
    expect(tab.panel.get_by_role("status")).to_contain_text("151–200 of")


def test_a_section_whose_first_requests_fail_can_try_again(tab):
    tab.page.route("**/openapi.json", lambda each: each.abort(), times=1)
    tab.open("api")
    tab.page.get_by_role("button", name="Try again").click()
    for section, values, shown in [
        ("blind", {"seed": "a", "odds": "shown"}, ".best"),
        ("words", {}, "tbody tr"),
        ("sets", {}, "tbody tr"),
        ("cipher", {"saved": "slot-machine"}, "tbody tr"),
        ("sql", {"q": "SELECT 1"}, "tbody tr"),
    ]:
        mend = tab.fail("**")
        panel = tab.open(section, **values)
        expect(panel.get_by_role("alert").first).to_contain_text("The server does not answer.")
        tab.page.wait_for_load_state("networkidle")
        mend()
        tab.button("Try again").first.click()
        expect(panel.locator(shown).first).to_be_visible()
        expect(panel.get_by_role("alert")).to_have_count(0)


def test_a_sort_that_fails_leaves_the_address_and_the_list(tab):
    reply = {"error": "Too slow.", "code": "time_limit", "field": None}
    mend = tab.fail("words?*limit=10000", status=400, json=reply)
    panel = tab.open("words", wildcard="fj??d", sort="alphagram")
    expect(panel.get_by_role("alert")).to_contain_text("could not be sorted. Too slow.")
    expect(tab.column()).to_have_text(["fjord", "fjeld"])
    assert "sort" not in tab.page.url
    mend()
    tab.button("Try again").click()
    expect(tab.column()).to_have_text(["fjeld", "fjord"])


def test_a_move_is_kept_when_its_odds_fail_and_the_next_one_mends_them(tab):
    panel = tab.open("blind", seed="a", odds="shown")
    expect(panel.locator(".best")).to_be_visible()
    mend = tab.fail("blind/rank*", status=502, body="<h1>Bad Gateway</h1>")
    panel.locator(".best").click()
    expect(panel.get_by_role("alert")).to_contain_text("no proper answer (status 502)")
    expect(panel.locator(".board")).not_to_contain_text("%")
    mend()
    tab.button("Slot 5: empty").click()
    expect(tab.column()).to_have_count(2)
    expect(panel.get_by_role("alert")).to_have_count(0)


def test_a_request_that_never_ends_is_given_up(tab):
    tab.page.clock.install()
    tab.hold("cipher/solve")
    with tab.page.expect_request("**/cipher/solve"):
        panel = tab.open("cipher", text=CRYPTOGRAM)
    tab.page.clock.fast_forward("01:00")
    expect(panel.get_by_role("alert")).to_contain_text("does not answer")


def test_a_download_outlasts_its_tab_and_after_a_failure_waits_to_be_asked(tab, kb):
    panel, saved = tab.open("words", length=6), []
    tab.page.on("download", lambda download: saved.append(download))
    mend = tab.fail("words?*offset=10000*")
    expect(tab.button("Download CSV")).to_be_enabled()
    tab.button("Download CSV").click()
    job = tab.page.locator(".downloads")
    expect(job.get_by_role("alert")).to_be_visible()
    mend()
    panel.get_by_role("link", name="Word lists").click()
    expect(tab.column()).to_have_text(["english", "english-huge"])
    expect(job.get_by_role("alert")).to_be_visible()
    assert saved == []
    release = tab.hold("words?*")
    job.get_by_role("button", name="Try again").click()
    tab.open("api")
    expect(job).to_contain_text("words.csv: 0 of")
    with tab.page.expect_download(timeout=60_000) as download:
        release()
    assert len(download.value.path().read_text("utf-8").splitlines()) == 1 + kb.words.count(length=6)
