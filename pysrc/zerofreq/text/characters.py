"""Kinds of character, case and composition, frozen at Unicode 14.0.

A decoder tokenises the training text again, perhaps under a Python with newer Unicode tables.
So the kinds come from a table of our own, and characters newer than that are left as they are.
"""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

LETTER, DIGIT, MARK, SPACE, NEW = "l", "d", "m", "s", "n"
OTHER = "o"  # punctuation, symbols, and the letters of scripts that are written without spaces
ASCII = frozenset(map(chr, range(128)))
CLASSED = (LETTER, DIGIT, MARK, SPACE)
LONG_RUN = 32


class Classes(NamedTuple):
    """What goes inside a regular expression's [] to match each kind in some text."""

    letter: str
    digit: str
    mark: str
    space: str


@cache
def _runs() -> tuple[list[int], list[str]]:
    runs = Path(__file__).with_name("unicode14.txt").read_text("ascii").split()
    return [int(run[1:], 16) for run in runs], [run[0] for run in runs]


@lru_cache(maxsize=8192)
def kind(char: str) -> str:
    return _runs()[1][_run(char)]


def _run(char: str) -> int:
    return bisect(_runs()[0], ord(char)) - 1


def classes(text: str) -> Classes:
    # ASCII and one mark are always in, so that no class is empty.
    chars = ["\u200d"] if text.isascii() else {"\u200d", *text} - ASCII
    return _classes(frozenset(run for run in map(_run, chars) if _runs()[1][run] in CLASSED))


@lru_cache(maxsize=256)
def _classes(runs: frozenset[int]) -> Classes:
    """Whole runs of the table go in, so that texts in one script share their patterns."""
    firsts, kinds = _runs()
    members = dict.fromkeys(CLASSED, "")
    for run in sorted({*range(_run("\x7f") + 1), *runs}):
        if kinds[run] in members:
            members[kinds[run]] += f"\\U{firsts[run]:08x}-\\U{firsts[run + 1] - 1:08x}"
    return Classes(*members.values())


def compose(text: str) -> str:
    """The text in NFC, where é is one character."""
    done = unicodedata.is_normalized("NFC", text)  # then so is each part, in any Unicode
    return text if done else _frozen(partial(_normalize, "NFC"), text)


def decompose(text: str) -> str:
    """The text in NFD, where é is a letter and an accent."""
    return _frozen(partial(_normalize, "NFD"), text)


def _normalize(form: Literal["NFC", "NFD"], text: str) -> str:
    """Python sorts a run of marks in quadratic time, so a long run is sorted for it."""
    if len(text) >= LONG_RUN and not text.isascii():
        long_run = f"[{classes(text).mark}]{{{LONG_RUN},}}+"
        text = re.sub(long_run, lambda run: _in_order(run[0]), text)
    return unicodedata.normalize(form, text)


def _in_order(marks: str) -> str:
    apart = "".join(unicodedata.normalize("NFD", mark) for mark in marks)
    runs = groupby(apart, lambda mark: unicodedata.combining(mark) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)


def lower(text: str) -> str:
    return _frozen(str.lower, text)


def lower_each(texts: list[str]) -> list[str]:
    return list(map(str.lower if all(map(str.isascii, texts)) else lower, texts))


def upper(text: str) -> str:
    if text.isascii():
        return text.upper()
    # An old letter can gain a capital in a later Unicode.
    return "".join(char if _new(char + char.upper()) else char.upper() for char in text)


def _frozen(convert: Callable[[str], str], text: str) -> str:
    """Convert what lies between the characters that Unicode 14.0 lacks."""
    if text.isascii() or not (new := _new(set(text))):
        return convert(text)
    return re.sub(f"[^{''.join(new)}]+", lambda known: convert(known[0]), text)


def _new(chars: Iterable[str]) -> list[str]:
    return [char for char in chars if kind(char) == NEW]
