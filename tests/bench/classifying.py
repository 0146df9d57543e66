"""Errors and time with no settings given, beside scikit-learn's and NLTK's naive Bayes."""

import gc
import json
from functools import partial

from nltk import NaiveBayesClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

import zerofreq
from bench.measuring import data, race, table, text, timed
from sitebuild.samples import declaration

LANGUAGES = (
    "afr cat ces dan deu_1996 eng est eus fin fra glg hrv hun ind isl ita lit nld nob pol por_PT "
    "ron_2006 slk spa swe tur"
)


def spam():
    documents = zerofreq.read_labelled(data("sms_spam.tsv"))
    yield [d for i, d in enumerate(documents, 1) if i % 5], documents[4::5]


def languages():
    """Four paragraphs in five train. The others are cut into snippets of four words."""
    training, tests = [], []
    for code in LANGUAGES.split():
        lines = declaration(code)
        training += [(code, line) for i, line in enumerate(lines, 1) if i % 5]
        tests += [(code, piece) for line in lines[4::5] for piece in pieces(line, 4)]
    yield training, tests


def federalist():
    """Pieces of 500 words of the undisputed papers, in five folds by paper."""
    papers = [json.loads(line) for line in text("federalist.jsonl").splitlines()]
    papers = [paper for paper in papers if paper["label"] in ("hamilton", "madison", "jay")]
    for fold in range(5):
        sides = ([], [])
        for i, paper in enumerate(papers):
            sides[i % 5 == fold].extend(
                (paper["label"], piece) for piece in pieces(paper["text"], 500)
            )
        yield sides


def pieces(line, size):
    words = line.split()
    return [" ".join(words[i : i + size]) for i in range(0, len(words) - size + 1, size)]


def ours(training, tests, **settings):
    return zerofreq.evaluate(zerofreq.train_classifier(training, **settings), tests).errors


def naive_bayes(training, tests):
    return ours(training, tests, preset="bayes", tokens="words", lowercase=True)


def scikit_learn(training, tests):
    vectors, (labels, texts) = CountVectorizer(), zip(*training, strict=True)
    model = MultinomialNB().fit(vectors.fit_transform(texts), labels)
    labels, texts = zip(*tests, strict=True)
    return sum(model.predict(vectors.transform(texts)) != labels)


def nltk(training, tests):
    words = CountVectorizer().build_analyzer()
    model = NaiveBayesClassifier.train(
        [(dict.fromkeys(words(t), True), label) for label, t in training]
    )
    return sum(model.classify(dict.fromkeys(words(t), True)) != label for label, t in tests)


def run():
    def row(name, task):
        splits, tools = list(task()), (ours, naive_bayes, scikit_learn, nltk)
        errors = {}

        def seconds(tool):
            gc.collect()  # or one tool would pay for another's garbage
            time, errors[tool] = timed(sum, (tool(*split) for split in splits))
            return time

        times = list(race(*(partial(seconds, tool) for tool in tools), rounds=9))
        cells = (f"{errors[tool]} ({time:.2f} s)" for tool, time in zip(tools, times, strict=True))
        return name, f"{sum(len(tests) for _, tests in splits):,}", *cells

    tasks = {
        "SMS spam": spam,
        "26 languages, four words": languages,
        "Federalist, 500 words": federalist,
    }
    head = ["Task", "Tests", "zerofreq", "zerofreq as naive Bayes", "scikit-learn", "NLTK"]
    table("Classification errors (time to train and test)", head, map(row, tasks, tasks.values()))
