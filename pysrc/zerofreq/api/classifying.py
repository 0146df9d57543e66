"""Classifiers."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from zerofreq.analysis.classify import verdict
from zerofreq.analysis.classify.choosing import fit
from zerofreq.analysis.classify.classifier import Classifier, Prior
from zerofreq.text import labelled
from zerofreq.text.columns import Names
from zerofreq.work import Watcher, finish

Labelled = str | PathLike[str] | Mapping[str, str | Iterable[str]] | Iterable[tuple[object, str]]


def read_labelled(
    source: Labelled, *, label_column: str | int | None = None, text_column: str | int | None = None
) -> list[labelled.Document]:
    """Documents from a `pathlib.Path`, a table's text, pairs, or a dict of texts by label."""
    names = Names(label_column, text_column)
    if isinstance(source, PathLike):
        return labelled.read_labelled(Path(source), names)
    if isinstance(source, str):
        return labelled.parse_labelled(source, names)
    if isinstance(source, Mapping):
        source = [
            (k, text)
            for k, v in source.items()
            for text in ([v] if isinstance(v, str) else v or [""])
        ]
    return labelled.unified(source)


def train_classifier(
    documents: Labelled,
    *,
    prior: Prior = "data",
    held_out: Labelled | None = None,
    progress: Watcher | None = None,
    **settings: object,
) -> Classifier:
    """A model for each class. With `held_out` documents, the settings not given are tuned."""
    tuning = None if held_out is None else read_labelled(held_out)
    return finish(fit(read_labelled(documents), settings, prior, tuning), progress)


def classify(
    classifier: Classifier, text: str, *, progress: Watcher | None = None
) -> verdict.Verdict:
    """The class whose model needs the fewest bits, with the posteriors and the evidence."""
    return finish(verdict.classify(classifier, text), progress)


def evaluate(
    classifier: Classifier, documents: Labelled, *, progress: Watcher | None = None
) -> verdict.Evaluation:
    """Accuracy, the confusion table and the mistakes on labelled test documents."""
    return finish(verdict.evaluate(classifier, read_labelled(documents)), progress)
