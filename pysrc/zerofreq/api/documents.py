"""Labelled documents in each shape in which a caller may have them."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from zerofreq.api.arguments import as_corpus, as_text
from zerofreq.errors import ZerofreqError
from zerofreq.text import labelled
from zerofreq.text.columns import Names
from zerofreq.text.files import Source, files_under, read_text
from zerofreq.text.labelled import Documents
from zerofreq.text.tables import split_lines

Labelled = str | Source | Mapping[Any, Any] | Iterable[tuple[Any, Any]] | Iterable[Source]
SHAPES = "Give a pathlib.Path, a table's text, (label, text) pairs, or a dict of texts by label."


def as_documents(source: Any, names: Names, encoding: str | None) -> Documents:
    if isinstance(source, Documents):
        return Documents(source, source.form, source.columns, source.skipped)
    if isinstance(source, PathLike):
        return labelled.read_labelled(Path(source), names, encoding)
    if isinstance(source, str) or _is_file(source):
        return labelled.parse_labelled(as_corpus(source, encoding), names)
    if isinstance(source, Mapping):
        return Documents(_classes(source, encoding))
    if not isinstance(source, Iterable):
        raise ZerofreqError(f"Labelled data cannot be {type(source).__name__}. {SHAPES}")
    items = list(source)
    if items and all(map(_is_file, items)):
        return labelled.joined(as_documents(item, names, encoding) for item in items)
    documents = Documents(_pair(item, encoding) for item in items)
    _check_order(documents)
    return documents


def _is_file(value: object) -> bool:
    return isinstance(value, (PathLike, bytes)) or hasattr(value, "read")


def _classes(texts: Mapping[Any, Any], encoding: str | None) -> Iterator[tuple[object, str]]:
    """As in a folder of classes, a class's one file has a document on each line."""
    for label, given in texts.items():
        if isinstance(given, PathLike) and Path(given).is_dir():
            members: list[Any] = [*files_under(Path(given))]
        elif _is_file(given):
            members = list(filter(str.strip, split_lines(read_text(given, encoding))))
        elif isinstance(given, Iterable) and not isinstance(given, str):
            members = list(given)
        else:
            members = [as_text(given, encoding)]
        yield from ((label, _text(member, encoding)) for member in members or [""])


def _pair(item: Any, encoding: str | None) -> tuple[object, str]:
    """A list cannot be a label, so NLTK's `(tokens, label)` is known by sight."""
    match item:
        case (str() as label, str() as text):
            return label, text
    unordered = isinstance(item, (str, Mapping, set)) or not isinstance(item, Iterable)
    if unordered or len(pair := tuple(item)) != 2:
        raise ZerofreqError(f"{item!r:.60} is not a (label, text) pair. {SHAPES}")
    label, text = pair
    if isinstance(label, Mapping):
        raise ZerofreqError(
            "A language model needs a document's words, and not a dict of its features. "
            "Give (label, text) or (tokens, label) pairs."
        )
    if _is_file(label) or (isinstance(label, Iterable) and not isinstance(label, str)):
        if not isinstance(text, (str, int)):
            raise ZerofreqError(f"{item!r:.60} has no label. Give it one, as a str or a number.")
        label, text = text, label
    if isinstance(text, (int, float)) or text is None:
        raise ZerofreqError(f"{item!r:.60} has no text after its label. Give (label, text) pairs.")
    return label, _text(text, encoding)


def _text(value: Any, encoding: str | None) -> str:
    """Among many documents, one that happens to be a file's name is still a text."""
    return value if isinstance(value, str) else as_text(value, encoding)


def _check_order(documents: Documents) -> None:
    """Texts that recur, under longer labels that do not, have changed places with them."""
    labels, texts = ({document[i] for document in documents} for i in (0, 1))
    worded = sum(" " in label for label in labels) > len(labels) / 2
    swapped = worded and not any(" " in text.strip() for text in texts)
    if len(labels) >= max(len(texts), 2) and swapped and len(labels) > len(documents) / 2:
        raise ZerofreqError(
            f"The label {documents[0].label!r:.40} seems to be a text, and its text a label. "
            "Give the pairs as (label, text)."
        )
