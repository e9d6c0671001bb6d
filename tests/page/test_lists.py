"""Words and sets, and through them what every list and form does."""

import re

import pytest
from playwright.sync_api import expect


def status(tab):
    return tab.panel.locator(".list").get_by_role("status")


def test_a_long_list_has_its_total_sorts_both_ways_and_reaches_its_last_row(tab, kb):
    words = [row.word for row in kb.words.search(sort="alphabet", limit=None)]
    tab.open("words")
    expect(status(tab)).to_have_text(f"1–50 of {len(words):,} words")
    tab.button("Word").click()
    expect(tab.column()).to_have_text(words[:50])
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
    panel.get_by_role("link", name="Rack").click()
    expect(tab.field("Looks like")).to_have_value("half a thought")
    tab.open("words", ask="check", words="waltz")
    expect(tab.column()).to_have_text(["waltz"])
    for question in ("Find", "Check"):
        panel.get_by_role("link", name=question).click()
    expect(tab.field("Words")).to_have_value("waltz")
    tab.page.go_back()
    expect(tab.field("Looks like")).to_have_value("half a thought")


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
    tab.open("words", ask="check")
    tab.submit("Words", "Fjord, <i>x</i>\nsalad")
    expect(tab.column()).to_have_text(["Fjord", "<i>x</i>", "salad"])
    expect(tab.column(2)).to_have_text(["✓ yes", "✗ no", "✓ yes"])


@pytest.mark.parametrize(
    ("values", "arguments"),
    [
        ({}, "list"),
        ({"ask": "near", "min_zipf": 3.5, "min_letters": 23}, "list --min-zipf 3.5 --min-letters 23"),
        ({"ask": "pangrams", "min_length": 4}, "list --shape pangram --min-length 4"),
        ({"ask": "openers", "min_zipf": 4.5}, "best --shape 3x5 --min-zipf 4.5"),
    ],
)
def test_sets_are_those_of_the_command(tab, cli, values, arguments):
    rows = cli("sets", *arguments.split(), "--limit", 50, "--format", "json").rows
    tab.open("sets", **values)
    assert rows
    expect(tab.column()).to_have_text([" ".join(row["words"]) for row in rows])


def test_statistics_are_drawn_as_bars(tab):
    panel = tab.open("sets", ask="statistics", shape="4x6")
    tab.field("Count by").select_option("unused")
    expect(panel.locator(".bars li")).to_have_text(["q3", "x2", "z1"])


@pytest.mark.parametrize(
    ("section", "values", "label", "said"),
    [
        ("words", {"regex": "(a", "length": 5}, "Regular expression", "is not valid"),
        ("words", {"length": "-1"}, "Length", "Length should be"),
        ("words", {"lexicon": "nope"}, "Word list", "no word list 'nope'"),
        ("words", {"wildcard": "a*", "has": "7"}, "Has letters", "'7'"),
        ("sets", {"shape": "banana"}, "Shape", "not a shape"),
        ("sets", {"with": "qwzxv"}, "With words", "'qwzxv'"),
        ("sets", {"ask": "near", "min_letters": 40}, "Different letters", "Different letters"),
        ("cipher", {"ask": "make", "seed": 1, "length": 40}, "Letters in each", "has 0 such words"),
        ("cipher", {"text": "abc abd.", "givens": "y=t"}, "Known letters", "no symbol 'y'"),
        ("cipher", {"text": "abc abd.", "crib": "elephant"}, "Known words", "'elephant'"),
    ],
)
def test_an_error_stands_by_its_field_in_the_pages_words(tab, section, values, label, said):
    tab.open(section, **values)
    expect(error := tab.error_of(label)).to_contain_text(said)
    expect(error).not_to_contain_text(re.compile(r"--|`|[a-z]_[a-z]|lexicon|letterbase"))
    expect(tab.column()).to_have_count(0)


@pytest.mark.parametrize(
    ("route", "section"),
    [("/api/words", "words"), ("/api/sets", "sets")],
)
def test_every_filter_of_a_route_has_a_field(tab, server, route, section):
    parameters = server.get("/openapi.json").json()["paths"][route]["get"]["parameters"]
    panel = tab.open(section)
    expect(tab.field("Word list")).to_be_visible()
    fields = panel.locator("form [name]").evaluate_all("inputs => inputs.map((input) => input.name)")
    # The list itself pages, sorts and downloads. Named searches are offered only if the file has some.
    assert {each["name"] for each in parameters} - {"limit", "offset", "sort", "format", "name"} == set(
        fields
    )
