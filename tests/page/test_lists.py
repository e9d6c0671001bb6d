"""Words and sets, and through them what every list and form does."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

import pytest
from playwright.sync_api import expect
from support import serving

from letterbase.query.answers import Rows
from letterbase.query.declarations import declaration_of, question
from letterbase.query.lexicons.rows import Word
from letterbase.query.options import Option
from letterbase.server.openapi import document
from letterbase.server.routes import Route, all_routes


def status(tab):
    return tab.panel.locator(".list").get_by_role("status")


def test_a_long_list_has_its_total_sorts_both_ways_and_reaches_its_last_row(tab, kb):
    words = [row.word for row in kb.words.search(sort="alphabet", limit=None)]
    panel = tab.open("words")
    expect(status(tab)).to_have_text(f"1–50 of {len(words):,} words")
    tab.page.set_viewport_size({"width": 320, "height": 740})
    pager, third = panel.locator(".pager").bounding_box(), tab.column().nth(2).bounding_box()
    assert pager["y"] >= third["y"] + third["height"], "the pager hides the first rows"
    assert pager["height"] < 2 * tab.field("Page").bounding_box()["height"]
    tab.button("Word").click()
    expect(tab.column()).to_have_text(words[:50])
    tab.column().last.scroll_into_view_if_needed()
    tab.button("Next page").click()
    expect(tab.column().first).to_have_text(words[50])
    expect(tab.column().first).to_be_in_viewport()
    tab.button("Last page").click()
    tab.page.reload()
    expect(tab.column()).to_have_text(words[len(words) // 50 * 50 :])
    tab.panel.get_by_role("button", name="Word").click()
    expect(tab.column()).to_have_text(words[:-51:-1])


def test_a_list_downloads_whole_and_as_the_command_writes_it(tab, cli):
    expected = cli("words", "--length", 6, "--limit", 0, "--format", "json").rows
    tab.open("words", length=6)
    assert len(expected) > 10_000
    assert tab.download("JSON") == expected
    assert [row["word"] for row in tab.download("CSV")] == [row["word"] for row in expected]


def test_a_column_that_the_server_cannot_sort_by_is_sorted_here(tab, kb):
    letters = sorted(row.alphagram for row in kb.words.search(wildcard="qu???", limit=None))
    tab.open("words", wildcard="qu???")
    tab.button("Letters").click()
    expect(tab.column(5)).to_have_text(letters[:50])


def test_back_restores_the_search_and_its_fields_and_a_section_is_kept_while_away(tab):
    tab.open("words")
    tab.submit("Looks like", "fj??d")
    tab.submit("Looks like", "waltz")
    expect(tab.column()).to_have_text(["waltz"])
    tab.page.go_back()
    expect(tab.field("Looks like")).to_have_value("fj??d")
    for section in ("SQL", "Words"):
        tab.page.get_by_role("link", name=section, exact=True).click()
    expect(tab.column()).to_have_text(["fjord", "fjeld"])


def test_what_was_typed_outlasts_a_reload_back_and_another_question(tab):
    panel = tab.open("words", ask="check", words="fjord")
    panel.get_by_role("link", name="Find").click()
    tab.field("Looks like").fill("half a thought")
    tab.page.reload()
    for title in ("Rack", "Find"):
        panel.get_by_role("link", name=title).click()
    expect(tab.field("Looks like")).to_have_value("half a thought")
    tab.open("words", ask="check", words="waltz")
    expect(tab.column()).to_have_text(["waltz"])
    for title in ("Find", "Check"):
        panel.get_by_role("link", name=title).click()
    expect(tab.field("Words")).to_have_value("waltz")
    tab.page.go_back()
    expect(tab.field("Looks like")).to_have_value("half a thought")


def test_no_filter_acts_unseen(tab):
    panel = tab.open("words", anagram="listen", has="t", length=6)
    panel.get_by_text("More options").click()
    expect(panel.locator("form summary")).to_have_text("More options Has letters: t")
    panel.get_by_role("link", name="Rack").click()
    expect(tab.page).to_have_url(re.compile("#words.ask=rack&length=6$"))
    tab.field("Made from").fill("quiz?es")
    expect(panel.locator(".field:has(.unsent) label")).to_have_text(["Made from"])
    tab.button("Search").click()
    expect(panel.locator(".unsent")).to_have_count(0)
    expect(tab.column().first).to_be_visible()
    with tab.page.expect_request("**/words?*"):
        tab.button("Search").click()
    tab.button("Clear").click()
    expect(tab.page).to_have_url(re.compile("#words.ask=rack$"))
    panel = tab.open("sets", ask="near", min_letters=23, min_zipf=4)
    expect(panel.get_by_role("link", name="Sets")).to_have_attribute("href", "#sets?min_zipf=4")


def test_a_file_without_english_is_asked_about_its_only_list(visitor, small):
    with serving(small) as server:
        visitor.page.route(
            f"{visitor.origin}api/**",
            lambda each: each.fulfill(json=server.get(each.request.url.removeprefix(visitor.origin)).json()),
        )
        visitor.open("words")
        expect(visitor.column()).to_have_count(7)
        expect(visitor.field("Word list")).to_have_value("seven")


def test_the_command_for_adding_a_list_has_the_files_path_only_for_its_owner(
    visitor, server, with_house_rules
):
    panel = visitor.open("words", wildcard="waltz")
    panel.get_by_text("Add a word list").click()
    expect(panel.locator(".how-to")).to_contain_text(re.compile("FILE is the file.*--db FILE"))
    visitor.page.goto(f"{visitor.origin}#token={server.token}")
    expect(panel.locator(".how-to pre")).to_contain_text(f"--db '{with_house_rules}'")


def test_an_empty_list_says_so_and_a_refused_one_has_no_total(tab):
    tab.open("sets", shape="6x5")
    expect(status(tab)).to_have_text("No sets")
    with tab.page.expect_response("**/sets/count*"):
        panel = tab.open("sets", ask="openers", shape="2,3")
    expect(tab.error_of("Shape")).to_be_visible()
    expect(panel.locator(".list")).to_be_hidden()


def test_racks_are_scored_and_words_are_checked(tab):
    tab.open("words", ask="rack", subanagram="zuqi")
    expect(tab.panel.locator("tbody tr").first).to_contain_text("quiz22")
    tab.open("words", ask="rack", subanagram="q?iz?", wildcard="qu?t")
    expect(tab.panel.locator("tbody tr").first).to_contain_text("quitu t11")
    tab.open("words", ask="check")
    tab.submit("Words", "“Fjord”, <i>x</i> —\nsalad.")
    expect(tab.column()).to_have_text(["Fjord", "<i>x</i>", "salad"])
    expect(tab.column(2)).to_have_text(["✓ yes", "✗ no", "✓ yes"])


def test_sets_are_those_of_the_command_and_their_csv_has_a_word_in_a_cell(tab, cli):
    for values, arguments in [
        ({"ask": "near", "min_zipf": 3.5, "min_letters": 23}, "list --min-zipf 3.5 --min-letters 23"),
        ({"ask": "pangrams", "min_length": 4}, "list --shape pangram --min-length 4"),
        ({"ask": "openers", "min_zipf": 4.5}, "best --shape 3x5 --min-zipf 4.5"),
        ({}, "list"),
    ]:
        sets = [
            row["words"] for row in cli("sets", *arguments.split(), "--limit", 50, "--format", "json").rows
        ]
        tab.open("sets", **values)
        assert sets
        expect(tab.column()).to_have_text(list(map(" ".join, sets)))
    saved = tab.download("CSV")
    assert [row["words"].split() for row in saved] == sets
    assert [[row[f"word_{place}"] for place in range(1, 6)] for row in saved] == sets


# It ranks the sets of the whole list several times.
@pytest.mark.thorough
def test_the_best_openers_are_sorted_and_downloaded_within_the_real_time_limit(tab):
    tab.open("sets", ask="openers")
    tab.button("Bits").click()
    bits = [row["bits"] for row in tab.download("JSON")]
    assert (len(bits), bits) == (10_000, sorted(bits, reverse=True))


@pytest.mark.thorough
def test_anagrams_are_listed_also_where_they_cannot_be_counted(tab):
    panel = tab.open("words", ask="anagrams", max_words=2)
    tab.submit("Text", "Dormitory!")
    expect(tab.column().first).to_have_text("dirty room")
    assert tab.download("CSV")[0]["word_2"] == "room"
    tab.fail(
        "anagrams/count*", status=422, json={"error": "Too large.", "code": "past_limit", "field": "text"}
    )
    tab.submit("Most words", "")
    expect(panel.locator(".note")).to_contain_text("too many to count")
    expect(tab.column().first).to_be_visible()
    expect(panel.get_by_role("alert")).to_have_count(0)


def test_statistics_are_drawn_as_bars(tab):
    panel = tab.open("sets", ask="statistics", shape="4x6")
    tab.field("Count by").select_option("unused")
    expect(panel.locator(".bars li")).to_have_text(["q3", "x2", "z1"])


def test_an_error_stands_by_its_field_in_the_pages_words(tab):
    for section, values, label, said in [
        ("words", {"regex": "(a", "length": 5}, "Regular expression", "is not valid"),
        ("words", {"length": "-1"}, "Length", "“Length” takes a whole number from 1"),
        ("words", {"lexicon": "nope"}, "Word list", "no word list 'nope'"),
        ("words", {"wildcard": "a*", "has": "7"}, "Has letters", "'7'"),
        ("sets", {"shape": "banana"}, "Shape", "not a shape"),
        ("sets", {"with": "qwzxv"}, "With words", "'qwzxv'"),
        ("sets", {"ask": "near", "min_letters": 40}, "Different letters", "Different letters"),
        ("blind", {"values": "1-6", "slots": 9}, "Slots", "1 to 6 slots, not 9"),
        ("cipher", {"text": "abc abd.", "givens": "y=t"}, "Known letters", "no symbol 'y'"),
        ("cipher", {"text": "abc abd.", "crib": "elephant"}, "Known words", "'elephant'"),
    ]:
        panel = tab.open(section, **values)
        expect(error := tab.error_of(label) if label else panel.get_by_role("alert")).to_contain_text(said)
        expect(error).not_to_contain_text(re.compile(r"--|`|[a-z]_[a-z]|lexicon|letterbase"))
        expect(tab.column()).to_have_count(0)


def test_a_filter_that_is_declared_in_python_gets_its_field(tab):
    @question("words")
    def words(
        file,
        vowels: Annotated[int, Option("Exactly this many.", label="Vowels in it", least=1, most=9)] = 2,
        mood: Annotated[Literal["glad", "sad"], Option("How it feels.")] = "sad",
        rhymes: Annotated[str | Iterable[str], Option("It rhymes with these.")] = (),
        rude: Annotated[bool, Option("Allow rude words.")] = True,
    ) -> Rows[Word]:
        """Find words."""

    routes = all_routes() | {"words": Route(declaration_of(words), "GET")}
    tab.page.route("**/openapi.json", lambda each: each.fulfill(json=document(routes.values(), "0")))
    tab.open("words").get_by_text("More options").click()
    expect(tab.field("Vowels in it")).to_have_attribute("placeholder", "2")
    expect(tab.field("Vowels in it")).to_have_accessible_description("Exactly this many.")
    expect(tab.field("Mood")).to_have_value("sad")
    expect(tab.field("Mood").locator("option")).to_have_text(["glad", "sad"])
    tab.submit("Vowels in it", "10")
    expect(tab.error_of("Vowels in it")).to_contain_text("from 1 to 9")
    tab.field("Vowels in it").fill("")
    tab.field("Rhymes").fill("cat, dog")
    with tab.page.expect_request("**/words/count?rhymes=cat&rhymes=dog&rude=false"):
        tab.field("Rude").uncheck()
