"""The transformer beside transformers on PyTorch, and beside plain NumPy in the page."""

import torch
from transformers import AutoModelForCausalLM

import tiny_transformer as tiny
import zerofreq
from bench.measuring import race, table, text, timed
from e2e.browsing import DIST, App, chromium, serving
from zerofreq.coding.arithmetic import Decoder, Encoder
from zerofreq.models.transformer import stretches
from zerofreq.models.transformer.windows import Cache
from zerofreq.work import finish

WINDOW, LONG, STEPS, PAGE_TOKENS = 2048, 8000, 50, 192
# Stands in for the worker's transformer.js, and leaves Python within reach.
EXPOSING = """import * as real from "./transformer.js?real";
export const mount = (pyodide, parcel) => real.mount((self.python = pyodide), parcel);"""
IN_PAGE = """
import time, numpy as np
from zerofreq.models.transformer import loading, machine, stretches, windows

def plain(a, b, out):
    for first in range(0, b.shape[-2], 64):
        some = slice(first, first + 64)
        out[..., some] = np.einsum("...ik,...jk->...ij", a, b[..., some, :].astype(float))

def speed(ids, simd):
    ((_, (loaded,)),) = loading.LOADER.kept.values()
    how = loading.LOADER.machine() if simd else machine.Machine(1, 96, plain)
    reader = windows.Reader(loaded.reader.tokenizer, loaded.reader.network.weights, how)
    start = time.perf_counter()
    list(stretches.slices(reader, [], ids))
    return len(ids) / (time.perf_counter() - start)
"""


def forgetful(model):
    """Its reader, with nothing kept from the last run."""
    model.reader.cache = Cache(model.reader.shape)
    return model.reader


def scoring(model, peer, ids):
    def theirs():
        logits = peer(torch.tensor([[0, *ids[:-1]]])).logits[0]
        torch.nn.functional.cross_entropy(logits, torch.tensor(ids), reduction="none")

    return race(
        lambda: len(ids) / timed(list, stretches.slices(forgetful(model), [], ids))[0],
        lambda: len(ids) / timed(theirs)[0],
        rounds=3,
    )


def decoding(model, peer, ids):
    """Theirs is timed at the middle of the first window, with less context than it would have."""
    encoder = Encoder()
    finish(stretches.encode(encoder, forgetful(model), [], ids, []))
    work = stretches.decode(Decoder(encoder.finish()), forgetful(model), [], len(ids))
    ours, decoded = timed(finish, work)
    assert decoded == ids
    past = peer(torch.tensor([ids[: WINDOW // 2]])).past_key_values

    def theirs():
        for token in ids[WINDOW // 2 :][:STEPS]:
            peer(torch.tensor([[token]]), cache=past).logits.softmax(-1).cumsum(-1)

    return len(ids) / ours, STEPS / timed(theirs)[0]


def in_page(ids):
    with serving(DIST) as site, serving(tiny.real_folder()) as weights, chromium() as browser:
        app = App(browser.new_context().new_page(), site)
        exposing = {"body": EXPOSING, "content_type": "text/javascript"}
        app.context.route("**/transformer.js", lambda route: route.fulfill(**exposing))
        app.open("error", method="transformer", weights=weights, train="", text="a")
        app.get_by_test_id("get-weights").click()
        (worker,) = app.settle().workers

        def python(code):
            return worker.evaluate("(code) => python.runPython(code)", code)

        python(IN_PAGE)
        runs = (lambda simd=simd: python(f"speed({ids}, {simd})") for simd in (True, False))
        return list(race(*runs, rounds=3))


def row(work, speeds):
    ours, theirs = speeds
    return work, f"{ours:.0f}", f"{theirs:.0f}", f"{ours / theirs:.2f}×"


def run():
    model = zerofreq.train("", method="transformer")
    peer = AutoModelForCausalLM.from_pretrained(tiny.real_folder(), dtype=torch.float32)
    ids = model.tokenizer.encode(text("alice29.txt").encode())

    def rows():
        yield row("Score 2,048 tokens; PyTorch", scoring(model, peer, ids[:WINDOW]))
        yield row("Decode 8,000 tokens; PyTorch, one by one", decoding(model, peer, ids[:LONG]))
        yield row("Score 192 tokens in Chromium; NumPy's einsum", in_page(ids[:PAGE_TOKENS]))

    with torch.inference_mode():
        table("Tokens a second", ["Work; peer", "zerofreq", "Peer", "Ratio"], rows())
