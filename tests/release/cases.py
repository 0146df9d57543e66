"""Inputs that cross every cap and threshold of the file format, in groups.

tests/kept/hashes/ has a file for each group, with what a release wrote for each case: 0.2.0 for
`format_2`, and 0.1.0 for the others.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from release import texts
from release.texts import noise, odd, prose

SMOOTHED = [
    *("laplace", "add-k", "dirichlet", "interpolation", "good-turing", "katz", "absolute"),
    *("witten-bell", "kneser-ney", "modified-kneser-ney", "ppm"),
]
ADAPTIVE = ["laplace", "add-k", "dirichlet", "absolute", "witten-bell", "kneser-ney", "ppm"]
TOKENS = ["words", "whitespace", "chars", "bytes", "bpe"]


class Case(NamedTuple):
    """A text that takes long to make is given as a function."""

    text: str | bytes | Callable[[], str]
    corpus: str | Callable[[], str]
    settings: dict[str, object]


def case(text, corpus="", **settings):
    return Case(text, corpus, settings)


def varied(prefix, text, corpus, variants, **common):
    """A case for each variant, which is written as `name=value name=value`."""
    for variant in variants:
        settings = dict(pair.split("=") for pair in variant.split())
        yield "/".join([prefix, *variant.split()]), Case(text, corpus, common | settings)


def each(name, values, more=""):
    return [f"{name}={value} {more}" for value in values]


SMALL, SHORT = prose(1, 1500, 400), prose(2, 150, 600)
SEEN = SMALL[: SMALL.index("\n", 600) + 1]  # so it has no zero, whatever the method
MARKED = "<s> a b </s>\n<s> b <unk> a </s>\na </s> b <s>\n" * 3


def methods():
    """A float's last bit moves about one slice in 10,000, so these texts are long."""
    corpus, text = prose(3, 12_000), prose(4, 5000)
    yield from varied("words", text, corpus, ["", *each("method", SMOOTHED)])
    yield from varied("chars", text[:4000], corpus[:9000], each("method", SMOOTHED), tokens="chars")
    yield from varied("tiny", "a b c a", "a b a", each("method", SMOOTHED))
    yield from varied("all-seen", "abba", noise(1, 300, "ab"), each("method", SMOOTHED), **_CLOSED)
    for size in (7999, 8000, 8001):  # a row of 2,000 words is broad in all but the last
        row = texts.all_new(2000)
        yield f"broad/{size}", case(row, row + row[:2999], order=1, vocabulary=size)


_CLOSED = {"tokens": "chars", "unknown": "drop"}


def settings():
    """Every setting and every choice, so that each one's number in the header is fixed."""
    variants = [
        *each("order", (1, 2, 4, 5, 32)),
        *each("tokens", TOKENS),
        *each("merges", (0, 40, 50_000), "tokens=bpe"),
        *each("k", (1e-9, 0.5, 1e6), "method=add-k"),
        *each("discount", (1e-6, 0.3, 1), "method=kneser-ney"),
        *each("escape", "acd", "method=ppm"),
        *each("escape", "acd", "method=ppm exclusion=false"),
        *each("background", ("laplace", "uniform", "pooled")),
        *each("method", ("katz", "good-turing", "kneser-ney"), "order=5 sentences=lines"),
        *each("method", ("katz", "good-turing", "witten-bell"), "order=1"),
        *each("method", SMOOTHED, "context_count=raw sentences=lines"),
        *each("lambdas", ("0.5,0.3,0.2", "5,0,2"), "method=interpolation"),
        *("method=interpolation estimates=add-k", "method=interpolation unseen_context=uniform"),
        *each("start_markers", ("none", "one", "full"), "sentences=lines"),
        *each("end_markers", ("none", "full"), "sentences=lines"),
        *("sentences=prose", "sentences=lines blank_lines=keep", "sentences=lines count_start=on"),
        *("lowercase=on", "normalize=off", "min_count=2", "unknown=drop", "vocabulary=20000"),
        "tokens=whitespace separators=kenlm",
    ]
    yield from varied("set", SHORT, SMALL, variants)
    unsmoothed = [
        *("method=mle", "method=mle unseen_context=uniform", "method=mle unknown=outside"),
        *each("alpha", (0.4, 0.5), "method=stupid-backoff order=1 unknown=drop"),
        "background=unsmoothed",
        *each("preset", ("standard", "kenlm", "nltk", "bayes")),
        *each("preset", ("intro", "penn"), "method=mle"),
        *("preset=nltk method=kneser-ney", "preset=jhu blank_lines=skip"),
        "preset=penn method=interpolation unknown=slot",
    ]
    yield from varied("seen", SEEN, SMALL, unsmoothed)
    yield from varied("markers", MARKED, MARKED, _MARKED, written_markers="text")
    yield from varied("markers/in-text", MARKED, "a b\nb a", _MARKED, written_markers="text")
    yield from varied("markers/in-corpus", "a b\nb a", MARKED, _MARKED, written_markers="text")


_MARKED = ["", "preset=kenlm", "sentences=prose", "tokens=chars", "tokens=bpe"]


def layout():
    variants = [
        *each("tokens", TOKENS),
        *each("tokens", TOKENS, "sentences=prose lowercase=on"),
        *each("tokens", TOKENS, "sentences=lines normalize=off"),
        *("preset=kenlm", "unknown=drop", "unknown=drop tokens=chars"),
    ]
    yield from varied("odd", texts.saved_oddly(odd(1, 700)), odd(2, 3000), variants, order=2)
    shapes = {
        "empty": "",
        "blank": " \n\t",
        "gapless": "a,b.c",
        "gappy": texts.gappy(),
        "crlf": SHORT.replace("\n", "\r\n"),
        "bytes": b"caf\xe9 \xff\xfe \0 caf\xc3\xa9",
        "surrogates": "a \ud800 b \udc80",
        "long-word": noise(1, 1200, "abc"),
        "wrapped": texts.wrapped(prose(2, 900, 600), 50),
        "9-lines": texts.ruled([40] * 9),
        "10-lines": texts.ruled([40] * 10),
        "ragged": texts.ruled([80] * 6 + [100] * 5),
        "nearly-ragged": texts.ruled([81] * 6 + [100] * 5),
        "median": texts.ruled([10] * 6 + [40] * 7),
        "outliers": texts.ruled([20] * 140 + list(range(15, 25)) * 5 + list(range(21, 31))),
    }
    for name, text in shapes.items():
        yield f"shape/{name}", case(text, SMALL, order=1)
    yield "bpe/runs", case(texts.runs(), texts.runs(), tokens="bpe")
    yield "bpe/default-merges", case(SHORT, prose(3, 12_000), tokens="bpe", order=1)
    yield "unicode", case(odd(1, 50), lambda: texts.code_points(23), order=1, lowercase=True)


TALLIES = {
    "regular": {1: 100, 2: 40, 3: 22, 4: 14, 5: 9, 6: 6, 7: 4, 12: 1},
    "no-ones": {2: 10, 3: 5, 4: 5},
    "no-twos": {1: 30, 3: 5, 4: 3, 5: 1},
    "no-threes": {1: 30, 2: 8, 4: 3},
    "no-fours": {1: 30, 2: 8, 3: 3},
    "one-count": {1: 9},
    "katz-divides-by-0": {1: 6, 2: 2, 6: 1},
    "katz-divides-by-minus-1": {1: 3, 2: 2, 6: 1},
    "just-under-1.65-deviations": {1: 10, 2: 10, 3: 3, 5: 1},
    "just-over-1.65-deviations": {1: 11, 2: 10, 3: 3, 5: 1},
    "0-rounded-up": {1: 25, 2: 15, 3: 22},
}


def edges():
    """Short texts that lie just on one side of a threshold."""
    estimating = each("method", ("katz", "good-turing", "modified-kneser-ney"))
    for name, tally in TALLIES.items():
        corpus = texts.tallied(tally)
        yield from varied(f"edge/{name}", corpus + "new", corpus, estimating, order=1)
    corpus = texts.tallied({1: 3, 2: 2, 3: 30, 4: 9, 5: 2}) * 2 + texts.all_new(30)
    yield from varied("edge/bigrams", corpus, corpus, estimating, order=2)
    ends = texts.sentence_ends()
    yield "edge/sentences", case(ends, ends, sentences="prose", order=1)
    signs = " ".join(f"a {sign} b{sign}c" for sign in texts.ODD_PIECES)
    yield "edge/spacing", case(signs, "a b c", order=1)
    many = texts.all_new(400)
    yield "edge/outputs", case(many[:200], many, method="neural", steps=1, dimensions=1)
    letters = noise(1, 51_000, "abc")
    yield "edge/held-out", case(letters[:999], letters, method="neural", steps=300, **_CLOSED)
    broken = [b"\xe4\x7f", b"\xe4\x80", b"\xe4\xbf", b"\xe4\xc0", b"a", b"b"]
    yield "edge/broken-utf-8", case(b"".join(broken[int(i)] for i in noise(1, 600, "012345")))
    widths = {
        "1": texts.ruled([1] * 12),
        "2": "a b\n" + "ab\n" * 60,
        "200": texts.ruled([161] * 6 + [200] * 5),
    }
    for width, text in widths.items():
        yield f"edge/width-{width}", case(text, "a b c", order=1)


def network():
    tiny = {"method": "neural", "dimensions": 2, "outputs": 8}
    yield "neural/default", case(SHORT, SMALL, method="neural", steps=600)
    variants = [
        "order=1",
        "order=6",
        "seed=18446744073709551615",
        "sentences=lines",
        "outputs=2000",
    ]
    yield from varied("neural", SHORT[:200], SMALL, variants, steps=150, **tiny)
    for count in (20, 60, 499, 500):  # the fewest steps, steps by length, and the first held out
        corpus = " ".join(texts.words(count, count, 40))
        yield f"neural/{count}-tokens", case(corpus[:99], corpus, order=2, **tiny)
    yield "neural/stops-early", case(SHORT, prose(1, 3000, 400), order=2, **tiny)
    yield "neural/most-held-out", case("abc", noise(1, 51_000, "abc"), steps=99, **tiny, **_CLOSED)


def adaptive():
    text, corpus = prose(4, 1200), prose(3, 3000)
    yield from varied("adaptive", text, "", each("method", ADAPTIVE))
    yield from varied("adaptive/bytes", text[:2500], "", each("method", ADAPTIVE), tokens="bytes")
    yield from varied("primed", text[:2500], corpus, each("method", ADAPTIVE), adaptive=True)
    variants = [
        *each("escape", "ad", "method=ppm"),
        *each("escape", "acd", "method=ppm exclusion=off"),
        *each("tokens", TOKENS, "method=kneser-ney order=4 lowercase=on"),
    ]
    text = SHORT * 3 + texts.saved_oddly(odd(1, 40))
    yield from varied("adaptive/set", text, "", variants)
    yield from varied("primed/set", text, SMALL, variants, adaptive=True)
    yield "adaptive/markers", case(MARKED * 3, method="ppm", written_markers="text")
    yield "blend", case(texts.for_blend())
    yield "blend/bytes", case(noise(1, 900, list(map(chr, range(256)))).encode("latin-1") * 2)
    yield "blend/markers", case(MARKED, MARKED, adaptive=True, written_markers="text")
    yield "blend/primed", case(SHORT, texts.saved_oddly(prose(3, 7000)), adaptive=True)
    for length in range(7):  # stored as it is, until coding makes it shorter
        yield f"blend/{length}-bytes", case("a" * length)


@cache
def _crowded():
    return noise(1, 420_000)


def caps():
    """Each goes on past the point at which a model forgets."""
    yield "blocks", case(texts.blocks, method="laplace", order=1, tokens="whitespace")
    letters = "abcdefghijklmnop"
    yield "entries", case(noise(1, 28_500, letters), method="ppm", order=32, tokens="bytes")
    spellings = noise(1, 112_000, texts.PRINTABLE[:62] + " ")
    yield "spellings", case(spellings, method="ppm", order=1, tokens="whitespace")
    yield "blend/tables", case(lambda: texts.samples(_crowded(), 1000, 16), _crowded, adaptive=True)
    yield "new-words", case(texts.all_new(65_600), method="ppm", order=1, tokens="whitespace")


def stems():
    """Blend forgets how words go on, which takes more letters in a row than other caps do."""
    corpus = noise(1, 135_000, texts.PRINTABLE[:52])
    yield "blend/stems", case(texts.samples(corpus[110_000:], 200, 24), corpus, adaptive=True)


def stopping():
    """Where the network stops training. A decoder reads that from the header."""
    small = {"method": "neural", "order": 2, "dimensions": 1, **_CLOSED}
    for seed in (0, 1):  # held-out text gains again after three worse checks, and after two
        yield f"patience/{seed}", case("abc", noise(seed, 500, "abc"), **small)
    for seed, length in ((2, 3000), (5, 3010)):  # all that is held out is checked, and half
        yield f"checked/{length}", case("abc", noise(seed, length, "abc"), **small)


def slow():
    """Long enough to show any change in the last bit of a float, and to fill blend's history."""
    corpus, text = (lambda: prose(3, 100_000, 6000)), (lambda: prose(4, 100_000, 6000))
    yield from varied("long", text, corpus, each("method", SMOOTHED))
    yield from varied("long/adaptive", lambda: prose(4, 40_000), "", each("method", ADAPTIVE))
    yield "long/unicode", case("a", lambda: texts.code_points(1), order=1, lowercase=True)
    passage = noise(1, 300)
    history = lambda: passage + "a" * ((1 << 24) - 450) + passage[::-1]  # noqa: E731
    yield "blend/history", case(passage + passage[::-1], history, adaptive=True)


COUNTS = "context,a,b,c\n,7,2,1\na,1,5,0\nb,3,0,1\n"
CHANCES = "context,a,b,c\n,0.5,0.3,0.2\na,1/7,4/7,2/7\nab,0.9,0.05,0.05\n"
ARPA = (
    "\\data\\\nngram 1=5\nngram 2=3\n\n\\1-grams:\n-1\t<unk>\n-99\t<s>\t-0.30103\n-0.69897\t</s>\n"
    "-0.39794\ta\t-0.17609\n-0.52288\tb\t-0.20412\n\n\\2-grams:\n-0.1549\t<s> a\n-0.27300\ta b\n"
    "-0.30103\tb </s>\n\n\\end\\\n"
)


def format_2():
    """`maker` names the function, of the library or `hashes.py`, to call in place of `train`."""
    letters = noise(1, 3000, "abc")
    yield from varied("read-markers", MARKED, MARKED, _MARKED)
    yield "read-markers/adaptive", case(MARKED, MARKED, method="ppm", adaptive=True)
    pruning = each("method", ("absolute", "kneser-ney", "modified-kneser-ney"), "prune=0,1,1")
    yield from varied("pruned", prose(4, 2000), prose(3, 6000), pruning)
    yield "unseen-is-zero", case(SEEN, SMALL, method="interpolation", unseen_context="zero")
    yield "slp3", case(SEEN, SMALL, preset="slp3", method="mle")
    yield "alphabet", case(letters, "abba", tokens="chars", alphabet="cab")
    yield "alphabet/adaptive", case(letters, method="laplace", tokens="chars", alphabet="cab")
    tabled = each("method", ("laplace", "witten-bell", "kneser-ney"))
    yield from varied("counts", letters, COUNTS, tabled, maker="from_table", tokens="chars")
    yield "probabilities", case(letters, CHANCES, maker="from_table", tokens="chars")
    yield "arpa", case(noise(1, 900, ["a ", "b ", "new ", "a\n"]), ARPA, maker="from_arpa")
    yield "rule", case(SHORT, SMALL, maker="with_rule")
    yield "function", case(letters, maker="with_function", tokens="chars")
    for count in (300, 4100, 8100):  # tokens: one stretch, four and twelve
        text = noise(1, count, [" the", " cat", " on"])
        yield f"transformer/{count}", case(text, "the cat", maker="with_transformer")


GROUPS = {
    group.__name__: group
    for group in (
        *(methods, settings, layout, edges, network, adaptive, caps, stems, stopping, slow),
        format_2,
    )
}
SLOW = ("stopping", "slow")  # run only where ZEROFREQ_SLOW is set
