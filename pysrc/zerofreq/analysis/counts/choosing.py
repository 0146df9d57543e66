"""Which contexts and outcomes a count table lists: all, the commonest, or those that are named."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import chain, islice

from zerofreq.errors import ZerofreqError
from zerofreq.figures import quoted
from zerofreq.models.ngram import NgramModel
from zerofreq.models.tables.counts import TableCounts
from zerofreq.models.tables.names import NO_CONTEXT, tokens_in
from zerofreq.text.vocabulary import END, START, UNKNOWN, as_token
from zerofreq.work import Progress, Work, finish

MOST_CELLS = 2_000_000
# Typed with commas between them, or listed. One that is itself a list is exactly those tokens.
Names = str | Iterable[str | Sequence[str]]


def part_of(model: NgramModel) -> str:
    """The outcomes of the table that the model is from, if that lists only some."""
    return model.counted.part if isinstance(model.counted, TableCounts) else ""


def all_columns(model: NgramModel) -> str:
    vocabulary = model.vocabulary
    symbols = part_of(model) or map(chr, range(1, vocabulary.outcomes + 1))
    return "".join(
        s for s in symbols if vocabulary.kind(s) != "unused" and ord(s) <= vocabulary.outcomes
    )


def all_rows(model: NgramModel, width: int) -> list[str]:
    """Every context that has a count, the shorter first."""
    counted, order = model.counted, model.settings.order
    contexts = chain.from_iterable(map(counted.contexts, range(order)))
    seen = (context for context in contexts if counted.followers(context).total)
    rows = list(islice(seen, MOST_CELLS // width + 1))
    check_size(len(rows), width)
    if model.settings.context_count == "raw":  # a context then counts though nothing follows it
        grams = (row + s for row in rows if len(row) < order - 1 for s in _seen(model, row))
        rows = list(dict.fromkeys([*rows, *grams]))
    if max(map(len, rows), default=-1) < order - 1:  # an empty row, to tell a reader the order
        rows.append("\1" * (order - 1))
    return sorted(rows, key=lambda row: (len(row), _place(model, row)))


def commonest_rows(model: NgramModel, top: int) -> Work[list[str]]:
    """Of the longest contexts. If they are all there, they stand as the columns do."""
    totals = {}
    for i, context in enumerate(model.counted.contexts(model.settings.order - 1)):
        totals[context] = model.counted.followers(context).total
        if not i % 2000:
            yield Progress("Finding the commonest contexts", i / max(len(model.counted), i + 1))
    if not totals.get(model.vocabulary.end):
        totals.pop(model.vocabulary.end, None)
    least = min(nlargest(top, totals.values()), default=0)
    rows = [row for row, total in totals.items() if total >= least]
    rows.sort(key=lambda row: (_alphabetical(model, row), _place(model, row)))
    return rows if len(totals) <= top else nlargest(top, rows, totals.__getitem__)


def commonest_columns(model: NgramModel, rows: list[str], top: int) -> str:
    """What most often follows these contexts, and then what is commonest anywhere."""
    columns, after, anywhere = all_columns(model), Counter[str](), Counter(_seen(model, ""))
    if len(columns) <= top:
        return "".join(sorted(columns, key=lambda symbol: _alphabetical(model, symbol)))
    for row in rows:
        after.update(_seen(model, row))
    return "".join(nlargest(top, columns, lambda symbol: (after[symbol], anywhere[symbol])))


def named_rows(model: NgramModel, names: Names, notes: list[str]) -> list[str]:
    longest, rows = model.settings.order - 1, []
    for tokens in _entries(model, names, longest):
        if len(tokens) > longest:
            raise ZerofreqError(
                f"The row {quoted(model.vocabulary.joined(tokens))} is too long a context for "
                f"order {longest + 1}. Shorten it, or raise the order."
            )
        rows.append("".join(_symbol(model, token, notes) for token in tokens))
    return list(dict.fromkeys(rows))


def named_columns(model: NgramModel, names: Names, notes: list[str]) -> str:
    tokens = list(chain.from_iterable(_entries(model, names, 1)))
    symbols = [_symbol(model, token, notes) for token in tokens]
    for token, symbol in zip(tokens, symbols, strict=True):
        if ord(symbol) > model.vocabulary.outcomes:
            model.vocabulary.outcome(token)  # which says why it is none
    return "".join(dict.fromkeys(symbols))


def check_size(height: int, width: int) -> None:
    if not (height and width):
        raise ZerofreqError(
            "The table would be empty. Name a row and a column, or lower the order."
        )
    if height * width > MOST_CELLS:
        raise ZerofreqError(
            f"With {width:,} columns, the table would have over {MOST_CELLS:,} cells, which is the "
            "limit. Choose its rows and columns, take the commonest with top, or lower the order. "
            "An ARPA file can hold a large model."
        )


def _seen(model: NgramModel, context: str) -> dict[str, int]:
    return model.counted.followers(context).counts


def _place(model: NgramModel, context: str) -> str:
    """By this, a sentence's start sorts first, and a table's rows stay as they were given."""
    return "" if model.settings.tabled else context.replace(model.vocabulary.start, "\0")


def _alphabetical(model: NgramModel, symbols: str) -> list[tuple[bool, str]]:
    """Characters are easier to find in their usual order, unless they were given in another."""
    settings = model.settings
    if settings.tokens not in ("chars", "bytes") or settings.alphabet or settings.tabled:
        return []
    tokens = model.vocabulary.tokens(symbols)
    return [(t is END or t is UNKNOWN, "" if t is START else t) for t in tokens]


def _entries(model: NgramModel, names: Names, longest: int) -> Iterator[list[str]]:
    """A comma after a space is a token. Tokens too many for one entry are an entry each."""
    if isinstance(names, str):
        for name in filter(str.strip, re.split(r"(?<=\S),", names)):
            tokens = _cut(model, name.strip())
            yield from [tokens] if len(tokens) <= longest else ([token] for token in tokens)
        return
    for entry in names if isinstance(names, Iterable) else [names]:
        if isinstance(entry, str) and entry not in model.vocabulary.words:
            yield _cut(model, entry)
        else:
            words = [entry] if isinstance(entry, str) or not isinstance(entry, Iterable) else entry
            yield [as_token(word, model.settings, model.vocabulary.words) for word in words]


def _cut(model: NgramModel, name: str) -> list[str]:
    if name.lower() in NO_CONTEXT:
        return []
    if model.settings.closed:
        return [token for token in finish(model.read(name)).tokens if token is not END]
    return tokens_in(name.replace(" ", "") if model.settings.contiguous else name, model.settings)


def _symbol(model: NgramModel, token: str, notes: list[str]) -> str:
    symbol = model.vocabulary.symbol_of(token)
    if symbol == model.vocabulary.unknown and token is not UNKNOWN:
        notes.append(f"{quoted(token)} is not in the vocabulary, so it is read as <unk>.")
    return symbol
