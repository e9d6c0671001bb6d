"""The SQL box, and the page about the API."""

import re

import pytest
from playwright.sync_api import expect

VALUES = {
    "1234567.89": "1234567.89",
    "0.1::DOUBLE + 0.2": "0.30000000000000004",
    "9007199254740993": "9007199254740993",
    "[1, NULL]": "[1, null]",
    "['a, b']": '["a, b"]',
    "{'a': true}": '{"a": true}',
    "NULL": "NULL",
    "''": "",
    "'<i>a</i>'": "<i>a</i>",
}


def test_values_are_shown_as_they_are(tab):
    panel = tab.open("sql", q=f"SELECT {', '.join(VALUES)}, 'NULL' AS \"<b>\"")
    expect(panel.locator("td")).to_have_text([*VALUES.values(), "NULL"])
    expect(panel.locator("td .null")).to_have_count(1)
    expect(panel.locator("th").last).to_have_text("<b>")


def test_csv_has_no_formulas(tab):
    tab.open("sql", q="SELECT '=1+1' AS \"@a\", -3 AS b, 'x,\"y\"' || chr(10) AS c")
    assert tab.download("CSV") == [{"'@a": "'=1+1", "b": "-3", "c": 'x,"y"\n'}]


@pytest.mark.parametrize(
    ("sql", "fault"),
    [("SELECT word,\n  lenght FROM words", "lenght"), ("SELECT '語😀' AS a FORM words", "FORM")],
)
def test_an_error_is_pointed_at(tab, sql, fault):
    panel = tab.open("sql")
    tab.submit("Query", sql)
    expect(tab.error_of("Query")).to_contain_text("Error")
    expect(panel.locator(".pointer mark")).to_have_text(fault)
    tab.page.wait_for_function(
        "() => document.activeElement.selectionEnd > document.activeElement.selectionStart"
    )
    assert (
        tab.field("Query").evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == fault
    )


def test_a_result_past_the_servers_limit_is_counted_sorted_paged_and_downloaded(tab):
    panel = tab.open("sql", q="SELECT range AS n, ';' AS s FROM range($most); -- all", **{"$most": 12_345})
    expect(panel.get_by_role("status")).to_have_text("1–50 of 12,345 rows")
    tab.button("n").click()
    expect(tab.column().first).to_have_text("12344")
    tab.button("Last page").click()
    expect(tab.column().last).to_have_text("0")
    assert tab.download("JSON") == [{"n": n, "s": ";"} for n in reversed(range(12_345))]


@pytest.mark.parametrize(("length", "order"), [(4, "random()"), (5, "word_score(word) DESC")])
def test_the_count_the_pages_and_the_download_come_from_one_run(tab, kb, length, order):
    words = sorted(row.word for row in kb.words.search(length=length, limit=None))
    query = f"SELECT word FROM words WHERE lexicon = 'english' AND length = {length} ORDER BY {order}"
    panel = tab.open("sql", q=query)
    expect(panel.get_by_role("status")).to_have_text(f"1–50 of {len(words):,} rows")
    saved = [row["word"] for row in tab.download("CSV")]
    assert sorted(saved) == words
    expect(tab.column()).to_have_text(saved[:50])
    for page in (21, 60, len(words) // 50 + 1):
        tab.field("Page").fill(str(page))
        tab.field("Page").press("Enter")
        expect(tab.column()).to_have_text(saved[50 * (page - 1) : 50 * page])


def test_a_result_that_was_cut_says_so(tab):
    for route in ("sql", "sql/whole"):
        tab.fail(route, json={"rows": [{"n": 1}, {"n": 2}], "truncated": True, "columns": ["n"]})
    panel = tab.open("sql", q="FROM endless")
    expect(panel.get_by_role("status")).to_have_text("2 rows of a longer result")
    expect(panel.locator(".list .note")).to_contain_text("only the first 2 rows")


def test_the_printed_link_lets_in_and_its_token_is_in_no_address(visitor, server):
    urls = []
    visitor.page.on("request", lambda request: urls.append(request.url))
    visitor.page.goto(f"{visitor.origin}#token={server.token}")
    expect(visitor.page).to_have_url(re.compile(r"/#blind\?seed=\w+$"))
    panel = visitor.open("sql", q="SELECT 42")
    visitor.page.reload()
    expect(visitor.column()).to_have_text(["42"])
    expect(panel.locator(".entrance")).to_have_count(0)
    assert server.token not in str(urls)


@pytest.mark.parametrize("way", ["the field", "the address bar"])
def test_without_the_token_only_sql_is_shut_and_says_how_to_get_in(visitor, server, way):
    def enter(token):
        link = f"{visitor.origin}#token={token}"
        if way == "the field":
            visitor.field("Link or token").fill(link)
            visitor.button("Use it").click()
        else:
            visitor.page.goto(link)

    visitor.open("words", wildcard="waltz")
    expect(visitor.column()).to_have_text(["waltz"])
    panel = visitor.open("sql", q="SELECT 42")
    expect(panel.locator(".entrance")).to_contain_text("Open the link that letterbase serve printed")
    expect(visitor.error_of("Query")).to_have_text("That needs the server's token.")
    enter("an-earlier-one")
    expect(panel.locator(".entrance")).to_contain_text("not the server's present one")
    enter(server.token)
    expect(visitor.column()).to_have_text(["42"])
    expect(panel.locator(".entrance")).to_have_count(0)
    assert server.token not in visitor.page.url


def test_named_parameters_get_fields_and_the_history_keeps_them(tab):
    panel = tab.open("sql")
    tab.submit("Query", "SELECT $a + 1, typeof($b), '$c' /* $d */")
    expect(tab.error_of("$a")).to_contain_text("is needed")
    tab.field("$a").fill("41")
    tab.submit("$b", "'7'")
    expect(panel.locator("td")).to_have_text(["42", "VARCHAR", "$c"])
    tab.submit("Query", "SELECT 2")
    expect(panel.locator(".history li")).to_have_count(2)
    tab.page.reload()
    panel.locator(".history a").last.click()
    expect(tab.field("$a")).to_have_value("41")


def test_an_example_runs_and_what_was_typed_comes_back(tab):
    panel = tab.open("sql")
    expect(tab.field("Schema")).to_contain_text("blind_rank(board, draw, game, skips_left)")
    tab.field("Query").fill("SELECT half a thought")
    tab.field("Examples").select_option(index=1)
    expect(tab.column().first).to_be_visible()
    expect(panel.locator(".history")).to_contain_text("SELECT half a thought")
    tab.field("Examples").press("ArrowDown")
    expect(tab.field("Examples")).to_have_js_property("selectedIndex", 2)
    tab.button("Bring it back").click()
    expect(tab.field("Query")).to_have_value("SELECT half a thought")


def test_the_api_page_has_every_route_and_writes_its_requests(tab, server):
    paths = server.get("/openapi.json").json()["paths"]
    panel = tab.open("api")
    expect(panel.locator(".route")).to_have_count(sum(map(len, paths.values())))
    panel.get_by_text("/api/blind/best", exact=False).first.click()
    route = panel.locator(".route[open]")
    route.get_by_label(re.compile("^board ")).fill("___ux")
    route.get_by_label(re.compile("^draw ")).fill("e")
    route.get_by_role("button", name="Send").click()
    expect(route.locator(".reply")).to_contain_text('"best_slot": 1')
    route = tab.open("api", route="posted_sql").locator(".route[open]").last
    route.get_by_label("One read-only").fill("SELECT $a + 1 AS n")
    route.get_by_label("parameters").fill('{"a": 41}')
    route.get_by_role("button", name="Send").click()
    expect(route.locator(".reply")).to_contain_text('{"n": 42}')
