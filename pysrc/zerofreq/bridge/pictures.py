"""The requests of the sections that open below the coloured text."""

import re
from math import fsum

from zerofreq.analysis import conventions, network
from zerofreq.analysis.export import plain
from zerofreq.analysis.pictures import sparsity as sparseness
from zerofreq.analysis.pictures.redistribution import redistribution
from zerofreq.analysis.score import Score, score_text
from zerofreq.bridge.display import as_params, offered
from zerofreq.bridge.shelf import Request
from zerofreq.errors import ZerofreqError
from zerofreq.models.costs import Fix
from zerofreq.models.model import Model
from zerofreq.settings import METHOD_LABELS
from zerofreq.text.files import utf8
from zerofreq.text.tokens import is_blank, shown
from zerofreq.work import Work


def _context(request: Request, model: Model) -> Work[str]:
    """The context that was typed, or else that of the selected token."""
    if request["context"]:
        return model.context(request["context"])
    _, reading, result = yield from request.scored()
    position = request.whole("position")
    return reading.event(position)[0] if position < result.count else model.context("")


def pays(request: Request) -> Work[object]:
    model = yield from request.trained("This picture")
    counts = yield from model.trained_on("This picture").counts(model.vocabulary)
    context = yield from _context(request, model)
    result = redistribution(model, context, counts.followers(context))
    slips = {"unknown": ("outside", "slot"), "context_count": ("raw", "followed")}
    repair = {
        name: right
        for name, (slip, right) in slips.items()
        if getattr(model.settings, name) == slip
    }
    mendable = repair and result.sum and result.sum_written != "1"
    return {**plain(result), "repair": offered(Fix("Repair it", repair)) if mendable else None}


def sparsity(request: Request) -> Work[object]:
    model = yield from request.trained("This picture")
    model.trained_on("This picture")
    method = "laplace" if model.settings.method == "neural" else model.settings.method
    bigrams = yield from request.varied(order=2, lambdas=(), method=method).trained("This picture")
    order = min(model.settings.order, sparseness.ORDERS)
    found = yield from sparseness.sparsity(bigrams, order)
    return {**plain(found), "order": order, "method": METHOD_LABELS[method]}


def reconcile(request: Request) -> Work[object]:
    model = yield from request.trained("Trying other conventions")
    key, shelf = (model, request.text), request.shelf
    shelf.figures = {key: shelf.figures.get(key, {})}
    found = yield from conventions.reconcile(*key, request["figure"], shelf.figures[key])
    matches = [{**plain(match), "settings": as_params(match.settings)} for match in found.matches]
    return {**plain(found), "matches": matches}


def inside(request: Request) -> Work[object]:
    """The network's scores in the selected token's context, and that token's neighbours."""
    model = yield from request.trained("This picture")
    context = yield from _context(request, model)
    _, reading, _ = yield from request.scored()
    chosen = reading.symbols[request.whole("position") :][:1]
    return {
        "context": model.vocabulary.written(context),
        "outputs": network.outputs(model, context, request["temperature"] or 1, 8).outputs,
        "neighbours": network.neighbourhoods(model, chosen, 10),
    }


def subwords(request: Request) -> Work[object]:
    """The word round the selected token: in pieces, and whole with its spelling."""
    model, reading, _ = yield from request.scored()
    if is_blank(request.train) or model.settings.adaptive:
        raise ZerofreqError(
            "Subwords are learned from a training text. Give one, with adaptive off."
        )
    position = request.whole("position")

    def stretch(start: int, stop: int) -> str:
        pieces = map(
            str.__add__, reading.gaps[max(start, 0) : stop], reading.written[max(start, 0) : stop]
        )
        return shown("".join(pieces), model.settings)

    before = stretch(position - 40, position + 1)
    rest = re.match(
        r"[^\W\d]*", stretch(position, position + 20)[len(stretch(position, position + 1)) :]
    )
    text = before + (rest[0] if rest and model.settings.contiguous else "")
    method = "kneser-ney" if model.settings.method == "neural" else model.settings.method
    found = []
    for tokens in ("words", "bpe"):
        other = yield from request.varied(
            tokens=tokens, method=method, sentences="none", unknown="slot"
        ).model()
        found.append((yield from score_text(other, text)))
    return _word_in_pieces(*found)


def _word_in_pieces(words: Score, pieces: Score) -> object:
    if not words.count:
        return None
    length, first = len(utf8(words.bill.reading.written[-1])), pieces.count
    while length > 0 and first:
        first -= 1
        length -= len(pieces.bill.reading.written[first])
    whole, parts = words.token(words.count - 1), pieces.tokens[first:]
    return {
        "whole": whole,
        "whole_bits": whole.bits + whole.spelling_bits,
        "pieces": parts,
        "pieces_bits": fsum(part.bits for part in parts),
    }
