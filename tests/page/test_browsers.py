"""The page in other browsers than today's Chromium, and for those who cannot see it well."""

import re
import shutil

import pytest
from browser_features import features, is_too_new, too_new
from browsers import CRYPTOGRAM, DESKTOP, PHONE, PLAINTEXT, node_file
from playwright.sync_api import expect
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from support import ROOT, require

# Each with what shows once it has its answer.
STATES = [
    ("blind", {"seed": "a", "moves": "3", "odds": "shown"}, ".chart"),
    ("blind", {"mode": "follow", "game": "tiles", "moves": "2"}, ".best"),
    ("blind", {"mode": "follow", "game": "twenty", "moves": "500:10,501:12"}, ".ended-by-move"),
    ("blind", {"mode": "follow", "moves": "e:2,t:2,x"}, ".corrections .note"),
    ("words", {"ask": "rack", "subanagram": "quizx?", "has": "q"}, "tbody tr"),
    ("blind", {"mode": "follow", "values": "1-6", "slots": 9}, ".error"),
    ("wordle", {"history": "slate:bybbg", "ask": "rank"}, "tbody tr"),
    ("words", {"regex": "("}, ".error"),
    ("sets", {"ask": "statistics", "shape": "4x6"}, ".bars"),
    ("cipher", {"saved": "slot-machine", "hint": "shown"}, ".hint code"),
    ("cipher", {"text": "1,2,3,4\n5,0,0,6\n7,0,0,5\n6,8,9,10", "givens": "1=b"}, ".squares"),
    ("cipher", {"sheet": '[["rows", "1 2 3", {"1": "a"}]]'}, ".paper h2"),
    ("sql", {"q": "SELECT NULL, '', $n", "$n": 1}, "tbody tr"),
    ("sql", {"q": "SELECT nothing"}, ".pointer"),
    ("api", {}, ".route"),
]
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""


@pytest.mark.thorough
@pytest.mark.parametrize(("scheme", "size"), [("light", DESKTOP), ("dark", PHONE)], ids=["light", "dark"])
def test_axe_finds_no_serious_fault(tab, scheme, size):
    tab.page.add_init_script(path=node_file("axe-core/axe.min.js"))
    tab.page.emulate_media(color_scheme=scheme)
    tab.page.set_viewport_size(size)
    for section, values, ready in STATES:
        panel = tab.open(section, **values)
        expect(panel.locator(ready).first).to_be_visible()
        expect(panel.locator("[aria-busy=true]")).to_have_count(0)
        panel.locator("details:not(.schema *, .route ~ *)").evaluate_all(
            "all => all.map((d) => d.open = true)"
        )
        assert tab.page.evaluate(SERIOUS_FAULTS) == [], (section, values)
        assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (section, values)


def test_the_tests_browser_lacks_what_old_ones_do(tab):
    tab.open("api")
    newer = "[Map.groupBy, Promise.withResolvers, new Set().union, [].values().map, AbortSignal.any]"
    assert tab.page.evaluate(f"{newer}.filter(Boolean).length") == 0


def test_the_styles_use_nothing_that_old_browsers_lack():
    css = features()["css"]
    sheets = "".join(path.read_text("utf-8") for path in (ROOT / "server" / "static").rglob("*.css"))
    declared = set(re.findall(r"(?m)^ +([a-z][a-z-]*): ([^;]*);", sheets))
    assert len(declared) > 100
    for name, value in declared:
        assert not is_too_new(css["properties"][name]), name
        assert not too_new(css["properties"][name]) & set(value.split()), (name, value)
    assert not too_new(css["selectors"]) & set(re.findall(r":([a-z-]+)", sheets))
    assert not too_new(css["at-rules"]) & set(re.findall(r"@([a-z-]+)", sheets))
    functions = too_new(css["types"]) | too_new(css["types"]["color"])
    assert not functions & set(re.findall(r"([a-z-]+)\(", sheets))


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(require(shutil.which("geckodriver"), "geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.implicitly_wait(60)
        yield driver


@pytest.mark.thorough
def test_each_section_works_in_firefox(firefox, server):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, f"section:not([hidden]) {selector}")

    def wait_for(selector, text):
        waiting = WebDriverWait(firefox, 60, 0.1, [StaleElementReferenceException])
        assert waiting.until(lambda _: text in find(selector).text)

    def ask(section, field, text, answer):
        firefox.find_element(By.LINK_TEXT, section).click()
        # Selenium's clear() sends no input event, so the page would put the old text back.
        find(f"[name={field}]").send_keys(Keys.CONTROL, "a")
        find(f"[name={field}]").send_keys(text)
        find("button.primary").click()
        wait_for("tbody", answer)

    firefox.get(f"{server.base_url}#token={server.token}")
    firefox.get(f"{server.base_url}#blind?mode=follow&board=___ux")
    find("[name=draw]").send_keys("e", Keys.ENTER)
    wait_for(".best", "31.8%")
    find(".best").click()
    wait_for("tbody", "best")
    firefox.back()
    wait_for(".drawn", "Place E.")
    ask("Words", "wildcard", "fj??d", "fjeld")
    ask("Sets", "shape", "5x5", "chunk fjord gymps vibex waltz")
    ask("Ciphers", "text", CRYPTOGRAM, PLAINTEXT)
    find(".key input").send_keys("n")
    wait_for(".key .given", "A")
    find("[href='#cipher?make=rows']").click()
    find("button.primary").click()
    line = find(".paper").shadow_root.find_element(By.CSS_SELECTOR, ".line")
    assert line.value_of_css_property("display") == "flex"
    ask("Wordle", "guess", "slate:_y__g", "bible")
    ask("SQL", "q", "SELECT [1234567.89]", "[1234567.89]")
    firefox.find_element(By.LINK_TEXT, "API").click()
    wait_for(".card", "/api/blind/best")
