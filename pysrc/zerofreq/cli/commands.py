"""One function for each command. Its docstring is the command's help."""

import sys
import zlib
from argparse import Namespace
from io import StringIO

import zerofreq
from zerofreq.analysis.export import plain, to_csv, to_json
from zerofreq.cli import reports
from zerofreq.cli.explaining import explanation
from zerofreq.cli.files import Output, literal, read_bytes, read_text
from zerofreq.cli.inputs import (
    given_model,
    given_settings,
    given_text,
    model_file,
    report,
    sources,
    training_text,
)
from zerofreq.cli.terminal import say, say_file
from zerofreq.errors import ZerofreqError
from zerofreq.models.arpa import LARGEST_FILE
from zerofreq.text.files import as_exact_text, as_file
from zerofreq.values import Number
from zerofreq.work import finish

SUFFIX = ".zf"
GZIP = 16 + zlib.MAX_WBITS


def score(arguments: Namespace) -> None:
    """Price each token of a text."""
    if arguments.csv and arguments.json:
        raise ZerofreqError("--csv and --json both print the result. Choose one.")
    lists = {name: getattr(arguments, name) for name in ("per_sentence", "per_word")}
    if arguments.csv and arguments.per_token + sum(lists.values()) > 1:
        raise ZerofreqError("--csv prints one list. Choose tokens, words or sentences.")
    text = given_text(arguments)
    result = zerofreq.score(given_model(arguments), text, progress=arguments.progress)
    if arguments.csv:
        say_file(to_csv(result, **lists))
    elif arguments.json:
        say([to_json(result, arguments.per_token, **lists)])
    else:
        say(reports.score(result, arguments.unit, arguments.per_token, **lists))


def next_words(arguments: Namespace) -> None:
    """List what the model expects after some words."""
    top = None if arguments.json else 10
    if arguments.top is not None:
        top = Number(1, 10**9, whole=True).check("top", arguments.top)
    result = zerofreq.next_words(given_model(arguments, trained=True), arguments.context, top)
    report(arguments, result, reports.prediction(result, arguments.unit))


def explain(arguments: Namespace) -> None:
    """Work out one probability, order by order."""
    result = zerofreq.explain(
        given_model(arguments, trained=True), arguments.word, arguments.context
    )
    report(arguments, result, explanation(result, arguments.unit))


def compare(arguments: Namespace) -> None:
    """Score a text under every method."""
    given, progress = given_settings(arguments), arguments.progress
    if path := model_file(arguments):
        from zerofreq.analysis.compare import compare_table

        texts = read_text(path, arguments.encoding), read_text(arguments.text, arguments.encoding)
        result = finish(compare_table(*texts, given), progress)
    else:
        corpus = literal(training_text(arguments, required=True))
        result = zerofreq.compare(corpus, given_text(arguments), progress=progress, **given)
    report(arguments, result, reports.comparison(result, arguments.unit))


def tune(arguments: Namespace) -> None:
    """Find the settings that suit a held-out text. Those that you give stay fixed."""
    from zerofreq.analysis import tune as tuning

    path = model_file(arguments)
    corpus = (
        read_text(path, arguments.encoding) if path else training_text(arguments, required=True)
    )
    held_out = read_text(arguments.text, arguments.encoding)
    work = tuning.tune(corpus, held_out, given_settings(arguments), tabled=bool(path))
    result = finish(work, arguments.progress)
    report(arguments, result, reports.tuning(result))


def generate(arguments: Namespace) -> None:
    """Draw a text at random from the model."""
    unseeded = arguments.seed is None
    if unseeded:  # chosen now, since it starts a network's weights too
        from zerofreq.analysis.generate import fresh_seed

        arguments.seed = fresh_seed()
    names = ("length", "seed", "temperature", "context", "progress")
    options = {name: getattr(arguments, name) for name in names}
    result = zerofreq.generate(given_model(arguments, trained=True, draws=True), **options)
    report(arguments, result, result.text.split("\n"))
    if not arguments.json:
        seed = [f"--seed {result.seed} repeats this sample."] if unseeded else []
        say(reports.notes([*result.notes, *seed]), sys.stderr)


def arpa(arguments: Namespace) -> None:
    """Write the model as an ARPA file."""
    arguments.output = arguments.output or "-"
    output = Output(arguments, *sources(arguments))
    result = zerofreq.to_arpa(given_model(arguments, trained=True), progress=arguments.progress)
    data = as_file(result.text)
    output.write(zlib.compress(data, wbits=GZIP) if output.name.endswith(".gz") else data)
    summary = {name: value for name, value in plain(result).items() if name != "text"}
    report(arguments, summary, reports.arpa(result, output.name))


def compress(arguments: Namespace) -> None:
    """Compress a file. With no --train, the model learns as it reads."""
    from zerofreq.compression import codec

    arguments.output = arguments.output or (
        "-" if arguments.file == "-" else arguments.file + SUFFIX
    )
    output = Output(arguments, arguments.file, *sources(arguments))
    if not output.path and sys.stdout.isatty():
        raise ZerofreqError("Compressed bytes would garble the terminal. Name a file with -o.")
    original, model, progress = (
        read_bytes(arguments.file),
        given_model(arguments),
        arguments.progress,
    )
    result = finish(codec.compress(original, model), progress)
    summary = plain(result) | {"baselines": zerofreq.baselines(original, progress=progress)}
    if arguments.huffman:
        summary["huffman"] = zerofreq.huffman(
            model, StringIO(as_exact_text(original)), progress=progress
        )
    output.write(result.data)
    source = "table" if arguments.table else "ARPA file" if arguments.arpa else "training text"
    report(arguments, summary, reports.compression(summary, output.name, source))


def decompress(arguments: Namespace) -> None:
    """Restore a compressed file. The settings come from the file."""
    from zerofreq.compression import codec

    if not arguments.output:
        arguments.output = arguments.file.removesuffix(SUFFIX)
        if arguments.output == arguments.file != "-":
            raise ZerofreqError(f"{arguments.file} does not end in {SUFFIX}. Name OUT with -o.")
    output = Output(arguments, arguments.file, *sources(arguments))
    path = model_file(arguments)
    training = (
        read_text(path, arguments.encoding, LARGEST_FILE) if path else training_text(arguments)
    )
    work = codec.decompress(read_bytes(arguments.file), training, arguments.weights)
    original, _ = finish(work, arguments.progress)
    if not output.path and sys.stdout.isatty():
        say(as_exact_text(original).splitlines())
    else:
        output.write(original)
    report(arguments, {"bytes": len(original)}, [f"{output.name}: {len(original):,} bytes"])
