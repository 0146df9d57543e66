"""How small the transformer makes English, beside blend and published figures."""

import zerofreq
from bench.measuring import data, table
from support import ROOT


def texts():
    yield "docs/methods.md", (ROOT / "docs/methods.md").read_bytes(), ""
    yield "alice29.txt", data("alice29.txt").read_bytes(), "1.142"
    yield "book1", data("book1").read_bytes(), "1.431"


def rate(file, method):
    return f"{8 * len(zerofreq.compress(file, method=method)) / len(file):.3f}"


def run():
    rows = (
        (name, rate(file, "transformer"), rate(file, "blend"), published)
        for name, file, published in texts()
    )
    table("Bits a byte, headers included", ["Text", "Transformer", "Blend", "ts_zip"], rows)
