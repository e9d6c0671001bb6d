"""Driving the page in Chromium, with requests that are held back or fail."""

import csv
import json
import sys
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect
from support import require

expect.set_options(timeout=60_000)

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 900}
CRYPTOGRAM = "Ozwmw tu ah vrxlw rtjw zhqw, xak ah otqw rtjw ozw vmwuwao."
PLAINTEXT = "There is no place like home, and no time like the present."


def node_file(name):
    """A file of the packages that `make test` takes from npm."""
    path = Path(sys.prefix, "node", "node_modules", name)
    require(path.exists(), name)
    return path


class Tab:
    """The page in a browser's tab. `panel` is the section that was opened last."""

    def __init__(self, page, origin):
        self.page, self.origin = page, origin

    def open(self, section, **values):
        self.page.goto(f"{self.origin}#{section}?{urlencode(values).replace('.', '%2E')}")
        self.panel = self.page.locator(f"#{section}-panel")
        return self.panel

    def field(self, label):
        return self.panel.get_by_label(label, exact=True)

    def button(self, name):
        return self.panel.get_by_role("button", name=name, exact=True)

    def submit(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Control+Enter")

    def column(self, number=1):
        return self.panel.locator(f"tbody td:nth-child({number})")

    def error_of(self, label):
        """The message that stands with a field, and that a screen reader gives for it."""
        expect(self.field(label)).to_have_attribute("aria-invalid", "true")
        return self.field(label).locator(f"~ #{self.field(label).get_attribute('aria-describedby')}")

    def saved_by(self, name):
        expect(button := self.button(name)).to_be_enabled()
        with self.page.expect_download(timeout=60_000) as saved:
            button.click()
        return Path(saved.value.path())

    def download(self, format):
        with self.saved_by(f"Download {format}").open(encoding="utf-8", newline="") as file:
            return json.load(file) if format == "JSON" else list(csv.DictReader(file))

    def copied_by(self, name):
        """What a button copies where, as over plain HTTP, the browser has no `navigator.clipboard`."""
        self.page.evaluate("""() => {
            delete Navigator.prototype.clipboard;
            document.oncopy = ({ target }) => { window.copied = target.value; };
        }""")
        self.page.get_by_role("button", name=name).click()
        expect(self.page.get_by_role("button", name="Copied")).to_be_focused()
        return self.page.evaluate("copied")

    def hold(self, route):
        """Keep requests back. The function that is returned lets them go, the latest first."""
        held, holding = [], [True]
        self.page.route(self._api(route), lambda each: held.append(each) if holding else each.continue_())

        def release():
            while not held:
                self.page.wait_for_timeout(20)
            holding.clear()
            for each in reversed(held):
                each.continue_()

        return release

    def fail(self, route, **reply):
        """Let requests fail, with a `reply` or with none, until the function that is returned is called."""
        self.page.route(self._api(route), lambda each: each.fulfill(**reply) if reply else each.abort())
        return lambda: self.page.unroute(self._api(route))

    def _api(self, route):
        return f"{self.origin.rstrip('/')}/api/{route}"
