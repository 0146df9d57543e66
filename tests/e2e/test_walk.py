"""The page is a function of its state: a seeded random walk, checked after every step.

ZEROFREQ_WALKS=5x200 takes five walks of 200 steps.
"""

import os
from math import inf
from random import Random

import pytest
from pytest import approx

import zerofreq
from e2e.conftest import watched
from support import CAT

WALKS, STEPS = map(int, os.environ.get("ZEROFREQ_WALKS", "1x30").split("x"))
RESTART_EVERY = 10  # steps; in between, the twin is emptied but keeps its Python
TEXTS = ["", " ", "the rug sat", "mat the", "a b\nb a. The é", "the cat sat on the mat", CAT]
TYPED = {
    "k": ["0.5", "1e-3", "0"],
    "discount": ["0.5", ".25", "7"],
    "alpha": ["0.25"],
    "lambdas": ["0.5,0.3,0.2", "1,0", "1"],
    "vocabulary": ["1446", "2", "0"],
    "min-count": ["2", "10", "1"],
    "order": ["2", "12", "x"],
    "alphabet": ["", "the cat sat on mat rug"],
    "prune": ["0,1", "0,0,1", ""],
    "merges": ["10", "0"],
    "steps": ["50", "120"],
    "train": TEXTS[:5],
    "text": TEXTS[:6],
}
DECISIVE = ("train", "text", "alphabet")  # being empty or not decides which settings apply
OTHER_TYPED = ["", "2", "the", "0.5", "7.128"]

# All that a reader can see of the page, but for passing messages.
SHOWN = """() => [...document.querySelectorAll("header *, main *")]
  .filter((node) => !node.closest("[role=status]"))
  .map((node) => [
    node.localName,
    ...[...node.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
    node.value, node.checked,
    ...[...node.childNodes].filter((c) => c.nodeType === 3).map((c) => c.data.trim()),
  ].filter((part) => part !== undefined && part !== "").join(" "))"""
SETTINGS = """() => Object.fromEntries(
  [...document.querySelectorAll(":is(.controls, .settings) :is(input, select)[id]")].map((field) =>
    [field.id, field.type === "checkbox" ? field.checked : field.value || field.placeholder]))"""


def rest(app):
    app.evaluate("() => new Promise((done) => setTimeout(done, 20))")
    app.wait_for_selector('html[data-engine="ready"]:not([data-state="busy"])', timeout=120_000)


def one_of(app, draw, selector):
    found = app.locator(selector).filter(visible=True)
    return found.nth(draw.randrange(count)) if (count := found.count()) else None


def type_keys(app, draw):
    """No key, however wrong the value is so far, moves the focus or takes a control away."""
    kinds = ["input[type=text]:enabled"] * 2 + ["textarea:is(#train, #text)"]
    if not (field := one_of(app, draw, f"main {draw.choice(kinds)}")):
        return None
    name = (field.get_attribute("id") or "").removeprefix("b-")
    text = draw.choice(TYPED.get(name, OTHER_TYPED))
    element, controls = field.element_handle(), app.evaluate(SETTINGS).keys()
    element.press("ControlOrMeta+a")
    for key in ["Backspace", *text]:
        (app.keyboard.type if len(key) == 1 else app.keyboard.press)(key)
        if draw.random() < 3 / (len(text) + 1):
            rest(app)
        assert element.evaluate("(field) => field === document.activeElement"), (name, text)
        assert name in DECISIVE or controls <= app.evaluate(SETTINGS).keys(), (name, text)
    assert element.input_value() == text
    return f"type {text!r} into {name}"


def select(app, draw):
    selector = draw.choice(["#method, #b-method", "main select[id]:not(#reading)", ".unit"])
    if not (menu := one_of(app, draw, selector)):
        return None
    values = menu.evaluate("(menu) => [...menu.options].map((option) => option.value)")
    # The transformer waits for its weights, and a walk has none.
    value = draw.choice([value for value in values if value != "transformer"])
    name = menu.get_attribute("id")
    menu.select_option(value)
    return f"choose {value} as {name}"


def click(app, draw):
    selector = draw.choice(
        [
            "[data-token]",
            "summary",
            ".segments label",
            "input[type=checkbox]",
            "button:enabled:not(.more, :has-text('Download'), :has-text('Copy'))",
        ]
    )
    if not (target := one_of(app, draw, f"main {selector}")):
        return None
    name = target.text_content().strip()[:30] or target.get_attribute("id")
    target.evaluate("(target) => target.click()")  # a passing message may lie over it
    if app.locator("dialog[open]").count():  # nothing behind it can be typed in
        app.keyboard.press("Escape")
    if name == "Play":  # a page that moves by itself has no one state
        for button in app.get_by_role("button", name="Pause").all():
            button.click()
    return f"click {name}"


def switch_view(app, draw):
    view = draw.choice(["Score", "Compare"] * 3 + ["Compress", "Classify", "Generate", "Lesson"])
    app.get_by_role("navigation", name="Views").get_by_role("button", name=view).click()
    return f"go to {view}"


def go_back(app, draw):
    if not app.evaluate("navigation.canGoBack"):
        return None
    app.go_back()
    if draw.random() < 0.3:
        app.go_forward()
    return "go back"


def cancel(app, draw):
    if not (app.locator(".settings").count() and app.locator("#train").count()):
        return None
    app.locator("#train").fill(CAT)
    app.locator("#method").select_option("neural")
    rest(app)
    if app.get_attribute("html", "data-state") == "error":
        return "choose neural"
    app.locator("#steps").fill("900000")
    app.get_by_role("button", name="Cancel").click()
    rest(app)
    assert "Working" not in app.text()
    app.locator("#method").select_option(draw.choice(["mle", "katz", "add-k"]))
    return "train a network, cancel it, and choose another method"


ACTIONS = {type_keys: 7, select: 6, click: 6, switch_view: 3, go_back: 2, cancel: 0.5}


def library_bits(app):
    """The cost of the text in the box under the settings in the controls, or None for an error."""
    shown = {name: value for name, value in app.evaluate(SETTINGS).items() if value != ""}
    if "so this is blend" in app.text():
        shown["method"] = "blend"
    corpus, text = (app.locator(box).input_value() for box in ("#train", "#text"))
    try:
        return zerofreq.score(zerofreq.train(corpus, **shown), text).bits
    except zerofreq.ZerofreqError:
        return None


def check_against_library(app):
    if app.locator(".settings").count() and app.get_by_label("The cost of each token").count():
        bits = app.value("total-bits") if app.get_by_test_id("total-bits").count() else None
        expected = library_bits(app)
        assert bits == (expected if expected in (None, inf) else approx(expected))


def check_against_twin(app, twin, restart):
    twin.goto("about:blank" if restart else twin.url + "#view=none")
    if not restart:
        rest(twin)
    twin.goto(app.page.url)
    rest(twin)
    for page in (app, twin):  # what is out of sight is not worked out
        for part in page.locator("[data-sight]").all():
            part.evaluate("(part) => part.scrollIntoView()")
            page.evaluate("() => new Promise(requestAnimationFrame)")
            rest(page)
    assert "fault of its own" not in app.text()
    assert app.evaluate(SHOWN) == twin.evaluate(SHOWN)
    assert app.get_attribute("html", "data-state") == twin.get_attribute("html", "data-state")


@pytest.mark.parametrize("seed", range(WALKS))
def test_after_any_history_the_page_equals_a_fresh_one_and_the_library(fresh, browser, site, seed):
    draw = Random(seed)
    fresh.open(method="interpolation", open="settings")
    with watched(browser, site) as twin:
        for step in range(STEPS):
            done = None
            while not done:
                done = draw.choices(list(ACTIONS), list(ACTIONS.values()))[0](fresh, draw)
            rest(fresh)
            print(step, done, fresh.page.url)  # pytest shows these for a walk that fails
            check_against_library(fresh)
            check_against_twin(fresh, twin, restart=step % RESTART_EVERY == 0)
