"""Sizes beside PPMd, lpaq1 and brotli, and speed beside another pure-Python PPM."""

import random
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import brotli
import pyppmd
from arithmetic_compressor import AECompressor
from arithmetic_compressor.models import PPMModel

import zerofreq
from bench.measuring import data, process, seconds, table
from sitebuild.samples import moby_dick, speech

# lpaq1 has no Python package, so its sizes are recorded here.
LPAQ1 = {
    "alice29.txt": 37206,
    "asyoulik.txt": 34373,
    "lcet10.txt": 89842,
    "plrabn12.txt": 126910,
    "book1": 202662,
    "paper1": 13923,
}
OTHERS = ("de_kafka.txt", "ru_chekhov.txt", "zh_luxun.txt", "hi_premchand.txt")
PPM = {"method": "ppm", "tokens": "bytes", "order": 4}


def run():
    table(
        "Compressed bytes",
        ["File", "Original", "xz", "PPMd", "lpaq1", "zerofreq", "Against PPMd"],
        sizes(),
    )
    table(
        "Primed on Moby Dick, 2,000 bytes (mean of five stretches)",
        ["From", "brotli -q 11", "zerofreq", "Against brotli"],
        primed(),
    )
    table(
        "Speed on alice29.txt, in KB a second",
        ["Model", "Encode", "Decode", "Against the peer"],
        speeds(),
    )
    table("Peak memory of the command", ["Input", "Default", "PPM, words, order 8"], memory())


def sizes():
    english = []
    for name in (*LPAQ1, *OTHERS):
        original = data(name).read_bytes()
        ppmd = min(
            len(pyppmd.compress(original, max_order=n, mem_size=2**26)) for n in range(2, 17)
        )
        row = [
            len(original),
            zerofreq.baselines(original)["xz"],
            ppmd,
            LPAQ1.get(name, 0),
            len(zerofreq.compress(original)),
        ]
        yield written(name, row)
        english += [row] * (name in LPAQ1)
    yield written("The six English files", list(map(sum, zip(*english, strict=True))))


def written(name, row):
    return name, *(f"{size:,}" if size else "" for size in row), f"{row[-1] / row[2] - 1:+.1%}"


def primed():
    model = zerofreq.train(moby_dick(), adaptive=True)
    texts = {
        name: data(name).read_bytes() for name in ("alice29.txt", "book1", "lcet10.txt", "paper1")
    }
    for name, whole in {"State of the Union, 2016": speech(2016).encode(), **texts}.items():
        parts = [whole[len(whole) * i // 6 :][:2000] for i in range(1, 6)]
        theirs = sum(len(brotli.compress(part, quality=11)) for part in parts) / 5
        ours = sum(len(zerofreq.compress(part, model)) for part in parts) / 5
        yield name, f"{theirs:.0f}", f"{ours:.0f}", f"{ours / theirs - 1:+.0%}"


def speeds():
    original = data("alice29.txt").read_bytes()
    start = list(original[:20_000])

    def peer():
        return AECompressor(PPMModel(list(range(256)), k=3))

    bits = peer().compress(start)
    actions = (
        lambda coder: coder.compress(start),
        lambda coder: coder.decompress(bits, len(start)),
    )
    theirs = [len(start) / seconds(action, peer) / 1000 for action in actions]
    yield (
        "arithmetic-compressor's PPM: 256 symbols, 3 of context, first 20 KB",
        *(f"{rate:.1f}" for rate in theirs),
        "",
    )
    for name, settings in (
        ("The default, `blend`", {}),
        ("`--method ppm --tokens bytes --order 4`", PPM),
    ):
        packed = zerofreq.compress(original, **settings)
        actions = (
            (partial(zerofreq.compress, **settings), original),
            (zerofreq.decompress, packed),
        )
        ours = [
            len(original) / seconds(action, partial(bytes, given)) / 1000
            for action, given in actions
        ]
        yield (
            name,
            *(f"{rate:.0f}" for rate in ours),
            ", ".join(f"{a / b:.0f}×" for a, b in zip(ours, theirs, strict=True)),
        )


def memory():
    inputs = {
        "Moby Dick, 1.2 MB": moby_dick().encode(),
        "Random bytes, 0.5 MB": random.Random(0).randbytes(500_000),
    }
    for name, content in inputs.items():
        with TemporaryDirectory() as folder:
            (path := Path(folder, "input")).write_bytes(content)
            line = ("-m", "zerofreq", "compress", path, "--force")
            peaks = (process(*line, *more)[1] for more in ((), ("--method", "ppm", "--order", 8)))
            yield name, *(f"{peak:.0f} MB" for peak in peaks)
