"""The commands and their flags. The settings' flags come from the schema."""

from argparse import Action, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable
from typing import NoReturn

from zerofreq.cli import commands
from zerofreq.errors import ZerofreqError
from zerofreq.settings import SCHEMA, Settings, public_name
from zerofreq.values import Choice, Switch


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ZerofreqError(f"{message[:1].upper()}{message[1:]}. See {self.prog} --help.")


class Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("zerofreq", version("zerofreq"))
        parser.exit()


def parser() -> Parser:
    top = Parser(prog="zerofreq", description="What does a word cost? A path may be - for stdin.")
    top.add_argument("--version", action=Version, nargs=0, help="show the version and exit")
    group = top.add_subparsers(metavar="COMMAND", required=True)

    def command(
        run: Callable[[Namespace], None], *, settings: bool = True, training: str = "CORPUS"
    ) -> ArgumentParser:
        name = run.__name__.removesuffix("_words")
        sub = group.add_parser(name, help=run.__doc__, description=run.__doc__, allow_abbrev=False)
        sub.set_defaults(run=run)
        sub.add_argument("--train", metavar=training, help="what the model learns from")
        sub.add_argument("--json", action="store_true", help="print strict JSON")
        if settings:
            _add_settings(sub)
        return sub

    score = _with_arpa(command(commands.score))
    score.add_argument("text", metavar="TEXT", help="the text to score")
    score.add_argument("--per-token", action="store_true", help="list every token")
    score.add_argument("--csv", action="store_true", help="print the tokens as CSV")

    following = _with_arpa(command(commands.next_words))
    following.add_argument("context", metavar="CONTEXT", help="the words so far, in quotes")
    following.add_argument("--top", metavar="N", help="how many to list (10; with --json, all)")

    explain = command(commands.explain)
    explain.add_argument("word", metavar="WORD", help="the token to explain")
    explain.add_argument("--context", default="", help="the words before it, in quotes")

    command(commands.compare).add_argument("text", metavar="TEXT", help="the text to score")
    command(commands.tune).add_argument("text", metavar="HELD_OUT", help="the text to tune on")

    generate = _with_arpa(command(commands.generate))
    generate.add_argument("--length", metavar="N", default=100, help="tokens to draw (100)")
    generate.add_argument("--temperature", metavar="T", default=1, help="0 is the likeliest (1)")
    generate.add_argument("--context", default="", help="the words to go on from")

    _with_output(command(commands.arpa), "the file to write; gzipped if it ends in .gz")

    compress = _with_output(command(commands.compress), "the file to write (FILE.zf)")
    compress.add_argument("file", metavar="FILE", help="the file to compress")
    compress.add_argument("--huffman", action="store_true", help="show what whole bits would cost")

    decompress = command(commands.decompress, settings=False)
    _with_output(decompress, "the file to write (FILE without .zf)")
    decompress.add_argument("file", metavar="FILE", help="the file to restore")

    classify = command(commands.classify, training="LABELLED")
    classify.add_argument("files", metavar="FILE", nargs="*", help="the documents to classify")
    classify.add_argument("--test", metavar="LABELLED", help="measure the accuracy on these")
    classify.add_argument("--held-out", metavar="LABELLED", help="tune the settings on these")
    classify.add_argument("--prior", action="append", metavar="LABEL=P", help="or data, or equal")
    classify.add_argument("--label-column", metavar="NAME", help="a heading, or a number from 1")
    classify.add_argument("--text-column", metavar="NAME", help="a heading, or a number from 1")
    classify.add_argument("--per-token", action="store_true", help="list each token's evidence")
    return top


def _with_arpa(sub: ArgumentParser) -> ArgumentParser:
    sub.add_argument("--arpa", metavar="MODEL", help="an ARPA file, in place of --train")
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
            group.add_argument(flag, action=BooleanOptionalAction, help=help)
        else:
            group.add_argument(flag, metavar="NAME" if options else "N", help=help)
