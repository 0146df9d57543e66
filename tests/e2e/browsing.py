"""Servers on loopback, a browser, and the page as a user drives it."""

import html
import os
from contextlib import contextmanager
from functools import partial
from threading import Thread
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from sitebuild import tools
from sitebuild.server import Handler, Server
from support import ROOT

DIST = ROOT / "dist"
# Two ports are one site to a browser, but two names are two, though both are this machine.
OWN_SITE, OTHER_SITE = "127.0.0.1", "localhost"
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    f"--host-resolver-rules=MAP {OTHER_SITE} {OWN_SITE}, MAP * ~NOTFOUND, EXCLUDE {OWN_SITE}",
]
PATIENCE = 120_000
# The clock's reading when a selector first matches.
WHEN = """window.when = (selector) => new Promise((done) => {
  const look = () => {
    if (!document.querySelector(selector)) return;
    watcher.disconnect();
    done(performance.now());
  };
  const watcher = new MutationObserver(look);
  watcher.observe(document, { subtree: true, attributes: true, childList: true });
  look();
});"""
# Makes an edit, and gives the milliseconds until the page is up to date, or something else is.
EDIT = """async ([selector, value, awaited = "html[data-state=ready]"]) => {
  const input = document.querySelector(selector);
  input.value = value;
  const start = performance.now();
  input.dispatchEvent(new Event("input", { bubbles: true }));
  await null;
  return (await when(awaited)) - start;
}"""


@contextmanager
def serving(folder, host=OWN_SITE, handler=Handler):
    with Server((OWN_SITE, 0), partial(handler, directory=os.fspath(folder))) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://{host}:{server.server_port}/"
        server.shutdown()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=tools.chromium(), args=OFFLINE)
        yield browser
        browser.close()


def fragment(**params):
    return "#" + urlencode({key.replace("_", "-"): value for key, value in params.items()})


def frame(site, attributes="", **params):
    source = html.escape(site + fragment(embed="on", **params))
    return f'<iframe src="{source}" data-zerofreq width="800" height="200" {attributes}></iframe>'


class App:
    """The page, or a frame that holds it. What it does not define, it passes on to that."""

    def __init__(self, page, url=""):
        self.page, self.url = page, url

    def __getattr__(self, name):
        return getattr(self.page, name)

    def open(self, state="ready", **params):
        return self.visit(self.url + fragment(**params), state)

    def visit(self, url, state="ready"):
        self.page.goto(url)
        return self.settle(state)

    def settle(self, state="ready", engine="ready"):
        self.page.wait_for_function("() => new Promise((done) => setTimeout(() => done(true), 20))")
        self.page.wait_for_selector(
            f'html[data-engine="{engine}"]:not([data-state="busy"])', timeout=PATIENCE
        )
        assert self.page.get_attribute("html", "data-state") == state, self.alert()
        return self

    def press(self, name, state="ready"):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.settle(state)

    def type(self, label, text, state="ready"):
        self.page.get_by_label(label, exact=True).fill(text)
        return self.settle(state)

    def choose(self, label, value):
        self.page.get_by_label(label, exact=True).select_option(value)
        return self.settle()

    def upload(self, label, name, data, state="ready"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.get_by_label(label, exact=True).set_input_files(file)
        self.page.wait_for_timeout(150)  # not every file makes the page busy as it is read
        return self.settle(state)

    def download(self, name):
        with self.page.expect_download(timeout=PATIENCE) as download:
            self.page.get_by_role("button", name=name).click()
        return download.value.path().read_bytes()

    def value(self, name):
        return float(self.page.get_by_test_id(name).get_attribute("data-value"))

    def tokens(self, attribute="bits"):
        script = "(tokens, name) => tokens.map((token) => token.dataset[name] ?? null)"
        values = self.page.locator("[data-token]").evaluate_all(script, attribute)
        return list(map(float, values)) if attribute in ("bits", "difference") else values

    def alert(self):
        return " ".join(" ".join(self.page.get_by_role("alert").all_inner_texts()).split())

    def text(self, selector="main"):
        return " ".join(self.page.inner_text(selector).split())

    def share(self):
        self.page.get_by_role("button", name="Share").click()
        return self.page.get_by_test_id("share-url").get_attribute("data-value")
