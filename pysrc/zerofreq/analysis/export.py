"""Results as JSON and CSV, for other programs to read."""

import csv
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from io import StringIO
from itertools import chain
from math import isfinite
from operator import attrgetter
from shlex import quote
from typing import Any

from zerofreq.analysis.score import Score, Token
from zerofreq.errors import ZerofreqError
from zerofreq.settings import SCHEMA, public_name

# Where a cell could begin a formula. A spreadsheet may cut at semicolons or tabs, and not commas.
FORMULA = r"""^(?='*[\t\r\n])|(?:^|(?<=[;\t\r\n]))(?=['" ]{0,99}[-=+@＝＋－＠])"""


def plain(value: Any) -> Any:
    """A result as dicts and lists that strict JSON can hold: infinity becomes None.

    Fields that are left out of a result's repr are working state, and are left out here too.
    """
    if isinstance(value, float):
        return value if isfinite(value) else None
    if value is None or isinstance(value, (str, int)):
        return value
    if is_dataclass(value):
        kind: type = type(value)
        return {name: plain(getattr(value, name)) for name in _field_names(kind)}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if not isinstance(value, Iterable):
        raise ZerofreqError(f"{type(value).__name__} is not a result. Give what a call returned.")
    return [plain(item) for item in value]


@cache
def _field_names(kind: type) -> list[str]:
    return [entry.name for entry in fields(kind) if entry.repr]


def to_json(
    result: object, per_token: bool = False, *, per_sentence: bool = False, per_word: bool = False
) -> str:
    """Any result as strict JSON. A score can list its tokens, sentences and words too."""
    data = plain(result)
    for name, wanted in (("tokens", per_token), ("sentences", per_sentence), ("words", per_word)):
        if wanted and hasattr(result, name):
            data[name] = getattr(result, name)  # each row is made plain only as it is written
    return json.dumps(data, allow_nan=False, default=plain)


def to_csv(score: Score, *, per_sentence: bool = False, per_word: bool = False) -> str:
    """A score's tokens, or its sentences or its words, one to a row."""
    from zerofreq.analysis.parts import Sentence, Word

    if not isinstance(score, Score):
        raise ZerofreqError(f"to_csv takes a score, not {type(score).__name__}. Use to_json.")
    if per_sentence and per_word:
        raise ZerofreqError("A CSV file holds one table. Choose per-sentence or per-word.")
    kind = Sentence if per_sentence else Word if per_word else Token
    rows = score.sentences if per_sentence else score.words if per_word else score.tokens
    names = _field_names(kind)
    return as_csv(chain([names], map(attrgetter(*names), rows)))


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    table = StringIO()
    csv.writer(table).writerows(map(_inert, row) for row in rows)
    return table.getvalue()


def as_flags(settings: Mapping[str, Any]) -> str:
    """Settings as the command takes them."""
    return " ".join(
        f"--{'' if value else 'no-'}{public_name(name)}"
        if isinstance(value, bool)
        else f"--{public_name(name)} {quote(SCHEMA[name].kind.show(value))}"
        for name, value in settings.items()
    )


def as_keywords(settings: Mapping[str, Any]) -> str:
    """Settings as the library takes them."""
    return ", ".join(
        f"{name}={json.dumps(value, ensure_ascii=False) if isinstance(value, str) else value}"
        for name, value in settings.items()
    )


def _inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    return re.sub(FORMULA, "'", cell) if isinstance(cell, str) else cell
