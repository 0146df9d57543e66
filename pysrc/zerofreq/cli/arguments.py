"""The commands and their flags. The settings' flags come from the schema."""

import sys
from argparse import SUPPRESS, Action, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

from zerofreq.cli import classifying, commands, information, lessons, tracing
from zerofreq.cli.units import UNITS
from zerofreq.errors import ZerofreqError
from zerofreq.settings import SCHEMA, Settings, public_name
from zerofreq.values import Choice, Switch, Text

MODELS = ("train", "arpa", "table")
PATHS = ("text", "file", "files", "test", "held_out", *MODELS, *(f"b_{name}" for name in MODELS))
Command = Callable[..., ArgumentParser]  # adds one, named after its function


class Once(Action):
    """Keeps a flag's value, and refuses a second that would silently replace it."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, value: Any, flag: str | None = None
    ) -> None:
        earlier = vars(namespace).setdefault("given", {}).setdefault(self.dest, value)
        if earlier != value:
            parser.error(f"{flag} is given twice, and takes one value")
        setattr(namespace, self.dest, value)


class OnOrOff(Once, BooleanOptionalAction):
    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, _: Any, flag: str | None = None
    ) -> None:
        super().__call__(parser, namespace, flag == self.option_strings[0], flag)


class Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, Once)

    def error(self, message: str) -> NoReturn:
        raise ZerofreqError(f"{message[:1].upper()}{message[1:]}. See {self.prog} --help.")


class Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("zerofreq", version("zerofreq"))
        parser.exit()


def parse(argv: Sequence[str] | None) -> Namespace:
    argv = sys.argv[1:] if argv is None else argv
    arguments = parser(argv).parse_args(argv)
    given = [getattr(arguments, name, None) for name in PATHS]
    if sum(paths.count("-") if isinstance(paths, list) else paths == "-" for paths in given) > 1:
        raise ZerofreqError("Standard input can be read only once. Give a path for the other text.")
    arguments.unit = UNITS[arguments.unit]
    return arguments


def parser(argv: Sequence[str]) -> Parser:
    top = Parser(prog="zerofreq", description="What does a word cost? A path may be - for stdin.")
    top.add_argument("--version", action=Version, nargs=0, help="show the version and exit")
    group = top.add_subparsers(metavar="COMMAND", required=True)

    command = partial(_command, group, argv)
    for add in (_add_asking, _add_information, _add_coding, _add_classifying):
        add(command)
        if argv and argv[0] in group.choices:  # the others would only slow the start
            return top
    lessons.add_commands(group)
    return top


def _command(
    group: Any,
    argv: Sequence[str],
    run: Callable[[Namespace], None],
    *,
    settings: bool = True,
    training: str = "CORPUS",
) -> ArgumentParser:
    name = run.__name__.removesuffix("_words")
    sub: ArgumentParser = group.add_parser(
        name, help=run.__doc__, description=run.__doc__, allow_abbrev=False
    )
    sub.set_defaults(run=run, arpa=None, table=None)
    _add_files(sub, "--train", training, "what the model learns from")
    sub.add_argument("--encoding", metavar="NAME", help="of the texts, such as cp1252 (UTF-8)")
    sub.add_argument("--json", action="store_true", help="print strict JSON")
    sub.add_argument("--unit", choices=UNITS, default="bits", help="of the report's costs (bits)")
    if settings and name in argv:  # making every command's flags would slow the start
        _add_settings(sub)
    return sub


def _add_asking(command: Command) -> None:
    score = _with_models(command(commands.score))
    score.add_argument("text", metavar="TEXT", help="the text to score")
    score.add_argument("--per-token", action="store_true", help="list every token")
    score.add_argument("--per-word", action="store_true", help="list what lies between spaces")
    score.add_argument("--per-sentence", action="store_true", help="list every sentence")
    score.add_argument("--csv", action="store_true", help="print the list (of tokens) as CSV")

    following = _with_models(command(commands.next_words))
    following.add_argument("context", metavar="CONTEXT", help="the words so far, in quotes")
    following.add_argument("--top", metavar="N", help="how many to list (10; with --json, all)")

    explain = _with_models(command(commands.explain))
    explain.add_argument("word", metavar="WORD", help="the token to explain")
    explain.add_argument("--context", default="", help="the words before it, in quotes")

    _with_table(command(commands.compare)).add_argument(
        "text", metavar="TEXT", help="the text to score"
    )
    _with_table(command(commands.tune)).add_argument(
        "text", metavar="HELD_OUT", help="the text to tune on"
    )

    generate = _with_models(command(commands.generate))
    generate.add_argument("--length", metavar="N", default=100, help="tokens to draw (100)")
    generate.add_argument("--temperature", metavar="T", default=1, help="0 is the likeliest (1)")
    generate.add_argument("--context", default="", help="the words to go on from")

    _with_output(
        _with_table(command(commands.arpa)), "the file to write; gzipped if it ends in .gz"
    )


def _add_information(command: Command) -> None:
    counts = _with_table(command(information.counts))
    counts.add_argument("--rows", metavar="CONTEXTS", help="only these, with commas between them")
    counts.add_argument("--columns", metavar="TOKENS", help="only these")
    counts.add_argument("--top", metavar="N", help="only the commonest rows and columns")
    shown = ("counts", "probabilities", "reconstituted")
    counts.add_argument("--show", choices=shown, help="line these up for reading, in place of CSV")

    entropy = command(information.entropy, training="")
    entropy.add_argument("text", metavar="TEXT", help="the text to measure, up to --order")

    divergence = _with_models(command(information.divergence))
    divergence.add_argument("text", metavar="TEXT", help="the text whose contexts are taken")
    rival = divergence.add_argument_group("model B", "It is A, but for any --b-SETTING and these.")
    rival.add_argument("--b-method", metavar="NAME", help="and so for every setting")
    _add_files(rival, "--b-train", "CORPUS", "what B learns from")
    rival.add_argument("--b-arpa", metavar="MODEL", help="an ARPA file for B")
    rival.add_argument("--b-table", metavar="FILE", help="a table for B")
    for name in SCHEMA.keys() - {"method"}:
        action = OnOrOff if isinstance(SCHEMA[name].kind, Switch) else Once
        rival.add_argument(f"--b-{public_name(name)}", action=action, help=SUPPRESS)

    huffman = _with_models(command(information.huffman))
    huffman.add_argument("--context", default="", help="the words so far, in quotes")
    huffman.add_argument("--top", metavar="N", help="how many to list (32; with --json, all)")


def _add_coding(command: Command) -> None:
    compress = _with_output(_with_models(command(commands.compress)), "the file to write (FILE.zf)")
    compress.add_argument("file", metavar="FILE", help="the file to compress")
    compress.add_argument("--huffman", action="store_true", help="show what whole bits would cost")

    decompress = _with_models(command(commands.decompress, settings=False))
    _with_output(decompress, "the file to write (FILE without .zf)")
    decompress.add_argument("file", metavar="FILE", help="the file to restore")
    decompress.add_argument("--weights", metavar="TEXT", help=SCHEMA["weights"].help)

    trace = _with_models(command(tracing.trace))
    trace.add_argument("text", metavar="TEXT", help="the text to code")
    decode = _with_models(command(tracing.decode))
    decode.add_argument("bits", metavar="BITS", help="such as 010011")
    decode.add_argument("--length", metavar="N", help="tokens to decode, as if zeros followed")


def _add_classifying(command: Command) -> None:
    classify = command(classifying.classify, training="LABELLED")
    classify.add_argument("files", metavar="FILE", nargs="*", help="the documents to classify")
    classify.add_argument("--lines", action="store_true", help="take each line as a document")
    _add_files(classify, "--test", "LABELLED", "measure the accuracy on these")
    _add_files(classify, "--held-out", "LABELLED", "tune the settings on these")
    classify.add_argument("--prior", action="append", metavar="LABEL=P", help="or data, or equal")
    classify.add_argument("--label-column", metavar="NAME", help="a heading, or a number from 1")
    classify.add_argument(
        "--text-column", action="append", metavar="NAME", help="likewise; several are joined"
    )
    classify.add_argument("--per-token", action="store_true", help="list each token's evidence")
    classify.add_argument("--per-word", action="store_true", help="add the evidence up by word")


def _add_files(sub: Any, flag: str, metavar: str, purpose: str) -> None:
    """A flag with no `metavar` is left out of the help, and known only to be refused well."""
    help = f"{purpose}: a file or a folder, and may be repeated" if metavar else SUPPRESS
    sub.add_argument(flag, action="append", default=[], metavar=metavar, help=help)


def _with_models(sub: ArgumentParser) -> ArgumentParser:
    sub.add_argument("--arpa", metavar="MODEL", help="an ARPA file, in place of --train")
    return _with_table(sub)


def _with_table(sub: ArgumentParser) -> ArgumentParser:
    sub.add_argument("--table", metavar="FILE", help="counts or probabilities, in place of --train")
    return sub


def _with_output(sub: ArgumentParser, help: str) -> ArgumentParser:
    sub.add_argument("-o", "--output", metavar="OUT", help=help)
    sub.add_argument("--force", action="store_true", help="overwrite OUT if it exists")
    return sub


def _add_settings(sub: ArgumentParser) -> None:
    group = sub.add_argument_group("settings")
    for name, setting in SCHEMA.items():
        flag, kind = f"--{public_name(name)}", setting.kind
        default = kind.show(getattr(Settings, name))
        options = f" One of {', '.join(kind.options)}." if isinstance(kind, Choice) else ""
        help = f"{setting.help}{options}{f' Default: {default}.' if default else ''}"
        if isinstance(kind, Switch):
            group.add_argument(flag, action=OnOrOff, help=help)
        else:
            group.add_argument(
                flag,
                metavar="NAME" if options else "TEXT" if isinstance(kind, Text) else "N",
                help=help,
            )
