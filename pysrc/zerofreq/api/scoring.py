"""Training a model, and what it makes of a text."""

from zerofreq.analysis.score import Score, score_text
from zerofreq.coding.training import AnyModel, make_model, settings_for
from zerofreq.work import Watcher, finish


def train(corpus: str, *, progress: Watcher | None = None, **settings: object) -> AnyModel:
    """Count a training text and smooth the counts. With no text, the model learns as it reads."""
    return finish(make_model(corpus, settings_for(corpus, settings)), progress)


def score(model: AnyModel, text: str, *, progress: Watcher | None = None) -> Score:
    """What each token of the text costs, and the totals."""
    return finish(score_text(model, text), progress)
