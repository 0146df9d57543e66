"""Training, scoring and coding on the Penn Treebank, beside NLTK."""

from functools import partial

from nltk import lm
from nltk.lm.preprocessing import pad_both_ends
from nltk.util import ngrams

import zerofreq
from bench import nltk_fit
from bench.measuring import data, process, race, table, text, timed

# Each peer with the number of tokens that it has time for.
PEERS = {
    "laplace": (lm.Laplace, 80_000),
    "witten-bell": (lm.WittenBellInterpolated, 10_000),
    "kneser-ney": (lm.KneserNeyInterpolated, 30),
}


def run():
    corpus, test = text("ptb.train.txt"), text("ptb.test.txt")
    rows = (*command(corpus), *scoring(corpus, test), *others(corpus, test))
    table("Models", ["Work", "zerofreq", "Peer", "Ratio"], rows)


def command(corpus):
    paths = data("ptb.test.txt"), "--train", data("ptb.train.txt")
    score = partial(process, "-m", "zerofreq", "score", *paths, "--preset", "kenlm")
    lines = nltk_fit.sentences(corpus)
    ours, theirs = race(lambda: score()[0], lambda: timed(nltk_fit.fit, lines)[0])
    name = "Text to perplexity, whole command; NLTK's `fit` alone"
    yield name, f"{ours:.2f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}× faster"
    ours, theirs = score()[1], process("-m", "bench.nltk_fit", paths[-1])[1]
    yield "Peak memory of those", f"{ours:.0f} MB", f"{theirs:.0f} MB", f"{ours / theirs:.2f}"


def fresh(action, corpus, **settings):
    """The seconds that an action takes on a model that has done nothing yet."""
    model = zerofreq.train(corpus, **settings)
    return timed(action, model)[0]


def scoring(corpus, test):
    fitted = nltk_fit.fit(nltk_fit.sentences(corpus))
    lines = nltk_fit.sentences(test)
    grams = [gram for line in lines for gram in ngrams(pad_both_ends(line, 3), 3)]
    score = partial(zerofreq.score, text=test)
    for method, (kind, count) in PEERS.items():
        peer = kind(3, vocabulary=fitted.vocab, counter=fitted.counts)
        ours, theirs = race(
            lambda method=method: len(grams) / fresh(score, corpus, preset="nltk", method=method),
            lambda peer=peer, count=count: count / timed(peer.perplexity, grams[:count])[0],
        )
        name = f"Scoring, {method}, tokens a second; NLTK"
        yield name, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:,.1f}× the speed"


def others(corpus, test):
    def row(name, time, base):
        return name, f"{time:.2f} s", f"{base:.2f} s", f"{time / base:.1f}× the time"

    train = partial(zerofreq.train, corpus, preset="kenlm")
    actions = (
        partial(zerofreq.score, text=test),
        partial(zerofreq.compress, test),
        partial(zerofreq.decompress, zerofreq.compress(test, train())),
    )
    base, encoding, decoding = race(*(partial(fresh, a, corpus, preset="kenlm") for a in actions))
    yield row("Encoding; our scoring", encoding, base)
    yield row("Decoding; our scoring", decoding, base)
    every, one = race(
        lambda: timed(zerofreq.compare, corpus, test, preset="kenlm")[0],
        lambda: timed(lambda: zerofreq.score(train(), test))[0],
    )
    yield row("All 13 count methods; the default alone", every, one)
