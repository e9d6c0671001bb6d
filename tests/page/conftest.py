import shutil

import pytest
from browser_features import script_that_removes_new_features
from browsers import PHONE, Tab
from filelock import FileLock
from playwright.sync_api import sync_playwright
from support import require, serving

from letterbase.builders import add_game, add_lexicon, add_wordle, remove_lexicon


@pytest.fixture(scope="session")
def with_house_rules(built, shared_folder):
    path = shared_folder / "page.duckdb"
    with FileLock(shared_folder / "page.lock"):
        if not path.exists():
            shutil.copy(built, path)
            add_game("tiles", "1-4", 3, weights=[1, 2, 1, 2], bag=True, repeats="allow", skips=2, path=path)
            (words := shared_folder / "greek.txt").write_text("γαλα\nκαλα\nνερο\n", "utf-8")
            add_lexicon(words, "greek", path=path)
            add_wordle("greek", guesses="greek", length=4, hard=True, path=path)
            remove_lexicon("greek", path=path)
    return path


@pytest.fixture(scope="session")
def server(with_house_rules):
    with serving(with_house_rules) as client:
        yield client


# Playwright keeps an event loop running, which other tests must not meet.
@pytest.fixture(scope="module")
def chromium():
    programs = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    program = require(next(filter(None, programs), None), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def tab(visitor, server):
    """A tab that has the token."""
    visitor.page.add_init_script(f"localStorage['letterbase.token'] = '\"{server.token}\"'")
    return visitor


@pytest.fixture
def visitor(chromium, server):
    """An old browser on a phone. No script may fail, and nothing may load from elsewhere or overflow."""
    origin, problems = str(server.base_url), []
    page = chromium.new_page(viewport=PHONE, timezone_id="Pacific/Auckland")
    page.add_init_script(script_that_removes_new_features())
    page.on("pageerror", problems.append)
    page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
    page.on("request", lambda request: origin in request.url or problems.append(request.url))
    yield Tab(page, origin)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert problems == []
    page.close()
