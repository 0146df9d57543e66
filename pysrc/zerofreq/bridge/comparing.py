"""The Compare view's requests."""

from bisect import bisect
from contextlib import suppress
from functools import partial
from math import isnan, nan
from typing import NamedTuple

from zerofreq.analysis import tune as tuning
from zerofreq.analysis.compare import Result, result_of
from zerofreq.analysis.pictures import curves
from zerofreq.analysis.score import Score, score
from zerofreq.bridge.display import (
    Flow,
    Totals,
    as_params,
    flow,
    on_page,
    page_of,
    totals,
)
from zerofreq.bridge.records import Bits, Params, inline, record
from zerofreq.bridge.requests import SIDE_TRAINING, Request
from zerofreq.compression.codec import as_original, compress
from zerofreq.errors import ZerofreqError
from zerofreq.models.costs import UNDEFINED, Costs
from zerofreq.text.tokens import is_blank
from zerofreq.work import Progress, Work

LEAN = (-4, -1.5, -0.25, 0.25, 1.5, 4)  # the differences, in bits, at which the colour changes


@record
class PairedWords:
    """Each token's bits under A and B, and B's less A's. Some are 0/0.

    Where the two cut a text differently, it is `regrouped` into words, which include their
    spelling: one model spells what the other pays for in tokens.
    """

    flow: Flow = inline()
    a: list[Bits]
    b: list[Bits]
    a_causes: dict[int, str]
    b_causes: dict[int, str]
    a_spelling: dict[int, float]
    b_spelling: dict[int, float]
    differences: list[Bits]
    lean: list[int]
    widest: int
    regrouped: bool


class Side(NamedTuple):
    """One model's figures for a page of the text."""

    bits: list[float]
    causes: dict[int, str]
    spelling: dict[int, float]


@record
class Pair:
    a: Totals
    b: Totals
    words: PairedWords | None = None


@record
class Row:
    """A model `flatters` itself if its probabilities sum to more than 1."""

    result: Result = inline()
    count: int
    bytes: int | None
    flatters: bool


@record
class Curve:
    points: list[curves.Point]
    sample: int
    blank: bool


@record
class Tuning:
    found: tuning.Tuning = inline()
    settings: Params


def pair(request: Request) -> Work[Pair]:
    if request["arpa"]:
        request.needs_text("Comparing")
    _, reading, first = yield from request.scored()
    _, other, second = yield from request.rival().scored()
    if reading.written == other.written:
        page = page_of(request.whole("from"), first.count)
        words = _paired(flow(reading, page), _side(first.costs, page), _side(second.costs, page))
        return Pair(totals(first), totals(second), words)
    yield Progress("Adding up each word", 0)
    return Pair(totals(first), totals(second), _regrouped(first, second, request.whole("from")))


def _side(costs: Costs, page: slice) -> Side:
    causes = on_page(costs.zeros, page)
    bits = [nan if causes.get(i) == UNDEFINED else cost for i, cost in enumerate(costs.bits[page])]
    return Side(bits, causes, on_page(costs.spelling, page))


def _regrouped(first: Score, second: Score, position: int) -> PairedWords | None:
    """None if even the words differ, or if a word's cost might rest on 0/0."""
    if any(UNDEFINED in score.costs.zeros.values() for score in (first, second)):
        return None
    texts = [word.text for word in first.words]
    if texts != [word.text for word in second.words]:
        return None
    page = page_of(position, len(texts))
    a, b = (
        Side([word.bits + word.spelling_bits for word in score.words[page]], {}, {})
        for score in (first, second)
    )
    shown = Flow(page.start, len(texts), texts[page], [" " * bool(i) for i in range(len(a.bits))])
    return _paired(shown, a, b, regrouped=True)


def _paired(shown: Flow, a: Side, b: Side, regrouped: bool = False) -> PairedWords:
    differences = [y - x for x, y in zip(a.bits, b.bits, strict=True)]
    defined = [0 if isnan(difference) else difference for difference in differences]
    lean = [bisect(LEAN, difference) for difference in defined]
    widest = shown.start + max(range(len(defined)), key=lambda i: abs(defined[i]), default=0)
    figures = (a.bits, b.bits, a.causes, b.causes, a.spelling, b.spelling)
    return PairedWords(shown, *figures, differences, lean, widest, regrouped)


def row(request: Request) -> Work[Row]:
    """One method's line in the table of them all."""
    if request["arpa"]:
        request.needs_text("Comparing")
    request = request.varied(method=request["method"])
    model = yield from request.side_model()
    reading = yield from request.side_reading(model)
    scored, size = (yield from score(model, reading)), None
    if not scored.zeros:
        original, form = as_original(request.text)
        with suppress(ZerofreqError):  # the coder has no room for more than 1
            size = (yield from compress(original, model, form, scored.costs)).coded
    return Row(result_of(model, scored), scored.count, size, size is None and not scored.zeros)


def curve(request: Request) -> Work[Curve]:
    request.needs_text("A curve")
    key = (request.train, request.settings, request["axis"])
    training = partial(curves.train_along, *key)
    kept = len(request.train) <= SIDE_TRAINING
    trained = yield from request.cache.curves.fetch(key, training) if kept else training()
    points = yield from curves.curve(trained, request.text)
    return Curve(points, curves.SAMPLE, is_blank(request.text))


def tune(request: Request) -> Work[Tuning]:
    """On the last tenth of the training text, and never on the text that is scored."""
    request.needs_text("Tuning")
    given = {
        k: v for k, v in request.given().items() if k not in ("order", "k", "discount", "lambdas")
    }
    given["sentences"] = request.nearest().sentences  # which the text's own markers may imply
    found = yield from tuning.tune(*curves.hold_out(request.train), given)
    return Tuning(found, as_params({name: found.settings[name] for name in found.tuned}))
